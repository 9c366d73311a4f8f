package tweak

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/lists"
	"grader/internal/base/text"
)

// habits are what the examples show of the legal inputs. With no validator, they are all that is known.
type habits struct {
	seen    set[string] // see marks
	slots   map[string]*slot
	letters []rune
	lengths map[string][2]int // of each kind of list: the least and the most
	orders  map[string]order  // of the neighbours in a row, by the slot of the second
	repeats map[string]repeat // in lists of records, by field
	widths  set[int]          // of the examples whose words are all equally long; 0 stands for any other
}

// slot is what has stood in one part of the examples.
type slot struct {
	words     []word
	different set[string]
	low, high float64
	longest   int
	numbers   int  // among the words
	numerals  int  // the numbers, and the strings that spell one
	keywords  bool // its words come from a fixed set, such as the months
}

// order counts the neighbours of which the second is the larger, and the smaller.
type order struct{ up, down int }

const (
	smallNumber = 10 // a slot that has held a number up to this may hold any from 1 to it
	evidence    = 6  // so many steps in one direction, and none in the other, are no accident
)

func learnHabits(examples []*reading, isCall bool) habits {
	h := habits{seen: set[string]{}, slots: map[string]*slot{}, lengths: map[string][2]int{}, orders: map[string]order{}, widths: set[int]{}}
	h.repeats = map[string]repeat{}
	for _, in := range examples {
		for _, mark := range in.marks(isCall) {
			h.seen[mark] = true
		}
		for _, w := range in.words {
			s := h.slots[w.slot]
			if s == nil {
				s = &slot{different: set[string]{}, low: math.Inf(1), high: math.Inf(-1)}
				h.slots[w.slot] = s
			}
			s.words, s.different[w.text] = append(s.words, w), true
			if n := newWord(w.text, 0); n.number {
				s.low, s.high = min(s.low, n.value), max(s.high, n.value)
				s.numerals++
			}
			if w.number {
				s.numbers++
			} else {
				s.longest, h.letters = max(s.longest, len(w.text)), append(h.letters, []rune(w.text)...)
			}
		}
		for _, l := range in.lists {
			span, known := h.lengths[l.kind]
			if !known {
				span[0] = l.length
			}
			h.lengths[l.kind] = [2]int{min(span[0], l.length), max(span[1], l.length)}
		}
		for name, o := range in.orders() {
			h.orders[name] = order{h.orders[name].up + o.up, h.orders[name].down + o.down}
		}
		for name, r := range in.repeats() {
			h.repeats[name] = repeat{h.repeats[name].pairs + r.pairs, h.repeats[name].ties + r.ties}
		}
		h.widths[in.commonWidth()] = true
	}
	h.learnKeywords()
	return h
}

// learnKeywords finds the slots whose words often recur, and those that share a word with one, as what is looked up in it does.
func (h habits) learnKeywords() {
	known := set[string]{}
	for _, s := range h.slots {
		if len(s.words) >= 4 && 2*len(s.different) <= len(s.words) {
			s.keywords = true
			maps.Copy(known, s.different)
		}
	}
	for _, s := range h.slots {
		s.keywords = s.keywords || slices.ContainsFunc(s.words, func(w word) bool { return !w.number && known[w.text] })
	}
}

// admits reports whether an input keeps to the habits. A list of one is taken to be legal anywhere, and a tie anywhere but in a key.
func (h habits) admits(in *reading, isCall bool) bool {
	for _, mark := range in.marks(isCall) {
		if !h.seen[mark] {
			return false
		}
	}
	for _, w := range in.words {
		if s := h.slots[w.slot]; s == nil || !s.admits(w) {
			return false
		}
	}
	for _, l := range in.lists {
		if span, known := h.lengths[l.kind]; known && !l.guess && (l.length < min(span[0], 1) || l.length > max(span[1], 3)) {
			return false
		}
	}
	for name, o := range in.orders() {
		seen := h.orders[name]
		if o.down > 0 && seen.down == 0 && seen.up >= evidence || o.up > 0 && seen.up == 0 && seen.down >= evidence {
			return false
		}
	}
	for name, r := range in.repeats() {
		if seen := h.repeats[name]; r.ties > 0 && seen.ties == 0 && seen.pairs >= evidence {
			return false
		}
	}
	alwaysEven := len(h.widths) > 1 && !h.widths[0]
	return !alwaysEven || in.commonWidth() > 0
}

func (s *slot) admits(w word) bool {
	if !w.number {
		if isKnown := s.different[w.text]; isKnown || s.keywords || len(w.text) > s.longest {
			return isKnown
		}
		if s.numerals < len(s.words) {
			return true
		}
		if w = newWord(w.text, 0); !w.number { // strings that all spell a number, such as a day, keep to its range
			return false
		}
	}
	low, high := s.low, max(s.high, smallNumber)
	switch {
	case s.high < 0:
		high = max(s.high, -1)
	case low < 0:
		low, high = min(low, -high), max(high, -low)
	case low == 0 && s.high == 1 && len(s.words) >= evidence:
		high = 1
	case low <= smallNumber:
		low = min(low, 1)
	}
	return low <= w.value && w.value <= high
}

var piecePattern = text.Pattern(`\B-?[\d.]*\d|\d[\d.]*|\pL+|\S`)

// marks lists the things in an input that the examples must have shown.
func (in *reading) marks(isCall bool) (marks []string) {
	for _, w := range in.words {
		switch {
		case w.number && strings.Contains(w.text, "."):
			marks = append(marks, "fraction in "+w.slot)
		case w.text == "":
			marks = append(marks, "nothing in "+w.slot)
		case !w.number:
			marks = append(marks, lists.Map([]rune(w.text), func(r rune) string { return string(r) })...)
			marks = append(marks, w.slot+" starts with "+class(w.text))
		}
		if w.number && in.size >= 0 && w.value > float64(in.size) { // so it is no index, and no number of items
			marks = append(marks, "past the end in "+w.slot)
		}
	}
	if isCall {
		return marks
	}
	if strings.Contains("\n"+in.text, "\n\n") {
		marks = append(marks, "an empty line")
	}
	// Which piece follows which keeps the operators of 1 + 2 * 3 between its numbers.
	before := "start"
	for _, piece := range piecePattern().FindAllString(in.text, -1) {
		now := strings.ToLower(class(piece))
		if strings.ContainsFunc(piece, unicode.IsDigit) {
			now = "0"
		}
		marks, before = append(marks, before+" then "+now), now
	}
	return append(marks, before+" at the end")
}

// class is what a text starts with: 0 for any digit, a or A for any letter, or else that character.
func class(text string) string {
	switch r, _ := utf8.DecodeRuneInString(text); {
	case unicode.IsDigit(r):
		return "0"
	case unicode.IsUpper(r):
		return "A"
	case unicode.IsLetter(r):
		return "a"
	default:
		return string(r)
	}
}

func (in *reading) orders() map[string]order {
	orders := map[string]order{}
	for _, row := range in.rows(false) {
		for i := 1; i < len(row); i++ {
			a, b := in.words[row[i-1]], in.words[row[i]]
			name := b.slot
			if a.slot != b.slot { // the fields of one line vouch for each other
				name = "fields"
			}
			o := orders[name]
			if a.number && b.number && a.value < b.value {
				o.up++
			} else if a.number && b.number && a.value > b.value {
				o.down++
			}
			orders[name] = o
		}
	}
	return orders
}

// commonWidth is the length of all the words, when there are several of one length, or else 0.
func (in *reading) commonWidth() int {
	if len(in.words) < 2 {
		return 0
	}
	for _, w := range in.words {
		if len(w.text) != len(in.words[0].text) {
			return 0
		}
	}
	return len(in.words[0].text)
}

// rows groups the indexes of the words.
func (in *reading) rows(withCounts bool) (rows [][]int) {
	at := map[string]int{}
	for i, w := range in.words {
		if w.counts && !withCounts {
			continue
		}
		if _, known := at[w.row]; !known {
			at[w.row], rows = len(rows), append(rows, nil)
		}
		rows[at[w.row]] = append(rows[at[w.row]], i)
	}
	return rows
}
