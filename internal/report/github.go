package report

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/internal/text"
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

// Annotations returns workflow commands: compile errors at their file and line, failed cases, and the score.
func Annotations(result *runner.Result, options Options) []byte {
	v := newView(result, options)
	var failures []string
	if v.Verdict == runner.CE {
		failures = v.compileErrors()
	}
	if len(failures) == 0 && v.stoppedEarly() {
		failures = append(failures, annotation("error", "", v.title()+": "+meaning(v.Verdict), v.plain(func(p *page) { p.line(v.outcome()); p.build() })))
	}
	shown, hidden := v.split(v.all.failures)
	if len(hidden) > 0 {
		failures = append(failures, annotation("error", "", v.title(), hiddenFailures(hidden)))
	}
	for _, c := range shown[:min(len(shown), annotationCount)] {
		title := fmt.Sprintf("%s, case %s: %s", name(v.Problem), caseName(c), meaning(c.Verdict))
		failures = append(failures, annotation("error", "", title, v.plain(func(p *page) { p.evidence("", c) })))
	}
	score := annotation("notice", "", v.title(), strings.Join(append([]string{v.outcome()}, v.caveats()...), "\n"))
	return []byte(strings.Join(failures[:min(len(failures), annotationCount)], "") + score)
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

// positionPatterns match a file, a line and perhaps a column, and then the message if it is on the same line.
var positionPatterns = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^\s*--> (.+?):(\d+):(\d+)()$`),                // rustc
		regexp.MustCompile(`^\s*File "(.+?)", line (\d+)()()`),            // Python
		regexp.MustCompile(`^([^\s:][^:]*):(\d+)(?::(\d+))?(?:: (.+))?$`), // gcc, javac, go, node
	}
})

func (v *view) compileErrors() []string {
	var found []string
	lines := strings.Split(v.BuildLog, "\n")
	for i := 0; i < len(lines) && len(found) < annotationCount; i++ {
		for _, pattern := range positionPatterns() {
			m := pattern.FindStringSubmatch(lines[i])
			if m == nil {
				continue
			}
			file, message := v.source(m[1]), m[4]
			if message == "" {
				message = messageNear(lines, i)
			}
			if file != "" && isError(message) {
				position := "file=" + escapeProperty(file) + ",line=" + m[2] + ","
				if m[3] != "" {
					position += "col=" + m[3] + ","
				}
				found = append(found, annotation("error", position, "Compile error", message))
			}
			break
		}
	}
	return found
}

// messageNear finds the message of a position that has a line to itself: rustc puts it above, the others below.
func messageNear(lines []string, at int) string {
	if at > 0 && strings.Contains(lines[at], "--> ") {
		return lines[at-1]
	}
	for _, line := range lines[at+1 : min(len(lines), at+8)] {
		if strings.Contains(line, "Error: ") {
			return line
		}
	}
	return ""
}

func isError(message string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	return message != "" && !slices.ContainsFunc([]string{"warning", "note", "help", " "}, starts)
}

// source returns the submission's file that a compiler means: the one whose path ends most like it.
func (v *view) source(named string) string {
	for rest, more := path.Clean(named), true; more; _, rest, more = strings.Cut(rest, "/") {
		for _, file := range v.Sources {
			if file == rest || strings.HasSuffix(file, "/"+rest) {
				return file
			}
		}
	}
	return ""
}
