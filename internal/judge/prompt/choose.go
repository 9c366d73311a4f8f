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
		return o.touchesPrompt(i, -1) || o.touchesPrompt(i, 1)
	})
	return text
}

// touchesPrompt reports whether only empty lines lie between the empty line at i and a sure prompt, before it (-1) or after it (1).
func (o Output) touchesPrompt(i, step int) bool {
	for ; o.parts[i].kind == blank; i += step {
		next := i + step
		if next < 0 || next == len(o.parts) || o.parts[min(i, next)].end != o.parts[max(i, next)].start {
			return false
		}
	}
	return o.parts[i].kind == sure
}

// Bare leaves out all that may be a prompt.
func (o Output) Bare() []byte {
	text, _ := o.without(func(int, part) bool { return true })
	return text
}

// ToSearch is the text in which to look for words or a pattern, which met finds. A prompt counts only when it is all of
// the wanted words. A line that may be an answer counts unless its numbers alone are enough, as they would be in "Give me 4 numbers".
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

// Nearest leaves out the possible prompts in the way that best matches a whole answer. It starts with all left out, and tries
// each in turn: one is put back if the output then matches the answer further than before, and at least up to that part's end.
func (o Output) Nearest(rule problems.Compare, answer []byte) []byte {
	spaceIsFree := (rule.Mode == problems.Tokens || rule.Mode == problems.Float) && !rule.ExactSpace
	kept := make([]bool, len(o.parts))
	join := func() ([]byte, []int) {
		return o.without(func(i int, p part) bool { return !kept[i] && (p.kind != blank || !spaceIsFree) })
	}
	text, places := join()
	matched, right := matchedLength(rule, answer, text)
	for i, p := range o.parts {
		// A part that lies far before the first difference, or after its line, cannot mend it.
		const reach = 4 << 10
		if right || places[i] > matched && slices.Contains(bytes.TrimSpace(text[matched:places[i]]), '\n') {
			break
		}
		if places[i] < matched-reach || p.kind == blank && spaceIsFree {
			continue
		}
		kept[i] = true
		longer, moved := join()
		now, nowRight := matchedLength(rule, answer, longer)
		end := places[i] + len(bytes.TrimRightFunc(o.data[p.start:p.end], unicode.IsSpace))
		if kept[i] = nowRight || now > matched && now >= end; kept[i] {
			text, places, matched, right = longer, moved, now, nowRight
		}
	}
	// Parts that run into one word match only when all of them are put back.
	if likely := o.Answer(); !right && compare.Check(rule, answer, likely) == nil {
		return likely
	}
	return text
}

// matchedLength is how many bytes of a text come before its first difference from the answer.
func matchedLength(rule problems.Compare, answer, text []byte) (at int, right bool) {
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
