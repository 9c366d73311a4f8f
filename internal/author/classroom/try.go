package classroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"grader/cases"
	"grader/internal/author/spec"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/submission"
	"grader/problems"
	"grader/runner"
)

// triedFor bounds a case while it is tried. A course's limit is often ten minutes, and starter code may never end.
const triedFor = 10 * time.Second

// openDraft opens a problem whose files are those of the stage.
func (c *converter) openDraft(p *problems.Problem) (*assignment.Work, func(), error) {
	file := filepath.Join(c.stage, "problem.yaml")
	if err := os.WriteFile(file, spec.Text(p), 0o666); err != nil {
		return nil, nil, err
	}
	return c.open(file)
}

// openWritten opens a problem with only the files that it will have, since in the stage the starter code could pass for a helper.
// Its solution lists the tests and is then dropped, as a case that it fails would excuse the others.
func (c *converter) openWritten(p *problems.Problem) (*assignment.Work, func(), error) {
	dir, err := os.MkdirTemp(c.stage, ".written-")
	if err != nil {
		return nil, nil, err
	} else if err := spec.Write(p, dir); err != nil {
		return nil, nil, err
	}
	work, closeWork, err := c.open(dir)
	if err != nil || p.Reference == nil {
		return work, closeWork, err
	}
	defer closeWork()
	listed := *work.Suites[0].Problem
	listed.Reference = nil
	return c.openWritten(&listed)
}

var starterAsSolution = text.Pattern(`the (reference|problem's own solution) ` + starterCopy)

// withoutStage shortens a message about a draft to its cause.
func (c *converter) withoutStage(message string) string {
	message = strings.NewReplacer(c.stage+"/", "", starterCopy+"/", "").Replace(message)
	message = starterAsSolution().ReplaceAllString(message, "the starter code")
	return text.Clip(strings.Join(strings.Fields(message), " "), 300)
}

// checkNeeds finds out whether the packages are installed. Drafts do without those that are not.
func (c *converter) checkNeeds(ctx context.Context) error {
	if len(c.needs.Apt)+len(c.needs.Setup) == 0 {
		return nil
	}
	draft := c.draft(c.project, true)
	draft.Reference = nil
	draft.Groups = []problems.Group{{Name: "cases", Points: 1, Cases: []problems.Case{{Command: "true", Match: problems.Match{Kind: problems.Any}}}}}
	work, closeWork, err := c.openDraft(draft)
	if err != nil {
		return err
	}
	defer closeWork()
	_, err = work.Suites[0].Host.Needs(ctx)
	c.Unmet = err != nil
	return nil
}

// trial is what one program did on an exercise.
type trial struct {
	passed, failed, untried []string
	earned                  string // empty where a grade would be held
	failure, trouble        string // the first of each
}

func (c *converter) judge(ctx context.Context, suite *cases.Suite, files []submission.File) (t trial, err error) {
	source, err := submission.FromFiles("the code", files)
	if err != nil {
		return t, err
	}
	result, err := runner.Judge(ctx, suite, source, runner.Options{NoExplain: true})
	if err != nil {
		return t, err
	}
	if result.Score != nil {
		t.earned = fmt.Sprintf(", for %.10g of %.10g points", *result.Score, result.MaxScore)
	}
	for _, one := range result.Cases {
		notRun := one.Verdict == runner.Skip && result.Verdict != runner.CE
		switch why := strings.TrimSpace(one.Message + " " + one.StaffMessage); {
		case one.Verdict == runner.AC:
			t.passed = append(t.passed, one.Name)
		case one.Verdict == runner.JE || one.Verdict == runner.TLE || one.Hold != "" || notRun:
			t.untried, t.trouble = append(t.untried, one.Name), cmp.Or(t.trouble, result.Message, one.Hold, why)
		default:
			t.failed, t.failure = append(t.failed, one.Name), cmp.Or(t.failure, why, result.Message, result.BuildLog)
		}
	}
	return t, nil
}

// try runs the repository's own code and an empty program on an exercise, and says what they earn.
func (c *converter) try(ctx context.Context, e *exercise) error {
	work, closeWork, err := c.openWritten(c.draft(e, true))
	if err != nil {
		return fmt.Errorf("the problem would not load: %s", c.withoutStage(err.Error()))
	}
	defer closeWork()
	r, total, of := c.repository, len(work.Suites[0].Cases()), ""
	if c.Cases += total; len(c.exercises) > 1 {
		of = " of " + e.name
	}
	run := func(who string, files []submission.File) trial {
		t, err := c.judge(ctx, work.Suites[0], files)
		if _, refused := errors.AsType[*submission.UnusableError](err); err != nil && (!refused || who != anEmptyProgram) {
			c.note("%s%s could not be tried: %s", who, of, c.withoutStage(err.Error()))
		} else if len(t.untried) > 0 && c.isNew(of+t.trouble) {
			c.note("%s%s could not be tried on %s: %s", who, of, some(t.untried, total), c.withoutStage(t.trouble))
		}
		if len(t.passed) > 0 && who != theSolution {
			c.note("%s%s passes %s%s", who, of, some(t.passed, total), t.earned)
		}
		return t
	}
	starter := c.filesFor(e, r.starter, r.starterFiles())
	if !r.has(usualListing) && r.workflow() == "" && !e.isIn(starter) {
		starter = nil
	}
	var best trial
	if slices.ContainsFunc(starter, c.isWork) {
		best = run("the starter code", starter)
	}
	run(anEmptyProgram, c.emptied(e, starter))
	if r.solution != "" {
		if best = run(theSolution, c.filesFor(e, r.solution, r.answers)); len(best.failed) > 0 {
			c.note("%s%s fails %s, so those who fail there get no grade: %s", theSolution, of, some(best.failed, total), c.withoutStage(best.failure))
		}
	} else if len(c.commands) > 0 && len(best.passed) == 0 {
		c.note("no code is known to pass a kept command here, so try a solution before you grade")
	}
	return ctx.Err()
}

const anEmptyProgram, theSolution = "an empty program", "the solution"

func some(names []string, total int) string {
	if len(names) == total {
		return "every case"
	}
	return fmt.Sprintf("%d of %d cases (%s)", len(names), total, text.List(names))
}

// filesFor reads those files of a folder that an exercise would get.
func (c *converter) filesFor(e *exercise, folder string, all []string) (files []submission.File) {
	for _, file := range all {
		name := strings.TrimPrefix(file, folder+"/")
		belongs := func(glob string) bool { return doublestar.MatchUnvalidated("**/"+glob, name) }
		if len(c.exercises) > 1 && !slices.ContainsFunc(e.match(), belongs) {
			continue
		}
		if data, err := os.ReadFile(filepath.Join(c.stage, file)); err == nil { // it was just written
			files = append(files, submission.File{Path: name, Data: data})
		}
	}
	return files
}

// isIn is false for a folder that only lists the tests, and has no program where they expect one.
func (e *exercise) isIn(files []submission.File) bool {
	return len(e.sources) == 0 || slices.ContainsFunc(files, func(f submission.File) bool {
		l, source := languageOf(f.Path), e.sources[0]
		if l != nil && !l.traits.Script { // a build finds its sources in any folder
			source = "**/" + source
		}
		return doublestar.MatchUnvalidated(source, f.Path)
	})
}

func (c *converter) isWork(f submission.File) bool { return isCode(f.Path) && !c.isTeachers(f.Path) }

// emptied takes all the code out of the student's files. The one that starts a program still starts and ends.
func (c *converter) emptied(e *exercise, starter []submission.File) []submission.File {
	files := slices.Clone(starter)
	if !slices.ContainsFunc(files, c.isWork) {
		l := languageByID(e.allowed()[0])
		files = append(files, submission.File{Path: strings.ReplaceAll(path.Base(e.name), "*", "main") + l.Extensions[0], Data: []byte("main(")})
	}
	return lists.Map(files, func(f submission.File) submission.File {
		if c.isWork(f) {
			l, hasMain := languageOf(f.Path), startsProgram().Match(f.Data)
			if f.Data = nil; hasMain || l.traits.Script {
				f.Data = []byte(l.emptyProgram(f.Path))
			}
		}
		return f
	})
}

var startsProgram = text.Pattern(`\b[mM]ain\s*\(|(?m)^main\b`)
