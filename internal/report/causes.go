package report

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/runner"
)

// causes is the result's advice, a line each.
func (v *view) causes() (lines []string) {
	for _, a := range v.Advice[:min(len(v.Advice), adviceListed)] {
		where := ""
		if a.File != "" {
			where = fmt.Sprintf("%s:%d: ", name(a.File), a.Line)
		}
		lines = append(lines, "Advice: "+where+clip(text.OneLine(a.Message), 2000))
	}
	return lines
}

// withCauses adds the advice to the text of the first failure, for a format that has no place for a whole result's.
func (v *view) withCauses(c *runner.CaseResult, said string) string {
	first := max(0, slices.IndexFunc(v.all.failures, func(c *runner.CaseResult) bool { return !c.Hidden }))
	if len(v.Advice) == 0 || c != nil && (len(v.all.failures) == 0 || v.all.failures[first] != c) {
		return said
	}
	return Inert(strings.Join(append([]string{said}, v.causes()...), "\n"))
}

// adviceAnnotations are at their lines, where the file is one of the repository's.
func (v *view) adviceAnnotations() (found []string) {
	for _, a := range v.Advice {
		position := ""
		if file := diagnostic.Source(a.File, v.Sources); a.File != "" && file != "" {
			position = fmt.Sprintf("file=%s,line=%d,", escapeProperty(file), a.Line)
		}
		found = append(found, annotation("warning", position, "Advice", a.Message))
	}
	return found
}
