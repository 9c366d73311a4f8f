package git

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"grader/internal/platform/intake"
	"grader/internal/submission"
)

// history is every commit that some heads lead to.
type history struct {
	commits map[string]*dated
	order   []string // the attempts, oldest first
}

type dated struct {
	*commit
	time     time.Time
	evidence string
	listed   bool
	lost     bool // it was collected, but only the record of it is left
}

// readHistory dates the commits of each head in turn. A head with no times is a clone's, which no collection saw.
func readHistory(o *objects, heads []Head) (*history, error) {
	h := &history{commits: map[string]*dated{}}
	var lacked time.Time
	var lost []string
	for i, head := range heads {
		if head.Commit != "" {
			if err := h.date(o, head, lacked); err != nil {
				return nil, err
			}
			switch c := h.commits[head.Commit]; {
			case c == nil && i == len(heads)-1:
				return nil, fmt.Errorf("commit %.7s %w", head.Commit, errMissing)
			case c == nil: // it gets the earliest time that it can have had, so any grade that it could change is held
				h.commits[head.Commit] = &dated{commit: &commit{}, time: lacked, listed: true, lost: true}
				lost = append(lost, head.Commit)
			case !c.lost:
				h.list(head.Commit)
				h.order = slices.Insert(h.order, len(h.order)-1, lost...) // they may be newer than any of this head's parents
				lost = nil
			}
		}
		// A lost head's commits are not known, but they include a next head that went back to one of them.
		hadNext := len(lost) > 0 && i+1 < len(heads) && heads[i+1].Rewound
		if !hadNext {
			lacked = head.Last
		}
	}
	h.order = append(h.order, lost...)
	return h, nil
}

// date gives a time to the commits that this head was the first to have.
func (h *history) date(o *objects, head Head, lacked time.Time) error {
	for next := []string{head.Commit}; len(next) > 0; {
		hash := next[0]
		if next = next[1:]; h.commits[hash] != nil {
			continue
		}
		data, err := o.read("commit", hash)
		switch {
		case errors.Is(err, errMissing): // a shallow clone ends here
			continue
		case errors.Is(err, errNoRoom):
			return errors.New("the messages of its commits are too long")
		case err != nil:
			return fmt.Errorf("commit %.7s %w", hash, err)
		case len(h.commits) == maxCommits:
			return fmt.Errorf("the repository has more than %d commits", maxCommits)
		}
		c := &dated{commit: parseCommit(data)}
		c.time, c.evidence = timeOf(c.date, lacked, head.First)
		h.commits[hash] = c
		next = append(next, c.parents...)
	}
	return nil
}

// timeOf keeps a commit's own date, which its author chooses, between the collection that lacked it and the one that had it.
func timeOf(date, lacked, had time.Time) (when time.Time, evidence string) {
	own := "; its own date is " + date.Format("2006-01-02 15:04 MST")
	switch {
	case date.Before(lacked):
		return lacked, "the last collection that lacked it" + own
	case !had.IsZero() && date.After(had):
		return had, "the first collection that had it" + own
	}
	return date, "its committer date"
}

// list adds the states that the branch went through on its way to a head, and puts that last.
func (h *history) list(head string) {
	if h.commits[head].listed {
		h.order = append(slices.DeleteFunc(h.order, func(hash string) bool { return hash == head }), head)
		return
	}
	start := len(h.order)
	for hash := head; h.commits[hash] != nil && !h.commits[hash].listed; {
		c := h.commits[hash]
		c.listed, h.order = true, append(h.order, hash)
		if len(c.parents) > 0 {
			hash = c.parents[0]
		}
	}
	slices.Reverse(h.order[start:])
}

const isLost = "commit %.8s was force-pushed away, and the class no longer has its copy; name another with attempt: in the decisions"

// keptSize is how much of a student's latest files stays in memory, which saves most a second git process.
const keptSize = 256 << 10

// attemptsOf lists a repository's commits. Some head must have one.
func attemptsOf(gitDir *intake.Entry, heads []Head) (attempts []intake.Attempt, err error) {
	digits := len(heads[slices.IndexFunc(heads, hasCommit)].Commit)
	err = withObjects(gitDir, digits, func(o *objects) error {
		h, err := readHistory(o, heads)
		if err != nil {
			return err
		}
		for _, hash := range h.order {
			c := h.commits[hash]
			read := func() ([]submission.File, error) {
				if c.lost {
					return nil, &submission.UnusableError{Reason: fmt.Sprintf(isLost, hash)}
				}
				return readTree(gitDir, digits, c.tree)
			}
			attempts = append(attempts, intake.Attempt{Name: hash, Commit: true, Time: c.time, Evidence: c.evidence, Content: c.tree, Read: read})
		}
		latest := &attempts[len(attempts)-1]
		o.room = keptSize
		if files, err := o.files(latest.Content); err == nil {
			latest.Read = func() ([]submission.File, error) { return copyOf(files), nil }
		}
		return nil
	})
	return attempts, err
}

func hasCommit(h Head) bool { return h.Commit != "" }

func readTree(gitDir *intake.Entry, hashDigits int, tree string) (files []submission.File, err error) {
	err = withObjects(gitDir, hashDigits, func(o *objects) error {
		files, err = o.files(tree)
		return err
	})
	return files, err
}

func copyOf(files []submission.File) []submission.File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Data = bytes.Clone(files[i].Data)
	}
	return files
}
