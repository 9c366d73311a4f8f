package classroom

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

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

// withoutStage shortens a message about a draft to its cause.
func (c *converter) withoutStage(message string) string {
	message = strings.NewReplacer(c.stage+"/", "", starterCopy+"/", "").Replace(message)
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

// try runs the repository's own code and an empty program on an exercise, and says what they earn.
func (c *converter) try(ctx context.Context, e *exercise) error {
	draft := c.draft(e, true)
	draft.Reference = nil // if it fails a case, that would excuse the others
	work, closeWork, err := c.openDraft(draft)
	if err != nil {
		return fmt.Errorf("the problem would not load: %s", c.withoutStage(err.Error()))
	}
	defer closeWork()
	r, of := c.repository, ""
	if len(c.exercises) > 1 {
		of = " of " + e.name
	}
	judge := func(who string, files []submission.File) (passed, failed []string) {
		source, err := submission.FromFiles("work", files)
		var result *runner.Result
		if err == nil {
			result, err = runner.Judge(ctx, work.Suites[0], source, runner.Options{NoExplain: true})
		}
		if err != nil {
			c.note("%s%s could not be tried: %s", who, of, c.withoutStage(err.Error()))
			return nil, nil
		}
		var untried []string
		why := result.Message
		for _, one := range result.Cases {
			switch {
			case one.Verdict == runner.AC:
				passed = append(passed, one.Name)
			case one.Verdict == runner.JE || one.Verdict == runner.TLE || one.Verdict == runner.Skip && result.Verdict != runner.CE:
				if untried = append(untried, one.Name); why == "" {
					why = one.Message + " " + one.StaffMessage
				}
			default:
				failed = append(failed, one.Name)
			}
		}
		if len(untried) > 0 {
			c.note("%s%s could not be tried on %s: %s", who, of, some(untried, len(result.Cases)), c.withoutStage(why))
		}
		return passed, failed
	}
	total := len(work.Suites[0].Cases())
	c.Cases += total
	report := func(who, verb string, names []string, advice string) {
		if len(names) > 0 {
			c.note("%s%s %s %s; %s", who, of, verb, some(names, total), advice)
		}
	}
	starter := c.filesFor(e, r.starter, r.starterFiles())
	if !e.isIn(starter) {
		starter = nil
	}
	if slices.ContainsFunc(starter, c.isWork) {
		passed, _ := judge("the starter code", starter)
		report("the starter code", "passes", passed, "unless it is a solution, students get that for nothing")
	}
	passed, _ := judge("an empty program", c.emptied(e, starter))
	report("an empty program", "passes", passed, "students get that for nothing")
	if r.solution != "" {
		_, failed := judge("the solution", c.filesFor(e, r.solution, r.answers))
		report("the solution", "fails", failed, "mend it or the tests, or those who fail there get no grade")
	}
	return ctx.Err()
}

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
		isElsewhere := languageOf(f.Path) != nil && languageOf(f.Path).traits.ClassPath && path.Base(f.Path) == e.sources[0]
		return isElsewhere || doublestar.MatchUnvalidated(e.sources[0], f.Path)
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

var startsProgram = text.Pattern(`\bmain\s*\(`)
