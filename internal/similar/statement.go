package similar

import (
	"strings"

	"grader/internal/lang/syntax"
)

// token is a token of the source, small enough to copy.
type token struct {
	text  string
	kind  tokenKind
	line  int32
	given bool // it is starter code
}

type tokenKind uint8

const (
	mark tokenKind = iota
	keyword
	name
	number
	literal
)

// tokens are a part of one statement.
type tokens []token

func (ts tokens) text(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].text
}

// as returns another token in the same place.
func (t token) as(kind tokenKind, text string) token {
	t.kind, t.text = kind, text
	return t
}

func (ts tokens) isName(i int) bool { return i >= 0 && i < len(ts) && ts[i].kind == name }

// statement is a simple statement, or a head such as "if (x)" or "void f()" with its body.
type statement struct {
	tokens
	body    []*statement
	hasBody bool
	file    int32
	endLine int32 // of its body

	parent   *statement
	function string // the name that it defines
	live     bool   // it can affect what the program does
}

// walk visits statements in order, each before its body.
func walk(list []*statement, visit func(*statement)) {
	for _, s := range list {
		visit(s)
		walk(s.body, visit)
	}
}

// maxDepth is where blocks stop nesting, so that the cost of odd input stays linear.
const maxDepth = 60

// parser finds statements by brackets, semicolons and line ends alone. It takes any tokens, so code need not compile.
type parser struct {
	source   string
	raw      syntax.Tokens
	all      tokens // one for each of raw
	language string
	file     int32
	at       int
	depth    int
}

func classify(code syntax.Tokens, language *syntax.Language) tokens {
	all, keywords := make(tokens, len(code)), language.Keywords()
	for i := range code {
		t, kind := &code[i], mark
		switch {
		case t.Kind == syntax.Word && keywords[t.Text]:
			kind = keyword
		case t.Kind == syntax.Word:
			kind = name
		case t.Kind == syntax.Number:
			kind = number
		case t.Kind == syntax.Literal:
			kind = literal
		}
		all[i] = token{text: t.Text, kind: kind, line: int32(t.Line)}
	}
	return all
}

func (p *parser) program() []*statement {
	if p.language == "python" {
		return p.indented(-1)
	}
	var list []*statement
	for p.at < len(p.all) {
		list = append(list, p.block()...)
	}
	return list
}

func (p *parser) since(start int) *statement {
	return &statement{tokens: p.all[start:p.at:p.at], file: p.file}
}

// block reads statements up to and with the closing brace.
func (p *parser) block() (list []*statement) {
	for p.at < len(p.all) {
		if p.all[p.at].text == "}" {
			p.at++
			break
		}
		list = append(list, p.statement())
	}
	return list
}

func (p *parser) statement() *statement {
	start := p.at
	if p.raw[start].Kind == syntax.Directive {
		p.at++
		return p.since(p.at)
	}
	controls := p.passControl()
	if !controls {
		p.passSimple()
	}
	s := p.since(start)
	p.depth++
	switch next := p.all.text(p.at); {
	case next == ";", next == "{" && p.depth > maxDepth:
		p.at++
	case next == "{":
		p.at++
		s.body, s.hasBody = p.block(), true
		s.endLine = p.all[p.at-1].line
	case controls && next != "}" && next != "" && p.depth <= maxDepth:
		s.body, s.hasBody = []*statement{p.statement()}, true
	}
	p.depth--
	return s
}

// passControl passes a head whose body needs no braces, if one comes next.
func (p *parser) passControl() bool {
	switch p.all[p.at].text {
	case "else", "do":
		p.at++
		return true
	case "if", "for", "while":
	default:
		return false
	}
	bare := p.language == "go" || p.language == "rust"
	if !bare && p.all.text(p.at+1) != "(" {
		return false
	}
	for open := 0; p.at < len(p.all); p.at++ {
		switch p.all[p.at].text {
		case "(":
			open++
		case ")":
			open--
			if open == 0 && !bare {
				p.at++
				return true
			}
		case "{", "}":
			return true
		}
	}
	return true
}

// passSimple goes to the semicolon, brace or line end that ends a statement.
func (p *parser) passSimple() {
	start, closed := p.at, 0 // closed is where the outermost open bracket ends
	for ; p.at < len(p.all); p.at++ {
		t := &p.raw[p.at]
		if p.at > start && (t.Kind == syntax.Directive || t.First && p.at > closed && p.lineEndsStatement()) {
			return
		}
		switch t.Text {
		case "(", "[":
			if t.Close < len(p.all) {
				closed = max(closed, t.Close)
			}
		case ";":
			if p.at > closed || p.language != "rust" || p.at == start {
				return
			}
		case "{":
			if p.at == start || t.Close == len(p.all) || !p.opensValue() {
				return
			}
			p.at = t.Close
		case "}":
			return
		case ":":
			if first := p.all[start].text; first == "case" || first == "default" || first == "public" || first == "private" {
				p.at++
				return
			}
		}
	}
}

// opensValue tells the brace of a list of values from that of a block.
func (p *parser) opensValue() bool {
	switch p.all[p.at-1].text {
	case "]":
		return p.language != "go" && p.language != "rust" // there it ends the head of a block, as in switch s[i]
	case "=", "(", ",", "[", "return":
		return p.language != "javascript" || !p.opensMethods()
	}
	return false
}

// opensMethods reports whether a JavaScript object has a function's body among its first members.
func (p *parser) opensMethods() bool {
	const reach = 64 // tokens; it keeps the cost of nested objects linear
	for i := p.at + 1; i < min(p.raw[p.at].Close, p.at+reach); i++ {
		if before := p.all[i-1].text; p.all[i].text == "{" && (before == ")" || before == "=>") {
			return true
		}
	}
	return false
}

// lineEndsStatement is for the languages in which semicolons are optional.
func (p *parser) lineEndsStatement() bool {
	if p.language != "go" && p.language != "javascript" {
		return false
	}
	last, next := p.all[p.at-1], p.all[p.at]
	complete := last.kind != mark || strings.Contains(")]}", last.text) ||
		(last.text == "+" || last.text == "-") && p.all.text(p.at-2) == last.text
	return complete && (next.kind != mark || p.language == "go" && next.text != "{")
}

// indented reads Python's statements that stand to the right of a column.
func (p *parser) indented(outer int) (list []*statement) {
	for p.at < len(p.all) {
		column := outer + 1 // for what follows a colon on the same line
		if t := &p.raw[p.at]; t.First {
			column = t.Offset - strings.LastIndexByte(p.source[:t.Offset], '\n') - 1
		}
		if column <= outer {
			break
		}
		start := p.at
		p.passPython()
		s := p.since(start)
		list = append(list, s)
		switch end := p.all.text(p.at); {
		case end == ":" && p.depth < maxDepth:
			p.at++
			p.depth++
			s.body, s.hasBody = p.indented(column), true
			s.endLine = p.all[p.at-1].line
			p.depth--
		case end == ":", end == ";":
			p.at++
		}
	}
	return list
}

func (p *parser) passPython() {
	for start := p.at; p.at < len(p.all); p.at++ {
		t := &p.raw[p.at]
		if t.First && p.at > start || t.Text == ";" || t.Text == ":" && p.all[start].kind == keyword && p.all[start].text != "return" {
			return
		}
		if t.Close > p.at && t.Close < len(p.all) {
			p.at = t.Close
		}
	}
}
