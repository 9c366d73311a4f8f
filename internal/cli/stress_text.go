package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/explain/stress"
	"grader/internal/report"
	"grader/runner"
)

// stressPage is a search's report for people.
type stressPage struct {
	*stress.Report
	saving, editable bool
	again            []string
	out              *stream
}

// The most of an input that is shown whole, so that it can be copied.
const (
	wholeInputLines = 40
	wholeInputBytes = 2048
	logLines        = 30
)

func (p *stressPage) line(format string, args ...any) { p.out.printf(format+"\n", args...) }

func (p *stressPage) print() {
	for i, finding := range p.Findings {
		if len(p.Findings) > 1 {
			p.line("Input %d of %d catches %s", i+1, len(p.Findings), text.Count(len(finding.Failures), "submission"))
		}
		p.failures(finding)
		p.origin(finding)
		p.legality(finding)
		p.saved(finding)
		if finding.Dissenters > 0 {
			p.line("The reference may be the wrong one: %d of the %d submissions that pass the suite give the same other output here. "+
				"Check this input by hand.",
				finding.Dissenters, len(passingSuite(p.Submissions)))
		}
		p.line("")
	}
	p.unsearched()
	p.summary()
}

func (p *stressPage) failures(finding *stress.Finding) {
	for i, failure := range finding.Failures {
		result := failure.Result
		if i > 0 {
			fmt.Fprint(p.out, report.FailureLine(failure.Submission, &result, failure.Hint, p.out.styled()))
			continue
		}
		if result.Detail != nil && len(finding.Data) > 0 && fitsWhole(finding.Data) {
			detail := *result.Detail
			detail.Input = runner.Excerpt{FirstLine: 1, Lines: strings.Split(strings.TrimSuffix(string(finding.Data), "\n"), "\n")}
			result.Detail = &detail
		}
		fmt.Fprint(p.out, report.Failure(failure.Submission, &result, failure.Hint, p.out.styled()))
	}
}

func fitsWhole(input []byte) bool {
	return len(input) <= wholeInputBytes && bytes.Count(input, []byte{'\n'}) <= wholeInputLines
}

func (p *stressPage) origin(finding *stress.Finding) {
	call := fmt.Sprintf("{generate: %q, seed: %d}", strings.Join(finding.Args, " "), finding.Seed)
	if finding.TweakOf != "" {
		call = "a tweak of the case " + text.OneLine(finding.TweakOf)
	}
	switch now, before := text.Size(int64(len(finding.Data))), text.Size(int64(finding.OriginalBytes)); {
	case finding.Shrunk && now != before:
		p.line("Shrunk to %s from the %s of %s.", now, before, call)
	case finding.Shrunk:
		p.line("Simplified from %s.", call)
	default:
		p.line("Found with %s.", call)
	}
	if finding.CutShort {
		p.line("Shrinking ran out of time; --shrink-time gives it more.")
	}
	if !fitsWhole(finding.Data) {
		p.line("--format json gives the whole input.")
	}
}

func (p *stressPage) legality(finding *stress.Finding) {
	if finding.Validated {
		return
	}
	p.line("Nothing validated this input, so check that it is legal.")
	if finding.Unusual {
		p.line("It goes beyond the signs, ranges, orders, keys or characters of the problem's own inputs.")
	}
	if vote := finding.Vote; vote != nil {
		p.line("Of %s asked, %d agreed with the reference.", text.Count(vote.Asked, "accepted program"), vote.Agreed)
	}
}

func (p *stressPage) saved(finding *stress.Finding) {
	switch saved := finding.Saved; {
	case saved != nil && saved.Duplicate:
		p.line("Not saved: the case %s has this input already.", saved.Case)
	case saved != nil && saved.Group != "":
		p.line("Saved as the case %s, in the group %s.", saved.Case, saved.Group)
	case saved != nil:
		p.line("Saved as the case %s.", saved.Case)
	case p.saving && !finding.Wanted:
		p.line("Not saved: the suite catches these submissions already.")
	}
}

func passingSuite(all []*stress.Submission) []*stress.Submission {
	return slices.DeleteFunc(slices.Clone(all), func(s *stress.Submission) bool { return s.PassesSuite == nil || !*s.PassesSuite })
}

// unsearched explains the submissions that did not run. Of a class it gives a line each.
func (p *stressPage) unsearched() {
	labels := map[stress.Status]string{stress.Uncompiled: "does not compile",
		stress.Unusable: "nothing to run", stress.Unjudged: "judge error"}
	list := p.With(stress.Uncompiled, stress.Unusable, stress.Unjudged)
	for _, s := range list {
		lines := strings.Split(strings.TrimSpace(s.Message), "\n")
		switch {
		case p.Class && s.Status == stress.Uncompiled:
			p.line("%s: %s", s.Name, labels[s.Status])
		case len(lines) == 1:
			p.line("%s: %s: %s", s.Name, labels[s.Status], lines[0])
		default:
			p.line("%s: %s", s.Name, labels[s.Status])
			for _, line := range lines[:min(len(lines), logLines)] {
				p.line("  │ %s", line)
			}
		}
	}
	if len(list) > 0 && (p.Class || p.Inputs > 0) {
		p.line("")
	}
}

func (p *stressPage) summary() {
	failed, searched := p.With(stress.Failed), p.With(stress.Failed, stress.Passed)
	if p.Class {
		p.line("Of %s, %d got through the suite, and %d failed it.", text.Count(len(p.Submissions), "submission"),
			len(passingSuite(p.Submissions)), len(p.With(stress.Caught)))
	}
	if len(searched) == 0 {
		return
	}
	effort := fmt.Sprintf("%s and %.1f s, with seed %d", text.Count(p.Inputs, "input"), p.Seconds, p.Seed)
	for _, s := range p.With(stress.Passed) {
		if 2*s.Inputs < p.Inputs {
			p.line("%s is slow, and got only %s.", s.Name, text.Count(s.Inputs, "input"))
		}
	}
	switch {
	case len(failed) == 0:
		p.line("No failure found in %s.", effort)
		return
	case len(p.Submissions) == 1:
		p.line("Found in %s.", effort)
	default:
		p.line("Found %d of %d wrong, in %s.", len(failed), len(searched), effort)
	}
	through := passingSuite(failed)
	if len(through) > 0 && !p.saving {
		advice := "."
		if p.editable {
			advice = "; --save closes the gap."
		}
		who := through[0].Name
		if len(through) > 1 {
			who = fmt.Sprintf("%d of them", len(through))
		}
		p.line("The suite lets %s through%s", who, advice)
	}
	p.line("Repeat: %s", text.OneLine(text.ShellQuote(p.again...)))
}
