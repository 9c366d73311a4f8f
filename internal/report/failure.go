package report

import "grader/runner"

// Failure explains, for staff, one failed run that belongs to no suite.
func Failure(title string, c *runner.CaseResult, hint string, color bool) string {
	p := &page{view: newView(&runner.Result{}, Options{Reveal: true}), colored: color}
	p.line(p.paint(bold+";"+styleOf(c.Verdict), string(c.Verdict)), " ", p.paint(bold, title), ": ", meaning(c.Verdict))
	p.evidence("  ", c)
	if hint != "" {
		p.paragraph("  ", "Hint: "+hint)
	}
	return p.String()
}

// FailureLine is the short form of Failure.
func FailureLine(title string, c *runner.CaseResult, hint string, color bool) string {
	p := &page{colored: color}
	p.line(p.paint(styleOf(c.Verdict), string(c.Verdict)), " ", title, ": ", reason(c))
	if hint != "" {
		p.paragraph("  ", "Hint: "+hint)
	}
	return p.String()
}
