package shrink

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
)

// document is an input as lines of words. Writing it gives back the same bytes.
type document struct {
	lines     [][]string
	separator string
	ended     bool // by a line feed
}

// place is where a word is.
type place struct{ line, word int }

func parse(input []byte) document {
	body, ended := strings.CutSuffix(string(input), "\n")
	d := document{separator: " ", ended: ended}
	for _, separator := range []string{" ", "\t", ","} {
		if strings.Contains(body, separator) {
			d.separator = separator
			break
		}
	}
	for line := range strings.SplitSeq(body, "\n") {
		words := strings.Split(line, d.separator)
		// Many generators end a line with a separator. That is no further word.
		if last := len(words) - 1; last > 0 && words[last] == "" {
			words = append(words[:last-1], words[last-1]+d.separator)
		}
		d.lines = append(d.lines, words)
	}
	return d
}

func (d document) bytes() []byte {
	var out []byte
	for i, line := range d.lines {
		for j, word := range line {
			if j > 0 {
				out = append(out, d.separator...)
			}
			out = append(out, word...)
		}
		if d.ended || i < len(d.lines)-1 {
			out = append(out, '\n')
		}
	}
	return out
}

func (d document) at(p place) string { return strings.TrimSuffix(d.lines[p.line][p.word], d.separator) }

// number reads a whole number in its usual form. Digits such as 0110 are a row of characters.
func (d document) number(p place) (int64, bool) {
	word := d.at(p)
	n, err := strconv.ParseInt(word, 10, 64)
	return n, err == nil && word[0] != '+' && (word[0] != '0' || len(word) == 1)
}

// with returns a copy in which the words at some places, in order of line, are changed.
func (d document) with(places []place, change func(place) string) document {
	copied := d
	copied.lines = slices.Clone(d.lines)
	for i, p := range places {
		if i == 0 || places[i-1].line != p.line {
			copied.lines[p.line] = slices.Clone(copied.lines[p.line])
		}
		copied.lines[p.line][p.word] = change(p) + d.lines[p.line][p.word][len(d.at(p)):]
	}
	return copied
}

// offset is where a word starts in the input.
func (d document) offset(p place) int {
	d.lines, d.ended = append(slices.Clone(d.lines[:p.line]), append(slices.Clone(d.lines[p.line][:p.word]), "")), false
	return len(d.bytes())
}

// recounted returns a copy in which the counters count some more items, or fewer.
func (d document) recounted(counters []place, more int) document {
	return d.with(counters, func(p place) string {
		n, _ := d.number(p)
		return strconv.FormatInt(n+int64(more), 10)
	})
}

func picked[T any](items []T, order []int) []T {
	return lists.Map(order, func(i int) T { return items[i] })
}
