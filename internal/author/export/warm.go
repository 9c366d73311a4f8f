package export

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/internal/build/program"
	"grader/internal/submission"
	"grader/problems"
)

// Warm fills the cache while the autograder's image is built. It fails when a language or
// a checker does not work, so that staff learn of it before any student submits.
func Warm(ctx context.Context, host *program.Host, p *problems.Problem, languages []string) error {
	var missing []error
	for _, l := range host.Languages(ctx) {
		if slices.Contains(languages, l.ID) {
			missing = append(missing, l.Err)
		}
	}
	if err := errors.Join(missing...); err != nil {
		return err
	}
	for _, id := range languages {
		if err := host.Plain().WarmUp(ctx, id); err != nil {
			return fmt.Errorf("trying %s: %w", id, err)
		}
	}
	for _, path := range judgePaths(p) {
		source, err := submission.ReadProgram(p.FS, path)
		if err == nil {
			err = build(ctx, host, source)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func build(ctx context.Context, host *program.Host, source *submission.Source) error {
	plans, err := host.Plain().Plan(ctx, source, program.Settings{})
	if err == nil {
		_, err = host.Build(ctx, plans[0])
	}
	return err
}
