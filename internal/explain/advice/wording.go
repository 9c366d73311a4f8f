package advice

import (
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
)

var placeholder = text.Pattern(`%[-+ #0-9.*]*[hlLz]*[a-zA-Z]|\$?\{[^{}]*\}|\\.|^\w*["'` + "`" + `]+|["'` + "`" + `]+$`)

// fixedText is what a string prints whatever the values, with line breaks between the parts.
func fixedText(literal string) string { return placeholder().ReplaceAllString(literal, "\n") }

// extraText finds a string of the source that every wrong output has, and no answer.
func (s *Study) extraText() (at Place, text string) {
	all := slices.Concat(s.Passed, s.Failed)
	for _, literal := range s.literals(func(string) bool { return true }) {
		for part := range strings.SplitSeq(fixedText(literal.Token().Text), "\n") {
			part = strings.TrimSpace(part)
			// A later string that holds the one found may be the only one printed.
			longer := part != text && strings.Contains(part, text) && strings.ContainsFunc(part, unicode.IsLetter)
			unprinted := func(c *Case) bool { return !strings.Contains(c.Got, part) }
			expected := func(c *Case) bool { return strings.Contains(c.Want, part) || strings.Contains(c.Input, part) }
			if longer && !slices.ContainsFunc(s.Wrong, unprinted) && !slices.ContainsFunc(all, expected) {
				at, text = literal.Place(), part
			}
		}
	}
	return at, text
}

// text finds fixed text that is extra or misspelt. answered says that the answer is there too.
func (s *Study) text() (found []Advice, answered bool) {
	at, extra := s.extraText()
	if extra != "" && !slices.ContainsFunc(s.Wrong, func(c *Case) bool { return !s.holdsAnswer(c) }) {
		return at.Say("extra-text", "the answer is right %s, but the program also prints %s. Print only what the task asks for: "+
			"no prompts, labels or debugging lines",
			s.Among(s.Wrong), Quote(extra)), true
	}
	if found := s.wording(); found != nil {
		return found, false
	}
	if len(without(extra, func(r rune) bool { return !unicode.IsLetter(r) })) > 2 && len(s.Passed) == 0 {
		return at.Say("extra-text", "this prints %s, which no expected output has. All that is printed is compared, word for word",
			Quote(extra)), false
	}
	return nil, false
}

// holdsAnswer reports whether the output is the answer, and otherwise only words from the source's strings.
func (s *Study) holdsAnswer(c *Case) bool {
	got := c.Got
	var parts []string
	for _, at := range s.literals(func(string) bool { return true }) {
		parts = append(parts, strings.Split(fixedText(at.Token().Text), "\n")...)
	}
	slices.SortStableFunc(parts, func(a, b string) int { return len(b) - len(a) })
	for _, part := range parts {
		if part = strings.TrimSpace(part); strings.ContainsFunc(part, unicode.IsLetter) && !strings.Contains(c.Want, part) {
			got = strings.ReplaceAll(got, part, " ")
		}
	}
	if slices.Equal(strings.Fields(got), strings.Fields(c.Want)) || len(Words(c.Want)) > 0 && slices.Equal(Words(got), Words(c.Want)) {
		return strings.TrimSpace(c.Want) != ""
	}
	// Debugging lines show values too.
	var kept []string
	for line := range strings.Lines(c.Got) {
		if !slices.ContainsFunc(parts, func(part string) bool {
			part = strings.TrimSpace(part)
			return strings.ContainsFunc(part, unicode.IsLetter) && strings.HasPrefix(line, part) && !strings.Contains(c.Want, part)
		}) {
			kept = append(kept, strings.Fields(line)...)
		}
	}
	return len(kept) > 0 && slices.Equal(kept, strings.Fields(c.Want))
}

// printedIn reports whether an output has all the fixed text of a string.
func printedIn(literal, output string) bool {
	return !slices.ContainsFunc(strings.Split(fixedText(literal), "\n"), func(part string) bool {
		return !strings.Contains(output, strings.TrimSpace(part))
	})
}

// wording finds a word of a string that stands where another is expected, which the source has nowhere.
func (s *Study) wording() []Advice {
	for _, c := range s.Wrong[:min(len(s.Wrong), 5)] {
		wants, gots := Words(c.Want), Words(c.Got)
		want, got := firstDifference(wants, gots)
		wordForWord := want != "" && got != "" && len(wants) == len(gots)
		if _, isNumber := numberOf(want); isNumber || !wordForWord || strings.Contains(c.Input, got) {
			continue
		}
		uses := slices.DeleteFunc(s.printing(got), func(at Cursor) bool {
			// A string that some answer has is well worded, and was only printed at the wrong time.
			return !printedIn(at.Token().Text, c.Got) || slices.ContainsFunc(s.Cases, func(other Case) bool {
				return slices.Contains(Words(other.Want), got) && printedIn(at.Token().Text, other.Want)
			})
		})
		expected := slices.ContainsFunc(s.Cases, func(c Case) bool { return strings.Contains(c.Want, got) })
		inSource, neverExpected := len(s.printing(want)) > 0, len(got) > 3 && !expected
		if len(uses) > 0 && inSource && neverExpected && len(s.Passed) > 1 {
			return uses[0].Place().Say("wording", "this line has the word %s, which no expected output has. Case %s needs %s there",
				Quote(got), c.Name, Quote(want))
		}
		mayKnowIt := len(want) < 2 || inSource || strings.Contains(c.Input, want)
		if len(uses) == 0 || mayKnowIt {
			continue
		}
		return uses[0].Place().Say("wording",
			"the text on this line differs from the task's: it has %s, and case %s needs %s, which is in none of the program's strings",
			Quote(got), c.Name, Quote(want))
	}
	return nil
}
