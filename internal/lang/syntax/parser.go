package syntax

import "strings"

// Grammar says how a language's statements differ from those of C. Its hooks may be nil.
type Grammar struct {
	Indented             bool // indentation makes its blocks, and line ends its statements
	Script               bool // the statements at its top level run
	BareConditions       bool // if, for and while need no round brackets, and always have braces
	SemicolonsInBrackets bool // as in [0; 10]
	TypesFollowNames     bool // a declaration does not start with its type
	// EndsLine reports whether a statement ends with the token at i, which is the last of its line but not of the source.
	EndsLine func(ts Tokens, i int) bool
	// OpensValue replaces the function of that name.
	OpensValue func(ts Tokens, i int) bool
	// Function sets f.Last if a function is defined at f.At, and corrects the rest of f.
	Function func(t *Tree, f *Function, inFunction bool)
	// Class returns the name and the last token of the class whose keyword is at i, or a last of 0.
	Class func(t *Tree, i int) (name string, last int)
}

// OpensValue tells the brace at i that opens a list of values from one that opens a block.
func OpensValue(ts Tokens, i int) bool { return ts[i-1].Is("=", "(", ",", "[", "]", "return") }

// maxDepth is where blocks stop nesting, so that the cost of odd input stays linear.
const maxDepth = 60

type parser struct {
	*Grammar
	*Tree
	at, depth int
}

func (p *parser) text(i int) string {
	if i >= len(p.Tokens) {
		return ""
	}
	return p.Tokens[i].Text
}

// block reads statements up to and with the closing brace. At the top level a stray one is an empty statement.
func (p *parser) block(parent *Statement) (list []*Statement) {
	var whole *Statement // the last that continues no other
	for p.at < len(p.Tokens) {
		if parent != nil && p.text(p.at) == "}" {
			p.at++
			break
		}
		s := p.statement(parent)
		if s.Continues = whole != nil && p.continues(whole, list[len(list)-1], s); !s.Continues {
			whole = s
		}
		list = append(list, s)
	}
	return list
}

// continues reports whether s goes on with the statement that starts with whole, and that has come as far as last.
func (p *parser) continues(whole, last, s *Statement) bool {
	t, start := &p.Tokens[s.First], &p.Tokens[whole.First]
	switch {
	case t.Depth > start.Depth, t.Is(")", "]", "else", "catch", "finally"):
		return true
	case t.Text == "while":
		return start.Text == "do" && last == whole
	case !last.HasBody || p.text(s.First-1) != "}":
		return false
	case t.Is("(", "["):
		return !t.First
	}
	return t.Is(";", ",", ".", "?", ":", "|", "&", "=")
}

func (p *parser) statement(parent *Statement) *Statement {
	s := &Statement{First: p.at, Parent: parent}
	if t := &p.Tokens[p.at]; t.Kind == Directive || t.Text == "}" {
		p.at++
		s.HeadEnd, s.End = p.at, p.at
		return s
	}
	controls := p.passControl()
	if !controls {
		p.passSimple()
	}
	s.HeadEnd = p.at
	p.depth++
	switch next := p.text(p.at); {
	case next == ";", next == "{" && p.depth > maxDepth:
		p.at++
	case next == "{":
		p.at++
		s.Body, s.HasBody = p.block(s), true
	case controls && next != "}" && next != "" && p.depth <= maxDepth:
		s.Body, s.HasBody = []*Statement{p.statement(s)}, true
	}
	p.depth--
	s.End = p.at
	return s
}

// passControl passes a head whose body needs no braces, if one comes next.
func (p *parser) passControl() bool {
	switch p.text(p.at) {
	case "else", "do":
		p.at++
		return true
	case "if", "for", "while":
	default:
		return false
	}
	if !p.BareConditions && p.text(p.at+1) != "(" {
		return false
	}
	isFor := p.text(p.at) == "for"
	for open := 0; p.at < len(p.Tokens); p.at++ {
		switch p.text(p.at) {
		case "(":
			open++
		case ")":
			open--
			if open == 0 && !p.BareConditions {
				p.at++
				return true
			}
		case "{":
			if end := p.Tokens[p.at].Close; isFor && open == 1 && p.text(end+1) == ")" { // as in for (int d : {-1, 1})
				p.at = end
			} else if open == 0 || !p.passValue() {
				return true
			}
		case "}":
			return true
		}
	}
	return true
}

// passSimple goes to the semicolon, brace or line end that ends a statement.
func (p *parser) passSimple() {
	ts := p.Tokens
	start, closed := p.at, 0 // closed is where the outermost open bracket ends
	for ; p.at < len(ts); p.at++ {
		t := &ts[p.at]
		mayEnd := t.First && p.at > closed && p.EndsLine != nil
		if p.at > start && (t.Kind == Directive || mayEnd && p.EndsLine(ts, p.at-1)) {
			return
		}
		switch t.Text {
		case "(", "[":
			if t.Close < len(ts) {
				closed = max(closed, t.Close)
			}
		case ";":
			if p.at > closed || !p.SemicolonsInBrackets || p.at == start {
				return
			}
		case "{":
			if p.at == start || !p.passValue() {
				return
			}
		case "}":
			return
		case ":":
			labelsLoop := ts.Get(p.at+1).Is("for", "while", "do")
			if labelsLoop || ts[start].Is("case", "default", "public", "private") {
				p.at++
				return
			}
		}
	}
}

// passValue goes from a brace to the one that closes it, if they hold a list of values.
func (p *parser) passValue() bool {
	opensValue, end := p.OpensValue, p.Tokens[p.at].Close
	if opensValue == nil {
		opensValue = OpensValue
	}
	if end == len(p.Tokens) || !opensValue(p.Tokens, p.at) {
		return false
	}
	p.at = end
	return true
}

// indented reads the statements that stand to the right of a column. Each owns the deeper lines below it, with or without a colon.
func (p *parser) indented(parent *Statement, outer int) (list []*Statement) {
	column := outer + 1 // for what follows a colon on the same line
	for p.at < len(p.Tokens) {
		if p.Tokens[p.at].First {
			column = p.column()
		}
		if column <= outer {
			break
		}
		s := &Statement{First: p.at, Parent: parent, Continues: p.Tokens[p.at].Is("else", "elif", "except", "finally")}
		p.passLine()
		s.HeadEnd = p.at
		end := p.text(p.at)
		if end == ":" || end == ";" {
			p.at++
		}
		hasDeeperLine := p.Tokens.Get(p.at).First && p.column() > column
		if (end == ":" || hasDeeperLine) && p.depth < maxDepth {
			p.depth++
			s.Body, s.HasBody = p.indented(s, column), true
			p.depth--
		}
		s.End, list = p.at, append(list, s)
	}
	return list
}

func (p *parser) column() int {
	offset := p.Tokens[p.at].Offset
	return offset - strings.LastIndexByte(p.Source[:offset], '\n') - 1
}

// passLine goes to the end of the line, to a semicolon, or to a colon that opens a body.
func (p *parser) passLine() {
	ts, start := p.Tokens, p.at
	isCompound := p.Language.Keywords()[ts[start].Text] && ts[start].Text != "return"
	for ; p.at < len(ts); p.at++ {
		t := &ts[p.at]
		opensBody := t.Text == ":" && (isCompound && p.text(p.at+1) != "=" || ts.Get(p.at+1).First)
		if t.First && p.at > start || t.Text == ";" || opensBody {
			return
		}
		if t.Close > p.at && t.Close < len(ts) {
			p.at = t.Close
		}
	}
}
