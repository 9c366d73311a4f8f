package stress

import (
	"context"
	"errors"
	"os"

	"grader/cases"
	"grader/internal/platform/intake"
	"grader/internal/submission"
	"grader/internal/submission/archive"
)

// One is the entrant at a path.
func One(path string) Entrant {
	return Entrant{path, func() (*submission.Source, error) { return submission.Read(path) }}
}

// Students are the entrants of a class, which must stay open while they are read.
func Students(class *intake.Class) (entrants []Entrant) {
	for _, student := range class.Submissions {
		name := student.ID
		if student.Name != "" && student.Name != name { // a platform's own number says little
			name += " (" + student.Name + ")"
		}
		entrants = append(entrants, Entrant{name, func() (*submission.Source, error) {
			files, err := student.Files()
			if err != nil {
				return nil, err
			}
			return submission.FromFiles(student.ID, files)
		}})
	}
	return entrants
}

// GuessClass opens a path as a class if it is a course platform's download,
// or has several entries that do not make up one program. Otherwise the class is nil.
// entries is how many submissions the path holds, or would hold as a class.
func GuessClass(ctx context.Context, suite *cases.Suite, path, language string) (class *intake.Class, entries int) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() && !archive.Named(path) {
		return nil, 1
	}
	class, err := intake.Open(path)
	if err != nil {
		return nil, 1 // reading it as one submission says what is wrong
	}
	entries = len(class.Submissions)
	if class.Layout.ID != intake.Plain || entries > 1 && !isOneProgram(ctx, suite, path, language) {
		return class, entries
	}
	_ = class.Close() // only read
	return nil, entries
}

func isOneProgram(ctx context.Context, suite *cases.Suite, path, language string) bool {
	source, err := submission.Read(path)
	if err == nil {
		_, err = suite.Jury.Plan(ctx, source, language, nil)
	}
	_, unusable := errors.AsType[*submission.UnusableError](err)
	return !unusable
}
