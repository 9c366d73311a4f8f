package stress

import (
	"context"
	"slices"
	"sync/atomic"

	"grader/internal/base/parallel"
	"grader/internal/submission"
	"grader/runner"
)

// Vote is how the accepted programs did on an input that nothing validated. Right programs seldom agree on an illegal one.
type Vote struct {
	Asked  int `json:"asked"`
	Agreed int `json:"agreed"` // with the reference
}

func (v *Vote) carries() bool { return 2*v.Agreed > v.Asked }

const (
	fewestVoters = 3  // fewer submissions are themselves what is in question
	mostVoters   = 25 // a sample of a large class
)

// chooseVoters takes the submissions that pass the suite, and those that the problem lists as right.
func (s *session) chooseVoters(ctx context.Context) {
	if s.inputs.validated() {
		return
	}
	var accepted []*runner.Submission
	for _, sub := range s.subjects {
		if sub.PassesSuite != nil && *sub.PassesSuite {
			accepted = append(accepted, sub.program)
		}
	}
	for i, count := 0, min(len(accepted), mostVoters); i < count && count >= fewestVoters; i++ {
		s.voters = append(s.voters, accepted[i*len(accepted)/count])
	}
	for _, listed := range s.suite.Problem.Submissions {
		if !slices.Equal(listed.Expect, []string{string(runner.AC)}) || len(listed.Permit) > 0 {
			continue
		}
		// One that cannot be built is verify's to report.
		if source, err := submission.ReadFS(s.suite.Problem.FS, listed.Path); err == nil {
			if built, err := runner.Prepare(ctx, s.suite, source, runner.Options{Language: listed.Language}); err == nil {
				s.voters = append(s.voters, built)
			}
		}
	}
}

// counts reports whether a failure on an input may be held against a submission.
func (s *session) counts(ctx context.Context, in *input) bool {
	if len(s.voters) == 0 {
		return true
	}
	if in.vote == nil {
		var agreed atomic.Int64
		parallel.Each(ctx, s.jobs, len(s.voters), func(i int) {
			if s.voters[i].Try(ctx, in.trial).Verdict == runner.AC {
				agreed.Add(1)
			}
		})
		in.vote = &Vote{Asked: len(s.voters), Agreed: int(agreed.Load())}
	}
	return in.vote.carries()
}
