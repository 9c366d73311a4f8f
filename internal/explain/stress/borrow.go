package stress

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"grader/cases"
	"grader/problems"
	"grader/runner"
)

// borrowedFolder is where a reference from outside seems to lie within the problem.
const borrowedFolder = ".reference"

// Borrow gives a suite the reference at a path, for as long as it is open. That must pass the suite.
func Borrow(ctx context.Context, suite *cases.Suite, name string) error {
	p := suite.Problem
	if p.Reference != nil {
		return fmt.Errorf("%s has a reference already, so leave out --reference", p.Name)
	}
	source, err := One(name).Read()
	if err != nil {
		return err
	}
	built, err := runner.Prepare(ctx, suite, source, runner.Options{})
	if err != nil {
		return fmt.Errorf("the reference %s: %w", name, err)
	}
	for _, c := range suite.Cases() {
		if !c.TakesInput() {
			continue
		}
		if result := built.Try(ctx, c); result.Verdict == runner.WA || result.Verdict == runner.RE {
			return fmt.Errorf("%s cannot be the reference, as it fails the case %s: %s", name, c.Name, cmp.Or(result.Message, string(result.Verdict)))
		}
	}
	if name, err = filepath.Abs(name); err != nil {
		return err
	}
	p.FS = withBorrowed{p.FS, os.DirFS(filepath.Dir(name))}
	p.Reference = &problems.Program{Path: path.Join(borrowedFolder, filepath.Base(name))}
	return nil
}

func isBorrowed(suite *cases.Suite) bool {
	_, is := suite.Problem.FS.(withBorrowed)
	return is
}

type withBorrowed struct{ problem, outside fs.FS }

func (w withBorrowed) Open(name string) (fs.File, error) {
	if rest, found := strings.CutPrefix(name, borrowedFolder+"/"); found {
		return w.outside.Open(rest)
	}
	return w.problem.Open(name)
}
