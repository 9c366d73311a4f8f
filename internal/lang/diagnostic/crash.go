package diagnostic

import (
	"slices"
	"strconv"
	"strings"
)

// Crash returns the error that ended a program, without the trace around it. Failing that it is the last line of standard error.
func Crash(stderr string) string {
	crash, start := "", -1
	for _, f := range formats {
		if f.Crash == nil {
			continue
		}
		if all := f.Crash().FindAllStringIndex(stderr, -1); len(all) > 0 {
			if last := all[len(all)-1]; last[0] > start {
				crash, start = onlyGroup(f.Crash, stderr[last[0]:last[1]]), last[0]
			}
		}
	}
	if start >= 0 {
		return crash
	}
	stderr = strings.TrimSpace(stderr)
	return strings.TrimSpace(stderr[strings.LastIndexByte(stderr, '\n')+1:])
}

func onlyGroup(p Pattern, s string) string { return strings.Join(p().FindStringSubmatch(s)[1:], "") }

// Frame is a call in a stack trace.
type Frame struct {
	File string
	Line int
}

// Trace returns the error at the root of a crash in a language, and the calls that led to it, the innermost first.
func Trace(language, stderr string) (cause string, frames []Frame) {
	f, cause := byID[language], Crash(stderr)
	if f == nil || f.Frame == nil {
		return cause, nil
	}
	if at := strings.LastIndex(stderr, "\n"+f.CausedBy); f.CausedBy != "" && at >= 0 {
		stderr = stderr[at:]
		cause, _, _ = strings.Cut(stderr[1+len(f.CausedBy):], "\n")
	}
	for _, m := range f.Frame().FindAllStringSubmatch(stderr, -1) {
		line, _ := strconv.Atoi(m[2])
		frames = append(frames, Frame{m[1], line})
	}
	if f.OutermostFirst != "" && strings.Contains(stderr, f.OutermostFirst) {
		slices.Reverse(frames)
	}
	return cause, frames
}
