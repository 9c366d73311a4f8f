package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"grader/internal/base/text"
	"grader/runner"
)

// How much a report for people shows, however many cases fail.
const (
	failuresExplained = 3
	releasedExplained = 20 // a student cannot run these to see more
	failuresListed    = 10
	namesListed       = 5
	adviceListed      = 40
	logWidth          = 240
)

// style is a terminal's code for a colour or a weight.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func styleOf(v runner.Verdict) style {
	switch v {
	case runner.AC:
		return green
	case runner.Skip:
		return dim
	case runner.JE:
		return yellow
	}
	return red
}

// page is plain text being written. The other formats quote parts of it.
type page struct {
	*view
	out        strings.Builder
	colored    bool
	lastStderr string
}

func (p *page) paint(color style, s string) string {
	if !p.colored || s == "" {
		return s
	}
	return "\x1b[" + string(color) + "m" + s + "\x1b[0m"
}

func (p *page) line(parts ...string) {
	p.out.WriteString(strings.TrimRight(strings.Join(parts, ""), " "))
	p.out.WriteByte('\n')
}

func (p *page) String() string { return Inert(p.out.String()) }

// plain returns what write puts on an empty page, without colour.
func (v *view) plain(write func(*page)) string {
	p := &page{view: v}
	write(p)
	return strings.Trim(p.String(), "\n")
}

// text puts the score last, where a terminal leaves the reader.
func (v *view) text() []byte {
	p := &page{view: v, colored: v.Color}
	p.line(p.paint(bold, v.title()))
	if len(v.Parts) > 0 {
		p.parts((*page).body)
		p.notes()
	} else {
		p.body()
	}
	p.line()
	for _, line := range v.caveats() {
		p.line(p.paint(yellow, line))
	}
	p.line(p.paint(bold+";"+styleOf(v.Verdict), v.outcome()))
	return []byte(p.String())
}

// body is all that is said of one problem between the title and the score.
func (p *page) body() {
	p.build()
	p.failures(p.all.failures)
	p.table()
	p.notes()
}

func (p *page) notes() {
	if advice := p.advice(); len(advice) > 0 {
		p.line()
		for _, line := range advice {
			label, rest, _ := strings.Cut(line, ":")
			p.line(p.paint(cyan, label+":"), strings.ReplaceAll(rest, "\n", "\n  "))
		}
	}
}

// build shows why nothing ran, or else the compiler's warnings, which often explain a failure.
func (p *page) build() {
	log := strings.TrimSpace(p.BuildLog)
	// For a compile error, the build log makes the message needless.
	if message := strings.TrimSpace(p.Message); message != "" && (log == "" || p.Verdict != runner.CE) {
		p.line()
		p.paragraph("", message)
	}
	if p.StaffMessage != "" {
		p.log("", "For staff", p.StaffMessage, 8, 4)
	}
	switch {
	case log == "" || p.Verdict == runner.AC:
	case p.stoppedEarly():
		p.line()
		p.log("", "Build log", p.BuildLog, 30, 5)
	default:
		p.line()
		p.log("", "Build warnings", p.BuildLog, 8, 2)
	}
}

func (p *page) failures(failures []*runner.CaseResult) {
	shown, hidden := p.split(failures)
	// A judge error comes first: it is why there is no score.
	if i := slices.IndexFunc(shown, func(c *runner.CaseResult) bool { return c.Verdict == runner.JE }); i >= failuresExplained {
		shown = slices.Concat(shown[i:i+1], shown[:i], shown[i+1:])
	}
	if p.Release {
		p.explain(slices.DeleteFunc(slices.Clone(shown), func(c *runner.CaseResult) bool { return c.Hidden }), failuresExplained)
		p.explain(slices.DeleteFunc(shown, func(c *runner.CaseResult) bool { return !c.Hidden }), releasedExplained)
	} else {
		p.explain(shown, failuresExplained)
	}
	if len(hidden) > 0 {
		p.line()
		p.line(p.paint(red, hiddenFailures(hidden)))
		p.line("The input and output of a hidden case are not shown.")
	}
}

// explain gives the first failures in full, and lists the rest.
func (p *page) explain(failures []*runner.CaseResult, most int) {
	explained := min(len(failures), most)
	for _, c := range failures[:explained] {
		p.line()
		p.heading(c)
		p.evidence("  ", c)
	}
	if rest := failures[explained:]; len(rest) > 0 {
		p.line()
		p.list(rest)
	}
}

func (p *page) heading(c *runner.CaseResult) {
	about := []string{"group " + name(c.Group)}
	if c.Hidden {
		about = append(about, "hidden")
	}
	if c.CPUMillis > 0 || c.MemoryKiB > 0 {
		figures := usage(c.CPUMillis, c.MemoryKiB)
		if c.MemoryAtMost {
			figures += " at most"
		}
		about = append(about, figures)
	}
	p.line(p.paint(bold+";"+styleOf(c.Verdict), string(c.Verdict)), " ", p.paint(bold, caseName(c)), ": ", meaning(c.Verdict),
		" ", p.paint(dim, "("+strings.Join(about, ", ")+")"))
}

func (p *page) list(failures []*runner.CaseResult) {
	listed := failures[:min(len(failures), failuresListed)]
	nameWidth := 0
	for _, c := range listed {
		nameWidth = max(nameWidth, columns(caseName(c)))
	}
	for _, c := range listed {
		p.line(p.paint(styleOf(c.Verdict), pad(string(c.Verdict), 4)), pad(caseName(c), nameWidth+2), reason(c))
	}
	if more := len(failures) - len(listed); more > 0 {
		line := fmt.Sprintf("… and %d more", more)
		if len(p.Rerun) > 0 {
			line += "; --case NAME explains any one"
		}
		p.line(p.paint(dim, line))
	}
}

// table folds each group into a line. It leaves out the groups that a partial run did not choose.
func (p *page) table() {
	if p.all.ran() == 0 {
		return
	}
	groups := p.chosenGroups()
	var verdicts, labels, progress, points int
	for _, g := range groups {
		verdicts, labels = max(verdicts, len(g.verdict())), max(labels, columns(g.label()))
		progress, points = max(progress, len(g.progress())), max(points, len(fraction(g.Score, g.MaxScore)))
	}
	p.line()
	for _, g := range groups {
		score := fmt.Sprintf("%*s points", points, fraction(g.Score, g.MaxScore))
		p.line(p.paint(styleOf(g.verdict()), pad(string(g.verdict()), max(verdicts+1, 4))), pad(g.label(), labels+2),
			fmt.Sprintf("%*s  %s  ", progress, g.progress(), score), p.paint(dim, g.remark()))
	}
}

func (v *view) chosenGroups() []*group {
	return slices.DeleteFunc(slices.Clone(v.groups), func(g *group) bool { return v.Partial && g.ran() == 0 })
}

func (p *page) paragraph(indent, s string) {
	for _, line := range headAndTail(s, 12, 8) {
		p.line(indent, line)
	}
}

// block quotes lines behind a bar, which sets a program's words apart from ours.
func (p *page) block(indent, label string, lines []string) {
	p.line(indent, p.paint(dim, label))
	for _, line := range lines {
		p.line(indent, "  ", p.paint(dim, "│"), " ", line)
	}
}

func (p *page) log(indent, label, s string, head, tail int) {
	p.block(indent, label, headAndTail(s, head, tail))
}

// headAndTail returns the first and last lines of a text, safe to show.
func headAndTail(s string, head, tail int) []string {
	lines := foldRepeats(strings.Split(strings.Trim(s, "\n"), "\n"))
	if len(lines) > head+tail+1 {
		lines = slices.Concat(lines[:head], []string{"… lines left out …"}, lines[len(lines)-tail:])
	}
	for i, line := range lines {
		lines[i] = clip(text.Visible(line), logWidth)
	}
	return lines
}

// foldRepeats shortens runs of one line, as in the trace of a stack overflow.
func foldRepeats(lines []string) []string {
	folded := lines[:0]
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && lines[n] == lines[0] {
			n++
		}
		if n > 3 {
			folded = append(folded, lines[0], fmt.Sprintf("… the same line %d more times …", n-1))
		} else {
			folded = append(folded, lines[:n]...)
		}
		lines = lines[n:]
	}
	return folded
}

// columns is how wide a terminal draws s.
func columns(s string) int {
	n := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

func pad(s string, to int) string { return s + strings.Repeat(" ", max(0, to-columns(s))) }
