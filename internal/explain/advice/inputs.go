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
	{"fractional-input", "a number with decimals", "check that it is not read or kept as an integer", hasNumber(func(n float64) bool { return n != math.Trunc(n) }), false},
	{"overflow", "a number beyond 32 bits", "check that its type can hold it", hasNumber(func(n float64) bool { return math.Abs(n) > math.MaxInt32 }), false},
	{"several-lines", "more than one line", "check how line breaks are handled", func(c *Case) bool {
		return c.Function == "" && strings.Contains(strings.TrimSpace(c.Input), "\n")
	}, true},
	{"several-words", "a space", "check how spaces are read and handled", func(c *Case) bool {
		return c.Function == "" && strings.Contains(strings.TrimSpace(c.Input), " ")
	}, true},
}

func hasTie(c *Case) bool {
	numbers := slices.Sorted(slices.Values(numbersOf(c.Input)))
	return len(numbers) <= 12 && len(slices.Compact(slices.Clone(numbers))) < len(numbers)
}

// strictOnTies finds a program that compares its variables only with < and >, and fails only where two numbers are equal.
func (s *study) strictOnTies() []Advice {
	compares := func(at spot) bool { return at.token().Is("<", ">") && at.near(-1).Kind == syntax.Word }
	strict := s.suspects(func(at spot) bool { return compares(at) && at.near(1).Kind == syntax.Word })
	others := s.suspects(func(at spot) bool {
		return compares(at) && at.near(1).Is("=") || at.token().Is("==", "for", "while") || at.tokens.Are(at.i, "!", "=")
	})
	distinct := len(s.passed) - len(where(s.passed, hasTie))
	if len(strict) < 2 || len(others) > 0 || len(s.wrong) == 0 || len(where(s.wrong, hasTie)) < len(s.failed) || distinct < 3 {
		return nil
	}
	// A running minimum is right on a tie, so a few failing ties need conditions that must hold together.
	joined := s.suspects(func(at spot) bool { return at.token().Is("and") || at.tokens.Are(at.i, "&", "&") })
	if len(joined) == 0 && len(s.wrong) < len(s.passed)-distinct {
		return nil
	}
	return nowhere.say("equal-inputs", "the input has two equal numbers %s, and all %d cases without a tie pass. The program compares only with < and >, "+
		"which are both false for equal numbers", s.among(s.wrong), distinct)
}

func numbersOf(s string) (numbers []float64) {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(" \t\r\n,()[]{}", r) }) {
		if n, ok := numberOf(word); ok {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func hasNumber(holds func(float64) bool) func(*Case) bool {
	return func(c *Case) bool { return slices.ContainsFunc(numbersOf(c.Input), holds) }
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
func (s *study) inputs() (found []Advice) {
	if found := s.strictOnTies(); found != nil {
		return found
	}
	for _, verdict := range []jury.Verdict{jury.WA, jury.RE, jury.TLE, jury.OLE} {
		failed := where(s.failed, func(c *Case) bool { return c.Verdict == verdict })
		if len(failed) == 0 || len(s.passed) < 2 || failed[0].OtherInput {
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

func (s *study) commonTrait(failed []*Case) (found []Advice) {
	if slices.ContainsFunc(slices.Concat(failed, s.passed), func(c *Case) bool { return c.InputSize > MostText || c.OtherInput }) {
		return nil
	}
	all, least := len(failed)+len(s.passed), rare
	for _, t := range traits {
		failing, passing := where(failed, t.holds), len(where(s.passed, t.holds))
		p := chance(len(failed), len(failed)+passing, all)
		others := fmt.Sprintf("in none of the %d that pass", len(s.passed))
		switch {
		case len(failing) == 0, t.kind == "negative-input" && len(failing) < len(failed), t.layout && (passing > 0 || len(failing) < len(failed) || !s.readsText()):
			continue
		case t.kind == "overflow" && !s.readsFixedWidth():
			continue
		case passing > 0 && (len(failing) < len(failed) || p > 1.0/50 || 2*passing > len(s.passed)):
			continue
		case passing > 0:
			others = fmt.Sprintf("in only %d of the %d that pass", passing, len(s.passed))
		case len(failing) < len(failed): // every case with the trait fails, and some others too
			p = chance(len(failing), len(failed), all)
		}
		if p < least {
			least, found = p, nowhere.say(t.kind, "the input has %s %s, and %s: %s", t.words, s.among(failing), others, t.cure)
		}
	}
	return found
}

// readsText is false for a program that reads only numbers, and so cannot tell how they are laid out.
func (c code) readsText() bool {
	return !c.isC() || len(c.find(func(at spot) bool {
		return at.token().Is(readers...) && !scansFormat(at, func(format string) bool { return !strings.ContainsAny(format, "cs[") })
	})) > 0
}

// readsFixedWidth is false for a program that keeps its input as text, or whose integers have no limit.
func (c code) readsFixedWidth() bool {
	if !c.isC() {
		return c.language != "python"
	}
	return len(c.find(func(at spot) bool {
		timesTen := at.token().Text == "10" && (at.near(-1).Is("*") || at.near(1).Is("*") || at.tokens.Are(at.i-2, "*", "="))
		return timesTen || at.token().Is("cin", "atoi", "atol", "stoi") ||
			scansFormat(at, func(format string) bool { return strings.ContainsAny(format, "diuf") })
	})) > 0
}

// onlyLarge finds a program that is right on small inputs alone.
func (s *study) onlyLarge(failed []*Case) []Advice {
	largest := func(text string) (most float64) {
		for _, n := range numbersOf(text) {
			most = max(most, math.Abs(n))
		}
		return most
	}
	exceeds := func(size func(*Case) float64, times float64) bool {
		return !slices.ContainsFunc(failed, func(f *Case) bool {
			return slices.ContainsFunc(s.passed, func(p *Case) bool { return size(f) <= times*size(p) })
		})
	}
	longer := exceeds(func(c *Case) float64 { return float64(c.InputSize) }, 4)
	larger := exceeds(func(c *Case) float64 { return max(1, largest(c.Input)) }, 20)
	fits := func(c *Case) bool { return largest(c.Want) <= math.MaxInt32 }
	switch verdict := failed[0].Verdict; {
	case verdict == jury.TLE && (longer || larger):
		return nowhere.say("too-slow", "the program is right on the small inputs, and runs out of time only on much larger ones: it may need a faster method")
	case verdict == jury.WA && s.language != "python" && len(where(failed, fits)) == 0 && len(where(s.passed, fits)) == len(s.passed):
		return nowhere.say("overflow", "the answer needs more than 32 bits %s, and in none that pass: check that every step has a type that can hold it", s.among(failed))
	case (longer || larger) && chance(len(failed), len(failed), len(failed)+len(s.passed)) < rare:
		return nowhere.say("large-input", "the program is right on the small inputs, and fails only on much larger ones: check the limits of its types and arrays")
	}
	return nil
}
