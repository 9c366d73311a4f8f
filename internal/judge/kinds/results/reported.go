package results

import (
	"context"
	"errors"
	"fmt"

	"grader/internal/judge/jury"
	"grader/internal/submission"
)

// Reported lists the tests that a case's command reports on some code, which need not pass them.
// An error in the report may stand for a whole file that did not load, so there is then no list.
// Nor is there if code that is no solution skips a test, which a solution may have to pass.
func Reported(ctx context.Context, j *jury.Jury, t *jury.Test, source *submission.Source, isSolution bool) (ids []string, _ error) {
	plans, err := j.Plan(ctx, source, "", t.Call.Build)
	if err != nil {
		return nil, err
	}
	p, err := j.Build(ctx, plans[0])
	if err != nil {
		return nil, err
	}
	r, err := testOf(t.Call.Own).Suite.run(ctx, j, p, t, p.Plan().HandedIn(), false)
	if err != nil {
		return nil, err
	} else if r.fault != nil {
		return nil, fmt.Errorf("its report %w: %s", r.fault, r.lastWords())
	}
	for _, found := range r.tests {
		switch {
		case found.status == crashed:
			return nil, fmt.Errorf("its report has an error in %s: %s", found.name, found.output)
		case found.status != skipped:
			ids = append(ids, found.id)
		case !isSolution:
			return nil, fmt.Errorf("its report skips %s, and no solution shows whether that counts", found.name)
		}
	}
	if len(ids) == 0 {
		return nil, errors.New("its report has no test")
	}
	return ids, nil
}
