package advice

import (
	"slices"
	"strings"

	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
)

// Loop is the loop that starts at the token, if one does.
func (s Cursor) Loop() (Block, bool) {
	t := s.Token()
	if !t.Is("for", "while", "do") || !s.Language.Keywords()[t.Text] {
		return Block{}, false
	}
	loop := s.Statement()
	if loop.First != s.Index || loop.Continues {
		return Block{}, false
	}
	if t.Is("do") && s.Tokens.Are(loop.End, "while") {
		loop = s.At(loop.End)
	}
	return Block{s, loop.End}, true
}

// LoopsAround returns the loops that hold a line, in the order in which they start.
func (c Code) LoopsAround(at Place) (loops []Block) {
	f := c.File(at.File)
	for statement := range f.All() {
		loop, isLoop := Cursor{f, statement.First}.Loop()
		if isLoop && loop.Token().Line <= at.Line && at.Line <= f.Tokens[loop.End-1].Line {
			loops = append(loops, loop)
		}
	}
	return loops
}

// Stuck says where a program was when it was stopped.
func (c Code) Stuck(at Place, failure *Case) []Advice {
	loops := c.LoopsAround(at)
	if len(loops) == 0 && failure.Verdict == jury.OLE {
		return nil
	}
	if len(loops) == 0 {
		return at.Say("timeout", "in case %s the program was at %s when its time was up", ThisCase, c.QuoteLine(at))
	}
	loop := loops[len(loops)-1]
	outer := loops[slices.IndexFunc(loops, func(b Block) bool { return b.End > loop.Index })]
	switch {
	case failure.InputSize <= MostText && c.Language.AlwaysReads != nil && c.Language.AlwaysReads(loop):
		return loop.Place().Say("end-of-input",
			"in case %s this loop goes on reading after the input has ended. It must stop when the read gives EOF", ThisCase)
	case c.unchanged(loop) != "":
		return loop.Place().Say("timeout", "in case %s the program is stuck in the loop %s, as nothing in it changes %s", ThisCase,
			c.QuoteLine(loop.Place()), c.unchanged(loop))
	case outer != loop: // any of them may be the one that does not end
		return outer.Place().Say("timeout", "in case %s the program was stopped at line %d, inside the loop %s: "+
			"that loop, or one in it, never ends or takes too many steps",
			ThisCase, at.Line, c.QuoteLine(outer.Place()))
	case failure.Verdict == jury.OLE:
		return loop.Place().Say("timeout", "in case %s the program floods its output, and was in the loop %s: check that it ends",
			ThisCase, c.QuoteLine(loop.Place()))
	}
	return loop.Place().Say("timeout",
		"in case %s the program was in the loop %s when its time was up: it never ends, or takes too many steps",
		ThisCase, c.QuoteLine(loop.Place()))
}

// unchanged lists the variables of a while's condition, if the loop changes none of them and has no other way to end.
func (c Code) unchanged(loop Block) string {
	all, end := loop.Contents(), loop.Statement().HeadEnd-loop.Index
	if !loop.Token().Is("while") || end >= len(all) || Holds(all, "break", "return", "goto", "raise", "throw", "yield", "cin") {
		return ""
	}
	var names []string
	for i, t := range all {
		isName := t.Kind == syntax.Word && !c.Syntax.Keywords()[t.Text]
		isCall := isName && all.Get(i+1).Is("(") && !t.Is("print", "printf", "println", "putchar", "puts")
		switch {
		case isCall, i < end && t.Is("[", "*", "in"):
			return ""
		case !isName || i >= end || slices.Contains(names, t.Text):
		case Assigns(all, t.Text) || Holds(all[end:], "[", "*"): // a pointer or an index may reach it
			return ""
		default:
			names = append(names, t.Text)
		}
	}
	return strings.Join(names, " or ")
}
