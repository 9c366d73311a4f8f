package examine

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/explain/advice"
	"grader/internal/judge/jury"
	"grader/internal/judge/memcheck"
	"grader/internal/sandbox"
)

// warningFlags follow the tool's. GCC finds unset variables only when it optimises.
var warningFlags = []string{"-g1", "-Og", "-fno-inline", "-Wall", "-Wempty-body", "-Wno-unused-variable",
	"-Wno-unused-but-set-variable", "-Wno-unused-result", "-Wno-sign-compare", "-fno-diagnostics-color"}

// fillUnset gives unset variables a value that is never right by luck. It needs GCC 12 or Clang 8.
const fillUnset = "-ftrivial-auto-var-init=pattern"

// quickLinker takes a third of the usual linker's time. It lays out globals otherwise, so no build that is graded gets it.
var quickLinker = sync.OnceValue(func() []string {
	if program.FindSystemTool([]string{"ld.gold"}) == "" {
		return nil
	}
	return []string{"-fuse-ld=gold"}
})

// filler matches the start of such a value as an int or a long, from GCC or Clang.
var filler = text.Pattern(`-1684\d{4}|-72340172838\d|-14316557\d\d|-61489146912\d`)

// sanitize gets the warnings and the run-time checks from one build.
func (s Subject) sanitize(ctx context.Context, c advice.Code, seen *advice.Findings) {
	watched, err := s.Jury.Watch(ctx, s.Player, memcheck.Sanitizers, slices.Concat(warningFlags, quickLinker(), []string{fillUnset})...)
	if err != nil {
		watched, err = s.Jury.Watch(ctx, s.Player, memcheck.Sanitizers, warningFlags...)
	}
	log := s.Player.Log
	if err == nil {
		log = watched.Log
	}
	warnings := c.Language.Warnings(c, advice.Bounded(log))
	var unset []advice.Advice
	if err == nil && !s.wasWaiting() && s.Case.Verdict != jury.MLE {
		found, o, err := s.inspect(ctx, watched)
		if err != nil {
			return
		}
		// An unset variable is at fault where its filler changes the result. One that is set nowhere may be so regardless.
		isUnset := func(a advice.Advice) bool { return a.Kind == advice.Unset }
		isWrong := s.Case.Verdict == jury.WA
		if isWrong && slices.ContainsFunc(warnings, isUnset) && s.differsFromPlain(ctx, s.Test, o) {
			unset = lists.Filter(warnings, isUnset)
		}
		found, passesChange := s.unshared(ctx, watched, found, len(unset) > 0)
		seen.Faults = faults(c, found, s.Case, len(o.Stdout))
		otherFault := slices.ContainsFunc(seen.Faults, func(a advice.Advice) bool { return !isUnset(a) && a.Kind != "timeout" })
		if passesChange || otherFault {
			unset = nil
		}
		warnings = slices.DeleteFunc(warnings, func(a advice.Advice) bool {
			return isUnset(a) && (otherFault || len(unset) > 0 || isWrong && !neverSet(c, a))
		})
	}
	seen.Warnings = advice.Best(append(unset, s.onFailingPath(ctx, c, warnings)...))
}

// neverSet reports whether nothing assigns the variable that a warning names.
func neverSet(c advice.Code, warning advice.Advice) bool {
	parts := strings.Split(warning.Message, "'")
	return len(parts) > 2 && !advice.Assigns(c.File(warning.File).Tokens, parts[1])
}

func (s Subject) stack() int64 { return min(s.Player.Limits.Memory, 512<<20) }

func (s Subject) inspect(ctx context.Context, watched *jury.Watched) ([]memcheck.Finding, jury.Outcome, error) {
	options := memcheck.Options{Stack: s.stack()}
	if s.Case.Verdict == jury.TLE {
		options.StopAfter = s.rerunTime()
	}
	watched.Limits.CPU = 3*s.rerunTime() + time.Second
	watched.Limits.Wall = 2*watched.Limits.CPU + s.Player.Limits.Wall
	if s.Case.Verdict == jury.OLE { // stop it before the limit does, which leaves no trace
		options.StopAfter, watched.Limits.Output = 40*time.Millisecond, max(watched.Limits.Output, 64<<20)
	}
	return s.Jury.Inspect(ctx, watched, s.Test, options)
}

// differsFromPlain reports whether the program as it was graded gives another result on a test.
func (s Subject) differsFromPlain(ctx context.Context, t *jury.Test, a jury.Outcome) bool {
	b, err := s.Jury.Observe(ctx, s.Player, t, func(c sandbox.Command) (sandbox.Command, error) { return c, nil })
	return err != nil || !bytes.Equal(a.Stdout, b.Stdout) || a.ExitCode != b.ExitCode ||
		slices.ContainsFunc(t.Call.Collect, func(name string) bool { return !bytes.Equal(a.Collected[name], b.Collected[name]) })
}

var inDriver = text.Pattern(`a block of (\d+ bytes?) allocated at grader_calls\.\w+:\d+`)

// reworded fits a tool's finding to the student's source, and adds its usual cause.
func reworded(c advice.Code, finding string, at advice.Place) string {
	finding = inDriver().ReplaceAllString(finding, "an argument of $1")
	if !c.File(at.File).Line(at.Line).Has("puts") { // the compiler turns printf into puts
		finding = strings.Replace(finding, ", in puts", ", in printf", 1)
	}
	cause := ""
	switch {
	case strings.HasPrefix(finding, "reads past") && text.ContainsAny(finding, "in printf", "in puts", "in strlen"):
		cause = `. A string must end with '\0'`
	case strings.Contains(finding, "reference binding to null pointer") && strings.Contains(finding, "value_type"):
		finding, cause = "uses an element of an empty vector", ". Give it a size first, or add elements with push_back"
	case strings.Contains(finding, "null pointer") &&
		text.ContainsAny(finding, "in fscanf", "in fgets", "in fgetc", "in getc", "in fread", "in fclose"):
		cause = ". fopen gives NULL for a file that is not there"
	}
	return finding + " (case " + advice.ThisCase + ")" + cause
}

// faults turns into advice what the tools saw in a run that printed so many bytes.
func faults(c advice.Code, found []memcheck.Finding, failure *advice.Case, printed int) (faults []advice.Advice) {
	for _, f := range found {
		at := c.Locate(f.File, f.Line)
		switch {
		case at == advice.Nowhere:
		case f.Kind == memcheck.Undefined && found[len(found)-1].Kind == memcheck.Stopped: // a counter in an endless loop overflows
		case f.Kind == memcheck.Stopped:
			if failure.Verdict == jury.TLE || printed > advice.MostText {
				faults = append(faults, c.Stuck(at, failure)...)
			}
		case f.Kind == memcheck.StackOverflow && failure.Verdict == jury.WA: // the checks make frames larger
		case readsPastInput(c, at, f, failure):
			return at.Say("end-of-input", "in case %s this line goes on reading after the input has ended: "+
				"check what each earlier read took, and in which order", advice.ThisCase)
		case filler().MatchString(f.Message):
			return advice.Best(append(faults,
				at.Say(advice.Unset, "in case %s, %s uses a value that was never set", advice.ThisCase, c.QuoteLine(at))...))
		default: // what follows the first fault is most often its result
			return advice.Best(append(faults, at.Say(string(f.Kind), "%s", reworded(c, f.Message, at))...))
		}
	}
	return advice.Best(faults)
}

var indexUsed = text.Pattern(`\[(\d+)\]`)

// readsPastInput finds a read of numbers into an element that the input is too short to reach. The overrun then has an earlier cause.
func readsPastInput(c advice.Code, at advice.Place, f memcheck.Finding, failure *advice.Case) bool {
	m := indexUsed().FindStringSubmatch(f.Message)
	if m == nil || failure.OtherInput || failure.InputSize > advice.MostText || !c.File(at.File).Line(at.Line).Has("scanf", "cin") {
		return false
	}
	index, _ := strconv.Atoi(m[1])
	numbers := len(advice.Numbers(failure.Input))
	return index > numbers && numbers == len(strings.Fields(failure.Input)) && !strings.Contains(c.QuoteLine(at), "%c")
}
