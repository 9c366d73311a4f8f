package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/runner"
)

var meanings = map[runner.Verdict]string{
	runner.AC:      "accepted",
	runner.WA:      "wrong answer",
	runner.TLE:     "time limit exceeded",
	runner.MLE:     "memory limit exceeded",
	runner.OLE:     "output limit exceeded",
	runner.RE:      "run-time error",
	runner.CE:      "compile error",
	runner.JE:      "judge error",
	runner.Skip:    "not run",
	runner.Missing: "no submission",
}

// meaning spells a verdict out.
func meaning(v runner.Verdict) string { return cmp.Or(meanings[v], "unknown verdict") }

// title names what was judged.
func (v *view) title() string {
	title := v.Problem
	if v.Submission != "" {
		title += ": " + v.Submission
	}
	if v.Language != "" {
		title += " (" + v.Language + ")"
	}
	return text.OneLine(title)
}

// outcome is the result in one line.
func (v *view) outcome() string {
	words := meaning(v.Verdict)
	if len(v.Parts) > 0 && (v.Verdict == runner.Missing || v.Verdict == runner.Skip) {
		words = "incomplete"
	}
	line := fmt.Sprintf("%s%s (%s): ", strings.ToUpper(words[:1]), words[1:], v.Verdict)
	if v.IsHeld() {
		return "Held (JE): no score until staff have looked at it. It is not a zero."
	}
	if v.Score == nil {
		return line + "no score. The fault is the problem's or the grader's, not the submission's."
	}
	line += "score " + fraction(v.Score, v.MaxScore)
	if v.all.ran() > 0 {
		line += fmt.Sprintf(", %d of %s passed", v.all.passed, text.Count(v.all.ran(), "case"))
	}
	return line
}

// caveats say what the score leaves out.
func (v *view) caveats() []string {
	var lines []string
	if v.Partial {
		lines = append(lines, "Only the chosen cases were run, so this is not the full score.")
	}
	if v.Withheld > 0 {
		whole := "problem"
		if len(v.Parts) > 0 {
			whole = "assignment"
		}
		lines = append(lines,
			fmt.Sprintf("The full %s also has %s, which this score does not count.", whole, text.Count(v.Withheld, "hidden case")))
	}
	if v.Isolation == "none" {
		lines = append(lines, "Warning: no isolation. The submission could read and change files, hidden cases included.")
	}
	return lines
}

// advice is the notes, the close calls, the hints and the likely causes, each with its label.
func (v *view) advice() []string {
	var lines []string
	for _, note := range v.Notes {
		lines = append(lines, "Note: "+note)
	}
	calls := 0
	for _, c := range v.all.cases {
		if c.FirstRun == nil || c.Verdict == runner.TLE || len(v.Parts) > 0 { // over the limit twice is not close; a part lists its own
			continue
		}
		calls++
		if calls <= namesListed {
			lines = append(lines,
				fmt.Sprintf("Close call: %s took %s, then %s when run again alone.", caseName(c), timing(*c.FirstRun), timing(c.Timing)))
		}
	}
	if calls > namesListed {
		lines = append(lines, fmt.Sprintf("Close call: %d more.", calls-namesListed))
	}
	for _, hint := range v.Hints {
		lines = append(lines, "Hint: "+hint)
	}
	lines = append(lines, v.causes()...)
	lines = lines[max(0, len(lines)-adviceListed):]
	for i, line := range lines {
		lines[i] = clip(strings.TrimSpace(text.Visible(line)), 2000)
	}
	return lines
}

// hiddenFailures counts failures of which only name and verdict are known.
func hiddenFailures(hidden []*runner.CaseResult) string {
	var names []string
	for _, c := range hidden[:min(len(hidden), namesListed)] {
		names = append(names, fmt.Sprintf("%s (%s)", caseName(c), c.Verdict))
	}
	line := text.Count(len(hidden), "hidden case") + " failed: " + strings.Join(names, ", ")
	if len(hidden) > len(names) {
		line += fmt.Sprintf(" and %d more", len(hidden)-len(names))
	}
	return line + "."
}

func name(s string) string { return clip(text.OneLine(s), 120) }

func caseName(c *runner.CaseResult) string { return name(c.Name) }

// reason is the first line of what went wrong in a case.
func reason(c *runner.CaseResult) string {
	if first, _, _ := strings.Cut(strings.TrimSpace(c.Message), "\n"); first != "" {
		return clip(text.OneLine(first), 200)
	}
	return meaning(c.Verdict)
}

func (g *group) label() string {
	switch {
	case g.Hidden && g.Bonus:
		return name(g.Name) + " (hidden, bonus)"
	case g.Hidden:
		return name(g.Name) + " (hidden)"
	case g.Bonus:
		return name(g.Name) + " (bonus)"
	}
	return name(g.Name)
}

func (g *group) progress() string {
	if g.ran() == 0 {
		return "not run"
	}
	return fmt.Sprintf("%d/%d passed", g.passed, len(g.cases))
}

// remark names the required group that failed, or else the most time and memory that a case used.
func (g *group) remark() string {
	switch {
	case g.Blocked != "":
		return "needs " + name(g.Blocked) + " to pass"
	case g.slowest > 0 || g.memoryKiB > 0:
		return "up to " + usage(g.slowest, g.memoryKiB)
	}
	return ""
}

// fraction writes "7.5/10". Less than full marks is never rounded up to them.
func fraction(score *float64, most float64) string {
	if score == nil {
		return "?/" + decimal(most, 2)
	}
	places := 2
	for places < 6 && *score < most-1e-6 && decimal(*score, places) == decimal(most, places) {
		places++
	}
	return decimal(*score, places) + "/" + decimal(most, places)
}

func decimal(x float64, places int) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', places, 64), "0"), ".")
}

func duration(millis float64) string {
	switch {
	case millis >= 999.5:
		return strconv.FormatFloat(millis/1000, 'f', 2, 64) + " s"
	case millis >= 10:
		return strconv.FormatFloat(millis, 'f', 0, 64) + " ms"
	}
	return decimal(millis, 1) + " ms"
}

// timing gives the CPU time, and the clock's too when that is much longer.
func timing(t runner.Timing) string {
	if t.WallMillis > 1.5*t.CPUMillis+50 {
		return duration(t.CPUMillis) + " (" + duration(t.WallMillis) + " on the clock)"
	}
	return duration(t.CPUMillis)
}

func usage(millis float64, memoryKiB int64) string {
	if memoryKiB == 0 {
		return duration(millis)
	}
	return duration(millis) + ", " + text.Size(memoryKiB<<10)
}

// clip keeps both ends of a text that is longer than limit characters.
func clip(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	runes := []rune(s)
	return string(runes[:limit/2]) + "…" + string(runes[len(runes)-(limit-1)/2:])
}

// Inert defuses the two forms of command that GitHub Actions obeys in a log:
// "::" at the start of a line, even indented, and "##[" anywhere.
func Inert(s string) string {
	s = strings.ReplaceAll(s, "##[", "##⟨[⟩")
	if !strings.Contains(s, "::") {
		return s
	}
	var out strings.Builder
	for line := range strings.Lines(s) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", "⟨::⟩", 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// buildFailure is the outcome, and what the compiler said.
func (v *view) buildFailure() string {
	return v.plain(func(p *page) {
		p.line(v.outcome())
		p.build()
	})
}
