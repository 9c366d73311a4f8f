package syntax

import "strings"

type kind uint8

const (
	end kind = iota
	word
	literal // a string, character or regular expression, with its quotes
	number
	mark      // punctuation
	directive // a line for the C preprocessor
)

type token struct {
	kind  kind
	text  string
	at    int  // byte offset
	first bool // of its line
	depth int  // brackets of any sort that are open around it
	mate  int  // for an opening bracket, the index of its closing one
}

type dialect uint8

const (
	dialectC dialect = iota
	dialectGo
	dialectJava
	dialectJavaScript
	dialectPython
	dialectRust
)

type tokens []token

// get returns a token of kind end for an index out of range.
func (ts tokens) get(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// are reports whether the tokens from i on have these texts.
func (ts tokens) are(i int, texts ...string) bool {
	for n, want := range texts {
		if ts.get(i+n).text != want {
			return false
		}
	}
	return true
}

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text {
			return true
		}
	}
	return false
}

func (t token) unquoted() string { return strings.Trim(t.text, "\"'`") }

// maxTokens bounds the memory that a huge file can take. Real programs are far smaller.
const maxTokens = 1 << 20

type lexer struct {
	dialect
	src     string
	out     tokens
	nesting int // of template literals
}

// tokenize drops comments and never fails: broken code is the compiler's to explain.
func tokenize(src string, d dialect) tokens {
	l := lexer{dialect: d, src: src, out: make(tokens, 0, min(len(src)/4, 4096))}
	var open []int
	first := true
	for i := 0; i < len(src) && len(l.out) < maxTokens; {
		if next := l.skipBlank(i); next > i {
			first = first || src[i] != '\\' && strings.Contains(src[i:next], "\n")
			i = next
			continue
		}
		k, next := l.next(i, first)
		t := token{kind: k, text: src[i:next], at: i, first: first}
		if k == directive {
			t.text = "#" + strings.TrimSpace(t.text[1:])
		}
		if k == mark && t.is(")", "]", "}") && len(open) > 0 {
			l.out[open[len(open)-1]].mate = len(l.out)
			open = open[:len(open)-1]
		}
		t.depth = len(open)
		if k == mark && t.is("(", "[", "{") {
			open = append(open, len(l.out))
		}
		l.out = append(l.out, t)
		if k == directive && isIfZero(t.text) {
			next = l.skipDisabled(next)
		}
		i, first = next, false
	}
	for _, i := range open {
		l.out[i].mate = len(l.out)
	}
	return l.out
}

// skipBlank passes one blank or comment at i.
func (l *lexer) skipBlank(i int) int {
	rest := l.src[i:]
	switch {
	case rest[0] <= ' ':
		return i + 1
	case strings.HasPrefix(rest, "\\\n"):
		return i + 2
	case l.dialect == dialectPython:
		if rest[0] == '#' {
			return l.lineEnd(i)
		}
	case strings.HasPrefix(rest, "//"), i == 0 && strings.HasPrefix(rest, "#!/"):
		return l.lineEnd(i)
	case strings.HasPrefix(rest, "/*") && l.dialect == dialectRust:
		return l.nestedComment(i)
	case strings.HasPrefix(rest, "/*"):
		return l.after(i+2, "*/")
	}
	return i
}

func (l *lexer) lineEnd(i int) int {
	for ; i < len(l.src); i++ {
		if l.src[i] == '\n' && (l.dialect != dialectC || i == 0 || l.src[i-1] != '\\') {
			break
		}
	}
	return i
}

func (l *lexer) after(i int, closer string) int {
	if n := strings.Index(l.src[i:], closer); n >= 0 {
		return i + n + len(closer)
	}
	return len(l.src)
}

func (l *lexer) nestedComment(i int) int {
	for depth := 0; i+1 < len(l.src); i++ {
		switch l.src[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			i++
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(l.src)
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (l *lexer) next(i int, first bool) (kind, int) {
	switch c := l.src[i]; {
	case isDigit(c):
		for i++; i < len(l.src) && (isWordByte(l.src[i]) || l.src[i] == '.' || l.src[i] == '\'' && l.dialect == dialectC); {
			i++
		}
		return number, i
	case isWordByte(c):
		start := i
		for i < len(l.src) && isWordByte(l.src[i]) {
			i++
		}
		if next := l.rawString(l.src[start:i], i); next > i {
			return literal, next
		}
		return word, i
	case c == '#' && first && l.dialect == dialectC:
		return directive, l.directiveEnd(i)
	case c == '\'' && l.dialect == dialectRust && l.isLifetime(i):
	case c == '"', c == '\'':
		return literal, l.quoted(i)
	case c == '`' && l.dialect == dialectGo:
		return literal, l.after(i+1, "`")
	case c == '`' && l.dialect == dialectJavaScript:
		return literal, l.template(i)
	case c == '/' && l.dialect == dialectJavaScript && l.expectsValue():
		return literal, l.pattern(i)
	case strings.HasPrefix(l.src[i:], "=>"), strings.HasPrefix(l.src[i:], "::"),
		strings.HasPrefix(l.src[i:], "->"), strings.HasPrefix(l.src[i:], "=="):
		return mark, i + 2
	}
	return mark, i + 1
}

func (l *lexer) isLifetime(i int) bool {
	rest := l.src[i+1:]
	return len(rest) > 1 && rest[0] < 0x80 && isWordByte(rest[0]) && rest[1] != '\''
}

// quoted passes a string. One that is left open ends with its line, where the language says so.
func (l *lexer) quoted(i int) int {
	closer, manyLines := l.src[i:i+1], l.dialect == dialectRust
	if triple := strings.Repeat(closer, 3); (l.dialect == dialectPython || l.dialect == dialectJava) && strings.HasPrefix(l.src[i:], triple) {
		closer, manyLines = triple, true
	}
	for i += len(closer); i < len(l.src); i++ {
		switch {
		case l.src[i] == '\\':
			i++
		case l.src[i] == '\n' && !manyLines:
			return i
		case strings.HasPrefix(l.src[i:], closer):
			return i + len(closer)
		}
	}
	return len(l.src)
}

// rawString passes C++'s R"x(...)x" or Rust's r#"..."#, whose prefix ends at i.
func (l *lexer) rawString(prefix string, i int) int {
	rest := l.src[i:]
	switch {
	case l.dialect == dialectC && token{text: prefix}.is("R", "LR", "uR", "UR", "u8R") && strings.HasPrefix(rest, `"`):
		if n := strings.IndexByte(rest[:min(len(rest), 18)], '('); n > 0 {
			return l.after(i+n, ")"+rest[1:n]+`"`)
		}
	case l.dialect == dialectRust && token{text: prefix}.is("r", "br", "cr"):
		if n := len(rest) - len(strings.TrimLeft(rest, "#")); strings.HasPrefix(rest[n:], `"`) {
			return l.after(i+n+1, `"`+rest[:n])
		}
	}
	return i
}

func (l *lexer) directiveEnd(i int) int {
	for i < len(l.src) && l.src[i] != '\n' {
		if l.src[i] == '"' {
			i = l.quoted(i)
		} else {
			i = max(l.skipBlank(i), i+1)
		}
	}
	return i
}

func isIfZero(directive string) bool {
	words := strings.Fields(directive)
	return len(words) > 1 && words[0] == "#if" && words[1] == "0" && (len(words) == 2 || words[2][0] == '/')
}

// skipDisabled passes the lines that an "#if 0" turns off.
func (l *lexer) skipDisabled(i int) int {
	for depth := 0; i < len(l.src); {
		next := l.lineEnd(i + 1)
		line, isDirective := strings.CutPrefix(strings.TrimSpace(l.src[i:next]), "#")
		line, i = strings.TrimSpace(line), next
		switch {
		case !isDirective:
		case strings.HasPrefix(line, "if"):
			depth++
		case depth == 0 && (strings.HasPrefix(line, "el") || strings.HasPrefix(line, "endif")):
			return i
		case strings.HasPrefix(line, "endif"):
			depth--
		}
	}
	return i
}

// template passes a JavaScript template, whose ${...} parts may hold strings and templates again.
func (l *lexer) template(i int) int {
	const deepest = 100
	l.nesting++
	defer func() { l.nesting-- }()
	depth := 0
	for i++; i < len(l.src) && l.nesting < deepest; {
		switch c := l.src[i]; {
		case c == '\\':
			i += 2
		case c == '`' && depth == 0:
			return i + 1
		case c == '`':
			i = l.template(i)
		case depth > 0 && (c == '"' || c == '\''):
			i = l.quoted(i)
		default:
			if c == '{' && (depth > 0 || l.src[i-1] == '$') {
				depth++
			} else if c == '}' && depth > 0 {
				depth--
			}
			i++
		}
	}
	return len(l.src)
}

// expectsValue tells the slash that opens a regular expression from a division.
func (l *lexer) expectsValue() bool {
	last := l.out.get(len(l.out) - 1)
	if last.kind == mark {
		return !last.is(")", "]") && !l.out.are(len(l.out)-2, "+", "+") && !l.out.are(len(l.out)-2, "-", "-")
	}
	return last.kind == end || last.is("return", "typeof", "case", "in", "of", "else", "yield", "await")
}

func (l *lexer) pattern(i int) int {
	inClass := false
	for i++; i < len(l.src) && l.src[i] != '\n'; i++ {
		switch c := l.src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1
		}
	}
	return min(i, len(l.src))
}
