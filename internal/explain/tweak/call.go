package tweak

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
)

// A call may be any code, so it is read only for its literals and brackets, and all else stays as it is written.
var callToken = text.Pattern(`(?s)"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#[^\n]*|-?[\d.]+[eE][-+]\d+|-?[\pL\d_][\pL\d_.]*|\S`)

// bracket is a list, a tuple, a set or the arguments of a function.
type bracket struct {
	open, close int      // offsets of the marks
	items       [][2]int // where each starts and ends
	function    string   // the name before the arguments
	parent      *bracket
	index       int // of the parent's item that holds it
	record      bool
}

// slot names the part that an item plays.
func (b *bracket) slot(index int) string {
	switch {
	case b == nil:
		return ""
	case b.function != "":
		return fmt.Sprint(b.function, " ", index)
	case b.record:
		return fmt.Sprint(b.parent.slot(b.index), ".", index)
	}
	return b.parent.slot(b.index) + "[]"
}

// row is the same for the items of a list, and for one field of its records.
func (b *bracket) row(index int) string {
	switch {
	case b == nil:
		return ""
	case b.record:
		return fmt.Sprint(b.parent.row(b.index), ".", index)
	}
	return strconv.Itoa(b.open)
}

// scanCall finds the literals, and the brackets that are closed, outer ones first.
func scanCall(text string) (words []word, brackets []*bracket) {
	var (
		top     *bracket
		owners  []*bracket
		name    string // the token before, if it is one
		between bool   // no item of top has begun
	)
	for _, span := range callToken().FindAllStringIndex(text, -1) {
		token, before := text[span[0]:span[1]], name
		name = ""
		switch {
		case token[0] == '#':
			continue
		case top != nil && token == ",":
			between = true
			continue
		case top != nil && strings.Contains(")]}", token):
			top.close, top = span[0], top.parent
		case top != nil && between:
			top.items = append(top.items, [2]int{span[0], span[1]})
		}
		between = false
		index := 0
		if top != nil {
			index = len(top.items) - 1
			top.items[index][1] = span[1]
		}
		w := newWord(token, span[0])
		switch quoted := len(token) > 1 && (token[0] == '"' || token[0] == '\''); {
		case strings.Contains("([{", token):
			top, between = &bracket{open: span[0], function: before, parent: top, index: index}, true
			brackets = append(brackets, top)
			continue
		case quoted && !strings.ContainsAny(token[1:len(token)-1], `\"'`):
			w = word{text: token[1 : len(token)-1], start: span[0] + 1}
		case !w.number:
			if wordStart().MatchString(token) {
				name = token
			}
			continue
		}
		w.column = index
		words, owners = append(words, w), append(owners, top)
	}
	brackets = lists.Filter(brackets, func(b *bracket) bool { return b.close > 0 })
	for _, b := range brackets {
		inList := b.parent != nil && b.parent.function == ""
		b.record = b.function == "" && text[b.open] == '(' && (inList || b.isMixed(text))
	}
	for i, b := range owners {
		words[i].slot, words[i].row = b.slot(words[i].column), b.row(words[i].column)
		if b != nil && b.record && b.parent != nil && b.parent.function == "" {
			words[i].table, words[i].record = b.parent.open+1, b.open+1
		}
	}
	return words, brackets
}

var wordStart = text.Pattern(`^[\pL_]`)

// isMixed reports whether some items are strings, and others are not.
func (b *bracket) isMixed(text string) bool {
	quoted := lists.Filter(b.items, func(item [2]int) bool { return text[item[0]] == '"' || text[item[0]] == '\'' })
	return len(quoted) > 0 && len(quoted) < len(b.items)
}

func (b *bracket) isList() bool { return b.function == "" && !b.record }

func (b *bracket) isArgument() bool { return b.parent != nil && b.parent.function != "" }

// signature is what the examples of calls have in common.
type signature struct {
	lengths  map[string]set[int] // of the lists of a kind
	ragged   set[string]         // the kinds of list of which one example has unlike lengths
	counters map[string]string   // for a kind of list, the slot of the argument that is always its length
}

func learnSignature(examples []string) signature {
	s := signature{map[string]set[int]{}, set[string]{}, map[string]string{}}
	candidates := map[string][]string{}
	for _, example := range examples {
		words, brackets := scanCall(example)
		here := map[string]int{}
		for _, b := range lists.Filter(brackets, (*bracket).isList) {
			kind, length := b.slot(0), len(b.items)
			if other, known := here[kind]; known && other != length {
				s.ragged[kind] = true
			}
			var equal []string
			for _, w := range words {
				if b.isArgument() && w.number && w.text == strconv.Itoa(length) && w.row == b.parent.row(0) {
					equal = append(equal, w.slot)
				}
			}
			if s.lengths[kind] == nil {
				s.lengths[kind], candidates[kind] = set[int]{}, equal
			}
			candidates[kind] = lists.Filter(candidates[kind], func(slot string) bool { return slices.Contains(equal, slot) })
			here[kind], s.lengths[kind][length] = length, true
		}
	}
	for kind, slots := range candidates {
		if len(slots) > 0 {
			s.counters[kind] = slots[0]
		}
	}
	return s
}

func (s signature) read(text string) *reading {
	in := &reading{text: text, size: -1}
	words, brackets := scanCall(text)
	in.words = words
	for _, b := range lists.Filter(brackets, (*bracket).isList) {
		kind := b.slot(0)
		counter := slices.IndexFunc(words, func(w word) bool { return w.slot != "" && w.slot == s.counters[kind] })
		if counter >= 0 {
			words[counter].counts = true
		}
		if in.size < 0 {
			in.size = len(b.items)
		}
		sure := s.ragged[kind] || b.isArgument() && (text[b.open] != '(' || len(s.lengths[kind]) > 1)
		in.lists = append(in.lists, list{len(b.items), kind, !sure, text[b.open], func(order []int) string {
			arranged := b.arranged(text, order)
			if counter < 0 {
				return text[:b.open] + arranged + text[b.close+1:]
			}
			both := reading{text: text, words: []word{words[counter], {text: text[b.open : b.close+1], start: b.open}}}
			texts := map[int]string{0: strconv.Itoa(len(order)), 1: arranged}
			if words[counter].start > b.open {
				slices.Reverse(both.words)
				texts[0], texts[1] = texts[1], texts[0]
			}
			return both.with(texts)
		}})
	}
	return in
}

// arranged writes the bracket with other items, and keeps its type as Python reads it.
func (b *bracket) arranged(text string, order []int) string {
	items := strings.Join(lists.Map(order, func(i int) string { return text[b.items[i][0]:b.items[i][1]] }), ", ")
	switch mark := text[b.open]; {
	case mark == '(' && len(order) == 1:
		items += ","
	case mark == '{' && len(order) == 0 && len(b.items) > 0 && !strings.Contains(text[b.open:b.close], ":"):
		return "set()"
	}
	return text[b.open:b.open+1] + items + text[b.close:b.close+1]
}
