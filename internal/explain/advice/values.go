package advice

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// values finds what the wrong answers have in common. A pattern needs enough of them to be no coincidence.
func (s *study) values() []Advice {
	if len(s.wrong) == 0 {
		return nil
	}
	if some := where(s.wrong, func(c *Case) bool { return numbersDiffer(c, wrapped) }); len(some) > 0 {
		return nowhere.say("overflow", "%s, the result is what is left of the right one when it overflows an integer type: use a wider type, also for the steps on the way", s.among(some))
	}
	if found := append(s.constant(), s.opposite()...); found != nil {
		return found
	}
	if some := where(s.wrong, s.lacksAnswer); len(some) == len(s.wrong) {
		if len(s.passed) < 2 || !s.decides() {
			return nil // a prompt is not the start of an answer
		}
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
	return s.shared()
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
	{"joined", 2, isJoined, "the output is the input's numbers joined as text: convert them to numbers before adding"},
	{"unchanged", 2, isUnchanged, "the result is the input, unchanged"},
	{"order", 2, isReversed, "the values are right, but in reverse order"},
	{"order", 2, isReordered, "the values are right, but in another order"},
	{"extra-output", 2, func(c *Case) bool { return goesOn(c.Want, c.Got) }, "the answer is right up to its end, and then more follows: check when the last step stops"},
	{"stops-early", 2, func(c *Case) bool { return goesOn(c.Got, c.Want) }, "the answer is right as far as it goes, but its end is missing: check the last step"},
	{"extra-output", 2, func(c *Case) bool { return oneBefore(c.Want, c.Got) }, "the whole answer is there, but one more line or value comes before it: check the first step"},
	{"starts-late", 2, func(c *Case) bool { return oneBefore(c.Got, c.Want) }, "only the first line or value of the answer is missing"},
	{"starts-late", 2, lacksFirstCharacter, "only the first character is missing: check whether it is read and then dropped"},
	{"missing-values", 2, func(c *Case) bool { return isPartOf(c.Got, c.Want) }, "all that the result has is right and in order, but some elements are missing"},
	{"extra-values", 2, func(c *Case) bool { return isPartOf(c.Want, c.Got) }, "all the right elements are there in order, but with others among them"},
	{"too-large", 5, each(func(want, got float64) bool { return got > want }), "the result is too large, and never too small"},
	{"too-small", 5, each(func(want, got float64) bool { return got < want }), "the result is too small, and never too large"},
}

// wrapped reports whether a number is the right one, cut or held to 32 or 64 bits.
func wrapped(want, got number) bool {
	a, whole := new(big.Int).SetString(want.text, 10)
	b, both := new(big.Int).SetString(got.text, 10)
	if !whole || !both || a.BitLen() < 32 || a.Cmp(b) == 0 {
		return false
	}
	if slices.Contains([]string{"2147483647", "9223372036854775807", "18446744073709551615"}, got.text) { // reading stops at the largest value
		return a.Cmp(b) > 0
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
	return (len(items(got)) > 1 || len(wordsOf(got)) == 1) && (got == strings.TrimSpace(c.Input) || strings.Contains(c.Input, c.Function+"("+got+")"))
}

func isJoined(c *Case) bool {
	return len(numbersOf(c.Input)) > 1 && len(numbersOf(c.Want)) == 1 && strings.TrimSpace(c.Got) == without(c.Input, unicode.IsSpace)
}

// oneBefore reports whether the longer text is the shorter after one more item.
func oneBefore(shorter, longer string) bool {
	all := items(longer)
	return len(all) > 1 && len(wordsOf(shorter)) > 0 && len(wordsOf(all[0])) > 0 && slices.Equal(wordsOf(strings.Join(all[1:], " ")), wordsOf(shorter))
}

func lacksFirstCharacter(c *Case) bool {
	want := strings.TrimSpace(c.Want)
	return len(want) > 2 && want[0] != '-' && want[1:] == strings.TrimSpace(c.Got)
}

// isPartOf reports whether one list of results is another with elements left out.
func isPartOf(shorter, longer string) bool {
	some, all := items(shorter), items(longer)
	if !strings.HasPrefix(longer, "[") || len(some) < 2 || len(some) >= len(all) {
		return false
	}
	for _, item := range all {
		if len(some) > 0 && some[0] == item {
			some = some[1:]
		}
	}
	return len(some) == 0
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
	if len(b) == 0 { // a picture
		a, b = strings.Split(trimLines(shorter), "\n"), strings.Split(trimLines(longer), "\n")
	}
	return len(a) > 0 && a[0] != "" && len(a) < len(b) && slices.Equal(a, b[:len(a)])
}

// lacksAnswer reports whether an output has no more than the text that all the answers start with, such as a prompt.
func (s *study) lacksAnswer(c *Case) bool {
	got := strings.TrimSpace(c.Got)
	return got == "" || len(s.passed) > 0 && strings.ContainsFunc(got, unicode.IsLetter) && strings.HasPrefix(strings.TrimSpace(c.Want), got) &&
		!slices.ContainsFunc(s.passed, func(p *Case) bool { return !strings.HasPrefix(strings.TrimSpace(p.Want), got) })
}

// decides reports whether the source has conditions and no loop, and nothing for when none of them holds.
func (c code) decides() bool {
	conditions := c.find(func(at spot) bool { return at.token().Is("if", "elif") })
	otherwise := c.find(func(at spot) bool { return at.token().Is("else") && !at.near(1).Is("if") })
	loops := c.find(func(at spot) bool { return at.token().Is("for", "while") })
	return len(conditions) > 0 && len(otherwise)+len(loops) == 0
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
		return s.silence()
	}
	want, _ := firstDifference(wordsOf(s.wrong[0].Want), wordsOf(got))
	if _, isNumber := numberOf(want); !isNumber && len(want) > 1 && !strings.Contains(got, want) && only(s.printing(want)) != nowhere {
		return only(s.printing(want)).say("same-output", "the output is the same in all %d cases, and this line's %s is never printed: check the condition that leads here", len(all), quote(want))
	}
	return nowhere.say("same-output", "the program prints %s in all %d cases, so its result does not depend on the input as it should", quote(got), len(all))
}

// silence finds why a program prints nothing at all.
func (s *study) silence() []Advice {
	prints := func(t syntax.Token) bool {
		return t.Kind != syntax.Literal && text.ContainsAny(strings.ToLower(t.Text), "print", "put", "write", "cout", "log") && !t.Is("input")
	}
	if !slices.ContainsFunc(s.wrong, func(c *Case) bool { return !slices.Equal(strings.Fields(c.Stderr), strings.Fields(c.Want)) }) {
		return nowhere.say("no-output", "the answer is right %s, but goes to standard error. It must go to standard output", s.among(s.wrong))
	}
	if len(s.sources) != 1 {
		return nil
	}
	f := s.sources[0]
	if !slices.ContainsFunc(f.tokens, prints) {
		return nowhere.say("no-output", "the program has no statement that prints. Its answer must go to standard output")
	}
	uses := map[string]int{}
	for i, t := range f.tokens {
		declared := t.Depth == 0 || f.tokens.Get(i-1).Is("void", "int")
		if !declared || !s.isC() || !f.tokens.Are(i+1, "(") || f.tokens.DefinesFunction(i) { // a prototype is no use
			uses[t.Text]++
		}
	}
	for _, function := range syntax.ByID(s.language).Functions(f.text, f.tokens) {
		isEntry := function.Name == "main" && s.language != "python" && s.language != "javascript"
		if !isEntry && function.Owner == "" && uses[function.Name] == 1 && slices.ContainsFunc(f.tokens[function.At+1:function.Last+1], prints) {
			return spot{f, function.At}.place().say("no-output", "the program prints nothing, and %s, which would print, is never called", function.Name)
		}
	}
	return nil
}

// opposite finds a program with two answers that always gives the other one.
func (s *study) opposite() []Advice {
	answers := map[string]bool{}
	for _, c := range s.wrong {
		answers[strings.TrimSpace(c.Want)], answers[strings.TrimSpace(c.Got)] = true, true
	}
	if len(answers) != 2 || len(s.passed) > 0 || len(s.wrong) < 3 || len(s.wrong) < len(s.failed) ||
		len(where(s.wrong, func(c *Case) bool { return c.Want == s.wrong[0].Want })) == len(s.wrong) {
		return nil
	}
	return nowhere.say("opposite", "%s, the result is the opposite of the right one: check whether a condition is the wrong way round", s.among(s.wrong))
}
