package runner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"grader/cases"
	"grader/internal/base/digest"
	"grader/internal/build/program"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// SettleLimits gives a problem that states no time limit the one that its accepted
// submissions call for on this machine. Judge and Prepare call it. The cache keeps the
// limit, so that every student gets the same one.
func SettleLimits(ctx context.Context, suite *cases.Suite) error {
	if suite.Problem.DeriveTime == nil {
		return nil
	}
	err := suite.Jury.DeriveTime(ctx, func() (time.Duration, error) { return rememberedLimit(ctx, suite) })
	if err != nil {
		return fmt.Errorf("deriving the time limit: %w", err)
	}
	return nil
}

func rememberedLimit(ctx context.Context, suite *cases.Suite) (time.Duration, error) {
	p := suite.Problem
	version, err := suite.Digest(ctx)
	if err != nil {
		return 0, err
	}
	var sources []*submission.Source
	var languages []string
	key := []any{"time limit", version}
	for _, listed := range p.Submissions {
		if !slices.Equal(listed.Expect, []string{string(AC)}) || len(listed.Permit) > 0 {
			continue
		}
		var plans []*program.Plan
		source, err := submission.ReadFS(p.FS, listed.Path)
		if err == nil {
			plans, err = suite.Jury.Plan(ctx, source, listed.Language, nil)
		}
		if err != nil { // as with a missing toolchain; installing it changes the key
			suite.Warnings = append(suite.Warnings, fmt.Sprintf("the time limit is derived without %s: %v", listed.Path, err))
			continue
		}
		sources, languages, key = append(sources, source), append(languages, listed.Language), append(key, plans[0].Key)
	}
	written, err := suite.Jury.Remember(digest.Of(key...), func() ([]byte, error) {
		slowest, err := slowestAccepted(sandbox.Cold(ctx), suite, sources, languages)
		steps := math.Ceil(slowest.Seconds() * p.DeriveTime.Multiplier / p.DeriveTime.Resolution.Seconds())
		return []byte((time.Duration(max(steps, 1)) * p.DeriveTime.Resolution).String()), err
	})
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(string(written))
}

// slowestAccepted passes over submissions that do not compile or are not accepted here. A failure of ours settles nothing.
func slowestAccepted(ctx context.Context, suite *cases.Suite, sources []*submission.Source, languages []string) (time.Duration, error) {
	slowest := -1.0
	cause := errors.New("the problem has no accepted submission that can be run here")
	for i, source := range sources {
		submission, err := prepare(ctx, suite, source, Options{Language: languages[i]})
		if _, refused := errors.AsType[*program.CompileError](err); err != nil && !refused {
			return 0, err
		}
		var most float64
		for list := range slices.Chunk(suite.Cases(), 4*suite.Jury.Jobs()) {
			if err != nil {
				break
			}
			for k, outcome := range submission.judgeAll(ctx, list, nil) {
				most = max(most, outcome.CPUMillis)
				if outcome.Verdict != AC && outcome.Verdict != Skip {
					name, why := inPublic(list[k], outcome)
					err = fmt.Errorf("%s on %s%s", outcome.Verdict, name, why)
				}
				if outcome.Verdict == JE {
					return 0, fmt.Errorf("%s: %w", source.Name, err)
				}
			}
		}
		if err != nil {
			cause = fmt.Errorf("no accepted submission passes here (%s: %w)", source.Name, err)
			continue
		}
		slowest = max(slowest, most)
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	if slowest < 0 { // not wrapped: a sample's compile error is not the student's
		return 0, fmt.Errorf("%s; state the limit in a .timelimit file", cause.Error())
	}
	return time.Duration(slowest * float64(time.Millisecond)), nil
}
