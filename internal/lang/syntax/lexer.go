package syntax

import (
	"slices"
	"strings"
)

// Lexical says which comments and literals a language has, besides those between single or double quotes.
type Lexical struct {
	LineComment      string
	BlockComments    bool // /* ... */
	NestedComments   bool
	Preprocessor     bool // a line that starts with # is a directive, and a backslash joins even the lines of a comment
	QuotesInNumbers  bool // 1'000
	TripleQuotes     bool
	StringsSpanLines bool // every string may, and not only one in triple quotes
	Lifetimes        bool // 'a is no literal
	RawBackquotes    bool // `...`, without escapes
	Templates        bool // `...${code}...`
	Patterns         bool // /regular expressions/
	// RawString takes a word and what follows it. If they open a raw string, it returns the length of the opening in rest.
	RawString func(prefix, rest string) (length int, closer string)
}

// maxTokens bounds the memory that a huge file can take. Real programs are far smaller.
const maxTokens = 1 << 20

type lexer struct {
	*Lexical
	src           string
	out, comments Tokens
	line, counted int // line ends are counted up to the offset counted, which lies on line
	nesting       int // of template literals
}

// Tokenize splits a source into code and comments, which together cover all but its blanks.
// It stops after about a million tokens.
func (table *Lexical) Tokenize(src string) (code, comments Tokens) {
	l := lexer{Lexical: table, src: src, line: 1, out: make(Tokens, 0, min(len(src)/3, 1<<14))}
	var open []int
	first := true
	for i := 0; i < len(src) && len(l.out) < maxTokens; {
		if next := l.skipBlank(i); next > i {
			i, first = next, first || src[i] == '\n'
			continue
		}
		if next := l.skipComment(i); next > i {
			l.addComment(i, next)
			i, first = next, first || strings.Contains(src[i:next], "\n")
			continue
		}
		kind, next := l.next(i, first)
		t := l.token(kind, i, next)
		t.First, t.Depth = first, len(open)
		switch t.Text {
		case "(", "[", "{":
			open = append(open, len(l.out))
		case ")", "]", "}":
			if t.Depth > 0 {
				t.Depth--
				l.out[open[t.Depth]].Close = len(l.out)
				open = open[:t.Depth]
			}
		}
		l.out = append(l.out, t)
		i, first = next, false
		if kind == Directive && slices.Equal(strings.Fields(t.Text[1:]), []string{"if", "0"}) {
			i = l.skipDisabled(next)
			l.addComment(next, i)
		}
	}
	for _, i := range open {
		l.out[i].Close = len(l.out)
	}
	return l.out, l.comments
}

// token must be called in the order of the source, since it counts lines as it goes.
func (l *lexer) token(kind Kind, start, end int) Token {
	l.line += strings.Count(l.src[l.counted:start], "\n")
	l.counted = start
	return Token{Kind: kind, Text: l.src[start:end], Offset: start, Line: l.line}
}

func (l *lexer) addComment(start, end int) {
	if start < end && len(l.comments) < maxTokens {
		l.comments = append(l.comments, l.token(Comment, start, end))
	}
}

// skipBlank passes one blank at i, or a backslash that joins two lines.
func (l *lexer) skipBlank(i int) int {
	switch {
	case l.src[i] <= ' ':
		return i + 1
	case strings.HasPrefix(l.src[i:], "\\\n"):
		return i + 2
	}
	return i
}

func (l *lexer) skipComment(i int) int {
	switch rest := l.src[i:]; {
	case l.LineComment != "" && strings.HasPrefix(rest, l.LineComment), i == 0 && strings.HasPrefix(rest, "#!/"):
		return l.lineEnd(i)
	case l.NestedComments && strings.HasPrefix(rest, "/*"):
		return l.nestedComment(i)
	case l.BlockComments && strings.HasPrefix(rest, "/*"):
		return l.after(i+2, "*/")
	}
	return i
}

func (l *lexer) lineEnd(i int) int {
	for ; i < len(l.src); i++ {
		if l.src[i] == '\n' && (!l.Preprocessor || i == 0 || l.src[i-1] != '\\') {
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
	isLetter := c >= 0x80 || c|0x20 >= 'a' && c|0x20 <= 'z'
	return c == '_' || c == '$' || isDigit(c) || isLetter
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (l *lexer) isInNumber(c byte) bool {
	return isWordByte(c) || c == '.' || c == '\'' && l.QuotesInNumbers
}

// next returns the kind and the end of the token at i.
func (l *lexer) next(i int, first bool) (Kind, int) {
	switch c := l.src[i]; {
	case isDigit(c):
		for i++; i < len(l.src) && l.isInNumber(l.src[i]); {
			i++
		}
		return Number, i
	case isWordByte(c):
		start := i
		for i < len(l.src) && isWordByte(l.src[i]) {
			i++
		}
		if l.RawString != nil {
			if length, closer := l.RawString(l.src[start:i], l.src[i:]); length > 0 {
				return Literal, l.after(i+length, closer)
			}
		}
		return Word, i
	case c == '#' && first && l.Preprocessor:
		return Directive, l.directiveEnd(i)
	case c == '\'' && l.Lifetimes && l.isLifetime(i):
	case c == '"', c == '\'':
		return Literal, l.quoted(i)
	case c == '`' && l.RawBackquotes:
		return Literal, l.after(i+1, "`")
	case c == '`' && l.Templates:
		return Literal, l.template(i)
	case c == '/' && l.Patterns && l.expectsValue():
		return Literal, l.pattern(i)
	case strings.HasPrefix(l.src[i:], "=>"), strings.HasPrefix(l.src[i:], "::"),
		strings.HasPrefix(l.src[i:], "->"), strings.HasPrefix(l.src[i:], "=="):
		return Mark, i + 2
	}
	return Mark, i + 1
}

func (l *lexer) isLifetime(i int) bool {
	rest := l.src[i+1:]
	return len(rest) > 1 && rest[0] < 0x80 && isWordByte(rest[0]) && rest[1] != '\''
}

// quoted passes a string. One that is left open ends with its line, where the language says so.
func (l *lexer) quoted(i int) int {
	closer, manyLines := l.src[i:i+1], l.StringsSpanLines
	if triple := strings.Repeat(closer, 3); l.TripleQuotes && strings.HasPrefix(l.src[i:], triple) {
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

// directiveEnd passes a line for the C preprocessor, but not the comment that follows it.
func (l *lexer) directiveEnd(i int) int {
	end := i
	for i < len(l.src) && l.src[i] != '\n' {
		switch next := max(l.skipBlank(i), l.skipComment(i)); {
		case next > i:
			i = next
		case l.src[i] == '"':
			i = l.quoted(i)
			end = i
		default:
			i++
			end = i
		}
	}
	return end
}

// skipDisabled passes the lines that an "#if 0" turns off, and the directive that ends them.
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
	last := l.out.Get(len(l.out) - 1)
	if last.Kind == Mark {
		return !last.Is(")", "]") && !l.out.Are(len(l.out)-2, "+", "+") && !l.out.Are(len(l.out)-2, "-", "-")
	}
	return last.Kind == End || last.Is("return", "typeof", "case", "in", "of", "else", "yield", "await")
}

// pattern passes a JavaScript regular expression.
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
