package intake

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"grader/internal/base/text"
	"grader/internal/submission"
	"grader/internal/submission/junk"
)

// Submission is one student's work. All its text is valid UTF-8 without control
// characters, but it comes from students: an ID is not safe as a file's name.
type Submission struct {
	ID      string        // unique in the class, whatever the case of its letters
	Name    string        // as far as the layout tells it
	Aliases []string      // other things that a roster may know the student by
	Layout  string        // the ID of the class's, which says how to read this one
	Late    bool          // the platform marked it so
	LateBy  time.Duration // when its mark says how late
	Time    time.Time     // zero when the layout does not tell
	Undated bool          // the layout tells the time, in words that cannot be read
	Notes   []string      // what was done to the files
	Problem string        // why it cannot be graded without a look; then Files fails
	// ReturnAs is the name under which the platform takes feedback on it from a zip, if it does. It is safe as a path.
	ReturnAs string

	Origin string // the entry of the download that it came from; the members of a team have the same one
	Listed []File

	Attempts []Attempt // see Offer
}

// File is a file of a submission that has not been read yet.
type File struct {
	Path string
	*Entry
}

// Files reads the submission, with the student's own archive unpacked and folders
// kept. It is safe for concurrent use. A *submission.UnusableError is about the
// submission; any other error is ours.
func (s *Submission) Files() ([]submission.File, error) {
	if s.Problem != "" {
		return nil, &submission.UnusableError{Reason: s.Problem}
	}
	read := s.readListed
	if len(s.Attempts) > 0 {
		read = s.Attempts[len(s.Attempts)-1].Read
	}
	files, err := read()
	if err != nil {
		return nil, err
	}
	return submission.Unpack(s.ID, files)
}

func (s *Submission) readListed() ([]submission.File, error) {
	files := make([]submission.File, len(s.Listed))
	for i, f := range s.Listed {
		data, err := f.read()
		if isMachineFault(err) {
			return nil, err
		} else if err != nil {
			return nil, &submission.UnusableError{Reason: text.OneLine(Unreadable(f.Path, err))}
		}
		files[i] = submission.File{Path: f.Path, Data: data, Executable: f.executable}
	}
	return files, nil
}

// isMachineFault reports whether the machine failed to read a file, through no fault of the file.
func isMachineFault(err error) bool {
	var system *fs.PathError
	return errors.As(err, &system) && !errors.Is(err, fs.ErrPermission)
}

// Copy returns a submission of the same files, which can be given other notes.
func (s *Submission) Copy() *Submission {
	own := *s
	own.Notes = slices.Clip(s.Notes)
	return &own
}

// Note records what was done to the files.
func (s *Submission) Note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// Hold records the first reason why the submission needs a look.
func (s *Submission) Hold(format string, args ...any) {
	s.Problem = cmp.Or(s.Problem, fmt.Sprintf(format, args...))
}

// TypedIn accounts for something that was typed into the platform instead of uploaded.
func (s *Submission) TypedIn(what, where string) {
	if len(s.Listed) == 0 {
		s.Hold("there is a %s but no file; see %s", what, where)
	} else {
		s.Note("ignored a %s", what)
	}
}

// Alias adds to Aliases the names that are new.
func (s *Submission) Alias(names ...string) {
	for _, name := range names {
		if name != "" && name != s.ID && !slices.Contains(s.Aliases, name) {
			s.Aliases = append(s.Aliases, name)
		}
	}
}

// Add gives the submission a file under a path, or all that a folder holds.
func (s *Submission) Add(n *Entry, path string) {
	w := walk{to: s, left: MaxStudentEntries}
	if n.IsFolder() {
		w.folder(n, "")
	} else {
		w.file(n, path)
	}
}

type walk struct {
	to   *Submission
	left int // entries
}

func (w *walk) file(n *Entry, path string) {
	if n.err != nil {
		w.to.Hold("%s", Unreadable(path, n.err))
		return
	}
	if !fs.ValidPath(strings.ReplaceAll(path, `\`, "/")) || path == "." {
		w.to.Hold("a file is named %q", path)
		return
	}
	w.to.Listed = append(w.to.Listed, File{path, n})
}

func (w *walk) folder(n *Entry, prefix string) {
	entries, err := n.list()
	if err != nil {
		w.to.Hold("%s", Unreadable(cmp.Or(prefix, n.Name), err))
		return
	}
	if prefix != "" && slices.ContainsFunc(entries, func(e *Entry) bool { return slices.Contains(junk.EnvironmentMarks, e.Name) }) {
		return
	}
	w.left -= len(entries)
	for _, e := range entries {
		switch {
		case w.left < 0:
			w.to.Hold("it holds more than %d files and folders", MaxStudentEntries)
			return
		case junk.Leftover(e.Name, e.IsFolder() || errors.Is(e.err, errLink)):
		case e.IsFolder():
			w.folder(e, prefix+e.Name+"/")
		default:
			w.file(e, prefix+e.Name)
		}
	}
}

// check holds a submission whose files cannot make a program.
func (s *Submission) check() {
	if len(s.Listed) == 0 && len(s.Attempts) == 0 {
		s.Hold("%s holds no files", s.Origin)
	}
	slices.SortStableFunc(s.Listed, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	var size int64
	for i, f := range s.Listed {
		if i > 0 && s.Listed[i-1].Path == f.Path {
			s.Hold("it holds two files named %s", f.Path)
		}
		size += f.size
	}
	if size > submission.MaxSize {
		s.Hold("it is too large: %s, and a submission may hold %s", text.Size(size), text.Size(submission.MaxSize))
	}
}
