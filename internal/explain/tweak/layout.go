package tweak

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/explain/shrink"
)

// layout is what the examples of a text format have in common.
type layout struct {
	counters set[string]       // the places at which every example has a count
	proven   set[string]       // the kinds of counted list that some example has several items of
	required map[string]string // the kinds that every example has, with the place of their count
	// Whether the examples are alike in the number of words, of lines, of words on the first line, and of words on each other line.
	sameWords, sameLines, sameHead, sameBody bool
}

func splitWords(text string) (words []word, widths []int) {
	start := 0
	for line := range strings.Lines(text) {
		spans := wordPattern().FindAllStringIndex(line, -1)
		for column, span := range spans {
			w := newWord(line[span[0]:span[1]], start+span[0])
			w.line, w.column = len(widths), column
			words = append(words, w)
		}
		start, widths = start+len(line), append(widths, len(spans))
	}
	return words, widths
}

// place is the same for a count and its like in another input, whose lists have other lengths.
func (w word) place() string { return fmt.Sprint(min(w.line, 1), ":", w.column) }

// counterOf returns the index of the word that counts a list, or -1, and the list's kind.
func counterOf(l shrink.List, words []word) (counter int, kind string) {
	offset, counted := l.Counter()
	counter, found := slices.BinarySearchFunc(words, offset, func(w word, offset int) int { return w.start - offset })
	if !counted || !found {
		return -1, fmt.Sprint(l.Items)
	}
	return counter, fmt.Sprint(l.Items, "@", words[counter].place())
}

// countsTheRest reports whether the first word is the number of the others, however those are set in lines.
func countsTheRest(words []word) bool {
	return len(words) > 1 && words[0].text == strconv.Itoa(len(words)-1)
}

func learnLayout(examples []string) layout {
	l := layout{counters: set[string]{}, proven: set[string]{}, required: map[string]string{}}
	votes, words, lines, heads, bodies := map[string]int{}, set[int]{}, set[int]{}, set[int]{}, set[int]{}
	for _, example := range examples {
		all, widths := splitWords(example)
		words[len(all)], lines[len(widths)] = true, true
		for i, width := range widths {
			if i == 0 {
				heads[width] = true
			} else {
				bodies[width] = true
			}
		}
		for name := range l.learnCounts(example, all, len(widths)) {
			votes[name]++
		}
	}
	maps.DeleteFunc(l.counters, func(place string, _ bool) bool { return votes[place] < len(examples) })
	maps.DeleteFunc(l.required, func(kind, place string) bool { return votes[kind] < len(examples) || !l.counters[place] })
	for kind := range l.proven {
		_, place, _ := strings.Cut(kind, "@")
		isSettled := slices.Contains(slices.Collect(maps.Values(l.required)), place)
		l.proven[kind] = l.required[kind] != "" || !isSettled
	}
	l.sameWords, l.sameLines, l.sameHead, l.sameBody = len(words) == 1, len(lines) == 1, len(heads) == 1, len(bodies) == 1
	return l
}

// learnCounts notes the counts in one example. It returns the places and the kinds of list that this example allows.
func (l layout) learnCounts(example string, words []word, lines int) set[string] {
	telling := 2 // items; 1 2, and on one line 2 5 7, are seldom lists
	if lines == 1 {
		telling = 3
	}
	allowed := set[string]{}
	for _, found := range shrink.Lists([]byte(example)) {
		if counter, kind := counterOf(found, words); counter >= 0 {
			place := words[counter].place()
			allowed[place], allowed[kind] = true, true
			if found.Length >= telling {
				l.counters[place], l.proven[kind], l.required[kind] = true, true, place
			}
		}
	}
	if countsTheRest(words) {
		allowed[words[0].place()] = true
		if len(words) > telling {
			l.counters[words[0].place()] = true
		}
	}
	for _, w := range words {
		if w.text == "0" { // it may count a list that leaves no trace
			allowed[w.place()] = true
		}
	}
	return allowed
}

func (l layout) read(text string) *reading {
	in := &reading{text: text, size: -1}
	var widths []int
	in.words, widths = splitWords(text)
	taken := set[string]{}
	for _, found := range shrink.Lists([]byte(text)) {
		counter, kind := counterOf(found, in.words)
		sure := counter < 0 && l.varies(found.Items)
		if counter >= 0 && l.counters[in.words[counter].place()] {
			// Of a count's lists of one kind, the first takes in all the rows, and the others only some.
			name := fmt.Sprint(counter, kind)
			in.words[counter].counts, sure, taken[name] = true, l.proven[kind] && !taken[name], true
		}
		pick := func(order []int) string { return string(found.Pick(order)) }
		in.lists = append(in.lists, list{length: found.Length, kind: kind, guess: !sure, pick: pick})
	}
	isCounted := false
	for i := range in.words {
		w := &in.words[i]
		w.counts = w.counts || w.line == 0 && l.counters[w.place()]
		if w.counts && !isCounted {
			in.size, isCounted = int(w.value), true
		}
		for kind, place := range l.required {
			isKind := func(found list) bool { return found.kind == kind }
			if w.line == 0 && w.place() == place && w.value > 1 && !slices.ContainsFunc(in.lists, isKind) {
				in.broken = true
			}
		}
		w.slot = l.slot(*w, i)
		if widths[w.line] > 1 { // words that stand alone make one row
			w.row = strconv.Itoa(w.line)
		}
		if widths[w.line] > 1 && w.line > 0 && l.sameBody {
			w.table, w.record = 1, w.line
		}
	}
	return in
}

// varies reports whether the examples show that items which nothing counts may come and go.
func (l layout) varies(items shrink.Items) bool {
	if len(l.counters) > 0 || l.sameWords {
		return false
	}
	return items == shrink.Blocks && !l.sameLines || items == shrink.Words && !l.sameHead && !l.sameBody
}

func (l layout) slot(w word, index int) string {
	const mostFields = 8 // more words than this are a list, though every example has as many
	switch {
	case w.counts:
		return "count " + w.place()
	case l.sameWords && index < mostFields:
		return fmt.Sprint("word ", index)
	case w.line == 0 && l.sameHead && w.column < mostFields:
		return fmt.Sprint("head ", w.column)
	case w.line > 0 && l.sameBody && w.column < mostFields:
		return fmt.Sprint("column ", w.column)
	}
	return "item"
}
