package assignment

import (
	"fmt"
	"slices"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/submission"
	"grader/runner"
)

// maxUnmatched bounds how many files a program is searched for.
const maxUnmatched = 100

// WhyHold gives the reason, if a part may have lost points only because a file went to no problem.
func (s *Shares) WhyHold(part int, result *runner.Result) string {
	own := s.Parts[part]
	if len(own) == 0 && len(s.Unclaimed) > 0 {
		return fmt.Sprintf("no file matches %s, but there is %s", result.Problem, Names(s.Unclaimed))
	}
	if result.Verdict != runner.CE && result.Verdict != runner.RE {
		return ""
	}
	needed := append(namedBy(own, s.Unclaimed), program.LackedMakefiles(result.BuildLog, slices.Concat(s.Unclaimed, s.Documents))...)
	if len(needed) == 0 {
		return ""
	}
	return fmt.Sprintf("%s fails, perhaps for lack of %s, which it does not match", result.Problem, Names(needed))
}

// namedBy returns those of the other files that a program names.
func namedBy(own, others []submission.File) []submission.File {
	return slices.DeleteFunc(slices.Clone(others[:min(len(others), maxUnmatched)]), func(other submission.File) bool {
		return !slices.ContainsFunc(own, func(f submission.File) bool { return text.Mentions(string(f.Data), fspath.Stem(other.Path)) })
	})
}
