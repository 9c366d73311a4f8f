package experiment

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/lang/syntax"
)

// rank orders the edits: those that most often undo a real mistake are tried first, and are the last to be left out.
type rank int

const (
	likely rank = iota
	usual
	rare
	lastResort
)

// edit is one small change.
type edit struct {
	rank    rank
	line    int
	changes []syntax.Edit
	unit    span // the statements that a copy of it must hold
}

// editor lists the edits of one file. It leaves out most that would not compile, as each such costs another build.
type editor struct {
	*syntax.Tree
	variables []variable
	unit      span
	edits     []edit
}

func editsOf(t *syntax.Tree) []edit {
	e := &editor{Tree: t, variables: variablesOf(t)}
	if t.Language.Script {
		e.block(t.Statements)
	}
	for s := range t.All() {
		if !t.Language.Script && s.Function != nil && !callsConstructor(t, s) {
			e.block(s.Body)
		}
	}
	slices.SortStableFunc(e.edits, func(a, b edit) int { return int(a.rank - b.rank) })
	return e.edits
}

// callsConstructor finds a body before whose first statement Java allows no other.
func callsConstructor(t *syntax.Tree, s *syntax.Statement) bool {
	return t.Tokens.Get(s.HeadEnd+1).Is("this", "super") && t.Tokens.Are(s.HeadEnd+2, "(")
}

func (e *editor) add(r rank, at int, changes ...syntax.Edit) {
	e.edits = append(e.edits, edit{r, e.Tokens[at].Line, changes, e.unit})
}

// replace puts a text in place of some tokens.
func (e *editor) replace(r rank, s span, text string) {
	e.add(r, s.from, syntax.Replace(e.Tokens[s.from], e.Tokens[s.to-1], text))
}

func (e *editor) text(s span) string {
	whole := syntax.Replace(e.Tokens[s.from], e.Tokens[s.to-1], "")
	return e.Source[whole.Start:whole.End]
}

// block edits the statements between two braces, or under one head.
func (e *editor) block(list []*syntax.Statement) {
	for whole, end := range syntax.Whole(list) {
		rest, unit := span{whole.First, list[len(list)-1].End}, span{whole.First, end}
		if e.declares(whole) {
			unit = rest
		}
		for n, s := range list {
			if s.First < whole.First || s.First >= end || e.Tokens.Are(s.End-1, ":") { // a label
				continue
			}
			e.unit = unit
			e.statement(s)
			if e.unit = rest; s.End == end && !e.Tokens[rest.from:rest.to].Has("case", "default") {
				e.move(s, list[n+1:])
			}
		}
	}
}

func (e *editor) statement(s *syntax.Statement) {
	first := e.Tokens[s.First]
	controls := first.Is("if", "elif", "else", "for", "while", "do", "switch", "try", "{")
	isPlain := !s.HasBody && first.Kind != syntax.Directive && !first.Is("import", "from", "global", "nonlocal", "pass")
	if controls || isPlain {
		for i := s.First; i < s.HeadEnd; i++ {
			i = e.token(s, i)
		}
		e.remove(s)
	}
	if e.Language.Script || controls && e.Tokens.Are(s.HeadEnd, "{") {
		e.block(s.Body)
	} else if controls && len(s.Body) > 0 {
		e.statement(s.Body[0])
	}
}

// alternatives gives what may stand in place of an operator or a word. One with none is listed so that it is not taken apart.
var alternatives = map[string]string{
	"<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!= <= >=", "!=": "== <",
	"+": "-", "-": "+", "*": "+", "%": "/", "//": "/", "+=": "= -=", "-=": "+=", "*=": "+=", "/=": "", "++": "--", "--": "++",
	"&&": "||", "||": "&&", "and": "or", "or": "and", "true": "false", "false": "true", "True": "False", "False": "True",
	"min": "max", "max": "min", "append": "extend", "extend": "append", "<<": "", ">>": "", "**": "", "%=": "",
}

// token edits what starts at i, and returns the index of its last token.
func (e *editor) token(s *syntax.Statement, i int) (last int) {
	ts, at := e.Tokens, span{i, i + 1}
	if _, joined := alternatives[ts[i].Text+ts.Get(i+1).Text]; joined && ts[i].Kind == syntax.Mark && ts.Get(i+1).Offset == ts[i].Offset+1 {
		at.to++
	}
	v, isVariable := e.variableAt(i)
	switch word := e.text(at); {
	case isVariable:
		e.swap(s, i, v)
	case ts[i].Kind == syntax.Number:
		if n, err := strconv.Atoi(word); err == nil {
			e.constant(at, n)
		}
	case word == "not", word == "!":
		e.replace(usual, at, "")
	case word == "=":
		e.assignment(s, i)
	case word == "]" && !ts.Get(i-1).Is("[", ":", ",") && ts[i-1].Kind != syntax.Number && !e.declares(s):
		e.nudge(i - 1)
	case word == "range" && e.Language.Script && ts.Are(i+1, "(") && ts[i+1].Close < s.HeadEnd:
		e.nudge(ts[i+1].Close - 1)
	case word == "/" && e.Language.Script:
		e.replace(likely, at, "//")
	default:
		e.operator(s, at)
	}
	return at.to - 1
}

func (e *editor) constant(at span, n int) {
	e.replace(usual, at, strconv.Itoa(n+1))
	switch {
	case n == 1 && e.Tokens.Get(at.from-1).Is("+", "-"):
		e.replace(likely, at, "0")
	case n > 0:
		e.replace(usual, at, strconv.Itoa(n-1))
	default:
		e.replace(rare, at, "(-1)")
	}
}

func (e *editor) operator(s *syntax.Statement, at span) {
	ts, word := e.Tokens, e.text(at)
	if word == "==" && e.Language.Script && at.from == s.First+1 {
		e.replace(likely, at, "=")
	}
	needsNumbers := ts[at.from].Kind == syntax.Mark && !slices.Contains([]string{"&&", "||", "++", "--"}, word)
	joinsText := word[0] == '+' && slices.ContainsFunc(e.Head(s), func(t syntax.Token) bool { return strings.HasPrefix(t.Text, `"`) })
	onNumbers := e.endsNumber(at.from-1) && !joinsText && !ts.Get(at.to).Is("null", "true", "false")
	for n, other := range strings.Fields(alternatives[word]) {
		switch {
		case needsNumbers && !onNumbers && other != "!=" && other != "==":
		case ts[at.from].Kind == syntax.Word && !e.Language.Script && !ts[at.from].Is("true", "false"):
		case n == 0:
			e.replace(likely, at, other)
		default:
			e.replace(usual, at, other)
		}
	}
	if (word == "<" || word == "<=" || word == ">") && onNumbers && ts[s.First].Is("for", "while") {
		e.nudge(at.from - 1)
	}
}

// endsNumber reports whether what ends at i may be a number, and not a type or a keyword.
func (e *editor) endsNumber(i int) bool {
	t := e.Tokens.Get(i)
	if v, known := e.variableAt(i); known {
		return v.isNumber()
	}
	isMember := t.Kind == syntax.Word && e.Tokens.Get(i-1).Is(".", "->")
	return t.Kind == syntax.Number || isMember || t.Is(")") || t.Is("]") && !e.Tokens.Are(i-1, "[")
}

// nudge makes what ends at i one more, and one less.
func (e *editor) nudge(i int) {
	e.add(rare, i, syntax.After(e.Tokens[i], " + 1"))
	e.add(rare, i, syntax.After(e.Tokens[i], " - 1"))
}

// assignment edits the = at i.
func (e *editor) assignment(s *syntax.Statement, i int) {
	v, known := e.variableAt(i - 1)
	switch {
	case !known || !v.isNumber():
	case e.Tokens[s.First].Is("if") && !e.Language.Script:
		e.replace(likely, span{i, i + 1}, "==")
	case i == s.First+1 && !v.unset && !s.HasBody && !e.declares(s):
		e.replace(rare, span{i, i + 1}, "+=")
	}
	if known && v.kind == "int" && !s.HasBody && e.Tokens[s.HeadEnd-1].Kind != syntax.Number && !e.Tokens[i:s.HeadEnd].Has(",") {
		e.nudge(s.HeadEnd - 1)
	}
}

// swap puts each other variable of the same type in place of the one at i.
func (e *editor) swap(s *syntax.Statement, i int, v variable) {
	isDeclared := !e.Language.Script && v.scope.from == i
	isSet := e.Tokens.Are(i+1, "=") && (v.unset || e.Tokens[i].Depth > 0 && e.Language.Script)
	if isDeclared && v.unset && v.isNumber() {
		e.add(rare, i, syntax.After(e.Tokens[i], " = 0"))
	}
	if isDeclared || isSet || e.Tokens.Are(i-1, "for") {
		return
	}
	if next, known := e.variableAt(i + 2); known && next.kind == v.kind && e.Tokens.Are(i+1, ",") && e.Tokens.Get(i+3).Is(",", ")") {
		e.replace(rare, span{i, i + 3}, next.name+", "+v.name)
	}
	for _, other := range e.variables {
		isNew := e.declares(s) && other.scope.from >= s.First
		switch {
		case other.name == v.name || other.kind != v.kind || !other.scope.holds(i) || isNew:
		case e.Language.Script && other.scope != v.scope:
		case e.isRare(v) || e.isRare(other):
			e.replace(usual, span{i, i + 1}, other.name)
		default:
			e.replace(lastResort, span{i, i + 1}, other.name)
		}
	}
}
