package class

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/parallel"
	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/internal/class/marks"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/report/page"
	"grader/internal/similar"
)

// sheet collects students in any order, and then writes the reports. Grading and merging both end here.
type sheet struct {
	dir   *outdir.Dir
	class *results.Class
	book  *marks.Book
	spool *os.File     // each student's line of results.json
	size  atomic.Int64 // of the spool

	binary string // its digest, if the parts of the page are to be kept

	mu        sync.Mutex
	rows      []*row
	tallies   [][]tally                  // by problem and case
	languages []map[string]languageTally // by problem
	notices   notices
	failures  results.FailureGroups
}

func newSheet(dir *outdir.Dir, class *results.Class, book *marks.Book) (*sheet, error) {
	spool, err := dir.Scratch()
	s := &sheet{dir: dir, class: class, book: book, spool: spool, notices: notices{}}
	for _, p := range class.Problems {
		s.tallies = append(s.tallies, make([]tally, len(p.Cases)))
		s.languages = append(s.languages, map[string]languageTally{})
	}
	return s, err
}

func (s *sheet) close() { _ = s.spool.Close() }

// add takes a student who has been graded. Like addRow, it is safe for concurrent use.
func (s *sheet) add(student *results.Student) (*row, error) {
	r, err := s.put(student)
	if err != nil {
		return nil, err
	}
	if s.seeksSimilar() {
		r.Code = similar.NewStudent(student)
	}
	s.addRow(r)
	return r, nil
}

// addRow takes a student whose line and feedback have been written.
func (s *sheet) addRow(r *row) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rows = append(s.rows, r)
	for _, n := range r.Notices {
		s.notices[n] = append(s.notices[n], r.ID)
	}
	s.failures.Add(r.ID, r.Failures)
	for i, p := range r.Parts {
		if p.Scored {
			s.languages[i][p.Language] = s.languages[i][p.Language].with(p)
		}
		for k, facts := range p.Cases {
			s.tallies[i][k].add(facts)
		}
		for _, output := range p.Wrong {
			s.tallies[i][output.Case].addWrong(r, output.Digest)
		}
	}
}

// put writes a student's line and feedback.
func (s *sheet) put(student *results.Student) (*row, error) {
	line, err := results.Encode(student)
	if err != nil {
		return nil, err
	}
	feedback, err := feedbackFor(s.class, student)
	if err == nil {
		err = s.dir.Stage(student.Feedback, feedback)
	}
	if err != nil {
		return nil, err
	}
	r := newRow(s.class, student, line, feedback)
	return r, s.putLine(r, line)
}

func (s *sheet) putLine(r *row, line []byte) error {
	r.spooled = results.Span{Offset: s.size.Add(int64(len(line))) - int64(len(line)), Length: len(line)}
	_, err := s.spool.WriteAt(line, r.spooled.Offset)
	return atomicfile.CannotWrite(s.dir.Path(outdir.Results), err)
}

func (s *sheet) student(r *row) (*results.Student, error) {
	line, err := r.spooled.In(s.spool)
	if err != nil {
		return nil, err
	}
	return results.Decode(s.class, line)
}

func (s *sheet) students(ctx context.Context, places []int) results.Students {
	return func(yield func(*results.Student, error) bool) {
		// Decoding is most of the work of writing the page, so a few students are decoded side by side.
		jobs := min(runtime.GOMAXPROCS(0), 8)
		for some := range slices.Chunk(places, 4*jobs) {
			students := make([]*results.Student, len(some))
			err := parallel.Try(ctx, jobs, len(some), func(_ context.Context, i int) (err error) {
				students[i], err = s.student(s.rows[some[i]])
				return err
			})
			for _, student := range students {
				if !yield(student, err) || err != nil {
					return
				}
			}
		}
	}
}

// publish writes every report to a temporary file, and only then replaces the earlier ones. The gradebook may be nil.
func (s *sheet) publish(ctx context.Context, gradebook *results.Gradebook, out Output) (*Summary, error) {
	slices.SortFunc(s.rows, func(a, b *row) int { return strings.Compare(a.ID, b.ID) })
	if err := s.holdSuspect(); err != nil {
		return nil, err
	}
	summary, err := s.summarize()
	if err != nil {
		return nil, err
	}
	lasting := out
	lasting.Notify = func(message string) {
		summary.Notices = append(summary.Notices, message)
		out.Notify(message)
	}
	for _, warning := range s.class.Warnings {
		lasting.warn(warningLine(warning))
	}
	alike, err := s.findSimilar(ctx)
	if err != nil {
		return nil, err
	}
	for _, findings := range alike {
		summary.Alike += findings.StandingOut()
	}
	kept, err := s.stageBook()
	if err != nil {
		return nil, err
	}
	stage := func(name string, write func(io.Writer) error) (changes bool) {
		if err == nil {
			changes, err = s.dir.StageFrom(name, write)
			summary.Files = append(summary.Files, s.dir.Path(name))
		}
		return changes
	}
	stage(outdir.Grades, s.writeGrades)
	summary.Files = append(summary.Files, kept...)
	uploads, failure := s.stageUploads(ctx, gradebook, lasting, stage)
	if failure != nil {
		return nil, failure
	}
	summary.Uploads = uploads
	if err != nil {
		return nil, err
	}
	var changes []Change
	var changesErr error
	var comparing sync.WaitGroup
	comparing.Go(func() { changes, changesErr = s.changes(ctx) })
	resultsChanged, err := s.stageLargeReports(ctx, alike)
	comparing.Wait()
	summary.Files = append(summary.Files, s.dir.Path(outdir.Page), s.dir.Path(outdir.Results))
	if resultsChanged {
		if changesErr != nil && ctx.Err() == nil {
			out.warn("cannot tell whose grade moved: " + changesErr.Error())
		}
		summary.Changes = changes
	}
	if err != nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	moved, err := s.dir.Commit()
	// Staff are meant to edit the kept marks, and their changes were taken.
	moved = slices.DeleteFunc(moved, func(path string) bool { return strings.HasPrefix(filepath.Base(path), fspath.Stem(marks.KeptFile)) })
	if len(moved) > 0 {
		out.warn(fmt.Sprintf("files that the grader had not written, or that were edited since, were moved aside: %s", text.List(moved)))
	}
	summary.Files = append(summary.Files, s.dir.Path(outdir.Feedback)+string(os.PathSeparator))
	return summary, err
}

// stageLargeReports writes the page and results.json side by side.
func (s *sheet) stageLargeReports(ctx context.Context, alike similar.Report) (resultsChanged bool, err error) {
	var both errgroup.Group
	both.Go(func() error {
		_, err := s.dir.StageFrom(outdir.Page, func(w io.Writer) error { return page.Write(w, s.class, s.roll(ctx), alike) })
		return err
	})
	both.Go(func() (err error) {
		resultsChanged, err = s.dir.StageFrom(outdir.Results, func(w io.Writer) error {
			spans, err := results.Write(w, s.class, func(i int) ([]byte, error) { return s.rows[i].spooled.In(s.spool) })
			for i, span := range spans {
				s.rows[i].written = span
			}
			return err
		})
		return err
	})
	err = both.Wait()
	return resultsChanged, err
}

func (s *sheet) roll(ctx context.Context) page.Roll {
	roll := page.Roll{Read: func(places []int) results.Students { return s.students(ctx, places) }}
	for _, r := range s.rows {
		roll.IDs, roll.Sums = append(roll.IDs, r.ID), append(roll.Sums, r.LineSum)
	}
	if s.binary != "" {
		roll.Remember = func(key string, build func() ([]byte, error)) ([]byte, error) {
			return s.dir.Remember(digest.Of(s.binary, key), build)
		}
	}
	return roll
}

// summarize completes the head of results.json. Until now its Looks list only the files that belong to no student.
func (s *sheet) summarize() (*Summary, error) {
	summary, counts := &Summary{Class: s.class, Marked: make([]MarkTotal, len(s.class.Manual))}, results.Counts{Students: len(s.rows)}
	looks, faults := []results.Look{}, map[string]int{}
	var scores []float64
	for _, r := range s.rows {
		switch r.Status {
		case results.Graded:
			counts.Graded++
			if r.Score != nil {
				scores = append(scores, *r.Score)
			}
		case results.Missing:
			counts.Missing++
		case results.Excused:
			counts.Excused++
		case results.NeedsLook:
			counts.NeedsLook++
			if waitsOnlyForMarks(&r.Student) {
				counts.Unmarked++
			} else {
				looks = append(looks, results.Look{Student: r.ID, Reason: r.Reason})
			}
		case results.Held:
			counts.Held++
			if slices.ContainsFunc(r.Parts, func(p part) bool { return p.Held }) {
				summary.Acceptable++
			}
			if _, seen := faults[r.Reason]; !seen {
				faults[r.Reason], summary.Faults = len(summary.Faults), append(summary.Faults, Fault{Reason: r.Reason})
			}
			fault := &summary.Faults[faults[r.Reason]]
			fault.Students = append(fault.Students, r.ID)
		}
		summary.addMarks(&r.Student)
		if note := outdatedNote(&r.Student); note != "" {
			looks = append(looks, results.Look{Student: r.ID, Reason: note + "; " + howToConfirm(&r.Student)})
		}
		if s.class.Inputs.Roster != "" && r.RosterRow == 0 {
			summary.Unmatched++
		}
	}
	if n := len(scores); n > 0 {
		slices.Sort(scores)
		var sum float64
		for _, score := range scores {
			sum += score
		}
		summary.Mean = new(rounding.Score(sum/float64(n), s.class.MaxScore))
		summary.Median = new(rounding.Score((scores[(n-1)/2]+scores[n/2])/2, s.class.MaxScore))
	}
	var err error
	s.class.Counts, s.class.Looks = counts, append(looks, s.class.Looks...)
	s.class.SameFailures, s.class.Warnings = s.failures.Shared(), s.notices.warnings()
	s.class.Suspects, err = s.suspects()
	return summary, err
}
