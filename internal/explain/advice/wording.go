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
func (s *study) extraText() (at place, text string) {
	all := slices.Concat(s.passed, s.failed)
	for _, literal := range s.literals(func(string) bool { return true }) {
		for part := range strings.SplitSeq(fixedText(literal.token().Text), "\n") {
			part = strings.TrimSpace(part)
			// A later string that holds the one found may be the only one printed.
			if !strings.ContainsFunc(part, unicode.IsLetter) || part == text || !strings.Contains(part, text) ||
				slices.ContainsFunc(s.wrong, func(c *Case) bool { return !strings.Contains(c.Got, part) }) ||
				slices.ContainsFunc(all, func(c *Case) bool { return strings.Contains(c.Want, part) || strings.Contains(c.Input, part) }) {
				continue
			}
			at, text = literal.place(), part
		}
	}
	return at, text
}

// text finds fixed text that is extra, misspelt or missing. answered says that the answer is there too.
func (s *study) text() (found []Advice, answered bool) {
	at, extra := s.extraText()
	switch {
	case extra == "/n":
		return at.say("wording", `a line break is written \n, with a backslash; /n is printed as it stands`), false
	case extra != "" && !slices.ContainsFunc(s.wrong, func(c *Case) bool { return !s.holdsAnswer(c) }):
		return at.say("extra-text", "the answer is right %s, but the program also prints %s. Print only what the task asks for: no prompts, labels or debugging lines",
			s.among(s.wrong), quote(extra)), true
	}
	if found := s.wording(); found != nil {
		return found, false
	}
	if len(without(extra, func(r rune) bool { return !unicode.IsLetter(r) })) > 2 && len(s.passed) == 0 {
		return at.say("extra-text", "this prints %s, which no expected output has. All that is printed is compared, word for word", quote(extra)), false
	}
	return s.missingText(), false
}

// holdsAnswer reports whether the output is the answer, and otherwise only words from the source's strings.
func (s *study) holdsAnswer(c *Case) bool {
	got := c.Got
	var parts []string
	for _, at := range s.literals(func(string) bool { return true }) {
		parts = append(parts, strings.Split(fixedText(at.token().Text), "\n")...)
	}
	slices.SortStableFunc(parts, func(a, b string) int { return len(b) - len(a) })
	for _, part := range parts {
		if part = strings.TrimSpace(part); strings.ContainsFunc(part, unicode.IsLetter) && !strings.Contains(c.Want, part) {
			got = strings.ReplaceAll(got, part, " ")
		}
	}
	if slices.Equal(strings.Fields(got), strings.Fields(c.Want)) || len(wordsOf(c.Want)) > 0 && slices.Equal(wordsOf(got), wordsOf(c.Want)) {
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

// missingText finds a word that several answers have, and that the program cannot have got from its source or its input.
func (s *study) missingText() []Advice {
	all := slices.Concat(s.passed, s.failed)
	first := s.wrong[0]
	for _, word := range wordsOf(first.Want) {
		has := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(word)) }
		if _, isNumber := numberOf(word); isNumber || len(word) < 2 || has(first.Input) || has(first.Got) {
			continue
		}
		some := where(s.wrong, func(c *Case) bool { return slices.Contains(wordsOf(c.Want), word) })
		if len(some) < 2 || len(s.sources) == 0 || slices.ContainsFunc(all, func(c *Case) bool { return c.OtherInput || has(c.Input) || has(c.Got) }) ||
			len(s.literals(has)) > 0 || !slices.ContainsFunc(some, func(c *Case) bool { return c.Input != first.Input }) {
			return nil
		}
		return nowhere.say("missing-text", "the word %s is expected %s, and no string in the program has it: a message is missing, or is worded otherwise", quote(word), s.among(some))
	}
	return nil
}

// printedIn reports whether an output has all the fixed text of a string.
func printedIn(literal, output string) bool {
	return !slices.ContainsFunc(strings.Split(fixedText(literal), "\n"), func(part string) bool { return !strings.Contains(output, strings.TrimSpace(part)) })
}

// wording finds a word of a string that stands where another is expected, which the source has nowhere.
func (s *study) wording() []Advice {
	for _, c := range s.wrong[:min(len(s.wrong), 5)] {
		wants, gots := wordsOf(c.Want), wordsOf(c.Got)
		want, got := firstDifference(wants, gots)
		if _, isNumber := numberOf(want); isNumber && got != "O" || want == "" || got == "" || len(wants) != len(gots) || strings.Contains(c.Input, got) {
			continue
		}
		lookalike := want == "0" && got == "O"
		uses := slices.DeleteFunc(s.printing(got), func(at spot) bool {
			// A string that some answer has is well worded, and was only printed at the wrong time.
			return !printedIn(at.token().Text, c.Got) || slices.ContainsFunc(s.Cases, func(other Case) bool {
				return !lookalike && slices.Contains(wordsOf(other.Want), got) && printedIn(at.token().Text, other.Want)
			})
		})
		expected := slices.ContainsFunc(s.Cases, func(c Case) bool { return strings.Contains(c.Want, got) })
		if len(uses) > 0 && len(got) > 3 && len(s.printing(want)) > 0 && !expected && len(s.passed) > 1 {
			return uses[0].place().say("wording", "this line has the word %s, which no expected output has. Case %s needs %s there", quote(got), c.Name, quote(want))
		}
		if len(uses) == 0 || !lookalike && (len(want) < 2 || len(s.printing(want)) > 0 || strings.Contains(c.Input, want)) {
			continue
		}
		if lookalike {
			return only(uses).say("wording", "the program prints the letter O where the digit 0 is expected")
		}
		return uses[0].place().say("wording", "the text on this line differs from the task's: it has %s, and case %s needs %s, which is in none of the program's strings",
			quote(got), c.Name, quote(want))
	}
	return nil
}
