package class

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"grader/internal/class/assignment"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/platform/intake"
	"grader/internal/similar"
	"grader/internal/submission"
	"grader/runner"
)

// prepareSimilar notes who is in a team, and puts all other code that the search needs into the results.
func (r *run) prepareSimilar() error {
	markTeams(r.members)
	given := &results.Similar{}
	for _, part := range r.assignment.Parts {
		given.Starter = append(given.Starter, givenBy(part.Problem)...)
		given.Solutions = append(given.Solutions, solutionsOf(part.Problem)...)
	}
	return r.Comparing.addTo(r.class, given)
}

// markTeams gives the members who share a submission the ID of the first of them.
func markTeams(members []*member) {
	first := map[string]*member{}
	for _, m := range members {
		if m.submission == nil || m.submission.Origin == "" {
			continue
		}
		if other := first[m.submission.Origin]; other != nil {
			m.team, other.team = other.id, other.id
		} else {
			first[m.submission.Origin] = m
		}
	}
}

// mergeSimilar gives the whole class what any shard was given. The search stays off if all had it off and nothing new is given.
func (c Comparing) mergeSimilar(whole *results.Class, shards []shard) error {
	var given []*results.Similar
	allOff := len(c.Starter)+len(c.Known) == 0
	for _, s := range slices.SortedFunc(slices.Values(shards), func(a, b shard) int { return a.Shard.Index - b.Shard.Index }) {
		given, allOff = append(given, s.Similar), allOff && s.Similar != nil && s.Similar.Off
	}
	c.Off = c.Off || allOff
	return c.addTo(whole, given...)
}

func (s *sheet) seeksSimilar() bool { return s.class.Similar == nil || !s.class.Similar.Off }

// findSimilar returns nil when the search is off.
func (s *sheet) findSimilar(ctx context.Context) (similar.Report, error) {
	if !s.seeksSimilar() {
		return nil, nil
	}
	students := make([]similar.Student, len(s.rows))
	for i, r := range s.rows {
		students[i] = r.Code
	}
	return similar.OfClass(ctx, s.class, students, similar.DefaultTop)
}

// FindSimilar compares the submissions in a download, or in the output of grade or merge. It runs none of them.
// The title is the assignment's, or the download's name.
func FindSimilar(ctx context.Context, name string, top int, out Output) (title string, report similar.Report, err error) {
	class, students, done, err := openGraded(name)
	if class == nil && err == nil {
		class, students, done, err = openUngraded(name, out)
	}
	if err != nil {
		return "", nil, asInputError(err)
	}
	defer done()
	if class.Shard != nil && class.Shard.Count > 1 {
		out.warn(fmt.Sprintf("%s is only shard %d/%d; merge the shards to compare the whole class",
			name, class.Shard.Index, class.Shard.Count))
	}
	if err := out.Comparing.addTo(class); err != nil {
		return "", nil, err
	}
	var all []similar.Student
	for s, err := range students {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return "", nil, asInputError(err)
		}
		all = append(all, similar.NewStudent(s))
	}
	if report, err = similar.OfClass(ctx, class, all, top); err != nil {
		return "", nil, err
	}
	if class.Counts.Graded > 0 && !slices.ContainsFunc(report, func(f *similar.Findings) bool { return f.Compared+len(f.LeftOut) > 0 }) {
		return "", nil, inputf("%s has no source code, as an earlier grader wrote it; grade the class again, or name the download", name)
	}
	return class.Title, report, nil
}

// openGraded returns no class and no error for what is not an output folder or its results.json.
func openGraded(name string) (class *results.Class, students results.Students, done func(), err error) {
	file := name
	if info, err := os.Stat(name); err == nil && info.IsDir() && outdir.IsOutput(name) {
		file = filepath.Join(name, outdir.Results)
	} else if err != nil || info.IsDir() || filepath.Ext(name) != ".json" {
		return nil, nil, nil, nil
	}
	class, students, err = results.Read(file)
	if errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("%s has no %s; has its run ended?", name, outdir.Results)
	}
	return class, students, func() {}, err
}

// openUngraded reads a download as a class with one problem and no cases.
func openUngraded(name string, out Output) (*results.Class, results.Students, func(), error) {
	download, err := intake.Open(name)
	if err != nil {
		return nil, nil, nil, err
	}
	done := func() { _ = download.Close() }
	r := &run{Options: Options{Output: out, Class: name}, assignment: &assignment.Assignment{}}
	err = r.dropStaffFiles(download, realPath(name), realPath(out.Folder))
	if err == nil && len(download.Submissions) == 0 {
		err = fmt.Errorf("%s holds no submissions: a class has a file, folder or zip for each student", name)
	}
	if err != nil {
		done()
		return nil, nil, nil, err
	}
	for _, stray := range download.Strays {
		out.warn(fmt.Sprintf("%s is left out: %s", stray.Name, stray.Reason))
	}
	for _, s := range download.Submissions {
		r.members = append(r.members, memberOf(s))
	}
	markTeams(r.members)
	students := func(yield func(*results.Student, error) bool) {
		for _, m := range r.members {
			files, err := cleanFiles(m.submission)
			if isUnusable(err) {
				out.warn(fmt.Sprintf("%s is left out: %v", m.id, err))
				continue
			}
			s := &results.Student{ID: m.id, Name: m.name, Team: m.team, Results: []*runner.Result{{}},
				Sources: [][]results.Source{sourcesOf(files)}}
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
	return &results.Class{Title: baseName(name), Problems: make([]results.Problem, 1)}, students, done, nil
}

// cleanFiles returns a submission's files as they would be graded.
func cleanFiles(s *intake.Submission) ([]submission.File, error) {
	files, err := s.Files()
	if err != nil {
		return nil, err
	}
	source, err := submission.FromFiles(s.ID, files)
	if err != nil {
		return nil, err
	}
	return source.Files, nil
}

func isUnusable(err error) bool {
	_, unusable := errors.AsType[*submission.UnusableError](err)
	return unusable
}
