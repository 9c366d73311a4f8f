package jury

import (
	"cmp"
	"context"

	"grader/internal/build/program"
	"grader/internal/submission"
)

// Ways is Plan with every candidate of a submission that is worth a try.
func (j *Jury) Ways(ctx context.Context, source *submission.Source, language string, build *Build) (*program.Choice, error) {
	settings, err := j.Settings(ctx)
	if err != nil {
		return nil, err
	}
	settings.Language = language
	return j.host.Ways(ctx, source, cmp.Or(build, j.FirstBuild()).applied(settings))
}
