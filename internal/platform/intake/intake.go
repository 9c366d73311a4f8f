// Package intake finds each student's submission in a folder, or in a download
// from a course platform. Every entry ends up in a Submission or a Stray; only
// what an operating system or a build leaves behind is passed over.
package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission"
	"grader/internal/submission/junk"
)

// The layouts that Open recognises.
const (
	Plain        = "plain"
	Repositories = "repositories"
	Canvas       = "canvas"
	Moodle       = "moodle"
	Blackboard   = "blackboard"
	Gradescope   = "gradescope"
	Brightspace  = "brightspace"
	Autolab      = "autolab"
)

// Class is all that was handed in.
type Class struct {
	Layout      string
	Submissions []*Submission // one a student, in order of ID
	Strays      []Stray       // in order of name

	closer io.Closer
}

// Stray is an entry that belongs to no student.
type Stray struct {
	Name   string
	Reason string
}

// Submission is one student's work. All its text is valid UTF-8 without control
// characters, but it comes from students: an ID is not safe as a file's name.
type Submission struct {
	ID      string        // unique in the class, whatever the case of its letters
	Name    string        // as far as the layout tells it
	Aliases []string      // other things that a roster may know the student by
	Layout  string        // Canvas, Moodle and Brightspace IDs are the platform's own numbers, not student numbers
	Late    bool          // the platform marked it so
	LateBy  time.Duration // when its mark says how late
	Time    time.Time     // zero when the layout does not tell
	Notes   []string      // what was done to the files
	Problem string        // why it cannot be graded without a look; then Files fails
	// ReturnAs is the name under which the platform takes feedback on it from a zip, if it does. It is safe as a path.
	ReturnAs string

	source string // where it was found, for messages
	files  []file
}

// file is a file of a submission that has not been read yet.
type file struct {
	path string
	*node
}

// Open lists a class: a folder or an archive. An error is about the whole of it.
//
// The patterns are the globs by which files will be picked out, if any. They
// tell a real name such as problem-1.py from one that Canvas has numbered.
func Open(path string, patterns ...string) (*Class, error) {
	t, err := openTree(path)
	if err != nil {
		return nil, err
	}
	c := &Class{closer: t, Strays: t.refused}
	entries, err := c.top(t)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be read: %w", path, fspath.Cause(err)), t.Close())
	}
	switch c.Layout = recognise(entries); c.Layout {
	case Canvas:
		c.readCanvas(entries, patterns)
	case Moodle:
		c.readMoodle(entries)
	case Blackboard:
		c.readBlackboard(entries)
	case Gradescope:
		c.readGradescope(entries)
	case Brightspace:
		c.readBrightspace(entries)
	case Autolab:
		c.readAutolab(entries)
	default:
		c.readPlain(entries)
	}
	c.finish()
	return c, nil
}

// Close releases the archive. Files cannot be read after it.
func (c *Class) Close() error { return c.closer.Close() }

// Files reads the submission, with the student's own archive unpacked and folders
// kept. It is safe for concurrent use. A *submission.UnusableError is about the
// submission; any other error is ours.
func (s *Submission) Files() ([]submission.File, error) {
	if s.Problem != "" {
		return nil, &submission.UnusableError{Reason: s.Problem}
	}
	files := make([]submission.File, len(s.files))
	for i, f := range s.files {
		data, err := f.read()
		if isMachineFault(err) {
			return nil, err
		} else if err != nil {
			return nil, &submission.UnusableError{Reason: text.OneLine(unreadable(f.path, err))}
		}
		files[i] = submission.File{Path: f.path, Data: data, Executable: f.executable}
	}
	return submission.Unpack(s.ID, files)
}

// isMachineFault reports whether the machine failed to read a file, through no fault of the file.
func isMachineFault(err error) bool {
	var system *fs.PathError
	return errors.As(err, &system) && !errors.Is(err, fs.ErrPermission)
}

func (s *Submission) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Submission) noteLatest(attempts int) {
	s.note("took the latest of %d attempts, of %s", attempts, s.Time.Format(time.DateTime))
}

// hold records the first reason why the submission needs a look.
func (s *Submission) hold(format string, args ...any) {
	s.Problem = cmp.Or(s.Problem, fmt.Sprintf(format, args...))
}

func (s *Submission) alias(names ...string) {
	for _, name := range names {
		if name != "" && name != s.ID && !slices.Contains(s.Aliases, name) {
			s.Aliases = append(s.Aliases, name)
		}
	}
}

// add gives the submission a file under a path, or all that a folder holds.
func (s *Submission) add(n *node, path string) {
	w := walk{to: s, left: maxStudentEntries}
	if n.isFolder() {
		w.folder(n, "")
	} else {
		w.file(n, path)
	}
}

type walk struct {
	to   *Submission
	left int // entries
}

func (w *walk) file(n *node, path string) {
	if n.err != nil {
		w.to.hold("%s", unreadable(path, n.err))
		return
	}
	if !fs.ValidPath(strings.ReplaceAll(path, `\`, "/")) || path == "." {
		w.to.hold("a file is named %q", path)
		return
	}
	w.to.files = append(w.to.files, file{path, n})
}

func (w *walk) folder(n *node, prefix string) {
	entries, err := n.list()
	if err != nil {
		w.to.hold("%s", unreadable(cmp.Or(prefix, n.name), err))
		return
	}
	if prefix != "" && slices.ContainsFunc(entries, func(e *node) bool { return slices.Contains(junk.EnvironmentMarks, e.name) }) {
		return
	}
	w.left -= len(entries)
	for _, e := range entries {
		switch {
		case w.left < 0:
			w.to.hold("it holds more than %d files and folders", maxStudentEntries)
			return
		case junk.Leftover(e.name, e.isFolder() || errors.Is(e.err, errLink)):
		case e.isFolder():
			w.folder(e, prefix+e.name+"/")
		default:
			w.file(e, prefix+e.name)
		}
	}
}

// check holds a submission whose files cannot make a program.
func (s *Submission) check() {
	if len(s.files) == 0 {
		s.hold("%s holds no files", s.source)
	}
	slices.SortStableFunc(s.files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	var size int64
	for i, f := range s.files {
		if i > 0 && s.files[i-1].path == f.path {
			s.hold("it holds two files named %s", f.path)
		}
		size += f.size
	}
	if size > submission.MaxSize {
		s.hold("it is too large: %s, and a submission may hold %s", text.Size(size), text.Size(submission.MaxSize))
	}
}

func (c *Class) stray(name, reason string) { c.Strays = append(c.Strays, Stray{name, reason}) }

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
		sources[first] = append(sources[first], s.source)
	}
	c.Submissions = slices.DeleteFunc(c.Submissions, func(s *Submission) bool { return sources[s] == nil })
	for _, s := range c.Submissions {
		if len(sources[s]) > 1 {
			s.Problem = fmt.Sprintf("there are %d entries for one student; keep one of %s", len(sources[s]), text.List(sources[s]))
		}
		s.Layout, s.Name, s.Problem = c.Layout, text.OneLine(s.Name), text.OneLine(s.Problem)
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
