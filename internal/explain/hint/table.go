package hint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"grader/cases"
	"grader/internal/base/digest"
	"grader/internal/base/memo"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/problems"
	"grader/runner"
)

// Offered reports whether a problem can give hints. An interaction has no output to compare.
func Offered(p *problems.Problem) bool {
	return p.Interactor == nil && slices.ContainsFunc(p.Submissions, hinted)
}

func hinted(s problems.Submission) bool {
	return s.Hint != "" && (slices.Contains(s.Expect, string(runner.WA)) || slices.Contains(s.Permit, string(runner.WA)))
}

// table is what each hinted submission does on each case. Keys name content, so nothing out of date is ever found.
type table struct {
	suite   *cases.Suite
	samples []*sample
	record  record
}

// sample is a hinted submission.
type sample struct {
	problems.Submission
	source *submission.Source
	key    string
	err    error // why it cannot be read
	column int   // in the record, or -1

	wrongOnRecord int

	program  memo.Once[*runner.Submission]
	learnt   memo.Map[mark]
	timeouts atomic.Int32
}

// row is a case's key, and its marks in the record.
type row struct {
	key   string
	marks []mark
}

const keyLength = 16

func openTable(suite *cases.Suite) *table {
	t := &table{suite: suite, record: readRecord(suite.Problem)}
	for _, listed := range suite.Problem.Submissions {
		if hinted(listed) {
			s := &sample{Submission: listed}
			s.err = s.read(suite)
			s.column = slices.IndexFunc(t.record.Submissions, func(c column) bool { return s.err == nil && c.Key == s.key })
			t.samples = append(t.samples, s)
		}
	}
	for key := range t.record.Cases {
		r := row{key, t.record.marks(key)}
		for _, s := range t.samples {
			if len(r.mark(s)) == digestLength {
				s.wrongOnRecord++
			}
		}
	}
	return t
}

func (s *sample) read(suite *cases.Suite) (err error) {
	if s.source, err = submission.ReadFS(suite.Problem.FS, s.Path); err != nil {
		return err
	}
	settings, err := suite.Jury.Settings(context.Background())
	if err != nil {
		return err
	}
	// Which driver applies is known only with the toolchain, so the key covers them all.
	around := map[string]string{}
	for id, driver := range settings.Drivers {
		around[id] = jury.FilesKey([]submission.File{driver})
	}
	for id, files := range settings.Includes {
		around[id] += jury.FilesKey(files)
	}
	for id, language := range suite.Problem.Languages {
		if len(language.Keys)+len(language.Classpath) > 0 {
			around[id] += digest.Of(language.Keys, jury.FilesKey(settings.Jars[id]))
		}
	}
	s.key = digest.Of(jury.FilesKey(s.source.Files), s.Language, around)[:keyLength]
	return nil
}

func (t *table) row(ctx context.Context, c *cases.Case) (row, error) {
	key, err := t.suite.CaseDigest(ctx, c)
	if err != nil {
		return row{}, fmt.Errorf("case %s: %w", c.Name, err)
	}
	return row{key[:keyLength], t.record.marks(key[:keyLength])}, nil
}

func (r row) mark(s *sample) mark {
	if s.column < 0 || s.column >= len(r.marks) {
		return unknown
	}
	return r.marks[s.column]
}

func (t *table) recorded(ctx context.Context, s *sample, c *cases.Case) mark {
	r, err := t.row(ctx, c)
	if err != nil || s.err != nil {
		return noAnswer
	}
	return r.mark(s)
}

// maxTimeouts is how often a student waits for a listed submission that is too slow.
const maxTimeouts = 2

// learn runs a submission on a case that the record lacks, if that is possible here.
func (t *table) learn(ctx context.Context, s *sample, c *cases.Case) mark {
	if m := t.recorded(ctx, s, c); m != unknown {
		return m
	}
	r, _ := t.row(ctx, c) // recorded has just found it
	m, err := s.learnt.Get(ctx, r.key, func() (mark, error) {
		kept, err := t.suite.Jury.Remember(digest.Of("hint", recordFormat, s.key, r.key), func() ([]byte, error) {
			if s.timeouts.Load() >= maxTimeouts {
				return nil, errors.New("too slow")
			}
			m, err := t.run(ctx, s, c)
			return []byte(m), err
		})
		return mark(kept), err
	})
	if err != nil {
		return noAnswer
	}
	return m
}

func (t *table) run(ctx context.Context, s *sample, c *cases.Case) (mark, error) {
	submission, err := s.program.Get(ctx, func() (*runner.Submission, error) {
		return runner.Prepare(ctx, t.suite, s.source, runner.Options{Language: s.Language})
	})
	if err != nil {
		return unknown, err
	}
	outcome := submission.Try(ctx, c)
	switch {
	case ctx.Err() != nil:
		return unknown, ctx.Err()
	case outcome.Verdict == runner.JE:
		return unknown, fmt.Errorf("case %s: %s", c.Name, outcome.Message)
	case outcome.Verdict == runner.TLE:
		s.timeouts.Add(1)
	}
	return markOf(&outcome), nil
}
