// Package prompt finds the prompts in a program's output, from the moments at which it waited for input.
package prompt

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/sandbox"
)

// Output is what a program printed, with the parts that may be left out.
type Output struct {
	data  []byte
	parts []part // in order, and apart
}

type part struct {
	start, end int
	kind       kind
}

type kind uint8

const (
	answering kind = iota // no prompt, and so never a part
	sure
	possible // a prompt or an answer: only what is expected can tell
	blank    // an empty line beside a prompt
)

// Find marks the last line before each wait, unless it looks like an answer. The answer may be nil.
// paused says that the last wait only kept the program from ending.
func Find(output, input, answer []byte, waits []sandbox.Wait, paused bool) Output {
	o := Output{data: output}
	if len(waits) == 0 {
		return o
	}
	f := finder{answers: map[string]bool{}, seen: map[string]bool{}}
	for text := range bytes.Lines(answer) {
		f.answers[shape(string(text))] = true
	}
	f.replies = f.answersBetween(output, waits, paused)
	f.greeting = greetingOf(output[:min(int(waits[0].Printed), len(output))], answer)
	from, lastRead := 0, 0
	for i, wait := range waits {
		to, read := min(int(wait.Printed), len(output)), min(int(wait.Read), len(input))
		step := input[min(lastRead, read):read]
		since := from
		from, lastRead = max(from, to), read
		end := since + len(bytes.TrimRightFunc(output[since:from], unicode.IsSpace))
		if end == since {
			continue
		}
		start := since + bytes.LastIndexByte(output[since:end], '\n') + 1
		// A prompt may follow an answer on its line.
		if i > 0 && endsAsPrompt(f.first, false) && hasLetter(f.first) && bytes.HasSuffix(output[start:end], []byte(f.first)) {
			if cut := end - len(f.first); len(bytes.TrimSpace(output[start:cut])) > 0 {
				start = cut
			}
		}
		l := line{text: strings.TrimSpace(string(output[start:end])), first: i == 0, last: read == len(input),
			step: strings.TrimSpace(string(step)), midInput: read > 0 && read < len(input) && input[read-1] != '\n'}
		taken := bytes.TrimSuffix(input[:read], []byte("\n"))
		l.input = strings.TrimSpace(string(taken[bytes.LastIndexByte(taken, '\n')+1:]))
		newline := bytes.IndexByte(output[end:to], '\n')
		if l.finished = newline >= 0; l.finished {
			to = end + newline + 1
		}
		if k := f.classify(l); k != answering {
			for _, question := range f.questionsAbove(output[:start], since, l) {
				since = o.add(since, question)
			}
			from = max(from, o.add(since, part{start, to, k}))
		}
	}
	f.addClosing(&o, input, paused)
	return o
}

// add appends a prompt and the empty lines around it, back to since. It returns where they end.
func (o *Output) add(since int, p part) (end int) {
	startsLine := func(at int) bool {
		// What has been left out does not count as the start of a line.
		for i := len(o.parts) - 1; i >= 0 && at == o.parts[i].end && o.data[at-1] != '\n'; i-- {
			at = o.parts[i].start
		}
		return at == 0 || o.data[at-1] == '\n'
	}
	blanks := func(from, to int) int {
		for text := range bytes.Lines(o.data[from:to]) {
			if len(bytes.TrimSpace(text)) > 0 || text[len(text)-1] != '\n' {
				break
			}
			o.parts, from = append(o.parts, part{from, from + len(text), blank}), from+len(text)
		}
		return from
	}
	if !startsLine(p.start) { // the next line break ends an answer
		o.parts = append(o.parts, p)
		return p.end
	}
	before := since + len(bytes.TrimRightFunc(o.data[since:p.start], unicode.IsSpace))
	if before > since || !startsLine(before) {
		before += bytes.IndexByte(o.data[before:p.start], '\n') + 1
	}
	blanks(before, p.start)
	o.parts = append(o.parts, p)
	return blanks(p.end, len(o.data))
}

// line is the last one before a wait.
type line struct {
	text        string
	finished    bool
	first, last bool   // no input had been read; none was left
	step, input string // what was read just before, and all of its line so far
	midInput    bool   // the rest of that line was still to come
}

// isCounter recognises the likes of "(1/3) " or "#2 ", left open before more input.
func (l line) isCounter() bool {
	marks := strings.Trim(number().ReplaceAllString(l.text, ""), " ,")
	numberAndMarks := marks != "" && number().MatchString(l.text) && !hasLetter(l.text)
	return !l.finished && !l.last && numberAndMarks && !endsAsPrompt(l.text, false)
}

type finder struct {
	answers, seen map[string]bool // the shapes of the answer's lines, and of the prompts so far
	first         string          // the prompt before any input, or ""
	firstFinished bool
	greeting      map[string]bool
	asked         bool // the first prompt was a mere sign below a line of words
	replies       bool // the program gives answers between its waits
}

func (f *finder) classify(l line) kind {
	if l.finished && number().MatchString(l.text) && !hasLetter(l.text) && !endsAsPrompt(l.text, true) {
		return answering // even before any input, or a wrong number would get a second chance
	}
	k := f.later(l)
	if k == possible && f.answers[shape(l.text)] {
		k = answering
	}
	if l.first {
		k = sure
		if l.last && !endsAsPrompt(l.text, false) && !asks(l.text) { // it may only have paused before it ended
			k = possible
		}
		f.first, f.firstFinished = l.text, l.finished
	}
	if k != answering {
		f.seen[shape(l.text)] = true
	}
	return k
}

// later classifies a line after the first input. It is slow to see a prompt, since a program that answers each line of its input also
// prints before it reads.
func (f *finder) later(l line) kind {
	ending, prompted := endsAsPrompt(l.text, l.finished), f.first != ""
	lastOf := func(s string) rune { r, _ := utf8.DecodeLastRuneInString(s); return r }
	leftOpen := !l.finished && !l.midInput
	switch {
	case prompted && l.isCounter():
		return possible
	case !ending && !hasLetter(l.text):
		return answering
	case l.text == f.first && (ending || !strings.ContainsAny(l.text, "0123456789")):
		return sure
	case strings.EqualFold(l.text, l.input), strings.EqualFold(l.text, l.step), ending && lastOf(l.text) == lastOf(l.step):
		return answering
	case asks(l.text) && (prompted || ending), ending && (prompted || leftOpen):
		return sure
	case l.midInput && !prompted:
		return answering
	case ending:
		return possible
	case !prompted, l.input != "" && strings.Contains(" "+strings.ToLower(l.text)+" ", " "+strings.ToLower(l.input)+" "):
		return answering
	case l.last && !f.seen[shape(l.text)], l.finished != f.firstFinished:
		return answering
	case !endsAsPrompt(f.first, false) || strings.Contains(l.text, " "):
		return possible
	}
	return answering
}

// endsAsPrompt looks before a closing remark in brackets too, as in "Again? (y/n)".
func endsAsPrompt(text string, finished bool) bool {
	marks := ":?：？"
	if !finished {
		marks += ">=$»＞"
	}
	open := strings.LastIndexAny(text, "([")
	if open > 0 && strings.ContainsAny(text[len(text)-1:], ")]") && strings.Contains(text[open:], "/") {
		text = strings.TrimSpace(text[:open])
	}
	last, size := utf8.DecodeLastRuneInString(text)
	return size > 0 && strings.ContainsRune(marks, last)
}

var (
	request = text.Pattern(`(?i)^(please,? (input|type|give|insert)|((please|now|then),? )?(enter|choose|select|press)) `)
	number  = text.Pattern(`[-+]?\d+(\.\d+)?`)
)

// asks knows the commonest English requests, which make a sure prompt of a line that might be an answer.
func asks(text string) bool { return request().MatchString(text) }

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// shape is the same for lines that differ only in their numbers, spacing and letter case.
func shape(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(number().ReplaceAllString(text, "0")), " "))
}
