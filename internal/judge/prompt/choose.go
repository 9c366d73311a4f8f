package prompt

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"grader/internal/judge/compare"
	"grader/problems"
)

// without joins all but the parts that are left out. It also says where in the result each part starts, or would.
func (o Output) without(leftOut func(i int, p part) bool) (text []byte, places []int) {
	from := 0
	for i, p := range o.parts {
		text, from = append(text, o.data[from:p.start]...), p.start
		if places = append(places, len(text)); leftOut(i, p) {
			from = p.end
		}
	}
	return append(text, o.data[from:]...), places
}

// Prompts counts the lines that may be prompts.
func (o Output) Prompts() (n int) {
	for _, p := range o.parts {
		if p.kind != blank {
			n++
		}
	}
	return n
}

// Answer leaves out only what is surely a prompt. It serves where nothing is expected yet, as of the reference.
func (o Output) Answer() []byte {
	text, _ := o.without(func(i int, p part) bool {
		if p.kind != blank {
			return p.kind == sure
		}
		// An empty line goes with the prompt that it touches.
		for _, step := range []int{-1, 1} {
			for j := i; j+step >= 0 && j+step < len(o.parts) && o.parts[j].kind == blank && o.parts[min(j, j+step)].end == o.parts[max(j, j+step)].start; {
				if j += step; o.parts[j].kind == sure {
					return true
				}
			}
		}
		return false
	})
	return text
}

// Bare leaves out all that may be a prompt.
func (o Output) Bare() []byte {
	text, _ := o.without(func(int, part) bool { return true })
	return text
}

// ToSearch is the text in which to look for words or a pattern, which met finds. A prompt counts only when it is all of
// the wanted words. A line in doubt counts unless its numbers alone are enough, as they would be in "Give me 4 numbers".
func (o Output) ToSearch(words []byte, met func([]byte) bool) []byte {
	text, _ := o.without(func(_ int, p part) bool {
		line := o.data[p.start:p.end]
		switch {
		case p.kind == blank:
			return o.data[max(p.start-1, 0)] != '\n' || p.start == 0
		case len(words) > 0 && compare.Contains(problems.Compare{IgnoreCase: true}, line, words) && met(line):
			return false
		case p.kind == sure:
			return true
		}
		return !o.endsLike(line) && met(bytes.Join(number().FindAll(line, -1), []byte(" ")))
	})
	return text
}

// endsLike reports whether the last line of the output has the shape of this one, as it has when each input gets its answer.
func (o Output) endsLike(line []byte) bool {
	all := bytes.TrimSpace(o.data)
	return shape(string(all[bytes.LastIndexByte(all, '\n')+1:])) == shape(string(line))
}

// Nearest is the choice of parts that agrees longest with a whole answer. It starts with none, and
// goes through them once, putting back each that carries the agreement past itself.
func (o Output) Nearest(rule problems.Compare, answer []byte) []byte {
	spaceIsFree := (rule.Mode == problems.Tokens || rule.Mode == problems.Float) && !rule.ExactSpace
	kept := make([]bool, len(o.parts))
	join := func() ([]byte, []int) {
		return o.without(func(i int, p part) bool { return !kept[i] && (p.kind != blank || !spaceIsFree) })
	}
	text, places := join()
	agreed, right := agreement(rule, answer, text)
	for i, p := range o.parts {
		// A part that lies far before the first difference, or after its line, cannot mend it.
		const reach = 4 << 10
		if right || places[i] > agreed && slices.Contains(bytes.TrimSpace(text[agreed:places[i]]), '\n') {
			break
		}
		if places[i] < agreed-reach || p.kind == blank && spaceIsFree {
			continue
		}
		kept[i] = true
		longer, moved := join()
		now, nowRight := agreement(rule, answer, longer)
		end := places[i] + len(bytes.TrimRightFunc(o.data[p.start:p.end], unicode.IsSpace))
		if kept[i] = nowRight || now > agreed && now >= end; kept[i] {
			text, places, agreed, right = longer, moved, now, nowRight
		}
	}
	// Parts that run into one word carry the agreement only together.
	if likely := o.Answer(); !right && compare.Check(rule, answer, likely) == nil {
		return likely
	}
	return text
}

// agreement is the offset in a text of its first difference from the answer.
func agreement(rule problems.Compare, answer, text []byte) (at int, right bool) {
	d := compare.Check(rule, answer, text)
	if d == nil {
		return len(text), true
	}
	for range d.Line - 1 {
		next := bytes.IndexByte(text[at:], '\n')
		if next < 0 {
			return len(text), false
		}
		at += next + 1
	}
	for range d.Column - 1 {
		_, size := utf8.DecodeRune(text[at:])
		at += size
	}
	return at, false
}
