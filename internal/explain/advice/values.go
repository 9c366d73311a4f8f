package advice

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// values finds what the wrong answers have in common. A pattern needs enough of them to be no coincidence.
func (s *Study) values() []Advice {
	all := func(holds func(*Case) bool) bool { return len(Where(s.Wrong, holds)) == len(s.Wrong) }
	cutOff := func(want, got number) bool { return want.value != got.value && got.value == math.Trunc(want.value) }
	switch {
	case len(s.Wrong) == 0:
	case len(s.Passed) == 0 && s.Function() == "" && all(func(c *Case) bool { return strings.TrimSpace(c.Got) == "" }):
		return s.silence()
	case len(s.Passed) > 1 && s.decides() && all(s.lacksAnswer):
		return Nowhere.Say("no-output",
			"%s the program ends without printing an answer: look for a situation that none of its if conditions covers", s.Among(s.Wrong))
	case all(func(c *Case) bool { return numbersDiffer(c, cutOff) }):
		return Nowhere.Say("integer-division",
			"%s, the fraction is cut off, as when two integers are divided or the result is kept in an integer", s.Among(s.Wrong))
	}
	return nil
}

// lacksAnswer reports whether an output has no more than the text that all the answers start with, such as a prompt.
func (s *Study) lacksAnswer(c *Case) bool {
	got := strings.TrimSpace(c.Got)
	startsAnswer := func(c *Case) bool { return strings.HasPrefix(strings.TrimSpace(c.Want), got) }
	startsAll := len(s.Passed) > 0 && startsAnswer(c) && len(Where(s.Passed, startsAnswer)) == len(s.Passed)
	return got == "" || startsAll && strings.ContainsFunc(got, unicode.IsLetter)
}

// decides reports whether the source has conditions and no loop, and nothing for when none of them holds.
func (c Code) decides() bool {
	conditions := c.Find(func(at Cursor) bool { return at.Token().Is("if", "elif") })
	otherwise := c.Find(func(at Cursor) bool { return at.Token().Is("else") && !at.Near(1).Is("if") })
	loops := c.Find(func(at Cursor) bool { return at.Token().Is("for", "while") })
	return len(conditions) > 0 && len(otherwise)+len(loops) == 0
}

// silence finds why a program prints nothing at all.
func (s *Study) silence() []Advice {
	prints := func(t syntax.Token) bool {
		return t.Kind != syntax.Literal && text.ContainsAny(strings.ToLower(t.Text), "print", "put", "write", "cout", "log") &&
			!t.Is("input")
	}
	if !slices.ContainsFunc(s.Wrong, func(c *Case) bool { return !slices.Equal(strings.Fields(c.Stderr), strings.Fields(c.Want)) }) {
		return Nowhere.Say("no-output", "the answer is right %s, but goes to standard error. It must go to standard output",
			s.Among(s.Wrong))
	}
	if len(s.Files) == 1 && !slices.ContainsFunc(s.Files[0].Tokens, prints) {
		return Nowhere.Say("no-output", "the program has no statement that prints. Its answer must go to standard output")
	}
	return nil
}
