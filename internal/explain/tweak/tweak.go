// Package tweak makes new inputs from a problem's own by small changes: a word copied over another, one more or less,
// zero, a sign, a tie, a shorter or longer list. It knows no format, and learns what it can from the examples.
package tweak

import (
	"math/rand/v2"
	"slices"

	"grader/internal/base/lists"
)

// Version changes when the same examples and seed give other inputs.
const Version = 4

// Reach says how far a tweak may go from the examples.
type Reach int

// Each reach includes those before it.
const (
	Usual   Reach = iota // keeps to the signs, ranges, orders and characters that the examples show
	Bold                 // keeps only to their form
	Checked              // also guesses at the form, as a validator will refuse what is wrong
)

// Tweaker changes inputs of one format. It is safe for concurrent use.
type Tweaker struct {
	examples []*reading
	isCall   bool
	read     func(text string) *reading
	habits   habits
}

// New learns from legal inputs, of which there must be one at least: calls, or else text.
func New(examples []string, isCall bool) *Tweaker {
	t := &Tweaker{isCall: isCall}
	if isCall {
		t.read = learnSignature(examples).read
	} else {
		t.read = learnLayout(examples).read
	}
	t.examples = lists.Map(examples, t.read)
	t.habits = learnHabits(t.examples, isCall)
	return t
}

// IsUsual reports whether an input keeps to what the examples show.
func (t *Tweaker) IsUsual(input string) bool { return t.habits.admits(t.read(input), t.isCall) }

// Tweak makes a few changes to an input. It returns the same when it finds none to make.
func (t *Tweaker) Tweak(r *rand.Rand, input string, reach Reach) string {
	const mostTries = 24
	in := t.read(input)
	for steps, tries := 1+r.IntN(2)+r.IntN(3), 0; steps > 0 && tries < mostTries; tries++ {
		text := change{r, t, in, reach}.any()
		if text == in.text {
			continue
		}
		next := t.read(text)
		if reach == Checked || !next.broken && (reach == Bold || t.habits.admits(next, t.isCall)) {
			in, steps = next, steps-1
		}
	}
	return in.text
}

// change is one step of a tweak. Each of its methods returns a whole input.
type change struct {
	*rand.Rand
	*Tweaker
	in    *reading
	reach Reach
}

func oneOf[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func (c change) any() string {
	rows := c.in.rows(c.reach == Checked && c.IntN(8) == 0) // what seems a count may be none
	open := lists.Filter(c.in.lists, func(l list) bool { return l.length > 0 && (!l.guess || c.reach == Checked && c.IntN(4) == 0) })
	if len(open) > 0 && (len(rows) == 0 || c.IntN(3) == 0) {
		l := oneOf(c.Rand, open...)
		return l.pick(arrangement(c.Rand, l.length))
	}
	if len(rows) == 0 {
		return c.in.text
	}
	all, row := slices.Concat(rows...), oneOf(c.Rand, rows...)
	if c.IntN(4) == 0 {
		if c.IntN(3) == 0 {
			slices.Sort(all)
			row = all
		}
		return c.in.with(c.row(row))
	}
	// The first and last words of a row are where loops go wrong.
	target := oneOf(c.Rand, row[0], row[len(row)-1], oneOf(c.Rand, row...), oneOf(c.Rand, all...))
	other := c.in.words[oneOf(c.Rand, oneOf(c.Rand, row...), oneOf(c.Rand, all...))]
	if c.in.words[target].number {
		return c.in.with(map[int]string{target: c.number(c.in.words[target], other)})
	}
	return c.in.with(map[int]string{target: c.text(c.in.words[target], other)})
}

// arrangement chooses the items of a new list from those of one that has some.
func arrangement(r *rand.Rand, length int) []int {
	order := make([]int, length)
	for i := range order {
		order[i] = i
	}
	i, j := r.IntN(length), r.IntN(length)
	mirror := slices.Clone(order)
	slices.Reverse(mirror)
	switch r.IntN(12) {
	case 0:
		return nil
	case 1, 2:
		return order[i : i+1]
	case 3:
		return []int{i, j}
	case 4:
		return order[min(i, j) : max(i, j)+1]
	case 5:
		return slices.Delete(order, i, i+1)
	case 6:
		return slices.Insert(order, oneOf(r, i, j, 0, length), i)
	case 7:
		return slices.Insert(order, i, slices.Repeat([]int{i}, oneOf(r, 2, 2, 5, 12))...)
	case 8:
		return mirror
	case 9:
		return slices.Concat(order[:i+r.IntN(2)], mirror[length-1-i:])
	case 10:
		return slices.Repeat(order[:min(length, 50)], oneOf(r, 2, 2, 3, 8))
	}
	return r.Perm(length)
}

// row gives other texts to those words of a row that are of one kind.
func (c change) row(row []int) map[int]string {
	model := c.in.words[oneOf(c.Rand, row...)]
	row = lists.Filter(row, func(i int) bool { return c.in.words[i].number == model.number })
	words := lists.Map(row, func(i int) word { return c.in.words[i] })
	switch how := c.IntN(6); {
	case how == 0:
		slices.SortStableFunc(words, compare)
		if c.IntN(2) == 0 {
			slices.Reverse(words)
		}
	case how == 1:
		c.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	case how == 2:
		words = slices.Repeat([]word{model}, len(words))
	case how == 3 || !model.number:
		second := oneOf(c.Rand, words...)
		words = lists.Map(words, func(word) word { return oneOf(c.Rand, model, second) })
	default:
		move := c.move(model)
		words = lists.Map(words, func(w word) word { return word{text: w.written(move(w.value))} })
	}
	texts := map[int]string{}
	for i, index := range row {
		texts[index] = words[i].text
	}
	return texts
}
