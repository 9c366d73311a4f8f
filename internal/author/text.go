package author

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/runner"
)

// The text report is a summary; the JSON one holds everything.
const (
	mostFindings = 8
	mostLogLines = 6
	listWidth    = 44
)

// Text writes a report for people. paint may colour the word for a status.
func (r *Report) Text(paint func(Status, string) string) string {
	var out strings.Builder
	line := func(status Status, format string, args ...any) {
		word := map[Status]string{OK: "ok", Skipped: "skip", Warning: "warn", Failed: "FAIL", Broken: "ERROR"}[status]
		fmt.Fprintf(&out, "  %s%*s %s\n", paint(status, word), 5-len(word), "", strings.TrimRight(fmt.Sprintf(format, args...), " "))
	}
	detail := func(indent int, message string) {
		lines := strings.Split(strings.TrimSpace(message), "\n")
		if len(lines) > mostLogLines { // a traceback ends with its cause, and a compiler starts with it
			lines = slices.Concat(lines[:mostLogLines/2], []string{"…"}, lines[len(lines)-mostLogLines/2:])
		}
		margin := strings.Repeat(" ", indent)
		out.WriteString(margin + strings.Join(lines, "\n  "+margin) + "\n")
	}
	fmt.Fprintf(&out, "%s: %s\n", r.Problem, text.Count(r.Cases, "case"))
	for _, check := range r.Checks {
		line(check.Status, "%-12s %s", check.Name, check.Summary)
		messages := findingLines(check.Findings)
		for _, message := range messages[:min(len(messages), mostFindings)] {
			detail(10, message)
		}
		if len(messages) > mostFindings {
			detail(10, fmt.Sprintf("and %d more", len(messages)-mostFindings))
		}
		switch {
		case check.Name == "submissions":
			width := 0
			for _, t := range r.Submissions {
				width = max(width, utf8.RuneCountInString(t.Path))
			}
			for _, t := range r.Submissions {
				line(t.Status, "  %-*s  %s", width, t.Path, t.outcome())
				if t.Message != "" {
					detail(12, t.Message)
				}
			}
		case check.Name == "limits" && check.Status != OK:
			for _, h := range r.Limits {
				detail(10, fmt.Sprintf("suggested on this machine for %s: limits: {time: %gs, memory: %dMiB}",
					h.Language, float64(h.Suggested.TimeMillis)/1000, h.Suggested.MemoryKiB>>10))
			}
		}
	}
	verdict := map[Status]string{
		OK: "is sound", Warning: "is sound, with warnings", Failed: "is not sound", Broken: "could not be verified in full",
	}[r.Status]
	return out.String() + paint(r.Status, r.Problem+" "+verdict) + "\n"
}

// findingLines says each message once, with the cases that share it.
func findingLines(findings []Finding) []string {
	var order []string
	names := map[string][]string{}
	for _, f := range findings {
		if names[f.Message] == nil {
			order = append(order, f.Message)
		}
		names[f.Message] = append(names[f.Message], f.Case)
	}
	for i, message := range order {
		if names[message][0] != "" {
			order[i] = Brief(names[message]) + ": " + message
		}
	}
	return order
}

func (t Listed) outcome() string {
	var verdicts []string
	run := 0
	for _, verdict := range slices.Sorted(maps.Keys(t.Verdicts)) {
		if verdict != runner.Skip {
			run += t.Verdicts[verdict]
		}
		if verdict != runner.Skip && verdict != runner.AC {
			verdicts = append(verdicts, string(verdict))
		}
	}
	label := cmp.Or(strings.Join(verdicts, "+"), string(runner.AC))
	switch {
	case run == 0:
		return ""
	case len(verdicts) == 0:
		return fmt.Sprintf("%-3s %s, %s", label, seconds(t.CPUMillis), text.Size(t.MemoryKiB<<10))
	case len(t.CaughtBy) == 0:
		return label
	case t.Verdicts[runner.Skip] > 0:
		return fmt.Sprintf("%-3s caught by %s; %d not run", label, Brief(t.CaughtBy), t.Verdicts[runner.Skip])
	case len(t.CaughtBy) == 1:
		return fmt.Sprintf("%-3s caught only by %s", label, t.CaughtBy[0])
	}
	return fmt.Sprintf("%-3s caught by %s", label, Brief(t.CaughtBy))
}

// Brief lists as many names as fit part of a line, and counts the rest.
func Brief(names []string) string {
	width := 0
	for shown, name := range names {
		width += utf8.RuneCountInString(name) + 2
		if shown > 0 && width > listWidth {
			return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
		}
	}
	return strings.Join(names, ", ")
}
