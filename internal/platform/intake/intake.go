// Package intake finds each student's submission in a folder, or in a download
// from a course platform. Every entry ends up in a Submission or a Stray; only
// what an operating system or a build leaves behind is passed over.
package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
)

// Class is all that was handed in.
type Class struct {
	Layout      *Layout
	Submissions []*Submission // one a student, in order of ID
	Strays      []Stray       // in order of name

	// Version is set by a layout whose download changes in place. It differs after every change.
	Version string

	Patterns []string // those given to Open

	closer io.Closer
}

// Stray is an entry that belongs to no student.
type Stray struct {
	Name   string
	Reason string
}

// Open lists a class: a folder or an archive. An error is about the whole of it.
//
// The patterns are the globs by which files will be picked out, if any. They
// tell a real name such as problem-1.py from one that a platform has numbered.
func Open(path string, patterns ...string) (*Class, error) {
	t, err := openTree(path)
	if err != nil {
		return nil, err
	}
	c := &Class{closer: t, Strays: t.refused, Patterns: patterns}
	entries, err := c.top(t)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be read: %w", path, fspath.Cause(err)), t.Close())
	}
	for _, l := range layouts {
		if l.Trim != nil {
			entries = l.Trim(entries)
		}
	}
	c.Layout = recognise(entries)
	c.Layout.Read(c, entries)
	c.finish()
	return c, nil
}

// Close releases the archive. Files cannot be read after it.
func (c *Class) Close() error { return c.closer.Close() }

// finish leaves one submission a student, in order, with text that is safe to show.
func (c *Class) finish() {
	students := map[string]*Submission{}
	sources := map[*Submission][]string{}
	for _, s := range c.Submissions {
		s.check()
		s.ID = text.OneLine(s.ID)
		key := strings.ToLower(s.ID)
		first := cmp.Or(students[key], s)
		students[key] = first
		sources[first] = append(sources[first], s.Origin)
	}
	c.Submissions = slices.DeleteFunc(c.Submissions, func(s *Submission) bool { return sources[s] == nil })
	for _, s := range c.Submissions {
		if len(sources[s]) > 1 {
			s.Problem = fmt.Sprintf("there are %d entries for one student; keep one of %s", len(sources[s]), text.List(sources[s]))
		}
		s.Layout, s.Name, s.Problem = c.Layout.ID, text.OneLine(s.Name), text.OneLine(s.Problem)
		for _, list := range [][]string{s.Aliases, s.Notes} {
			for i := range list {
				list[i] = text.OneLine(list[i])
			}
		}
	}
	for i, s := range c.Strays {
		c.Strays[i] = Stray{text.OneLine(s.Name), text.OneLine(s.Reason)}
	}
	slices.SortFunc(c.Submissions, func(a, b *Submission) int { return strings.Compare(a.ID, b.ID) })
	slices.SortStableFunc(c.Strays, func(a, b Stray) int { return strings.Compare(a.Name, b.Name) })
}

// AddStray reports an entry that belongs to no student.
func (c *Class) AddStray(name, reason string) { c.Strays = append(c.Strays, Stray{name, reason}) }

// PassOver is AddStray for an entry that may be one of the staff's files, for which the reason does not hold.
func (c *Class) PassOver(n *Entry, reason string) {
	if isStaffFile(n) {
		reason = notASubmission
	}
	c.AddStray(n.Name, reason)
}

// Misnamed reports an entry that the platform would not have named so.
func (c *Class) Misnamed(n *Entry, form string) {
	c.PassOver(n, "it is not named as the rest of this "+c.Layout.Name+" download is ("+form+")")
}
