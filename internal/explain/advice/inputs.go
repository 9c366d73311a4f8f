package advice

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
)

// trait is something about an input that programs often get wrong.
type trait struct {
	kind, words, cure string
	holds             func(*Case) bool
	layout            bool // it is about white space
}

var emptyArgument = text.Pattern(`[(, ](?:\[\]|\(\)|\{\}|""|'')`)

var traits = []trait{
	{"empty-input", "no elements", "check what happens when it is empty", func(c *Case) bool {
		return strings.TrimSpace(c.Input) == "" || c.Function != "" && emptyArgument().MatchString(c.Input)
	}, false},
	{"negative-input", "a negative number", "check how the sign is handled", hasNumber(func(n float64) bool { return n < 0 }), false},
	{"equal-inputs", "two equal numbers", "check what happens on a tie, as with < against <=", hasTie, false},
	{"zero-input", "the number 0", "check what happens for 0", hasNumber(func(n float64) bool { return n == 0 }), false},
	{"fractional-input", "a number with decimals", "check that it is not read or kept as an integer",
		hasNumber(func(n float64) bool { return n != math.Trunc(n) }), false},
	{"overflow", "a number beyond 32 bits", "check that its type can hold it",
		hasNumber(func(n float64) bool { return math.Abs(n) > math.MaxInt32 }), false},
	{"several-lines", "more than one line", "check how line breaks are handled", func(c *Case) bool {
		return c.Function == "" && strings.Contains(strings.TrimSpace(c.Input), "\n")
	}, true},
	{"several-words", "a space", "check how spaces are read and handled", func(c *Case) bool {
		return c.Function == "" && strings.Contains(strings.TrimSpace(c.Input), " ")
	}, true},
}

func hasTie(c *Case) bool {
	numbers := slices.Sorted(slices.Values(Numbers(c.Input)))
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
		"the input has two equal numbers %s, and all %d cases without a tie pass. The program compares only with < and >, "+
			"which are both false for equal numbers", s.Among(s.Wrong), distinct)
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

func hasNumber(matches func(float64) bool) func(*Case) bool {
	return func(c *Case) bool { return slices.ContainsFunc(Numbers(c.Input), matches) }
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

// inputs finds what sets the inputs that fail apart from those that pass.
func (s *Study) inputs() (found []Advice) {
	if found := s.strictOnTies(); found != nil {
		return found
	}
	for _, verdict := range []jury.Verdict{jury.WA, jury.RE, jury.TLE, jury.OLE} {
		failed := Where(s.Failed, func(c *Case) bool { return c.Verdict == verdict })
		if len(failed) == 0 || len(s.Passed) < 2 || failed[0].OtherInput {
			continue
		}
		if trait := s.commonTrait(failed); trait != nil {
			return trait
		}
		if found == nil {
			found = s.onlyLarge(failed)
		}
	}
	return found
}

func (s *Study) commonTrait(failed []*Case) (found []Advice) {
	if slices.ContainsFunc(slices.Concat(failed, s.Passed), func(c *Case) bool { return c.InputSize > MostText || c.OtherInput }) {
		return nil
	}
	is := func(test func(Code) bool) bool { return test != nil && test(s.Code) }
	all, least := len(failed)+len(s.Passed), rare
	for _, t := range traits {
		failing, passing := Where(failed, t.holds), len(Where(s.Passed, t.holds))
		p := chance(len(failed), len(failed)+passing, all)
		others := fmt.Sprintf("in none of the %d that pass", len(s.Passed))
		inAll := len(failing) == len(failed)
		switch {
		case len(failing) == 0, t.kind == "negative-input" && !inAll:
			continue
		case t.layout && (passing > 0 || !inAll || is(s.Language.OnlyNumbers)):
			continue
		case t.kind == "overflow" && (s.Language.BigIntegers || is(s.Language.NoIntegers)):
			continue
		case passing > 0 && (!inAll || p > 1.0/50 || 2*passing > len(s.Passed)):
			continue
		case passing > 0:
			others = fmt.Sprintf("in only %d of the %d that pass", passing, len(s.Passed))
		case !inAll: // every case with the trait fails, and some others too
			p = chance(len(failing), len(failed), all)
		}
		if p < least {
			least, found = p, Nowhere.Say(t.kind, "the input has %s %s, and %s: %s", t.words, s.Among(failing), others, t.cure)
		}
	}
	return found
}

// onlyLarge finds a program that is right on small inputs alone.
func (s *Study) onlyLarge(failed []*Case) []Advice {
	largest := func(text string) (most float64) {
		for _, n := range Numbers(text) {
			most = max(most, math.Abs(n))
		}
		return most
	}
	exceeds := func(size func(*Case) float64, times float64) bool {
		return !slices.ContainsFunc(failed, func(f *Case) bool {
			return slices.ContainsFunc(s.Passed, func(p *Case) bool { return size(f) <= times*size(p) })
		})
	}
	longer := exceeds(func(c *Case) float64 { return float64(c.InputSize) }, 4)
	larger := exceeds(func(c *Case) float64 { return max(1, largest(c.Input)) }, 20)
	fits := func(c *Case) bool { return largest(c.Want) <= math.MaxInt32 }
	onlyPassedFit := len(Where(failed, fits)) == 0 && len(Where(s.Passed, fits)) == len(s.Passed)
	switch verdict := failed[0].Verdict; {
	case verdict == jury.TLE && (longer || larger):
		return Nowhere.Say("too-slow",
			"the program is right on the small inputs, and runs out of time only on much larger ones: it may need a faster method")
	case verdict == jury.WA && !s.Language.BigIntegers && onlyPassedFit:
		return Nowhere.Say("overflow", "the answer needs more than 32 bits %s, and in none that pass: "+
			"check that every step has a type that can hold it", s.Among(failed))
	case (longer || larger) && chance(len(failed), len(failed), len(failed)+len(s.Passed)) < rare:
		return Nowhere.Say("large-input",
			"the program is right on the small inputs, and fails only on much larger ones: check the limits of its types and arrays")
	}
	return nil
}
