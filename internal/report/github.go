package report

import (
	"fmt"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/runner"
)

// The limits of one step in GitHub Actions.
const (
	summaryBytes    = 1 << 20
	annotationCount = 10 // of each level
	annotationChars = 4096
)

// StepSummary returns Markdown to append to a step summary that already holds
// used bytes. GitHub drops a summary that is too large, so it shrinks to fit, to nothing if it must.
func StepSummary(result *runner.Result, options Options, used int64) []byte {
	v := newView(result, options)
	for _, summary := range []string{string(v.markdown()), v.markdownHeadline()} {
		if data := []byte("\n" + summary); used+int64(len(data)) <= summaryBytes {
			return data
		}
	}
	return nil
}

// Annotations returns workflow commands: compile errors at their file and line, failed cases, advice, and the score.
func Annotations(result *runner.Result, options Options) []byte {
	v := newView(result, options)
	var failures, causes []string
	for _, own := range v.problems() {
		failures, causes = append(failures, own.errorAnnotations()...), append(causes, own.adviceAnnotations()...)
	}
	score := annotation("notice", "", v.title(), strings.Join(append([]string{v.outcome()}, v.caveats()...), "\n"))
	failures, causes = failures[:min(len(failures), annotationCount)], causes[:min(len(causes), annotationCount)]
	return []byte(strings.Join(failures, "") + strings.Join(causes, "") + score)
}

func (v *view) errorAnnotations() (failures []string) {
	if v.Verdict == runner.CE {
		failures = v.compileErrors()
	}
	if len(failures) == 0 && v.stoppedEarly() {
		failures = append(failures, annotation("error", "", v.title()+": "+meaning(v.Verdict), v.buildFailure()))
	}
	shown, hidden := v.split(v.all.failures)
	if len(hidden) > 0 {
		failures = append(failures, annotation("error", "", v.title(), hiddenFailures(hidden)))
	}
	for _, c := range shown[:min(len(shown), annotationCount)] {
		title := fmt.Sprintf("%s, case %s: %s", name(v.Problem), caseName(c), meaning(c.Verdict))
		failures = append(failures, annotation("error", "", title, v.plain(func(p *page) { p.evidence("", c) })))
	}
	return failures
}

func annotation(level, position, title, message string) string {
	return "::" + level + " " + position + "title=" + escapeProperty(title) + "::" + escapeMessage(clip(message, annotationChars/2)) + "\n"
}

func escapeMessage(s string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(Inert(text.Visible(s)))
}

func escapeProperty(s string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeMessage(s))
}

func (v *view) compileErrors() []string {
	var found []string
	for _, m := range diagnostic.Messages(v.BuildLog) {
		file := diagnostic.Source(m.File, v.Sources)
		if file == "" || m.Warning {
			continue
		}
		position := fmt.Sprintf("file=%s,line=%d,", escapeProperty(file), m.Line)
		if m.Column > 0 {
			position += fmt.Sprintf("col=%d,", m.Column)
		}
		found = append(found, annotation("error", position, "Compile error", m.Text))
	}
	return found
}
