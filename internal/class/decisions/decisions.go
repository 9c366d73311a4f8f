// Package decisions reads what staff have decided (a late penalty, extensions, overrides
// and whether to keep or drop a suspect case) and applies it on top of the scores that were earned.
package decisions

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/yamlfile"
	"grader/internal/class/results"
)

const (
	format    = 1
	maxPoints = 1e9
)

// File is a file of decisions. The zero File changes no score.
type File struct {
	Due     *Moment
	Penalty *Penalty
	Entries []*Entry
	Cases   []Case `json:",omitempty"`
	Attempt string `json:",omitempty"` // the rule that chooses one; see Choice

	// Data and Zoned are what Parse was given.
	Data  []byte `json:"-"`
	Zoned bool   `json:"-"`

	path string
	errs yamlfile.Errors
}

// Penalty is the price of being late.
type Penalty struct {
	Each     Amount
	Per      string // "day" or "hour"; empty when it is taken once
	Most     *Amount
	OfEarned bool // a percentage is of the student's score, and not of full marks
	Grace    time.Duration
	Cutoff   *time.Duration `json:",omitempty"` // work that is later than this does not count
}

// Entry is what was decided about one student.
type Entry struct {
	Student    string // as written
	Submission string // the submission that is theirs, though it does not match the roster
	Late       *time.Duration
	Extension  *Extension
	Score      *float64
	Scores     map[string]float64  // by problem
	Files      map[string][]string `json:",omitempty"` // by problem: its files, in place of those that it matches
	Accept     bool                `json:",omitempty"` // a held grade stands as earned
	Attempt    string              `json:",omitempty"` // a rule, a number, or the start of a commit's hash
	Adjust     float64             `json:",omitempty"` // points added to whatever the grade comes to
	Excused    bool                `json:",omitempty"` // the grade is left out
	Reason     string

	line int
}

// Extension moves one student's deadline to Until or by By. With neither, any lateness is excused.
type Extension struct {
	Until *Moment
	By    time.Duration
}

// Read reads a file of decisions about the given problems. If the download's times have a zone, those in the file must too.
func Read(path string, problems []results.Problem, zoned bool) (*File, error) {
	var errs yamlfile.Errors
	if _, ok := yamlfile.ReadFile(path, &errs); !ok { // it says why, and refuses what is no small regular file
		return nil, errs.Err()
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, problems, zoned)
}

// Parse is Read for a file's content.
func Parse(path string, data []byte, problems []results.Problem, zoned bool) (*File, error) {
	f := &File{path: path, Data: data, Zoned: zoned}
	root, ok := yamlfile.Parse(data, path, &f.errs)
	if !ok {
		return nil, f.Err()
	}
	r := reader{problems: problems, zoned: zoned}
	top := root.Map("format", "due", "late", "attempt", "cases", "students")
	if found := top.Get("format").Int(format, 1, 1<<30); found > format {
		return nil, &yamlfile.Error{File: path, Line: top.Get("format").Line, Msg: fmt.Sprintf("format %d is from a newer grader", found)}
	}
	if due := top.Get("due"); due.Present() {
		f.Due = r.moment(due)
	}
	if late := top.Get("late"); late.Present() {
		f.Penalty = readPenalty(late)
	}
	f.Attempt = top.Get("attempt").Choice(Latest, OnTime, Best)
	if cases := top.Get("cases"); !cases.IsNull() {
		f.Cases = r.cases(cases)
	}
	if students := top.Get("students"); !students.IsNull() {
		for _, student := range students.Entries() {
			f.Entries = append(f.Entries, r.entry(student))
		}
	}
	return f, f.Err()
}

// Digest identifies the decisions, whatever the file's layout. It is empty when there are none.
func (f *File) Digest() string {
	if sum := digest.Of(f); sum != digest.Of(&File{}) {
		return sum
	}
	return ""
}

// Fail records a fault in an entry, for Err.
func (f *File) Fail(e *Entry, hint, format string, args ...any) {
	f.errs.Add(yamlfile.Error{File: f.path, Line: e.line, Msg: fmt.Sprintf(format, args...), Hint: hint})
}

// Err returns the faults of the file, or nil.
func (f *File) Err() error { return f.errs.Err() }

type reader struct {
	problems []results.Problem
	zoned    bool
	zone     *time.Location // that due names
}

func readPenalty(v yamlfile.Value) *Penalty {
	fields := v.Map("penalty", "per", "most", "of", "grace", "cutoff")
	if v.IsMap() && !fields.Get("penalty").Present() && !fields.Get("cutoff").Present() {
		v.Fail("write penalty: 10%, or a number of points", "late has no penalty")
	}
	p := &Penalty{Each: readAmount(fields.Get("penalty")), Per: fields.Get("per").Choice("day", "hour"),
		OfEarned: fields.Get("of").Choice("maximum", "earned") == "earned", Grace: readSpan(fields.Get("grace"))}
	if most := fields.Get("most"); most.Present() {
		p.Most = new(readAmount(most))
	}
	if cutoff := fields.Get("cutoff"); cutoff.Present() {
		p.Cutoff = new(readSpan(cutoff))
	}
	return p
}

func (r *reader) entry(v yamlfile.Value) *Entry {
	fields := v.Map("score", "scores", "adjust", "excused", "extension", "late", "attempt", "submission", "files", "accept", "reason")
	e := &Entry{Student: strings.TrimSpace(v.Name), Submission: strings.TrimSpace(fields.Get("submission").String()),
		Reason: strings.TrimSpace(fields.Get("reason").String()), Accept: fields.Get("accept").Bool(false), line: v.Line}
	e.Attempt = readAttempt(fields.Get("attempt"))
	if score := fields.Get("score"); score.Present() {
		e.Score = new(score.Float(0, 0, maxPoints))
	}
	if scores := fields.Get("scores"); scores.Present() {
		e.Scores = r.scores(scores)
		if e.Score != nil {
			scores.Fail("keep one of them", "score sets the whole grade, so scores would have no effect")
		}
	}
	if files := fields.Get("files"); files.Present() {
		e.Files = r.files(files)
	}
	if late := fields.Get("late"); late.Present() {
		e.Late = new(readSpan(late))
	}
	if extension := fields.Get("extension"); extension.Present() {
		e.Extension = r.extension(extension)
	}
	e.readAdjust(fields)
	switch {
	case (e.Score != nil || e.Scores != nil) && e.Reason == "":
		v.Fail("add reason: and a few words", "the score of %s is overridden with no reason", yamlfile.Quote(e.Student))
	case v.IsMap() && !slices.ContainsFunc(fields, func(field yamlfile.Value) bool { return field.Name != "reason" }):
		v.Fail("add score, scores, adjust, excused, extension, late, attempt, submission, files or accept",
			"nothing is decided about %s", yamlfile.Quote(e.Student))
	}
	return e
}

// byProblem reads a mapping whose keys are problems.
func (r *reader) byProblem(v yamlfile.Value) yamlfile.Map {
	var names []string
	for _, p := range r.problems {
		names = append(names, p.Name)
	}
	return v.Map(names...)
}

func (r *reader) files(v yamlfile.Value) map[string][]string {
	files := map[string][]string{}
	if !v.IsMap() {
		v.Fail("write files: {"+r.problems[0].Name+": FILE}", "files must give a file, or a list of them, for a problem")
		return nil
	}
	for _, problem := range r.byProblem(v) {
		files[problem.Name] = []string{}
		for _, file := range problem.OneOrMore() {
			if strings.Trim(file.String(), " ./") == "" {
				file.Fail("name a file or folder, or write [] if there is none", "the file for %s has no name", problem.Name)
			}
			files[problem.Name] = append(files[problem.Name], file.String())
		}
	}
	return files
}

func (r *reader) scores(v yamlfile.Value) map[string]float64 {
	scores := map[string]float64{}
	for _, score := range r.byProblem(v) {
		scores[score.Name] = score.Float(0, 0, maxPoints)
	}
	return scores
}

func (r *reader) extension(v yamlfile.Value) *Extension {
	written, ok := v.Text()
	if span, isSpan := parseSpan(written); isSpan && span > 0 {
		return &Extension{By: span}
	}
	switch lower := strings.ToLower(written); {
	case !ok, lower == "no", lower == "false":
		return nil
	case lower == "yes", lower == "true":
		return &Extension{}
	case strings.Count(written, "-")+strings.Count(written, "/") >= 2:
		return &Extension{Until: r.moment(v)}
	}
	v.Fail("write yes, a span such as 2d, or a time such as 2027-03-01 23:59", "extension cannot be %s", yamlfile.Quote(written))
	return nil
}
