package class

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync/atomic"

	"grader/internal/base/parallel"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/platform/git"
	"grader/internal/report"
)

// Return sends the feedback in a folder of grades to the repositories of a collected class.
type Return struct {
	git.Sender
	Grades   string
	Jobs     int
	Progress func(done, total int)
	Notify   func(message string)
}

// Delivery is what became of one repository's feedback.
type Delivery struct {
	Students string // their IDs
	Changed  bool
	Skipped  string // why nothing was to be sent
	Unlike   bool   // it is a team's, and what differs between the members was left out
	Err      error
}

// Run returns a delivery for each repository. One that fails does not stop the others.
func (r Return) Run(ctx context.Context) (deliveries []Delivery, err error) {
	if _, err := git.ReadRecord(r.Class); err != nil { // before a lock is left in some other folder
		return nil, asInputError(err)
	}
	release, err := git.Lock(ctx, r.Class, func() { r.Notify("another run is using " + r.Class + "; waiting for it to end") })
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, release()) }()
	record, err := git.ReadRecord(r.Class)
	if err != nil {
		return nil, asInputError(err)
	}
	letters, err := r.readLetters(record)
	if err != nil {
		return nil, asInputError(err)
	}
	deliveries = make([]Delivery, len(record.Repositories))
	var done atomic.Int64
	parallel.Each(ctx, r.Jobs, len(deliveries), func(i int) {
		repo := record.Repositories[i]
		deliveries[i] = r.deliver(ctx, repo, letters[repo.Folder])
		r.Progress(int(done.Add(1)), len(deliveries))
	})
	return deliveries, ctx.Err()
}

func (r Return) deliver(ctx context.Context, repo *git.Repository, readers []versions) Delivery {
	var ids []string
	for _, m := range repo.Members {
		ids = append(ids, m.ID)
	}
	d := Delivery{Students: strings.Join(ids, ", ")}
	switch {
	case repo.Problem != "":
		d.Skipped = "it was not collected"
	case repo.Head() == "":
		d.Skipped = "it is empty" // a host makes the first branch the default
	case len(readers) == 0:
		d.Skipped = "no grade is for its work"
	default:
		version := firstShared(readers, len(repo.Members))
		d.Unlike = version != wholeLetter
		d.Changed, d.Err = r.Send(ctx, repo, readers[0][version])
	}
	return d
}

// The versions of a student's feedback. Each says less than the one before.
const (
	wholeLetter = iota
	testsOnly
	noticeOnly
)

type versions [noticeOnly + 1][]byte

// firstShared picks the fullest version that is the same for all of a repository's members.
func firstShared(readers []versions, members int) int {
	for version := range noticeOnly {
		shared := len(readers) >= members
		for _, reader := range readers {
			shared = shared && bytes.Equal(reader[version], readers[0][version])
		}
		if shared {
			return version
		}
	}
	return noticeOnly
}

// readLetters returns each student's feedback, by the folder of their repository.
func (r Return) readLetters(record *git.Record) (map[string][]versions, error) {
	class, students, err := results.Read(filepath.Join(r.Grades, outdir.Results))
	switch {
	case err != nil:
		return nil, err
	case class.Shard != nil:
		return nil, inputf("%s is one shard; return what grader merge writes", r.Grades)
	case class.Inputs.Collection == "":
		return nil, inputf("%s is not from a class that grader collect made", r.Grades)
	case class.Inputs.Collection != record.Digest():
		return nil, inputf("%s was collected again since %s was graded, or is another class; grade it first", r.Class, r.Grades)
	case class.Revealed:
		r.Notify("the feedback shows hidden cases, as the class was graded with --reveal")
	}
	isTeam := map[string]bool{}
	for _, repo := range record.Repositories {
		isTeam[repo.Folder] = len(repo.Members) > 1
	}
	letters := map[string][]versions{}
	for s, err := range students {
		if err != nil {
			return nil, err
		}
		if isTeam[s.ReturnAs] {
			nameAsTeam(s)
		}
		own, err := versionsFor(class, s)
		if err != nil {
			return nil, err
		}
		letters[s.ReturnAs] = append(letters[s.ReturnAs], own)
	}
	return letters, nil
}

// nameAsTeam takes out the member's own name, which would make the members' feedback differ.
func nameAsTeam(s *results.Student) {
	const team = "your team"
	for _, result := range s.Results {
		if result.Submission != "" {
			result.Submission = team
		}
	}
	s.ID, s.Name = team, ""
}

func versionsFor(class *results.Class, s *results.Student) (v versions, err error) {
	if s.Score == nil && !waitsOnlyForMarks(s) { // beside a held grade, the tests' points would be read as the grade
		s = &results.Student{ID: s.ID, Name: s.Name, Status: s.Status, Notes: s.Notes, Marking: results.Marking{Comment: s.Comment}}
	}
	if v[wholeLetter], err = (&letter{class: class, student: s, format: report.Markdown}).write(); err != nil {
		return v, err
	}
	team := &letter{class: class, student: &results.Student{}, format: report.Markdown}
	team.line("%s: feedback for your team", class.Title)
	team.line("Your whole team can read this, so it has no grade. Staff will give each of you your own.")
	team.done = []byte(team.take())
	v[noticeOnly] = bytes.Clone(team.done)
	if s.Attempt != nil { // its summary may tell of an extension
		team.line("The tests ran on commit %s.", s.Attempt.Commit)
	}
	for i, result := range s.Results {
		if err := team.problem(&class.Problems[i], result); err != nil {
			return v, err
		}
	}
	v[testsOnly] = append(team.done, team.take()...)
	return v, nil
}
