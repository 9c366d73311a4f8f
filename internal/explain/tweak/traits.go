package tweak

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/lists"
)

// Traits lists what an input and its answer are like, in terms by which programs go wrong: signs, ties, orders, lengths and ends.
// Each has a weight. Inputs that share few traits make a varied suite.
func (t *Tweaker) Traits(input, answer string) map[string]int {
	in, found := t.read(input), traits{}
	for i, w := range in.words {
		if s := t.habits.slots[w.slot]; s != nil && w.number && 2*s.numbers < len(s.words) { // text that happens to be digits
			in.words[i] = word{text: w.text, slot: w.slot, row: w.row}
		}
		found.add(w.slot, in.words[i].traits()...)
	}
	for _, l := range in.lists {
		if !l.guess {
			found.add(l.kind, fmt.Sprint("length ", lengthClass(l.length)), fmt.Sprint("odd ", l.length%2))
		}
	}
	rows := lists.Map(in.rows(false), func(row []int) []word { return lists.Map(row, func(i int) word { return in.words[i] }) })
	found.addRows(rows[:min(len(rows), 4)])

	// A program may be right about ties, and about the answer NO, and still wrong about both at once.
	said, _ := splitWords(answer)
	kind := answerKind(said, input)
	found.add(kind, slices.Collect(maps.Keys(found))...)
	for i, w := range said[:min(len(said), 8)] {
		found.add(fmt.Sprint("answer ", i), w.traits()...)
	}
	found.add("answer", fmt.Sprint(lengthClass(len(said)), strings.Contains(input, strings.TrimSpace(answer))))

	// The smallest inputs have few traits, and yet are those that programs forget.
	const essential = 40
	found["answer "+kind] = essential / 2
	for _, l := range in.lists {
		if l.length <= 1 && t.isCall {
			found[fmt.Sprint(l.kind, l.length, l.mark)] = essential
		}
	}
	for _, w := range in.words {
		if w.counts && w.value <= 1 || w.text == "" {
			found[w.slot+" is "+w.text] = essential
		}
	}
	found[fmt.Sprint("words ", min(len(in.words), 2), " and ", min(len(said), 1))] = essential
	return found
}

type traits map[string]int

func (t traits) add(subject string, names ...string) {
	for _, name := range names {
		t[subject+": "+name] = 1
	}
}

func (t traits) addRows(rows [][]word) {
	for i, row := range rows {
		name := fmt.Sprint("row ", i)
		t.add(name, rowTraits(row)...)
		line := word{text: strings.Join(lists.Map(row, func(w word) string { return w.text }), " ")}
		if !row[0].number {
			t.add(name, line.traits()...)
		}
		for k, other := range rows {
			if k == i || len(other) > 2 {
				continue
			}
			for at, w := range other { // what stands apart from a list is often looked for in it
				pair := fmt.Sprint(name, " and word ", k, at)
				if t.add(pair, placeIn(w, row)); !w.number {
					t.add(pair, relation(w, line)...)
				}
			}
		}
	}
	if all := slices.Concat(rows...); len(all) <= 4 {
		for i, a := range all {
			for k, b := range all[:i] {
				t.add(fmt.Sprint("words ", i, k), relation(a, b)...)
			}
		}
	}
}

// answerKind is the words of an answer that are neither numbers nor taken from the input, such as yes and no.
func answerKind(said []word, input string) string {
	if len(said) > 0 && len(said) <= 2 && said[len(said)-1].text == "0" {
		return "0"
	}
	fixed := lists.Filter(said, func(w word) bool {
		isNew := func(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune(input, r) }
		return strings.ContainsFunc(w.text, isNew) && !strings.ContainsFunc(w.text, unicode.IsDigit)
	})
	return fmt.Sprint(lists.Map(fixed[:min(len(fixed), 8)], func(w word) string { return w.text }))
}

// lengthClass tells 0, 1, 2 and 3 apart, and then the powers of two.
func lengthClass(n int) int { return min(n, 1+bits.Len(uint(n))) }

func (w word) traits() []string {
	traits := []string{fmt.Sprint("length ", lengthClass(len(w.text)))}
	text := w.text
	if w.number {
		size := math.Abs(w.value)
		traits = append(traits, fmt.Sprint("sign ", cmp.Compare(w.value, 0), " beside one ", cmp.Compare(size, 1)),
			fmt.Sprint("sign ", cmp.Compare(w.value, 0), " digits ", math.Floor(math.Log10(size+0.5)/2)),
			fmt.Sprint("whole ", size == math.Floor(size), " ends in 0 ", math.Mod(size, 10) == 0))
		return traits
	}
	runes := []rune(text)
	if len(runes) == 0 {
		return traits
	}
	unlike, run, longestRun := 0, 0, 0
	for i, r := range runes {
		traits = append(traits, "has "+class(string(r)))
		if i == 0 || runes[i-1] != r {
			run = 0
		}
		run++
		longestRun = max(longestRun, run)
		if r != runes[len(runes)-1-i] {
			unlike++
		}
	}
	last := runes[len(runes)-1]
	return append(traits, "starts "+class(text), "ends "+class(string(last)), fmt.Sprint("run ", lengthClass(longestRun)),
		fmt.Sprint("mirror ", min(unlike, 3), len(runes)%2, runes[0] == last))
}

// rowTraits says how the words of a row are ordered.
func rowTraits(row []word) []string {
	if len(row) < 2 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(row), compare)
	low, high := sorted[0], sorted[len(sorted)-1]
	steps := set[int]{}
	for i := range row[1:] {
		steps[compare(row[i+1], row[i])] = true
	}
	different := slices.CompactFunc(sorted, func(a, b word) bool { return compare(a, b) == 0 })
	traits := []string{"least " + placeIn(low, row), "most " + placeIn(high, row), fmt.Sprint("steps ", steps[-1], steps[0], steps[1]),
		fmt.Sprint("signs ", cmp.Compare(low.value, 0), cmp.Compare(high.value, 0)), fmt.Sprint("repeats ", min(len(row)-len(different), 3))}
	if len(row) <= 4 {
		ranks := lists.Map(row, func(w word) int { rank, _ := slices.BinarySearchFunc(different, w, compare); return rank })
		traits = append(traits, fmt.Sprint("ranks ", ranks))
	}
	return traits
}

func compare(a, b word) int {
	return cmp.Or(cmp.Compare(a.value, b.value), strings.Compare(a.text, b.text))
}

// placeIn says where a word stands in a row, or would stand.
func placeIn(w word, row []word) string {
	var equal, below, above int
	for _, other := range row {
		switch order := compare(other, w); {
		case order < 0:
			below++
		case order > 0:
			above++
		default:
			equal++
		}
	}
	return fmt.Sprint(compare(row[0], w) == 0, compare(row[len(row)-1], w) == 0, min(equal, 2), below > 0, above > 0)
}

// relation compares two words of a short input.
func relation(a, b word) []string {
	if a.number && b.number {
		return []string{fmt.Sprint("by ", max(-2, min(math.Ceil(a.value-b.value), 2)))}
	}
	if len(a.text) > len(b.text) {
		a, b = b, a
	}
	shared := 0
	for shared < len(a.text) && a.text[shared] == b.text[shared] {
		shared++
	}
	return []string{fmt.Sprint("within ", min(strings.Count(b.text, a.text), 3), strings.Contains(b.text, a.text+a.text)),
		fmt.Sprint("run ", strings.Contains(b.text, strings.Repeat(a.text, 4))),
		fmt.Sprint("ends ", strings.HasPrefix(b.text, a.text), strings.HasSuffix(b.text, a.text)),
		fmt.Sprint("shared ", min(shared, 2), min(len(b.text)-shared, 2))}
}
