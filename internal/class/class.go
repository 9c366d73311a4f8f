// Package class grades a whole class, and merges the shards of one:
//
//	download + roster -> members -> judge, through the store -> marks and decisions -> sheet -> reports
//
// Only the students who are being judged are in memory. The others wait in a file until the reports are written.
package class

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"grader/cases"
	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/class/assignment"
	"grader/internal/class/decisions"
	"grader/internal/class/marks"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/class/store"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Output says where reports go, what grading and merging alike add to them, and whom to tell what happens meanwhile.
type Output struct {
	Folder    string
	Marks     []string // files; optional
	Reveal    bool     // feedback shows the hidden cases
	Comparing Comparing
	// Notify is given warnings and the like. It is never called while students are being judged.
	Notify func(message string)
}

// Options are what a user asked of Grade.
type Options struct {
	Output
	Class             string
	Roster, Decisions string // files; optional
	Column            string // of the gradebook
	Shard             *results.Shard
	Fresh             bool
	NoExplain         bool // leave out the advice that needs another build or run
	// Watch is called when judging starts, and what it returns when that ends.
	Watch func(*Progress) (stop func())
}

// Summary is what a run has to tell.
type Summary struct {
	*results.Class `json:"-"` // a receipt keeps the rest

	Mean, Median *float64    // of the students who have a score and handed something in
	Marked       []MarkTotal // for each of Manual
	Unmarked     []string    // the IDs of those who lack a mark
	Commented    int         // students who have a comment
	Unmatched    int         // submissions that are nobody's on the roster
	Faults       []Fault
	Acceptable   int // of the students in Faults, those whose grade a decision can let stand
	Changes      []Change
	Files        []string // that were written
	Uploads      []Upload // those of them that go to a course platform
	Alike        int      // groups of students whose code is unusually alike
	Notices      []string // those given to Notify that are true of the reports, and not only of this run
	// Ran counts the programs that were built or run, and Reused those that the store knew.
	Ran, Reused int
}

// MarkTotal is how many students have one manual mark, and its sum over them.
type MarkTotal struct {
	Students int
	Points   float64
}

// Fault is a cause of judge errors, with the students whose grades it holds.
type Fault struct {
	Reason   string
	Students []string
}

// InputError is a fault in what the user gave.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// asInputError marks an error as the user's, unless the disk is full.
func asInputError(err error) error {
	if err == nil || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return err
	}
	return InputError{err}
}

func inputf(format string, args ...any) error { return asInputError(fmt.Errorf(format, args...)) }

func (o Output) warn(warnings ...string) {
	for _, warning := range warnings {
		o.Notify("warning: " + warning)
	}
}

func (o Output) open(ctx context.Context) (*outdir.Dir, error) {
	dir, err := outdir.Open(ctx, o.Folder, func() { o.Notify("another run is using " + o.Folder + "; waiting for it to end") })
	return dir, asInputError(err)
}

// run is one call of Grade.
type run struct {
	Options
	assignment *assignment.Assignment
	judges     []*judge
	class      *results.Class
	roster     *roster.Roster // nil without one
	gradebook  *results.Gradebook
	decisions  *decisions.File
	members    []*member
	book       *marks.Book
	entries    map[string]entry // those of the last run that may be carried over, by their members' keys
}

// Grade judges a class and writes its reports. There is a suite for each part of the assignment, all on one host.
// Everything that the user gave is checked before anything is judged. After an error the earlier reports stand.
func Grade(ctx context.Context, a *assignment.Assignment, suites []*cases.Suite, options Options) (summary *Summary, err error) {
	r := &run{Options: options, assignment: a, decisions: &decisions.File{}}
	if err := r.startResults(ctx, suites); err != nil {
		return nil, err
	}
	download, err := r.openDownload()
	if err != nil {
		return nil, asInputError(err)
	}
	defer download.Close() //nolint:errcheck // only read
	if err := r.readStaffFiles(download); err != nil {
		return nil, asInputError(err)
	}
	if err := r.enrol(download); err != nil {
		return nil, asInputError(err)
	}
	if err := r.prepareSimilar(); err != nil {
		return nil, err
	}
	dir, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	if err := r.checkDecisionsGiven(dir); err != nil {
		return nil, err
	}
	if err := r.checkLanguagesGiven(dir); err != nil {
		return nil, err
	}
	if r.book, err = r.openBook(ctx, dir, r.class, r.members, nil); err != nil {
		return nil, err
	}
	work := r.workKeys(ctx)
	if summary := r.unchanged(ctx, dir, work); summary != nil {
		return summary, nil
	}
	if err := dir.DropReceipt(); err != nil {
		return nil, err
	}
	return r.judgeAndPublish(ctx, dir, work)
}

func (r *run) judgeAndPublish(ctx context.Context, dir *outdir.Dir, work keys) (*Summary, error) {
	planned, gradebook := r.classDigest(), r.gradebook
	sheet, err := newSheet(dir, r.class, r.book)
	if err != nil {
		return nil, err
	}
	defer sheet.close()
	sheet.binary = work.Binary
	progress, err := r.judgeWithStore(ctx, dir.StorePath(), sheet)
	if err != nil {
		return nil, err
	}
	r.class.Inputs.Class = r.classDigest()
	if r.Shard != nil {
		r.class.Shard = &results.Shard{Index: r.Shard.Index, Count: r.Shard.Count, Gradebook: r.gradebook}
		if r.class.Shard.Terms, err = r.terms(); err != nil {
			return nil, err
		}
		gradebook = nil // a part of one is not for uploading
	}
	summary, err := sheet.publish(ctx, gradebook, r.Output)
	if err != nil {
		return summary, err
	}
	summary.Ran, summary.Reused = int(progress.ran.Load()), int(progress.reused.Load())
	if progress.unkept.Load() || summary.Counts.Held > 0 { // what holds a grade may be mended out of our sight
		work.Whole = ""
	}
	if !progress.storeFailed && r.class.Inputs.Class == planned { // a submission may have been replaced since its key was taken
		r.leaveReceipt(ctx, dir, work, *summary)
	}
	return summary, nil
}

// startResults starts the head of results.json.
func (r *run) startResults(ctx context.Context, suites []*cases.Suite) error {
	r.class = &results.Class{Format: results.Format, GraderVersion: version.Version, Title: text.OneLine(r.assignment.Title),
		Manual: r.assignment.Manual, Revealed: r.Reveal}
	for i, suite := range suites {
		p, part := suite.Problem, r.assignment.Parts[i]
		sum, err := suite.Digest(ctx)
		if err != nil {
			return inputf("%s: %w", p.Name, err)
		}
		problem := part.Worth()
		problem.Title, problem.Digest, problem.Match = text.OneLine(p.Title), sum, part.Match
		for _, c := range suite.Cases() {
			problem.Cases = append(problem.Cases, results.Case{Name: c.Name, Group: c.Group.Name, Hidden: c.Group.Hidden})
		}
		if p.Withheld > 0 {
			r.warn(fmt.Sprintf("%s is a student's copy, which lacks %s", p.Name, text.Count(p.Withheld, "hidden case")))
		}
		r.class.Problems, r.class.MaxScore = append(r.class.Problems, problem), r.class.MaxScore+problem.Points
		r.judges = append(r.judges, newJudge(suite, problem, r.NoExplain))
	}
	for _, mark := range r.class.Manual {
		r.class.MaxScore += mark.Counted()
	}
	r.class.MaxScore = results.Round(r.class.MaxScore)
	return nil
}

func (r *run) readStaffFiles(download *intake.Class) (err error) {
	if r.Roster != "" {
		if r.roster, err = roster.Read(r.Roster); err != nil {
			return err
		}
		r.warn(r.roster.Warnings...)
		r.class.Inputs.Roster = digest.Of(r.roster.Data, r.Column)
		if r.roster.Platform.Gradebook != nil || r.Column != "" {
			r.gradebook = &results.Gradebook{Data: r.roster.Data, Column: r.Column}
			if err := r.roster.Choose(gradebookColumn(r.class, r.gradebook)); err != nil {
				return fmt.Errorf("%s: %w", r.Roster, err)
			}
		}
	} else if r.Column != "" {
		return errors.New("--column names a column of the gradebook that --roster gives")
	}
	if r.Decisions != "" {
		if r.decisions, err = decisions.Read(r.Decisions, r.class.Problems, download.Layout.Zoned); err != nil {
			return err
		}
		r.class.Inputs.Decisions = r.decisions.Digest()
		r.decisions.MarkCases(r.class.Problems) // the judges share their cases
	}
	return nil
}

func (r *run) judgeWithStore(ctx context.Context, path string, to *sheet) (*Progress, error) {
	interrupted := ctx.Done()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// A record keeps three outcomes a case: for two ways to run the program, and for the problem's previous version.
	outcomes, err := store.Open(path, store.Options{Fresh: r.Fresh, Outcomes: 3*r.caseCount() + 16, Failed: fail,
		Delay: time.Second, Interrupted: interrupted})
	if _, newer := errors.AsType[*store.NewerError](err); newer {
		return nil, asInputError(err)
	} else if err != nil {
		return nil, err
	}
	if outcomes.Unavailable != nil {
		r.warn(fmt.Sprintf("the file system of %s cannot hold a store (%v), so every run judges everyone again; "+
			"a folder on a local disk avoids that", r.Folder, outcomes.Unavailable))
	}
	progress := r.judgeAll(ctx, fail, outcomes, to)
	if ctx.Err() == nil && !progress.carried.Load() {
		outcomes.Prune()
	}
	if err := outcomes.Close(); err != nil {
		fail(err)
	}
	progress.storeFailed = outcomes.Unavailable != nil || outcomes.Damaged() || outcomes.Incomplete()
	if outcomes.Damaged() {
		r.warn(path + " was damaged, so what it had lost was judged again")
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%w\nThe earlier reports stand, and the same command carries on from here", context.Cause(ctx))
	}
	return progress, nil
}

func (r *run) caseCount() (count int) {
	for _, p := range r.class.Problems {
		count += len(p.Cases)
	}
	return count
}
