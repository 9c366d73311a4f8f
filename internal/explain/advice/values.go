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
func (s *Study) values() []Advice {
	if len(s.Wrong) == 0 {
		return nil
	}
	if some := Where(s.Wrong, func(c *Case) bool { return numbersDiffer(c, wrapped) }); len(some) > 0 {
		return Nowhere.Say("overflow", "%s, the result is what is left of the right one when it overflows an integer type: "+
			"use a wider type, also for the steps on the way", s.Among(some))
	}
	if found := append(s.constant(), s.opposite()...); found != nil {
		return found
	}
	if some := Where(s.Wrong, s.lacksAnswer); len(some) == len(s.Wrong) {
		if len(s.Passed) < 2 || !s.decides() {
			return nil // a prompt is not the start of an answer
		}
		return Nowhere.Say("no-output",
			"%s the program ends without printing an answer: look for a situation that none of its if conditions covers", s.Among(some))
	}
	distinct := map[[2]string]bool{}
	for _, c := range s.Wrong {
		distinct[[2]string{c.Want, c.Got}] = true
	}
	for _, p := range patterns {
		if len(distinct) >= p.least && len(Where(s.Wrong, p.holds)) == len(s.Wrong) {
			return Nowhere.Say(p.kind, "%s, %s", s.Among(s.Wrong), p.words)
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
	{"off-by-one", 3, each(func(want, got float64) bool { return got == want+1 }),
		"each wrong number is exactly 1 too large: check where counting starts and stops, and < against <="},
	{"off-by-one", 3, each(func(want, got float64) bool { return got == want-1 }),
		"each wrong number is exactly 1 too small: check where counting starts and stops, and < against <="},
	{"joined", 2, isJoined, "the output is the input's numbers joined as text: convert them to numbers before adding"},
	{"unchanged", 2, isUnchanged, "the result is the input, unchanged"},
	{"order", 2, isReversed, "the values are right, but in reverse order"},
	{"order", 2, isReordered, "the values are right, but in another order"},
	{"extra-output", 2, func(c *Case) bool { return goesOn(c.Want, c.Got) },
		"the answer is right up to its end, and then more follows: check when the last step stops"},
	{"stops-early", 2, func(c *Case) bool { return goesOn(c.Got, c.Want) },
		"the answer is right as far as it goes, but its end is missing: check the last step"},
	{"extra-output", 2, func(c *Case) bool { return oneBefore(c.Want, c.Got) },
		"the whole answer is there, but one more line or value comes before it: check the first step"},
	{"starts-late", 2, func(c *Case) bool { return oneBefore(c.Got, c.Want) }, "only the first line or value of the answer is missing"},
	{"starts-late", 2, lacksFirstCharacter, "only the first character is missing: check whether it is read and then dropped"},
	{"missing-values", 2, func(c *Case) bool { return isPartOf(c.Got, c.Want) },
		"all that the result has is right and in order, but some elements are missing"},
	{"extra-values", 2, func(c *Case) bool { return isPartOf(c.Want, c.Got) },
		"all the right elements are there in order, but with others among them"},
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
	largest := []string{"2147483647", "9223372036854775807", "18446744073709551615"}
	if slices.Contains(largest, got.text) { // reading stops at the largest value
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
	isInput := got == strings.TrimSpace(c.Input) || strings.Contains(c.Input, c.Function+"("+got+")")
	return isInput && (len(items(got)) > 1 || len(Words(got)) == 1)
}

func isJoined(c *Case) bool {
	return len(Numbers(c.Input)) > 1 && len(Numbers(c.Want)) == 1 && strings.TrimSpace(c.Got) == without(c.Input, unicode.IsSpace)
}

// oneBefore reports whether the longer text is the shorter after one more item.
func oneBefore(shorter, longer string) bool {
	all := items(longer)
	return len(all) > 1 && len(Words(shorter)) > 0 && len(Words(all[0])) > 0 &&
		slices.Equal(Words(strings.Join(all[1:], " ")), Words(shorter))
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
	a, b := Words(shorter), Words(longer)
	if len(b) == 0 { // a picture
		a, b = strings.Split(trimLines(shorter), "\n"), strings.Split(trimLines(longer), "\n")
	}
	return len(a) > 0 && a[0] != "" && len(a) < len(b) && slices.Equal(a, b[:len(a)])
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

// constant finds a program that gives one answer whatever the input.
func (s *Study) constant() []Advice {
	got, wants := strings.TrimSpace(s.Wrong[0].Got), map[string]bool{}
	all := slices.Concat(s.Passed, s.Failed)
	for _, c := range all {
		if wants[c.Want] = true; !c.Comparable || strings.TrimSpace(c.Got) != got {
			return nil
		}
	}
	switch {
	case len(all) < 3 || len(wants) < 2 || len(s.Wrong) < 2 || got == Nothing:
		return nil
	case s.Function() != "":
		return Nowhere.Say("same-output", "%s returns %s for all %d different calls, whatever the arguments",
			s.Function(), text.Clip(got, 50), len(all))
	case got == "":
		return s.silence()
	}
	want, _ := firstDifference(Words(s.Wrong[0].Want), Words(got))
	_, isNumber := numberOf(want)
	if at := OnlyPlace(s.printing(want)); at != Nowhere && !isNumber && len(want) > 1 && !strings.Contains(got, want) {
		return at.Say("same-output", "the output is the same in all %d cases, and this line's %s is never printed: "+
			"check the condition that leads here", len(all), Quote(want))
	}
	return Nowhere.Say("same-output", "the program prints %s in all %d cases, so its result does not depend on the input as it should",
		Quote(got), len(all))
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
	if len(s.Files) != 1 {
		return nil
	}
	f := s.Files[0]
	if !slices.ContainsFunc(f.Tokens, prints) {
		return Nowhere.Say("no-output", "the program has no statement that prints. Its answer must go to standard output")
	}
	uses := map[string]int{}
	for i, t := range f.Tokens {
		declared := t.Depth == 0 || f.Tokens.Get(i-1).Is("void", "int")
		if !declared || !s.Language.Prototypes || !f.Tokens.Are(i+1, "(") || f.Tokens.DefinesFunction(i) { // a prototype is no use
			uses[t.Text]++
		}
	}
	for _, function := range f.Functions {
		isEntry := function.Name == "main" && !s.Syntax.Script
		neverCalled := !isEntry && function.Owner == "" && uses[function.Name] == 1
		if neverCalled && slices.ContainsFunc(f.Tokens[function.At+1:function.Last+1], prints) {
			return Cursor{f, function.At}.Place().Say("no-output",
				"the program prints nothing, and %s, which would print, is never called", function.Name)
		}
	}
	return nil
}

// opposite finds a program with two answers that always gives the other one.
func (s *Study) opposite() []Advice {
	answers := map[string]bool{}
	for _, c := range s.Wrong {
		answers[strings.TrimSpace(c.Want)], answers[strings.TrimSpace(c.Got)] = true, true
	}
	allWrong := len(s.Passed) == 0 && len(s.Wrong) == len(s.Failed)
	answersVary := slices.ContainsFunc(s.Wrong, func(c *Case) bool { return c.Want != s.Wrong[0].Want })
	if len(answers) != 2 || len(s.Wrong) < 3 || !allWrong || !answersVary {
		return nil
	}
	return Nowhere.Say("opposite", "%s, the result is the opposite of the right one: check whether a condition is the wrong way round",
		s.Among(s.Wrong))
}
