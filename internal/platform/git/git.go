package git

import (
	"context"
	"runtime"
	"slices"

	"grader/internal/base/parallel"
	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
	"grader/internal/submission/archive"
	"grader/internal/submission/junk"
)

// Platform reads a class that was collected, and a folder of clones that was made in another way.
var Platform = platform.Platform{
	ID:       ID,
	Name:     "grader collect",
	Download: intake.Layout{IsIndex: isRecord, Read: readCollected, Zoned: true},
	Matching: roster.Matching{Teams: withoutEmpty},
	Other:    &clones,
}

const (
	maxRecordSize = 256 << 20
	isEmpty       = "the repository is empty"
)

func isRecord(n *intake.Entry) bool { return n.Name == RecordFile && !n.IsFolder() }

func readCollected(c *intake.Class, entries []*intake.Entry) {
	folders := map[string]*intake.Entry{}
	for _, n := range entries {
		folders[n.Name] = n
	}
	data, err := folders[RecordFile].ReadSmall(maxRecordSize)
	var record *Record
	if err == nil {
		record, err = parseRecord(data)
	}
	if err != nil {
		c.Submissions = append(c.Submissions, &intake.Submission{ID: RecordFile, Problem: intake.Unreadable(RecordFile, err)})
		return
	}
	c.Version = record.Digest()
	work := make([]*intake.Submission, len(record.Repositories))
	parallel.Each(context.Background(), runtime.GOMAXPROCS(0), len(work), func(i int) {
		work[i] = readRepository(record.Repositories[i], folders[archive.DecodeName(record.Repositories[i].Folder)])
	})
	for i, repo := range record.Repositories {
		for _, m := range repo.Members {
			s := work[i].Copy()
			s.ID, s.Name = m.ID, m.Name
			s.Alias(m.Aliases...)
			c.Submissions = append(c.Submissions, s)
		}
	}
	delete(folders, RecordFile)
	for _, repo := range slices.Concat(record.Repositories, record.Former) {
		delete(folders, repo.Folder)
	}
	for _, n := range folders {
		if !isBare(n) && !junk.Hidden(n.Name) { // those are left from a corrected address, or are our lock
			c.PassOver(n, "grader collect did not put it there")
		}
	}
}

func isBare(n *intake.Entry) bool { return n.Find("HEAD").IsFile() && n.Find("config").IsFile() }

func readRepository(repo *Repository, gitDir *intake.Entry) *intake.Submission {
	s := &intake.Submission{Origin: repo.Folder + "/", ReturnAs: repo.Folder}
	switch {
	case repo.Problem != "":
		s.Hold("the repository was not collected: %s", repo.Problem)
	case !slices.ContainsFunc(repo.Heads, hasCommit):
		s.Hold(isEmpty)
	case repo.Elsewhere != "":
		s.Hold("the default branch has only its first commit, so the work may be on the branch %q; merge it, or make it the default",
			repo.Elsewhere)
	default:
		attempts, err := attemptsOf(gitDir, repo.Heads)
		if err != nil {
			s.Hold("%v", err)
		}
		s.Offer(attempts)
		if repo.Head() == "" {
			s.Note("the repository has been emptied since its commits were collected")
		}
	}
	return s
}

// withoutEmpty leaves out the repositories that nobody pushed to. With a roster, their students count as missing.
func withoutEmpty(r *roster.Roster, submissions []*intake.Submission) []*intake.Submission {
	return slices.DeleteFunc(slices.Clone(submissions), func(s *intake.Submission) bool {
		return s.Problem == isEmpty && len(r.Candidates(s)) == 1
	})
}
