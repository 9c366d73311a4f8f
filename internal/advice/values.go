package advice

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// Nothing is the Got of a call that returned no value.
const Nothing = "None"

// values finds what the wrong answers have in common. A pattern needs enough of them to be no coincidence.
func (s *study) values() []Advice {
	if len(s.wrong) == 0 {
		return nil
	}
	if some := where(s.wrong, func(c *Case) bool { return numbersDiffer(c, wrapped) }); len(some) > 0 {
		return nowhere.say("overflow", "%s, the result is what is left of the right one when it overflows an integer type: use a wider type, also for the steps on the way", s.among(some))
	}
	if found := s.constant(); found != nil {
		return found
	}
	if some := where(s.wrong, func(c *Case) bool { return strings.TrimSpace(c.Got) == "" }); len(some) == len(s.wrong) && len(s.passed) > 1 && s.decides() {
		return nowhere.say("no-output", "%s the program ends without printing an answer: look for a situation that none of its if conditions covers", s.among(some))
	}
	distinct := map[[2]string]bool{}
	for _, c := range s.wrong {
		distinct[[2]string{c.Want, c.Got}] = true
	}
	for _, p := range patterns {
		if len(distinct) >= p.least && len(where(s.wrong, p.holds)) == len(s.wrong) {
			return nowhere.say(p.kind, "%s, %s", s.among(s.wrong), p.words)
		}
	}
	return nil
}

func each(how func(want, got float64) bool) func(*Case) bool {
	return func(c *Case) bool {
		return numbersDiffer(c, func(want, got number) bool { return how(want.value, got.value) })
	}
}

// patterns hold for every wrong answer, of which at least so many differ.
var patterns = []struct {
	kind  string
	least int
	holds func(*Case) bool
	words string
}{
	{"integer-division", 1, each(func(want, got float64) bool { return want != got && got == math.Trunc(want) }),
		"the fraction is cut off, as when two integers are divided or the result is kept in an integer"},
	{"sign", 2, each(func(want, got float64) bool { return got == -want }), "the digits are right, and only signs are wrong"},
	{"off-by-one", 3, each(func(want, got float64) bool { return got == want+1 }), "each wrong number is exactly 1 too large: check where counting starts and stops, and < against <="},
	{"off-by-one", 3, each(func(want, got float64) bool { return got == want-1 }), "each wrong number is exactly 1 too small: check where counting starts and stops, and < against <="},
	{"unchanged", 2, isUnchanged, "the result is the input, unchanged"},
	{"order", 2, isReversed, "the values are right, but in reverse order"},
	{"order", 2, isReordered, "the values are right, but in another order"},
	{"extra-output", 2, func(c *Case) bool { return goesOn(c.Want, c.Got) }, "the answer is right up to its end, and then more follows: check when the last step stops"},
	{"stops-early", 2, func(c *Case) bool { return goesOn(c.Got, c.Want) }, "the answer is right as far as it goes, but its end is missing: check the last step, and what ends the loop"},
	{"too-large", 5, each(func(want, got float64) bool { return got > want }), "the result is too large, and never too small"},
	{"too-small", 5, each(func(want, got float64) bool { return got < want }), "the result is too small, and never too large"},
}

// wrapped reports whether a number is the right one, cut to 32 or 64 bits.
func wrapped(want, got number) bool {
	a, whole := new(big.Int).SetString(want.text, 10)
	b, both := new(big.Int).SetString(got.text, 10)
	if !whole || !both || a.BitLen() < 32 || a.Cmp(b) == 0 {
		return false
	}
	return b.BitLen() <= 64 && b.Sign() != 0 && new(big.Int).Sub(a, b).TrailingZeroBits() >= 32
}

// items are the elements of a list, or else the lines of a text, or its words.
func items(s string) []string {
	s = strings.TrimSpace(s)
	for _, separator := range []string{"\n", "), (", "], [", ", ", " "} {
		if strings.Contains(s, separator) {
			all := strings.Split(s, separator)
			for i := range all {
				all[i] = strings.Trim(all[i], "[]() \r")
			}
			return all
		}
	}
	return nil
}

func isUnchanged(c *Case) bool {
	got := strings.TrimSpace(c.Got)
	return len(items(got)) > 1 && (got == strings.TrimSpace(c.Input) || strings.Contains(c.Input, c.Function+"("+got+")"))
}

func isReversed(c *Case) bool {
	want, got := items(c.Want), items(c.Got)
	differ := !slices.Equal(want, got)
	slices.Reverse(got)
	return differ && slices.Equal(want, got)
}

func isReordered(c *Case) bool {
	want, got := items(c.Want), items(c.Got)
	// Where the task is to put the input in order, that would say nothing.
	sorts := !slices.ContainsFunc(want, func(item string) bool { return !strings.Contains(c.Input, item) })
	return !sorts && !slices.Equal(want, got) && slices.Equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
}

// goesOn reports whether the longer text starts with all the words of the shorter.
func goesOn(shorter, longer string) bool {
	a, b := wordsOf(shorter), wordsOf(longer)
	return len(a) > 0 && len(a) < len(b) && slices.Equal(a, b[:len(a)])
}

// decides reports whether the source has several conditions, and nothing for when none of them holds.
func (c code) decides() bool {
	conditions := c.find(func(at spot) bool { return at.token().Is("if", "elif") })
	otherwise := c.find(func(at spot) bool { return at.token().Is("else") && !at.near(1).Is("if") })
	return len(conditions) > 1 && len(otherwise) == 0
}

// constant finds a program that gives one answer whatever the input.
func (s *study) constant() []Advice {
	got, wants := strings.TrimSpace(s.wrong[0].Got), map[string]bool{}
	all := slices.Concat(s.passed, s.failed)
	for _, c := range all {
		if wants[c.Want] = true; !c.Comparable || strings.TrimSpace(c.Got) != got {
			return nil
		}
	}
	switch {
	case len(all) < 3 || len(wants) < 2 || len(s.wrong) < 2 || got == Nothing:
		return nil
	case s.function() != "":
		return nowhere.say("same-output", "%s returns %s for all %d different calls, whatever the arguments", s.function(), clip(got, 50), len(all))
	case got == "":
		return nowhere.say("no-output", "the program prints nothing in any of the %d cases: check that the printing is reached, and goes to standard output", len(all))
	}
	return nowhere.say("same-output", "the program prints %s in all %d cases, whatever the input: check that the input is read, and used", quote(got), len(all))
}
