package advice

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// trait is something about an input that programs often get wrong.
type trait struct {
	kind, words, cure string
	holds             func(*Case) bool
}

var emptyArgument = text.Pattern(`[(, ](?:\[\]|\(\)|\{\}|""|'')`)

var traits = []trait{
	{"empty-input", "no elements", "check what happens when it is empty", func(c *Case) bool {
		return strings.TrimSpace(c.Input) == "" || c.Function != "" && emptyArgument().MatchString(c.Input)
	}},
	{"negative-input", "a negative number", "check how the sign is handled", func(c *Case) bool {
		return slices.ContainsFunc(Numbers(c.Input), func(n float64) bool { return n < 0 })
	}},
	{"equal-inputs", "two equal numbers", "check what happens on a tie, as with < against <=", hasTie},
}

func hasTie(c *Case) bool {
	numbers := Numbers(c.Input)
	if c.Function == "" && len(numbers) > 0 && numbers[0] == float64(len(numbers)-1) { // a count
		numbers = numbers[1:]
	}
	slices.Sort(numbers)
	return len(numbers) <= 12 && len(slices.Compact(slices.Clone(numbers))) < len(numbers)
}

// strictOnTies finds a program that compares its variables only with < and >, and fails only where two numbers are equal.
func (s *Study) strictOnTies() []Advice {
	compares := func(at Cursor) bool { return at.Token().Is("<", ">") && at.Near(-1).Kind == syntax.Word }
	strict := s.FindReached(func(at Cursor) bool { return compares(at) && at.Near(1).Kind == syntax.Word })
	others := s.FindReached(func(at Cursor) bool {
		return compares(at) && at.Near(1).Is("=") || at.Token().Is("==", "for", "while") || at.Tokens.Are(at.Index, "!", "=")
	})
	distinct := len(s.Passed) - len(Where(s.Passed, hasTie))
	failsOnlyOnTies := len(s.Wrong) > 0 && len(Where(s.Wrong, hasTie)) == len(s.Failed)
	if len(strict) < 2 || len(others) > 0 || !failsOnlyOnTies || distinct < 3 {
		return nil
	}
	// A running minimum is right on a tie, so a few failing ties need conditions that must hold together.
	joined := s.FindReached(func(at Cursor) bool { return at.Token().Is("and") || at.Tokens.Are(at.Index, "&", "&") })
	if len(joined) == 0 && len(s.Wrong) < len(s.Passed)-distinct {
		return nil
	}
	return Nowhere.Say("equal-inputs",
		"the input has two equal numbers %s, and all %d%s cases without a tie pass. The program compares only with < and >, "+
			"which are both false for equal numbers", s.Among(s.Wrong), distinct, s.visible)
}

// Numbers returns those that stand alone in a text.
func Numbers(s string) (numbers []float64) {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(" \t\r\n,()[]{}", r) }) {
		if n, ok := numberOf(word); ok {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// rare is the most that a pattern may owe to coincidence: one time in eight.
const rare = 1.0 / 7.9

// chance is how likely it is that n cases drawn from all have a trait that so many have.
func chance(n, having, all int) float64 {
	p := 1.0
	for i := range n {
		p *= float64(having-i) / float64(all-i)
	}
	return p
}

// inputs finds what the inputs that fail have, and none that passes.
func (s *Study) inputs() []Advice {
	if found := s.strictOnTies(); found != nil {
		return found
	}
	all := slices.Concat(s.Failed, s.Passed)
	if len(s.Passed) < 2 || slices.ContainsFunc(all, func(c *Case) bool { return c.InputSize > MostText || c.OtherInput }) {
		return nil
	}
	for _, t := range traits {
		some := Where(s.Failed, t.holds)
		if 2*len(some) > len(s.Failed) && len(Where(s.Passed, t.holds)) == 0 && chance(len(some), len(s.Failed), len(all)) < rare {
			return Nowhere.Say(t.kind, "the input has %s %s, and in none of the %d%s that pass: %s",
				t.words, s.Among(some), len(s.Passed), s.visible, t.cure)
		}
	}
	return nil
}
