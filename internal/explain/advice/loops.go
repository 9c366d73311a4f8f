package advice

import (
	"slices"

	"grader/internal/judge/jury"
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
			"in case %s this loop goes on reading after the input has ended: check the condition that should end it", ThisCase)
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
