package report

import (
	"fmt"
	"slices"
	"strings"

	"grader/runner"
)

// problems returns a view of each problem of an assignment, or else the view itself.
func (v *view) problems() []*view {
	if len(v.Parts) == 0 {
		return []*view{v}
	}
	var all []*view
	for _, part := range v.Parts {
		own := newView(part.Result, v.Options)
		own.prefix = part.Problem + "/"
		// Several problems may each have a main.c.
		own.Sources = slices.DeleteFunc(slices.Clone(v.Sources), func(source string) bool {
			return !slices.ContainsFunc(part.Files, func(file string) bool { return strings.HasSuffix("/"+source, "/"+file) })
		})
		all = append(all, own)
	}
	return all
}

// problemsOrGroups makes a group of each problem of an assignment, whose points are more often whole than its groups'.
func (v *view) problemsOrGroups() []*group {
	if len(v.Parts) == 0 {
		return v.groups
	}
	var all []*group
	for i, own := range v.problems() {
		all = append(all, &group{runner.GroupResult{Name: own.Problem, Score: v.Parts[i].Points, MaxScore: v.Parts[i].MaxPoints}, own.all})
	}
	return all
}

// toExplain leaves out the problems of an assignment about which their row in the summary says everything.
func (v *view) toExplain() []*view {
	return slices.DeleteFunc(v.problems(), func(own *view) bool {
		return own.Verdict == runner.Missing || own.Verdict == runner.AC && len(own.advice()) == 0
	})
}

// summary has a row for each problem: its verdict, name, cases, points, and a remark.
func (v *view) summary() (rows [][5]string) {
	for i, own := range v.problems() {
		progress, remark := "not run", ""
		if own.all.ran() > 0 {
			progress = fmt.Sprintf("%d/%d passed", own.all.passed, len(own.all.cases))
		}
		if own.Verdict == runner.Missing {
			remark = name(own.Message)
		}
		rows = append(rows,
			[5]string{string(own.Verdict), name(own.Problem), progress, fraction(v.Parts[i].Points, v.Parts[i].MaxPoints), remark})
	}
	return rows
}

// parts writes what explain says of each problem that needs it, and then the summary.
func (p *page) parts(explain func(*page)) {
	for _, own := range p.toExplain() {
		section := &page{view: own, colored: p.colored}
		section.line()
		section.line(p.paint(bold, "== "+own.title()))
		explain(section)
		p.out.WriteString(section.out.String())
	}
	rows := p.summary()
	var widths [5]int
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columns(cell))
		}
	}
	p.line()
	p.line(p.paint(bold, "== All problems"))
	for _, row := range rows {
		p.line(p.paint(styleOf(runner.Verdict(row[0])), pad(row[0], max(widths[0]+1, 4))), pad(row[1], widths[1]+2),
			fmt.Sprintf("%*s  %*s points  ", widths[2], row[2], widths[3], row[3]), p.paint(dim, row[4]))
	}
}

func (v *view) markdownParts(out *strings.Builder) {
	out.WriteString("\n| Problem | Verdict | Cases | Points | |\n|---|---|--:|--:|---|\n")
	for _, row := range v.summary() {
		fmt.Fprintf(out, "| %s | %s | %s | %s | %s |\n", escapeMarkdown(row[1]), row[0], row[2], row[3], escapeMarkdown(row[4]))
	}
	for _, line := range v.advice() {
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(line))
	}
	for _, own := range v.toExplain() {
		fmt.Fprintf(out, "\n## %s\n", escapeMarkdown(own.title()))
		own.markdownBody(out)
	}
}

// jsonPart leaves a problem's groups and cases to the assignment's lists.
type jsonPart struct {
	runner.Part
	Groups *struct{} `json:"groups,omitempty"`
	Cases  *struct{} `json:"cases,omitempty"`
}
