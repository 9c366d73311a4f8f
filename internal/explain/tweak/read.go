package tweak

import (
	"strconv"
	"strings"

	"grader/internal/base/text"
)

// reading is an input as the words and the lists that a tweak can change.
type reading struct {
	text   string
	words  []word
	lists  []list
	broken bool // a count has lost its list
	size   int  // of its first counted list, or of a call's first list; else -1
}

// word is a number, a word of text, or what stands between a string's quotes.
type word struct {
	text   string
	start  int
	number bool
	value  float64
	slot   string // the same for words that play one part, in any input
	row    string // the same for the words of one list or line
	counts bool   // it is the length of a list, and changes only with that

	line, column  int
	table, record int // of a field: where its list and its record start, from 1
}

// list is some items, which pick arranges anew, with any count kept in step.
type list struct {
	length int
	kind   string // the same for lists that play one part
	guess  bool   // only a validator can tell whether it is a list
	mark   byte   // in a call, its opening bracket
	pick   func(order []int) string
}

var (
	wordPattern   = text.Pattern(`[^\s,]+`)
	numberPattern = text.Pattern(`^-?(0|[1-9]\d{0,17})(\.\d{1,12})?$`)
)

func newWord(text string, start int) word {
	w := word{text: text, start: start, number: numberPattern().MatchString(text)}
	if w.number {
		w.value, _ = strconv.ParseFloat(text, 64) // the pattern has checked it
	}
	return w
}

// with returns the input with other texts for some of its words.
func (in *reading) with(texts map[int]string) string {
	var out strings.Builder
	done := 0
	for i, w := range in.words {
		if text, changed := texts[i]; changed {
			out.WriteString(in.text[done:w.start] + text)
			done = w.start + len(w.text)
		}
	}
	return out.String() + in.text[done:]
}

type set[T comparable] map[T]bool
