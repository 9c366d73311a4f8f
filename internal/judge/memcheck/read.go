package memcheck

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/submission"
)

// Bounds on what is read of a log, and on what is made of it.
const (
	mostBytes    = 1 << 20
	longestLine  = 2 << 10
	mostFindings = 20
	longestWords = 240
)

// Sources are the files that a trace may name.
type Sources struct{ Own, Provided []submission.File }

// report is a tool's words on one event.
type report struct {
	head   string
	body   string    // the other lines that are not frames
	stacks [][]frame // where it happened, and then such as where the memory was freed and allocated
	Sources
}

type frame struct {
	function, file string
	line           int
}

// lazy gives a pattern's FindStringSubmatch, and compiles the pattern at its first use.
func lazy(pattern string) func(string) []string {
	compiled := text.Pattern(pattern)
	return func(s string) []string { return compiled().FindStringSubmatch(s) }
}

var (
	sanitizerFrame = lazy(`^\s+#\d+ 0x[0-9a-f]+ +(?:in (.+?) )??(?:(/.*?|\S+?):(\d+)(?::\d+)?|\(\S*\)(?: \(BuildId.*)?)$`)
	valgrindFrame  = lazy(`^\s+(?:at|by) 0x[0-9A-F]+: (.+?)(?: \((?:([^()]*|/.*):(\d+)|in .*)\))?$`)
	processPrefix  = lazy(`^==\d+== ?(.*)`)
	toolFailure    = lazy(`(?m)^(?:==grader== failed: |valgrind: |vex \w+->IR: |==\d+== *(?:ERROR: \w+ failed to|Shadow memory range|` +
		`Valgrind's memory management)|.*Sanitizer:? CHECK failed).*`)
)

// Read returns what a log reports, in order. An error says that the tool did not do its work.
func Read(log []byte, sources Sources) ([]Finding, error) {
	all := string(log[:min(len(log), mostBytes)])
	var found []Finding
	reports := split(all, sources)
	for i := 0; i < len(reports) && len(found) < mostFindings; i++ {
		r := reports[i]
		kind, message := r.explain(reports[i+1:])
		if kind == "" {
			continue
		}
		f := r.locate(0)
		f.Kind, f.Message = kind, text.OneLine(strings.ToValidUTF8(message[:min(len(message), longestWords)], ""))
		// AddressSanitizer often repeats what UBSan has just said better.
		repeats := func(o Finding) bool { return o.File == f.File && o.Line == f.Line && (o.Kind == kind || kind == Crash) }
		if !slices.ContainsFunc(found, repeats) {
			found = append(found, f)
		}
	}
	if failure := toolFailure(all); failure != nil {
		return nil, errors.New(text.OneLine(failure[0][:min(len(failure[0]), longestWords)]))
	}
	if !strings.Contains(all, "==grader== watching") && !strings.Contains(all, "== Memcheck, a memory error detector") {
		return nil, ErrNotWatched
	}
	return found, nil
}

// ErrNotWatched says that a log has no sign of the tool.
var ErrNotWatched = errors.New("the tool did not start")

func split(log string, sources Sources) (reports []*report) {
	r, inStack, afterBlank := &report{}, false, false
	for line := range strings.SplitSeq(log, "\n") {
		line = line[:min(len(line), longestLine)]
		prefixed := processPrefix(line)
		parts := sanitizerFrame(line)
		if prefixed != nil {
			line = prefixed[1]
			parts = valgrindFrame(line)
		}
		sanitizerHead := strings.HasPrefix(line, "ERROR: AddressSanitizer") || strings.Contains(line, ": runtime error: ")
		unindented := prefixed != nil && line != "" && line[0] != ' '
		switch {
		case parts != nil:
			if !inStack {
				r.stacks = append(r.stacks, nil)
			}
			number, _ := strconv.Atoi(parts[3])
			r.stacks[len(r.stacks)-1] = append(r.stacks[len(r.stacks)-1], frame{parts[1], parts[2], number})
		case sanitizerHead, strings.HasPrefix(line, "==grader== "), unindented && (afterBlank || isValgrindError(line)):
			r = &report{head: line, Sources: sources}
			reports = append(reports, r)
		case len(r.body) < 4*longestLine:
			r.body += line + "\n"
		}
		inStack, afterBlank = parts != nil, prefixed != nil && line == ""
	}
	return reports
}

// locate finds the innermost frame of a stack that is the student's, or else the problem's.
func (r *report) locate(stack int) Finding {
	for i, files := range [][]submission.File{r.Own, r.Provided} {
		for _, f := range r.stack(stack) {
			if file := f.among(files); file != nil {
				name, _, _ := strings.Cut(f.function, "(")
				return Finding{File: file.Path, Line: f.line, Function: text.OneLine(name), Provided: i == 1}
			}
		}
	}
	return Finding{}
}

func (r *report) stack(i int) []frame {
	if i >= len(r.stacks) {
		return nil
	}
	return r.stacks[i]
}

func (f frame) among(files []submission.File) *submission.File {
	name, inside := strings.CutPrefix(path.Clean(f.file), Root+"/")
	if i := slices.IndexFunc(files, func(file submission.File) bool { return file.Path == name }); inside && i >= 0 && f.line > 0 {
		return &files[i]
	}
	return nil
}

// at names the place of a later stack, as " at line 5", or returns "".
func (r *report) at(stack int) string {
	switch place := r.locate(stack); place.File {
	case "":
		return ""
	case r.locate(0).File:
		return fmt.Sprintf(" at line %d", place.Line)
	default:
		return fmt.Sprintf(" at %s:%d", place.File, place.Line)
	}
}

var libraryName = lazy(`^(?:_+interceptor_|__isoc\d\d_|_IO_|__GI_+(?:IO_)?|__asan_)*([a-z][a-z0-9]+)$`)

// within names the C library's function that the program called, as ", in strcpy", or returns "".
func (r *report) within() string {
	stack := r.stack(0)
	i := slices.IndexFunc(stack, func(f frame) bool { return strings.HasPrefix(f.file, Root+"/") })
	if i < 1 {
		return ""
	}
	if name := libraryName(stack[i-1].function); name != nil {
		return ", in " + name[1]
	}
	return ""
}

// passes reports whether the name of a function on the way to the event holds one of the words.
func (r *report) passes(words ...string) bool {
	return slices.ContainsFunc(r.stack(0), func(f frame) bool { return text.ContainsAny(f.function, words...) })
}

func (r *report) explain(later []*report) (Kind, string) {
	if rest, ok := strings.CutPrefix(r.head, "ERROR: AddressSanitizer: "); ok {
		return r.explainAddress(rest)
	}
	if place, rest, ok := strings.Cut(r.head, ": runtime error: "); ok {
		return r.explainUndefined(place, rest, later)
	}
	if r.head == "==grader== stopped" {
		return Stopped, "was still running here when its time was up"
	}
	if m := leakHead(r.head); m != nil {
		return Leak, leaked(m[1], m[2])
	}
	return r.explainValgrind()
}
