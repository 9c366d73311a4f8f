package tweak

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grader/internal/base/lists"
)

func (w word) decimals() int {
	_, fraction, _ := strings.Cut(w.text, ".")
	return len(fraction)
}

// written writes a value with as many decimals as the word has.
func (w word) written(value float64) string {
	text := strconv.FormatFloat(value, 'f', w.decimals(), 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// fellow returns a word that has stood in the same slot of some example.
func (c change) fellow(w word) word {
	if s := c.habits.slots[w.slot]; s != nil {
		return oneOf(c.Rand, s.words...)
	}
	return w
}

func (c change) number(w, other word) string {
	step := oneOf(c.Rand, 1.0, -1) * oneOf(c.Rand, 1, math.Pow10(-w.decimals()))
	if !other.number {
		other = c.fellow(w)
	}
	switch c.IntN(14) {
	case 0, 1, 2:
		return w.written(other.value)
	case 3:
		return w.written(other.value + step)
	case 4, 5:
		return w.written(w.value + step)
	case 6:
		return w.written(0)
	case 7:
		return w.written(-w.value)
	case 8:
		return w.written(oneOf(c.Rand, 1.0, 1, 2, 3, -1))
	case 9:
		return w.written(c.fellow(w).value)
	case 10:
		return w.written(w.value * oneOf(c.Rand, 2, 10, 0.5, 0.1, c.Float64()))
	case 11:
		return w.written(c.edge() * oneOf(c.Rand, 1.0, 1, -1))
	}
	if digits := c.rearranged(strings.TrimPrefix(w.text, "-")); w.decimals() == 0 && numberPattern().MatchString(digits) {
		return digits
	}
	return w.written(c.fellow(w).value * c.Float64())
}

// edge is a number at which statements put their limits. Without a validator it stays clear of overflow.
func (c change) edge() float64 {
	if c.reach < Checked {
		return math.Pow10(1+c.IntN(3)) - float64(c.IntN(2))
	}
	return oneOf(c.Rand, math.Pow10(1+c.IntN(4)), math.Pow10(1+c.IntN(9)), math.Ldexp(1, oneOf(c.Rand, 8, 15, 16, 31))) - float64(c.IntN(2))
}

// move returns a change for every number of a row.
func (c change) move(model word) func(float64) float64 {
	switch c.IntN(5) {
	case 0:
		return func(v float64) float64 { return -math.Abs(v) }
	case 1:
		return func(v float64) float64 { return v - model.value }
	case 2:
		return func(float64) float64 { return float64(1 + c.IntN(4)) }
	case 3:
		edge := c.edge()
		return func(float64) float64 { return edge - float64(c.IntN(4)) }
	}
	return func(float64) float64 { return model.value + float64(c.IntN(4)) }
}

func (c change) rearranged(text string) string {
	runes := []rune(text)
	if len(runes) == 0 {
		return text
	}
	return string(lists.Map(arrangement(c.Rand, len(runes)), func(i int) rune { return runes[i] }))
}

func (c change) text(w, other word) string {
	runes, how := []rune(w.text), c.IntN(10)
	if how == 1 || len(runes) == 0 {
		other = c.fellow(w)
	}
	isCounted := func(o word) bool { return o.counts && int(o.value) == len(runes) }
	anyLength := c.reach == Checked || c.isCall || !slices.ContainsFunc(c.in.words, isCounted)
	switch {
	case how <= 1 && !other.number && (anyLength || len(other.text) == len(w.text)):
		return other.text
	case len(runes) == 0:
		return other.text
	case how <= 4 && anyLength && (c.reach == Checked || c.lengthVaries(w)):
		if text := c.rearranged(w.text); text != "" || c.isCall || c.reach == Checked {
			return text
		}
	}
	at := oneOf(c.Rand, 0, len(runes)-1, c.IntN(len(runes)), c.IntN(len(runes)))
	letter := c.letter(runes[at], other)
	if how == 5 && c.reach == Checked {
		return string(slices.Insert(runes, at+c.IntN(2), letter))
	}
	runes[at] = letter
	return string(runes)
}

// lengthVaries is false for a word whose like is equally long in several examples.
func (c change) lengthVaries(w word) bool {
	s := c.habits.slots[w.slot]
	return s == nil || len(c.examples) == 1 || slices.ContainsFunc(s.words, func(o word) bool { return len(o.text) != len(s.words[0].text) })
}

// letter returns a character to stand in another's place.
func (c change) letter(old rune, other word) rune {
	switch how := c.IntN(8); {
	case how < 3 && other.text != "" && (!other.number || unicode.IsDigit(old)):
		return oneOf(c.Rand, []rune(other.text)...)
	case how < 5 && len(c.habits.letters) > 0:
		return oneOf(c.Rand, c.habits.letters...)
	case how == 5 && unicode.IsLetter(old):
		return unicode.ToUpper(old) + unicode.ToLower(old) - old
	case how == 6 && (c.reach == Checked || c.isCall):
		return oneOf(c.Rand, []rune("   .,-!09azAZ")...)
	case unicode.IsDigit(old):
		return oneOf(c.Rand, '0', '9', '0'+c.Int32N(10))
	case unicode.IsUpper(old):
		return oneOf(c.Rand, 'A', 'Z', 'A'+c.Int32N(26))
	case unicode.IsLower(old):
		return oneOf(c.Rand, 'a', 'z', 'a'+c.Int32N(26))
	}
	return old
}
