package advice

import (
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
)

// onlySpacing is false for a picture whose rows have other marks, since the blanks are then part of the picture.
func onlySpacing(c *Case) bool {
	if without(c.Want, unicode.IsSpace) != without(c.Got, unicode.IsSpace) {
		return false
	}
	rows := func(s string) []string {
		return strings.Fields(without(s, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) }))
	}
	return len(Words(c.Want)) > 0 || len(rows(c.Got)) == 1 || slices.Equal(rows(c.Want), rows(c.Got))
}

func trimLines(s string) string {
	var lines []string
	for line := range strings.Lines(s) {
		lines = append(lines, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// firstGap returns the first runs of white space that differ in two texts that are otherwise equal, and what follows them.
func firstGap(want, got string) (wanted, has, rest string) {
	for {
		a, b := strings.TrimLeftFunc(want, unicode.IsSpace), strings.TrimLeftFunc(got, unicode.IsSpace)
		wanted, has = want[:len(want)-len(a)], got[:len(got)-len(b)]
		if wanted != has || a == "" || b == "" {
			return wanted, has, b
		}
		want, got = a[1:], b[1:]
	}
}

func (s *Study) spacing(c *Case) (Place, string) {
	const start = "only the white space is wrong: "
	want, got := trimLines(c.Want), trimLines(c.Got)
	if want == got {
		return Nowhere, start + "blanks and line breaks at the ends count here"
	}
	wanted, has, rest := firstGap(want, got)
	next := text.Clip(strings.SplitN(rest, "\n", 2)[0], 20)
	position := " before " + Quote(next)
	if len(has)+len(rest) == len(got) {
		position = " at the very start"
	}
	switch lines := strings.Count(wanted, "\n") - strings.Count(has, "\n"); {
	case lines > 0:
		return Nowhere, start + `first, a line break (\n) is missing` + position
	case lines < 0:
		return Nowhere, start + "first, there is a line break too many" + position
	case strings.Contains(wanted, "\t") && !strings.Contains(got, "\t"):
		return Nowhere, start + `tabs (\t) are expected, and the output has none`
	case strings.Contains(has, "\t") && !strings.Contains(want, "\t"):
		return Nowhere, start + "the output has tabs, and none are expected"
	case len(wanted) > len(has):
		return Nowhere, start + "first, there are too few spaces" + position
	}
	return Nowhere, start + "first, there are too many spaces" + position
}
