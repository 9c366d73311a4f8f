package prompt

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"grader/internal/sandbox"
)

// lastLine finds the last line of data, from since on, that is not empty. It includes the line's break.
func lastLine(data []byte, since int) (p part, text string) {
	end := since + len(bytes.TrimRightFunc(data[since:], unicode.IsSpace))
	p = part{start: since + bytes.LastIndexByte(data[since:end], '\n') + 1, end: len(data)}
	if newline := bytes.IndexByte(data[end:], '\n'); newline >= 0 {
		p.end = end + newline + 1
	}
	return p, strings.TrimSpace(string(data[p.start:end]))
}

// answersBetween reports whether something like a line of the answer was printed between two waits.
func (f *finder) answersBetween(output []byte, waits []sandbox.Wait, paused bool) bool {
	if paused {
		waits = waits[:len(waits)-1]
	}
	for i := 1; i < len(waits); i++ {
		to := min(int(waits[i].Printed), len(output))
		for text := range bytes.Lines(output[min(int(waits[i-1].Printed), to):to]) {
			if s := shape(string(text)); s != "" && f.answers[s] {
				return true
			}
		}
	}
	return false
}

// greetingOf returns the lines that a program printed before it read anything, as a title or a menu is.
// If one could be an answer, none counts: a program must not get to offer several.
func greetingOf(printed, answer []byte) map[string]bool {
	lines, wanted := map[string]bool{}, " "+shape(string(answer))+" "
	for text := range strings.Lines(string(printed)) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if !hasLetter(text) && number().MatchString(text) || strings.Contains(wanted, " "+shape(text)+" ") {
			return nil
		}
		lines[text] = true
	}
	return lines
}

// questionsAbove returns the lines that belong to a prompt, in order. above is the output up to that prompt.
// A greeting does, wherever it is repeated. A mere sign, such as "> ", leaves the asking to the line above it, in whatever words.
func (f *finder) questionsAbove(above []byte, since int, prompt line) (found []part) {
	belowSign := !hasLetter(prompt.text)
	for bytes.HasSuffix(above[since:], []byte("\n")) {
		p, text := lastLine(above, since)
		repeated := f.greeting[text]
		if !repeated && !hasLetter(text) || f.answers[shape(text)] || strings.EqualFold(text, prompt.input) {
			break
		}
		f.asked = f.asked || prompt.first && belowSign
		question, likeFirst := endsAsPrompt(text, true) || asks(text), belowSign && f.asked
		unanswered := prompt.first || !f.replies && !prompt.last
		switch {
		case question && likeFirst:
			p.kind = sure
		case question, repeated, likeFirst && unanswered:
			p.kind = possible
		default:
			return found
		}
		found, above, belowSign = slices.Insert(found, 0, p), above[:p.start], false
	}
	return found
}

// addClosing marks a last line such as "Press Enter to exit". Unless the program paused there, only its words tell:
// a line break that was left in the input ends such a pause with no wait.
func (f *finder) addClosing(o *Output, input []byte, paused bool) {
	since := 0
	if len(o.parts) > 0 {
		since = o.parts[len(o.parts)-1].end
	}
	p, text := lastLine(o.data, since)
	if !hasLetter(text) || number().MatchString(text) || f.answers[shape(text)] || bytes.Contains(input, []byte(text)) {
		return
	}
	presses := strings.HasPrefix(strings.ToLower(text), "press ")
	oneWord := o.data[p.end-1] == '\n' && !strings.ContainsAny(text, " .")
	switch {
	case paused && presses:
		p.kind = sure
	case paused && !oneWord, presses:
		p.kind = possible
	default:
		return
	}
	o.add(since, p)
}
