package advice

import (
	"cmp"
	"slices"
	"strings"
)

// shared finds one and the same difference in every wrong answer.
func (s *Study) shared() []Advice {
	inputs := map[string]bool{}
	for _, c := range s.Wrong {
		inputs[c.Input] = true
	}
	if len(inputs) < 2 {
		return nil
	}
	for _, rule := range []func() []Advice{s.otherKey, s.oneLine, s.oneNumber, s.oneAnswer} {
		if found := rule(); found != nil {
			return found
		}
	}
	return nil
}

// common returns what a function gives for every case, or the zero value if it does not always give the same.
func common[T comparable](cases []*Case, of func(*Case) T) (value T) {
	first := of(cases[0])
	if slices.ContainsFunc(cases[1:], func(c *Case) bool { return of(c) != first }) {
		return value
	}
	return first
}

var ordinals = []string{"", "first", "second", "third", "fourth", "fifth"}

// sortedBy returns the first column, from 1, by which a list of records rises or falls, or 0.
func sortedBy(records []string) int {
	for column := range len(ordinals) - 1 {
		var keys []string
		for _, record := range records {
			words := Words(record)
			if len(words) < 2 || column >= len(words) {
				return 0
			}
			keys = append(keys, words[column])
		}
		rising := func(a, b string) int {
			x, _ := numberOf(a)
			y, _ := numberOf(b)
			return cmp.Or(cmp.Compare(x, y), strings.Compare(a, b))
		}
		if slices.IsSortedFunc(keys, rising) || slices.IsSortedFunc(keys, func(a, b string) int { return rising(b, a) }) {
			return column + 1
		}
	}
	return 0
}

// otherKey finds records that are sorted by the wrong part.
func (s *Study) otherKey() []Advice {
	by := common(s.Wrong, func(c *Case) (by [2]int) {
		want, got := items(c.Want), items(c.Got)
		if len(want) < 4 || !slices.Equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))) {
			return by
		}
		return [2]int{sortedBy(want), sortedBy(got)}
	})
	if by[0] == 0 || by[1] == 0 || by[0] == by[1] {
		return nil
	}
	return Nowhere.Say("order", "%s, the result is sorted by the %s part of each element, and the answer by the %s: "+
		"check what is compared", s.Among(s.Wrong), ordinals[by[1]], ordinals[by[0]])
}

// lineAdded returns the one line that the longer text has beyond the shorter, or "".
func lineAdded(shorter, longer string) string {
	a, b := strings.Split(trimLines(shorter), "\n"), strings.Split(trimLines(longer), "\n")
	if len(b) != len(a)+1 {
		return ""
	}
	i := 0
	for i < len(a) && a[i] == b[i] {
		i++
	}
	if !slices.Equal(a[i:], b[i+1:]) {
		return ""
	}
	return strings.TrimSpace(b[i])
}

func (s *Study) oneLine() []Advice {
	if line := common(s.Wrong, func(c *Case) string { return lineAdded(c.Want, c.Got) }); line != "" {
		return Nowhere.Say("extra-output", "%s, all that is wrong is one line too many, and it is always %s", s.Among(s.Wrong), Quote(line))
	}
	if line := common(s.Wrong, func(c *Case) string { return lineAdded(c.Got, c.Want) }); line != "" {
		return Nowhere.Say("missing-text", "%s, all that is wrong is one missing line, and it is always %s", s.Among(s.Wrong), Quote(line))
	}
	return nil
}

// oneNumber finds the one wrong number among several that depend on the input.
func (s *Study) oneNumber() []Advice {
	numbers := func(text string) []string {
		return slices.DeleteFunc(Words(text), func(word string) bool { _, isNumber := numberOf(word); return !isNumber })
	}
	first, othersVary := numbers(s.Wrong[0].Want), false
	position := common(s.Wrong, func(c *Case) (position int) {
		want, got := numbers(c.Want), numbers(c.Got)
		if len(want) != len(first) || len(want) >= len(ordinals) || !numbersDiffer(c, func(_, _ number) bool { return true }) {
			return 0
		}
		for i := range want {
			switch {
			case want[i] == got[i]:
				othersVary = othersVary || want[i] != first[i]
			case position > 0:
				return 0
			default:
				position = i + 1
			}
		}
		return position
	})
	if position == 0 || !othersVary {
		return nil
	}
	return Nowhere.Say("one-number", "%s, only the %s number of the result is wrong: look at how that one is computed", s.Among(s.Wrong),
		ordinals[position])
}

// writtenAnswer is a wrong special case whose value stands in the source, so that no fault of memory need be sought.
func (s *Study) writtenAnswer() []Advice {
	if len(s.Wrong) == 0 || len(s.Wrong)+len(s.Passed) < len(s.Cases) {
		return nil
	}
	got := strings.TrimSpace(s.Wrong[0].Got)
	digits, negative := strings.CutPrefix(got, "-")
	written := s.Find(func(at Cursor) bool {
		return at.Token().Unquoted() == got || negative && at.Tokens.Are(at.Index, "-", digits)
	})
	// A fault may well lead to a value that is right elsewhere, and an unset variable is often 0.
	plausible := got == "0" || slices.ContainsFunc(s.Passed, func(c *Case) bool { return strings.TrimSpace(c.Want) == got })
	found := s.oneAnswer()
	if len(found) == 0 || found[0].Kind != "special-case" || len(written) == 0 || plausible {
		return nil
	}
	return found
}

// oneAnswer finds a wrong result that is always the same.
func (s *Study) oneAnswer() []Advice {
	got := common(s.Wrong, func(c *Case) string { return strings.TrimSpace(c.Got) })
	want := common(s.Wrong, func(c *Case) string { return strings.TrimSpace(c.Want) })
	isShortValue := got != "" && got != Nothing && len(got) <= 50
	switch {
	case !isShortValue || len(s.Wrong) < 3 || len(s.Passed) == 0:
		return nil
	case want == "":
		return Nowhere.Say("same-output", "%s, the result is %s, whatever the right one is: look at what leads to that value",
			s.Among(s.Wrong), Quote(got))
	case slices.ContainsFunc(s.Passed, func(c *Case) bool { return strings.TrimSpace(c.Want) == want }):
		return nil
	}
	return Nowhere.Say("special-case", "the result is wrong just when the answer is %s: it is %s %s. Check how that situation is handled",
		Quote(want), Quote(got), s.Among(s.Wrong))
}
