package hint

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/atomicfile"
	"grader/internal/base/fspath"
	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/problems"
)

// recordFormat rises when the layout, a key or a mark changes its meaning.
const recordFormat = 1

// record is the content of hints.json: a line for each case, with a mark for each submission.
type record struct {
	Format      int               `json:"format"`
	Submissions []column          `json:"submissions"`
	Cases       map[string]string `json:"cases"`
}

type column struct {
	Path string `json:"path"` // for people
	Key  string `json:"key"`
}

// File is the path of a problem's record within its FS. Problems that share a folder have one each.
func File(p *problems.Problem) string {
	stem := strings.TrimSuffix(p.Spec, path.Ext(p.Spec))
	if p.Spec == "" || path.Base(stem) == "problem" {
		return path.Join(path.Dir(p.Spec), "hints.json")
	}
	return stem + ".hints.json"
}

// readRecord takes a missing or damaged record, or one in another format, as empty.
func readRecord(p *problems.Problem) record {
	var r record
	data, err := fs.ReadFile(p.FS, File(p))
	data, _ = text.Decode(data)
	if err != nil || json.Unmarshal(data, &r) != nil || r.Format != recordFormat {
		return record{Format: r.Format}
	}
	return r
}

func (r record) marks(key string) (marks []mark) {
	for word := range strings.FieldsSeq(r.Cases[key]) {
		if m := mark(word); m == right || m == noAnswer || len(m) == digestLength {
			marks = append(marks, m)
		}
	}
	if len(marks) != len(r.Submissions) {
		return nil
	}
	return marks
}

// Stale reports whether the record lacks a hinted submission's outcome on some case. It runs no submission.
func Stale(ctx context.Context, suite *cases.Suite) (bool, error) {
	if !Offered(suite.Problem) {
		return false, nil
	}
	t := openTable(suite)
	rows, err := t.allRows(ctx)
	return err == nil && slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(t.samples, func(s *sample) bool { return r.mark(s) == unknown })
	}), err
}

func (t *table) allRows(ctx context.Context) ([]row, error) {
	for _, s := range t.samples {
		if s.err != nil {
			return nil, s.err
		}
	}
	rows := make([]row, len(t.suite.Cases()))
	err := parallel.Try(ctx, t.suite.Jury.Jobs(), len(rows), func(ctx context.Context, i int) (err error) {
		rows[i], err = t.row(ctx, t.suite.Cases()[i])
		return err
	})
	return rows, err
}

// Record brings the record beside the specification up to date, running only what it lacks.
// It does nothing for a problem without hints, and after an error the file is as it was.
func Record(ctx context.Context, suite *cases.Suite) (changed bool, err error) {
	p := suite.Problem
	if !Offered(p) {
		return false, nil
	}
	t := openTable(suite)
	if t.record.Format > recordFormat {
		return false, fmt.Errorf("%s was written by a newer grader; upgrade, or delete the file", File(p))
	}
	fresh, err := t.complete(ctx)
	if err != nil {
		return false, fmt.Errorf("recording hints: %w", err)
	}
	data := fresh.encode()
	if bytes.Equal(data, t.record.encode()) {
		return false, nil
	}
	if !fspath.IsFolder(p.Path) {
		return false, fmt.Errorf("recording hints: %s is not a folder that can be edited", p.Name)
	}
	err = atomicfile.Write(filepath.Join(p.Path, filepath.FromSlash(File(p))), data, 0o666)
	return err == nil, err
}

func (r record) encode() []byte {
	data, _ := json.MarshalIndent(r, "", " ") // strings always encode
	return append(data, '\n')
}

func (t *table) complete(ctx context.Context) (record, error) {
	rows, err := t.allRows(ctx)
	if err != nil {
		return record{}, err
	}
	fresh := record{Format: recordFormat, Cases: map[string]string{}}
	lines := make([][]string, len(rows))
	for i := range lines {
		lines[i] = make([]string, len(t.samples))
	}
	for _, s := range t.samples {
		fresh.Submissions = append(fresh.Submissions, column{s.Path, s.key})
	}
	err = parallel.Try(ctx, t.suite.Jury.Jobs(), len(t.samples)*len(rows), func(ctx context.Context, n int) (err error) {
		j, i := n/len(rows), n%len(rows)
		m := rows[i].mark(t.samples[j])
		if m == unknown {
			if m, err = t.run(ctx, t.samples[j], t.suite.Cases()[i]); err != nil {
				return fmt.Errorf("%s: %w", t.samples[j].Path, err)
			}
		}
		lines[i][j] = string(m)
		return nil
	})
	for i, r := range rows {
		fresh.Cases[r.key] = strings.Join(lines[i], " ")
	}
	return fresh, err
}
