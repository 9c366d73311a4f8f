package shrink

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// List is a guess that some lines, columns or characters are items of one kind.
type List struct {
	Items  Items
	Length int

	in       document
	counters []place // one at most
	arrange  func(d document, order []int) document
}

// Items says what a list is made of.
type Items int

// The kinds of item.
const (
	Blocks Items = iota // of lines
	Edges               // lines, one fewer than their count
	Square              // rows, each with its column
	Words
	Characters
)

// Counter returns where in the input the number starts that counts the items.
func (l List) Counter() (offset int, counted bool) {
	if len(l.counters) == 0 {
		return 0, false
	}
	return l.in.offset(l.counters[0]), true
}

// Pick returns the input with these items, which may repeat, in the list's place, and its counter put right.
func (l List) Pick(order []int) []byte {
	return l.arrange(l.in.recounted(l.counters, len(order)-l.Length), order).bytes()
}

func (l List) without(gone []bool) []byte {
	var order []int
	for i := range gone {
		if !gone[i] {
			order = append(order, i)
		}
	}
	return l.Pick(order)
}

const (
	headerWords = 6 // a longer line is data, though it may start with its own count
	headerReach = 3 // lines from a counter to what it counts
	mostLists   = 400
)

// Lists finds what an input seems to hold. Tests come before lines, and lines before their parts, since large cuts make the rest cheap.
func Lists(input []byte) []List {
	d := parse(input)
	lists := d.testLists()
	runs := d.runs()
	for _, find := range []func(run) []List{d.rowLists, d.columnLists, d.characterLists} {
		for _, r := range runs {
			if len(lists) < mostLists {
				lists = append(lists, find(r)...)
			}
		}
	}
	return append(lists, d.blockList(nil, lineBounds(0, len(d.lines))))
}

// run is consecutive lines with equally many words, or the part of them that follows a header.
type run struct{ from, to int }

func (d document) runs() (runs []run) {
	for from, to := 0, 0; from < len(d.lines); from = to {
		for to < len(d.lines) && len(d.lines[to]) == len(d.lines[from]) {
			to++
		}
		// A header may be as wide as the rows under it.
		for start := from; start < min(to, from+headerReach); start++ {
			if start == from || len(d.lines[from]) <= headerWords {
				runs = append(runs, run{start, to})
			}
		}
	}
	return runs
}

// headers lists the numbers that may count something that starts at a line: those just above it, and those at the top.
func (d document) headers(before int) (places []place) {
	for line := before - 1; line >= 0; line-- {
		if line < before-headerReach {
			line = min(line, 1)
		}
		for word := 0; word < len(d.lines[line]) && len(d.lines[line]) <= headerWords; word++ {
			if _, ok := d.number(place{line, word}); ok {
				places = append(places, place{line, word})
			}
		}
	}
	return places
}

// counters lists the headers that have a value.
func (d document) counters(before, value int) []place {
	return slices.DeleteFunc(d.headers(before), func(p place) bool {
		n, _ := d.number(p)
		return n != int64(value)
	})
}

func lineBounds(from, to int) (bounds []int) {
	for line := from; line <= to; line++ {
		bounds = append(bounds, line)
	}
	return bounds
}

// blockList has the lines between each two bounds as an item.
func (d document) blockList(counters []place, bounds []int) List {
	return List{Blocks, len(bounds) - 1, d, counters, func(d document, order []int) document { return d.pickBlocks(bounds, order) }}
}

func (d document) pickBlocks(bounds, order []int) document {
	lines := slices.Clone(d.lines[:bounds[0]])
	for _, i := range order {
		lines = append(lines, d.lines[bounds[i]:bounds[i+1]]...)
	}
	d.lines = append(lines, d.lines[bounds[len(bounds)-1]:]...)
	return d
}

// testLists finds blocks of several lines, or lines of unlike widths, that a number on the first line counts.
func (d document) testLists() (lists []List) {
	if len(d.lines) < 3 {
		return nil
	}
	body := len(d.lines) - 1
	for _, counter := range d.headers(1) {
		count, _ := d.number(counter)
		if count < 2 || count > int64(body) {
			continue
		}
		rules := []func(line int) int{
			func(int) int { return body / int(count) },
			d.linesUntilAlike,
		}
		for word := range min(len(d.lines[1]), headerWords) {
			for extra := range headerReach {
				rules = append(rules, func(line int) int { return d.countAt(place{line, word}) + extra })
			}
		}
		var found [][]int
		for _, rule := range rules {
			bounds := d.split(rule)
			if len(bounds) == int(count)+1 && !slices.ContainsFunc(found, func(b []int) bool { return slices.Equal(b, bounds) }) {
				found, lists = append(found, bounds), append(lists, d.blockList([]place{counter}, bounds))
			}
		}
	}
	return lists
}

// split cuts all lines but the first into blocks, or returns nil when they do not come out even.
func (d document) split(height func(line int) int) []int {
	bounds := []int{1}
	for line := 1; line < len(d.lines); bounds = append(bounds, line) {
		step := height(line)
		if line += step; step < 1 || line > len(d.lines) {
			return nil
		}
	}
	return bounds
}

func (d document) linesUntilAlike(line int) int {
	next := line + 1
	for next < len(d.lines) && len(d.lines[next]) != len(d.lines[line]) {
		next++
	}
	return next - line
}

// countAt is a number of lines, or far below zero when the word cannot be one.
func (d document) countAt(p place) int {
	if p.word < len(d.lines[p.line]) {
		if n, ok := d.number(p); ok && n >= 0 && n <= int64(len(d.lines)) {
			return int(n)
		}
	}
	return -headerReach
}

// rowLists finds the lines from the start of a run that a header counts.
func (d document) rowLists(r run) (lists []List) {
	for _, counter := range d.headers(r.from) {
		count, counters := d.countAt(counter), []place{counter}
		switch end := r.from + count; {
		case count < 1:
		case end == r.to:
			lists = append(lists, d.blockList(counters, lineBounds(r.from, end)))
			if len(d.lines[r.from]) == count || d.width(r) == count {
				lists = append(lists, d.squareList(counters, r))
			}
		case end == r.to+1: // as a tree has one edge less than it has nodes
			edges := d.blockList(counters, lineBounds(r.from, r.to))
			edges.Items = Edges
			lists = append(lists, edges)
		case end <= len(d.lines) && count > 1 && (counter.line == r.from-1 || end == len(d.lines)):
			lists = append(lists, d.blockList(counters, lineBounds(r.from, end)))
		}
	}
	return lists
}

// squareList takes a row with its column.
func (d document) squareList(counters []place, r run) List {
	return List{Square, r.to - r.from, d, counters, func(d document, order []int) document {
		if len(d.lines[r.from]) == r.to-r.from {
			d.pickWords(r, 0, order)
		} else {
			d.pickCharacters(r, 0, order)
		}
		return d.pickBlocks(lineBounds(r.from, r.to), order)
	}}
}

// columnLists finds the words of a run's lines, taken from all of them at once and from the first alone.
func (d document) columnLists(r run) (lists []List) {
	width := len(d.lines[r.from])
	if width < 2 {
		return nil
	}
	add := func(r run, skip int, counters ...place) {
		lists = append(lists, List{Words, width - skip, d, counters, func(d document, order []int) document {
			d.pickWords(r, skip, order)
			return d
		}})
	}
	first := run{r.from, r.from + 1}
	counters := d.counters(r.from, width)
	for _, counter := range counters {
		if add(r, 0, counter); r != first && r.to-r.from <= headerReach {
			add(first, 0, counter)
		}
	}
	if n, ok := d.number(place{r.from, 0}); ok && n == int64(width-1) {
		add(first, 1, place{r.from, 0})
	} else if len(counters) == 0 && (width > headerWords || len(d.lines) <= headerReach) {
		add(r, 0)
	}
	return lists
}

// pickWords changes a copy that recounted made.
func (d document) pickWords(r run, skip int, order []int) {
	for line := r.from; line < r.to; line++ {
		words := d.lines[line]
		words = slices.Concat(words[:skip], picked(words[skip:], order))
		for i := range len(words) - 1 {
			words[i] = strings.TrimSuffix(words[i], d.separator)
		}
		d.lines[line] = words
	}
}

// width is the length in characters that the first words of a run's lines share, or 0.
func (d document) width(r run) int {
	width := utf8.RuneCountInString(d.lines[r.from][0])
	for _, line := range d.lines[r.from:r.to] {
		if utf8.RuneCountInString(line[0]) != width {
			return 0
		}
	}
	return width
}

// characterLists finds the columns of a grid of characters, and the characters of the words on a run's first line.
func (d document) characterLists(r run) (lists []List) {
	add := func(r run, word, length int) {
		choices := [][]place{}
		for _, counter := range d.counters(r.from, length) {
			choices = append(choices, []place{counter})
		}
		if _, isNumber := d.number(place{r.from, word}); !isNumber {
			choices = append(choices, nil)
		}
		for _, counters := range choices {
			lists = append(lists, List{Characters, length, d, counters, func(d document, order []int) document {
				d.pickCharacters(r, word, order)
				return d
			}})
		}
	}
	if width := d.width(r); width > 1 && r.to-r.from > 1 {
		add(r, 0, width)
	}
	for word, text := range d.lines[r.from][:min(len(d.lines[r.from]), headerWords)] {
		if length := utf8.RuneCountInString(text); length > 1 {
			add(run{r.from, r.from + 1}, word, length)
		}
	}
	return lists
}

func (d document) pickCharacters(r run, word int, order []int) {
	for line := r.from; line < r.to; line++ {
		d.lines[line] = slices.Clone(d.lines[line])
		d.lines[line][word] = strings.Join(picked(strings.Split(d.lines[line][word], ""), order), "")
	}
}
