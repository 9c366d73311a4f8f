package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// holdForEncoding holds a failing grade that may come from our guess at the encoding of a source file.
func (s *Submission) holdForEncoding(ctx context.Context, r *Result, selected []*cases.Case) {
	if s == nil || r.Verdict == AC {
		return
	}
	language, written := s.plan.Written()
	reasonFor := func(f submission.File, language *syntax.Language) string {
		foreign, assumed := submission.Guessed(f.Data, language)
		if foreign == "" || s.casesHave(ctx, foreign) {
			return ""
		}
		return fmt.Sprintf("%s is not Unicode, and may have been misread as %s; save it as UTF-8, or name its encoding with --encoding",
			text.List([]string{f.Path}), assumed)
	}
	for _, f := range s.source.Files {
		if !slices.ContainsFunc(written, func(used submission.File) bool { return used.Path == f.Path }) {
			continue
		}
		if reason := reasonFor(f, language); reason != "" {
			r.Hold(reason)
		}
	}
	for _, name := range s.staffSources(r, selected) {
		source, err := submission.ReadProgram(s.suite.Problem.FS, name)
		if err != nil {
			continue // the cases that need it have said so
		}
		for _, f := range source.Files {
			language := syntax.ForReading(f.Path)
			if language == nil {
				continue
			}
			if reason := reasonFor(f, language); reason != "" { // the file may be a hidden one
				r.hold("a file of the problem's may have been misread; staff can name its encoding with --encoding", reason)
			}
		}
	}
}

// staffSources names the problem's own source files that had a part in the failures.
func (s *Submission) staffSources(r *Result, selected []*cases.Case) []string {
	p := s.suite.Problem
	names := []string{p.Languages[s.language].Include}
	if s.plan.Driver {
		names = append(names, p.Languages[s.language].Driver)
	}
	for i, c := range selected {
		switch {
		case r.Cases[i].Verdict == AC || c.Traits().ReadsSource:
		case c.Traits().SelfChecking:
			for _, d := range c.AllData() {
				names = append(names, d.File)
			}
		case c.Answer.Absent() && s.suite.HasAnswer(c) && p.Reference != nil:
			names = append(names, p.Reference.Path)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// casesHave reports whether the stored inputs and answers have all these characters, which a wrong guess would not give.
func (s *Submission) casesHave(ctx context.Context, characters string) bool {
	const searched = 16 << 10
	strike := func(d jury.Data, err error) {
		if err != nil {
			return
		}
		head, _ := d.Head(searched) // what cannot be read is no evidence
		known := string(head)
		characters = strings.Map(func(r rune) rune {
			if strings.Contains(known, string(r)) {
				return -1
			}
			return r
		}, characters)
	}
	for _, c := range s.suite.Cases() {
		if !c.Input.Absent() {
			strike(s.suite.Input(ctx, c))
		}
		if !c.Answer.Absent() {
			strike(s.suite.Answer(ctx, c))
		}
	}
	return characters == ""
}
