package git

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"

	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/internal/platform/intake"
	"grader/internal/submission"
)

// clones is a folder of clones, each named after its owner. No collection saw them, so their commits' own dates stand.
var clones = intake.Layout{
	ID:      intake.Repositories,
	Fits:    func(n *intake.Entry) bool { return n.Find(".git") != nil },
	Confirm: func([]*intake.Entry) bool { return true }, // to be tried last: a platform's download may hold clones too
	Read:    ReadClones,
	Zoned:   true,
}

// ReadClones reads a plain class, and offers the commits of each student who has a .git.
func ReadClones(c *intake.Class, entries []*intake.Entry) {
	c.ReadPlain(entries)
	folders := map[string]*intake.Entry{}
	for _, n := range entries {
		folders[n.Name+"/"] = n
	}
	parallel.Each(context.Background(), runtime.GOMAXPROCS(0), len(c.Submissions), func(i int) {
		s := c.Submissions[i]
		if err := offerCommits(s, folders[s.Origin]); err != nil {
			s.Undated = true
			if !errors.Is(err, errNoHead) {
				s.Note("took the folder's files, as its commits cannot be read: %v", err)
			}
		}
	})
}

var errNoHead = errors.New("it has no commit")

func offerCommits(s *intake.Submission, folder *intake.Entry) error {
	gitDir := folder.Find(".git")
	head := headOf(gitDir)
	if !isHash(head) {
		return errNoHead
	}
	attempts, err := attemptsOf(gitDir, []Head{{Commit: head}})
	if err != nil {
		return err
	}
	// Work that was never committed, or that staff have mended, is still what was handed in.
	if latest := &attempts[len(attempts)-1]; len(s.Listed) > 0 {
		committed, err := latest.Read()
		if files, _ := folder.Files(); err != nil || !slices.EqualFunc(files, committed, sameFile) {
			latest.Content, latest.Notes = "", []string{"took the folder's files, which differ from that commit's"}
			latest.Read = folder.Files
		}
	}
	s.Offer(attempts)
	return nil
}

func sameFile(a, b submission.File) bool {
	return a.Path == b.Path && bytes.Equal(text.LF(a.Data), text.LF(b.Data)) // a checkout on Windows changes line ends
}

// headOf returns the commit that a .git has checked out. It follows no link and no path out of it.
func headOf(gitDir *intake.Entry) string {
	read := func(path string) string {
		const most = 16 << 20
		file := gitDir.Find(strings.Split(path, "/")...)
		if !file.IsFile() {
			return ""
		}
		data, _ := file.ReadSmall(most) // then there is no head
		return strings.TrimSpace(string(data))
	}
	ref, isRef := strings.CutPrefix(read("HEAD"), "ref: ")
	if !isRef {
		return ref
	}
	if loose := read(ref); loose != "" {
		return loose
	}
	for line := range strings.Lines(read("packed-refs")) {
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == ref {
			return commit
		}
	}
	return ""
}
