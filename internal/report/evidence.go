package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"grader/internal/base/text"
	"grader/runner"
)

// diffRows is how many pairs of lines are shown from the first difference on.
const diffRows = 4

// evidence explains one failed case.
func (p *page) evidence(indent string, c *runner.CaseResult) {
	if c.Message != "" {
		p.paragraph(indent, c.Message)
	}
	if c.StaffMessage != "" {
		p.log(indent, "For staff", c.StaffMessage, 8, 4)
	}
	if c.Credit != nil && *c.Credit > 0 {
		p.line(indent, "Partial credit: ", decimal(*c.Credit*100, 1), "%")
	}
	if d := c.Detail; d != nil && c.Verdict == runner.CE {
		p.log(indent, "Build log", d.Stderr, 12, 4)
	} else if d != nil && !c.BreaksRule() {
		p.call(indent, c)
		if d.Line > 0 && d.Expected != nil && d.Got != nil {
			p.diff(indent, d)
		} else {
			p.excerpt(indent, "Must contain", d.Lacks)
			p.excerpt(indent, subject(d), d.Got)
			p.excerpt(indent, "An accepted answer", d.Expected)
		}
		if d.Transcript != "" {
			p.log(indent, "Interaction (> submission, < judge)", d.Transcript, 6, 10)
		}
		label := "Standard error"
		if d.Test != "" {
			label = "Trace"
		}
		switch {
		case strings.TrimSpace(d.Stderr) == "" || subject(d) == "Standard error":
		case d.Stderr == p.lastStderr:
			p.line(indent, p.paint(dim, label+": as above"))
		default:
			p.log(indent, label, d.Stderr, 6, 8)
		}
		p.lastStderr = d.Stderr
		if d.Input.More || slices.ContainsFunc(d.Input.Lines, func(line string) bool { return strings.HasSuffix(line, "…") }) {
			p.command(indent, "Whole input:", p.Show, "--input", c)
		}
	}
	p.command(indent, "Rerun:", p.Rerun, "--case", c)
}

// call shows what the program got.
func (p *page) call(indent string, c *runner.CaseResult) {
	d := c.Detail
	if d.Command != "" {
		p.log(indent, "Command", d.Command, 6, 2)
	}
	for _, f := range d.Given {
		if label := "Given " + text.OneLine(f.Name); f.Text != nil {
			p.excerpt(indent, label, f.Text)
		} else {
			p.line(indent, p.paint(dim, label+": binary, "+text.Size(f.Size)))
		}
	}
	if d.MoreGiven > 0 {
		p.line(indent, p.paint(dim, "Given "+text.Count(d.MoreGiven, "more file")))
	}
	isCall := len(d.Input.Lines) == 1 && strings.HasSuffix(d.Input.Lines[0], ")")
	if isCall && strings.HasPrefix(c.Message, d.Input.Lines[0]) { // the message has shown it
		return
	}
	if len(d.Input.Lines) > 0 || d.Command == "" && d.Test == "" && len(d.Given) == 0 {
		p.excerpt(indent, "Input", &d.Input)
	}
}

// subject is the heading of what a case got.
func subject(d *runner.Detail) string {
	switch d.Subject {
	case "":
		return "Output"
	case "standard error":
		return "Standard error"
	}
	return "Written " + text.OneLine(d.Subject)
}

// command shows a command that picks one case with flag.
func (p *page) command(indent, label string, start []string, flag string, c *runner.CaseResult) {
	if len(start) == 0 {
		return
	}
	words := slices.Concat(start, []string{flag, p.prefix + c.Name})
	if c.Hidden {
		words = append(words, "--reveal")
	}
	p.line(indent, p.paint(dim, label), " ", p.paint(cyan, text.OneLine(text.ShellQuote(words...))))
}

func (p *page) excerpt(indent, label string, e *runner.Excerpt) {
	switch {
	case e == nil:
	case len(e.Lines) == 0:
		p.line(indent, p.paint(dim, label+": empty"))
	default:
		lines := make([]string, len(e.Lines), len(e.Lines)+1)
		for i, line := range e.Lines {
			lines[i] = text.Visible(line)
		}
		if e.More {
			lines = append(lines, "…")
		}
		p.block(indent, label, lines)
	}
}

// pair is a line of the answer beside one of the output, as indexes into the excerpts. An absent side is -1.
type pair struct{ want, got int }

func (p *page) diff(indent string, d *runner.Detail) {
	want, got := d.Expected, d.Got
	first := max(0, min(d.Line-got.FirstLine, len(got.Lines), len(want.Lines)))
	numberWidth := len(strconv.Itoa(max(want.FirstLine+len(want.Lines), got.FirstLine+len(got.Lines)) - 1))
	row := func(color style, label, number, line string) {
		margin := p.paint(color, fmt.Sprintf("%8s", label)) + p.paint(dim, fmt.Sprintf(" %*s │", numberWidth, number))
		p.line(indent, "  ", margin, " ", p.paint(color, line))
	}
	side := func(color style, label string, e *runner.Excerpt, i int) {
		if i >= 0 {
			row(color, label, strconv.Itoa(e.FirstLine+i), text.Visible(e.Lines[i]))
		}
	}

	p.line(indent, p.paint(dim, subject(d)))
	for i := range first {
		side(dim, "", got, i)
	}
	pairs := align(want, got, first)
	for n, pr := range pairs[:min(len(pairs), diffRows)] {
		both := pr.want >= 0 && pr.got >= 0
		if n > 0 && both && want.Lines[pr.want] == got.Lines[pr.got] {
			side(dim, "", got, pr.got)
			continue
		}
		if n == 0 && first == len(want.Lines) {
			row(green, "expected", "", "⟨end of output⟩")
		}
		side(green, "expected", want, pr.want)
		side(red, "got", got, pr.got)
		if n == 0 && both {
			if at, useful := caret(want.Lines[pr.want], got.Lines[pr.got], d.Column); useful {
				row(red, "", "", strings.Repeat(" ", at)+"^")
			}
		}
	}
	if len(pairs) > diffRows || want.More || got.More {
		row(dim, "", "", "…")
	}
	if first == len(got.Lines) {
		row(red, "got", "", "⟨end of output⟩")
	}
}

// caret returns how far along the shown line the difference lies.
func caret(want, got string, column int) (at int, useful bool) {
	if !strings.Contains(want+got, " ") && len(got) <= 10 {
		return 0, false
	}
	a, b := []rune(want), []rune(got)
	// The column counts in the output itself, which matches what is shown until something is cut or spelled out.
	if column >= 1 && column <= len(b)+1 && !strings.ContainsAny(string(b[:column-1]), "⟨…") && !strings.HasPrefix(got, "…") {
		return columns(string(b[:column-1])), true
	}
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return columns(string(b[:n])), true
}

// align pairs the lines from first on. It goes line by line, which keeps a
// grid a grid, unless a missing or extra line explains the difference better.
func align(want, got *runner.Excerpt, first int) []pair {
	// Lines that one excerpt has only because the other was cut are no difference.
	trim := func(pairs []pair) []pair {
		for len(pairs) > 1 {
			if last := pairs[len(pairs)-1]; (last.want >= 0 || !want.More) && (last.got >= 0 || !got.More) {
				break
			}
			pairs = pairs[:len(pairs)-1]
		}
		return pairs
	}
	cost := func(pairs []pair) (n int) {
		for _, pr := range pairs {
			if pr.want < 0 || pr.got < 0 || want.Lines[pr.want] != got.Lines[pr.got] {
				n++
			}
		}
		return n
	}
	straight := trim(zip(nil, first, len(want.Lines), first, len(got.Lines)))
	if cost(straight) <= 1 {
		return straight
	}
	shifted := diffLines(want.Lines, got.Lines, first)
	if cost(shifted) >= cost(straight) || cost(shifted[:1]) == 0 {
		return straight
	}
	return trim(shifted)
}

func diffLines(want, got []string, first int) []pair {
	codes := map[string]rune{}
	encode := func(lines []string) (runes []rune) {
		for _, line := range lines {
			if codes[line] == 0 {
				codes[line] = 'A' + rune(len(codes))
			}
			runes = append(runes, codes[line])
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // with a timeout the result would depend on load
	var pairs []pair
	wantFrom, wantTo, gotFrom, gotTo := first, first, first, first
	for _, step := range differ.DiffMainRunes(encode(want[first:]), encode(got[first:]), false) {
		switch n := len([]rune(step.Text)); step.Type {
		case diffmatchpatch.DiffDelete:
			wantTo += n
		case diffmatchpatch.DiffInsert:
			gotTo += n
		case diffmatchpatch.DiffEqual:
			pairs = zip(zip(pairs, wantFrom, wantTo, gotFrom, gotTo), wantTo, wantTo+n, gotTo, gotTo+n)
			wantTo, gotTo = wantTo+n, gotTo+n
			wantFrom, gotFrom = wantTo, gotTo
		}
	}
	return zip(pairs, wantFrom, wantTo, gotFrom, gotTo)
}

// zip appends two ranges of lines side by side.
func zip(pairs []pair, want, wantEnd, got, gotEnd int) []pair {
	for ; want < wantEnd || got < gotEnd; want, got = want+1, got+1 {
		next := pair{-1, -1}
		if want < wantEnd {
			next.want = want
		}
		if got < gotEnd {
			next.got = got
		}
		pairs = append(pairs, next)
	}
	return pairs
}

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
