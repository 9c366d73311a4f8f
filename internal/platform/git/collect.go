package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"grader/internal/base/fspath"
	"grader/internal/base/parallel"
	"grader/internal/platform"
)

const (
	saveInterval = time.Second
	unfinished   = "grader collect was stopped before it came to this repository"
)

// Collection is one run of collect.
type Collection struct {
	Class    string
	Jobs     int
	Progress func(done, total int)
	Notify   func(message string)
}

// Collected is what a collection found.
type Collected struct {
	Repositories []*Repository
	Changed      int      // how many have a new head
	Rewritten    []string // the folders whose new head lacks the one before
}

// FolderError says why a folder cannot take a class.
type FolderError struct{ error }

// Run fetches every target. One that fails has a Problem in the record, and the others go on.
func (c Collection) Run(ctx context.Context, targets []*Target) (found *Collected, err error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, ErrNoGit
	}
	if err := c.prepare(); err != nil {
		return nil, FolderError{err}
	}
	release, err := Lock(ctx, c.Class, func() { c.Notify("waiting for another run in " + c.Class) })
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, release()) }()
	record, err := ReadRecord(c.Class)
	if errors.Is(err, fs.ErrNotExist) {
		record = &Record{Format: recordFormat}
	} else if err != nil {
		return nil, FolderError{err}
	}
	record.enrol(targets)
	if err := record.write(c.Class); err != nil {
		return nil, err
	}

	found = &Collected{Repositories: record.Repositories}
	var mu sync.Mutex
	done, saved := 0, time.Now()
	err = parallel.Try(ctx, c.Jobs, len(targets), func(ctx context.Context, i int) error {
		repo := record.Repositories[i]
		var seen look
		failure := errors.New(targets[i].problem)
		if targets[i].problem == "" {
			seen, failure = fetcher{filepath.Join(c.Class, repo.Folder), targets[i].address}.look(ctx, repo.Head())
		}
		if failure != nil && ctx.Err() != nil {
			return nil
		}
		mu.Lock()
		defer mu.Unlock()
		if failure != nil {
			repo.Problem = failure.Error()
		} else {
			found.add(repo, seen)
		}
		done++
		c.Progress(done, len(targets))
		if time.Since(saved) < saveInterval {
			return nil
		}
		saved = time.Now()
		return record.write(c.Class)
	})
	slices.Sort(found.Rewritten)
	return found, errors.Join(err, record.write(c.Class))
}

func (c *Collected) add(repo *Repository, seen look) {
	repo.Problem, repo.Elsewhere = "", seen.elsewhere
	if len(repo.Heads) > 0 && repo.Head() == seen.Commit {
		repo.Heads[len(repo.Heads)-1].Last = seen.Last
		return
	}
	repo.Heads = append(repo.Heads, seen.Head)
	if seen.Commit != "" {
		c.Changed++
	}
	if seen.rewritten {
		c.Rewritten = append(c.Rewritten, repo.Folder)
	}
}

// prepare makes the class's folder, and refuses one that holds something else.
func (c Collection) prepare() error {
	if err := os.MkdirAll(c.Class, 0o777); err != nil {
		return fmt.Errorf("cannot make %s: %w", c.Class, fspath.Cause(err))
	}
	entries, err := os.ReadDir(c.Class)
	if err != nil {
		return err
	}
	hasRecord := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == RecordFile })
	hasFiles := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	if hasFiles && !hasRecord {
		return fmt.Errorf("%s holds files that grader collect did not put there; give --out a new folder", c.Class)
	}
	return nil
}

// enrol gives the record a repository for each target, in their order. Until it is fetched, each counts as not collected.
func (r *Record) enrol(targets []*Target) {
	known := slices.Concat(r.Repositories, r.Former)
	known = slices.DeleteFunc(known, func(repo *Repository) bool { return len(repo.Heads) == 0 })
	taken := map[string]bool{RecordFile: true}
	for _, repo := range known {
		taken[strings.ToLower(repo.Folder)] = true
	}
	r.Repositories = make([]*Repository, len(targets))
	for _, same := range []func(*Target, *Repository) bool{(*Target).isAt, (*Target).movedFrom} {
		for i, t := range targets {
			if r.Repositories[i] != nil {
				continue
			}
			if at := slices.IndexFunc(known, func(repo *Repository) bool { return same(t, repo) }); at >= 0 {
				r.Repositories[i] = known[at]
				known = slices.Delete(known, at, at+1)
			}
		}
	}
	r.Former = known
	for i, t := range targets {
		if r.Repositories[i] == nil {
			name := cmp.Or(platform.PlainName(t.members[0].ID, "._-+@"), "student")
			folder := name
			for n := 2; taken[strings.ToLower(folder)]; n++ {
				folder = fmt.Sprintf("%s-%d", name, n)
			}
			taken[strings.ToLower(folder)] = true
			r.Repositories[i] = &Repository{Folder: folder}
		}
		repo := r.Repositories[i]
		repo.Address, repo.Members, repo.Problem = WithoutToken(t.address), t.members, unfinished
	}
}

func (t *Target) isAt(repo *Repository) bool { return repo.Address == WithoutToken(t.address) }

// movedFrom recognises a student's repository at another host or protocol. Any other says nothing about their work.
func (t *Target) movedFrom(repo *Repository) bool {
	return project(repo.Address) == project(t.address) && slices.ContainsFunc(repo.Members, func(m Member) bool {
		return m.ID == t.members[0].ID
	})
}
