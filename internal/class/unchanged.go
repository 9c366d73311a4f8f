package class

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/explain/hint"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/runner"
)

// receipt lets the next run keep each student's entry that it would only make again, and all the reports if none differs.
// An entry follows from the keys and the store, as long as the store has every outcome of the student's.
type receipt struct {
	Work    keys     `json:"keys"`
	Tests   string   `json:"tests"` // see testsKey
	Summary *Summary `json:"summary"`
}

// keys cover all that a run is given but its tests, and are empty when that cannot be told.
type keys struct {
	Binary string `json:"binary"`
	Shared string `json:"shared"` // what bears on every student
	Whole  string `json:"whole"`
}

// entry is what became of a member.
type entry struct {
	Row      *row         `json:"row"`
	Line     results.Span `json:"line"` // in results.json
	Programs int          `json:"programs"`
}

// unchanged returns the last run's summary if this one would only repeat it. Otherwise it notes the entries that still hold.
func (r *run) unchanged(ctx context.Context, dir *outdir.Dir, work keys) *Summary {
	var last receipt
	if r.Fresh || work.Shared == "" || !dir.ReadReceipt(&last) || last.Work.Shared != work.Shared || last.Tests != r.testsKey(ctx) {
		return nil
	}
	if last.Work != work || !dir.IsAsWritten(ctx) {
		if !dir.ReadEntries(&r.entries) {
			r.entries = nil
		}
		return nil
	}
	class, _, err := results.Read(dir.Path(outdir.Results))
	if err != nil {
		return nil
	}
	last.Summary.Class = class
	for _, notice := range last.Summary.Notices {
		r.Notify(notice)
	}
	return last.Summary
}

// carryOver adds a member's row and line of the last run to the sheet. It returns nil if they must be graded.
func (r *run) carryOver(m *member, t *studentRun, to *sheet, earlier *os.File) (*row, error) {
	last, found := r.entries[m.key]
	if !found {
		return nil, nil
	}
	line, err := last.Line.In(earlier)
	if err != nil || digest.Bytes(line) != last.Row.LineSum || !to.dir.Keep(last.Row.Feedback, last.Row.FeedbackSum) {
		return nil, nil
	}
	t.reused = last.Programs
	t.advance(t.progress.casesEach)
	t.progress.carried.Store(true)
	to.addRow(last.Row)
	return last.Row, to.putLine(last.Row, line)
}

// leaveReceipt keeps the entries, and the summary that a repeat of this run would give.
func (r *run) leaveReceipt(ctx context.Context, dir *outdir.Dir, work keys, summary Summary) {
	tests := r.testsKey(ctx)
	if work.Shared == "" || tests == "" {
		return
	}
	entries := map[string]entry{}
	for _, m := range r.members {
		if row := m.entry.Row; row != nil && !row.suspected {
			m.entry.Line = row.written
			entries[m.key] = m.entry
		}
	}
	summary.Changes, summary.Ran, summary.Reused = nil, 0, summary.Ran+summary.Reused
	dir.LeaveReceipt(receipt{work, tests, &summary}, entries)
}

// workKeys also gives each member a key. It grades them with planned in place of judging, so whatever else comes to bear
// on a student's entry is covered too.
func (r *run) workKeys(ctx context.Context) keys {
	own := make([]string, len(r.members))
	err := parallel.Try(ctx, r.judges[0].suite.Jury.Jobs(), len(r.members), func(ctx context.Context, i int) error {
		m := r.members[i]
		if !r.inShard(m) {
			m.identify()
			return nil
		}
		line, err := results.Encode(r.grade(ctx, m, &studentRun{onlyPlan: true, progress: &Progress{}}))
		m.key = digest.Of(digest.Bytes(line), m.files)
		own[i] = m.key
		return err
	})
	if err != nil {
		return keys{}
	}
	self, err := r.ownDigest()
	if err != nil {
		return keys{}
	}
	options, err := digest.Fields{Skip: []string{"Output.Notify", "Options.Watch", "Options.Fresh"}}.Set(r.Options)
	if err != nil {
		return keys{}
	}
	head := *r.class
	head.Inputs.Collection, head.Looks = "", nil // these change as students hand in
	shared := []any{self, options, text.Stated(), head}
	for _, j := range r.judges {
		shared = append(shared, j.listedKey(ctx))
	}
	whole := []any{shared, r.class, r.gradebook, r.classDigest(), own}
	if r.Shard != nil {
		terms, _ := r.terms() // the run itself reports a failure
		whole = append(whole, terms)
	}
	return keys{Binary: string(self), Shared: digest.Of(shared...), Whole: digest.Of(whole...)}
}

// ownDigest names this binary. Reading it takes as long as grading a student, so the cache keeps the answer.
func (r *run) ownDigest() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return r.judges[0].suite.Jury.Remember(digest.Of("binary", program.StampOf(path)), func() ([]byte, error) {
		sum, err := digest.Stream(func() (io.ReadCloser, error) { return os.Open(path) })
		return []byte(sum), err
	})
}

// planned stands in for a result. Its message names every build that judging could use, toolchains and libraries included.
func (j *judge) planned(ctx context.Context, source *submission.Source) *runner.Result {
	keys, languages := j.planKeys(ctx, source, "", nil)
	for _, language := range languages {
		for _, build := range j.otherBuilds() {
			more, _ := j.planKeys(ctx, source, language, build)
			keys = append(keys, more...)
		}
	}
	result := j.unjudged(runner.AC, digest.Of(source.Digest(), keys))
	result.Score = new(result.MaxScore)
	return result
}

// planKeys returns the key of each way to build a source, or why there is none, and the ways' languages.
func (j *judge) planKeys(ctx context.Context, source *submission.Source, language string, build *jury.Build) (keys, languages []string) {
	choice, err := j.suite.Jury.Ways(ctx, source, language, build)
	if err != nil {
		return []string{err.Error()}, nil
	}
	for _, way := range choice.Ways {
		keys = append(keys, j.suite.Jury.OutcomeKey(way.Plan))
		if !slices.Contains(languages, way.Language) {
			languages = append(languages, way.Language)
		}
	}
	return keys, languages
}

// findOtherBuilds lists the builds that cases ask for besides the first.
func (j *judge) findOtherBuilds() (builds []*jury.Build) {
	seen := map[*jury.Build]bool{j.suite.Jury.FirstBuild(): true}
	for _, c := range j.suite.Cases() {
		build := j.suite.Jury.BuildOf(c.Case)
		if seen[build] {
			continue
		}
		seen[build] = true
		if build == nil { // which Ways would take for the first
			build = &jury.Build{}
		}
		builds = append(builds, build)
	}
	return builds
}

// listedKey covers the reference and the listed submissions, which give hints and prove the problem's own files.
func (j *judge) listedKey(ctx context.Context) string {
	p := j.suite.Problem
	hints, _ := fs.ReadFile(p.FS, hint.File(p)) // it is optional
	parts := []any{p.Submissions, hints}
	if p.Reference != nil && p.Reference.Builtin == "" {
		if source, err := submission.ReadProgram(p.FS, p.Reference.Path); err == nil {
			parts = append(parts, j.planned(ctx, source).Message)
		}
	}
	for _, listed := range p.Submissions {
		source, err := submission.ReadFS(p.FS, listed.Path)
		if err != nil {
			parts = append(parts, err.Error())
			continue
		}
		keys, _ := j.planKeys(ctx, source, listed.Language, nil)
		parts = append(parts, source.Digest(), keys)
	}
	return digest.Of(parts...)
}

// testsKey covers the tests as they are made on this machine, and the limits in force. It is empty if one cannot be made.
func (r *run) testsKey(ctx context.Context) string {
	var parts []any
	for _, j := range r.judges {
		suite := j.suite
		if runner.SettleLimits(ctx, suite) != nil {
			return ""
		}
		keys := make([]string, len(suite.Cases()))
		err := parallel.Try(ctx, suite.Jury.Jobs(), len(keys), func(ctx context.Context, i int) error {
			t, err := suite.Test(ctx, suite.Cases()[i])
			if err != nil {
				return err
			}
			judges, err := suite.Jury.JudgesKey(ctx, t)
			if err != nil {
				return err
			}
			key, err := suite.CaseDigest(ctx, suite.Cases()[i])
			keys[i] = fmt.Sprintln(key, judges)
			return err
		})
		if err != nil {
			return ""
		}
		parts = append(parts, keys, suite.Jury.Limits(""), suite.Jury.NoWarm())
		for _, language := range slices.Sorted(maps.Keys(suite.Problem.Languages)) {
			parts = append(parts, suite.Jury.Limits(language))
		}
	}
	return digest.Of(parts...)
}
