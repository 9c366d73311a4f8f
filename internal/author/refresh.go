package author

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/cases"
	"grader/internal/author/splice"
	"grader/internal/base/parallel"
	"grader/internal/explain/hint"
	"grader/internal/judge/jury"
	"grader/problems"
)

// Change is a stored answer or written file that Refresh replaced.
type Change struct {
	Case     string
	File     string // the name of a written file; empty for the answer
	Line     int    // of the first difference, from 1; 0 in binary data
	Old, New []byte
}

// place is where a case stores data: its answer, or with a file the content that it expects of that.
type place struct{ name, file string }

// Refresh replaces the stored answers and written files that the reference no longer gives, of the named cases or of all.
// A loose expectation stays. It also returns how many it checked, and is otherwise like Add.
func Refresh(ctx context.Context, suite *cases.Suite, names []string) (changes []Change, checked int, err error) {
	err = edit(ctx, suite, func(e *editor) error {
		if !hasReference(e.Problem) {
			if hint.Offered(e.Problem) {
				return nil
			}
			return misuse("%s has no reference to give answers", e.Problem.Name)
		}
		chosen, err := e.named(names)
		if err != nil {
			return err
		}
		var list []*cases.Case
		for _, c := range e.Cases() {
			if count := len(e.replaceable(c.Case)); count > 0 && (len(names) == 0 || chosen[c.Name]) {
				list, checked = append(list, c), checked+count
			}
		}
		found := make([][]Change, len(list))
		err = parallel.Try(ctx, e.Jury.Jobs(), len(list), func(ctx context.Context, i int) (err error) {
			if found[i], err = e.changes(ctx, list[i]); err != nil {
				return fmt.Errorf("case %s: %w", list[i].Name, refusedIfIllegal(err))
			}
			return nil
		})
		if err != nil {
			return err
		}
		changes = slices.Concat(found...)
		fresh := map[place][]byte{}
		for _, change := range changes {
			fresh[place{change.Case, change.File}] = change.New
		}
		return cmp.Or(e.replaceInline(fresh), e.replaceFiles(fresh))
	})
	return changes, checked, err
}

// replaceable maps the data that stands for all that the reference prints, or writes to a file, to its place.
func (e *editor) replaceable(c *problems.Case) map[*problems.Data]place {
	places := map[*problems.Data]place{}
	rule := cmp.Or(c.Compare, &e.Problem.Compare)
	if !c.Answer.Absent() && c.Match.Kind == "" && rule.Mode != problems.Contains && !rule.AnswerIsData {
		places[&c.Answer] = place{name: c.Name}
	}
	for i, w := range c.Writes {
		if !w.Data.Absent() && w.Match.Kind == "" {
			places[&c.Writes[i].Data] = place{c.Name, w.Name}
		}
	}
	return places
}

// changes is empty for a case that is still right.
func (e *editor) changes(ctx context.Context, c *cases.Case) (changes []Change, err error) {
	if err := CheckLegal(ctx, e.Suite, c); err != nil {
		return nil, err
	}
	stored, err := e.Test(ctx, c)
	if err != nil {
		return nil, err
	}
	if c.Traits().Values { // its values are not compared as text
		if why, err := disagreement(ctx, e.Suite, c); why == "" {
			return nil, err
		}
	}
	open := *c.Case
	open.Writes = slices.Clone(c.Writes)
	places := e.replaceable(&open)
	for data := range places {
		*data = problems.Data{}
	}
	fresh, err := e.Test(ctx, cases.Trial(open))
	if err != nil {
		return nil, err
	}
	for i, data := range slices.Insert(writtenData(&open), 0, &open.Answer) {
		at, ok := places[data]
		if !ok {
			continue
		}
		change, differs, err := e.difference(ctx, stored.Compare, expectations(stored)[i], expectations(fresh)[i].Data)
		if err != nil {
			return nil, err
		}
		if differs {
			change.Case, change.File = at.name, at.file
			changes = append(changes, change)
		}
	}
	return changes, nil
}

func writtenData(c *problems.Case) (all []*problems.Data) {
	for i := range c.Writes {
		all = append(all, &c.Writes[i].Data)
	}
	return all
}

// expectations lists a test's answer, and then its written files.
func expectations(t *jury.Test) []jury.Expectation {
	answer := jury.Expectation{Data: *cmp.Or(t.Expect.Answer, &jury.Data{}), Match: t.Expect.Match}
	return append([]jury.Expectation{answer}, t.Expect.Writes...)
}

func (e *editor) difference(ctx context.Context, rule problems.Compare, old jury.Expectation, now jury.Data) (Change, bool, error) {
	var change Change
	var err error
	if change.Old, err = old.Data.Bytes(); err != nil {
		return change, false, err
	}
	if change.New, err = now.Bytes(); err != nil {
		return change, false, err
	}
	// A checker trusts the stored answer, so it cannot tell that one is out of date. Neither rule is for written files.
	if rule.Mode == problems.Checker || rule.Mode == problems.Contains {
		rule = problems.Compare{Mode: problems.Lines}
	}
	test := &jury.Test{Expect: jury.Expect{Answer: &old.Data, Match: old.Match}, Compare: rule}
	ruling, err := e.Jury.Evaluate(ctx, test, printed(change.New))
	if ruling.Difference != nil {
		change.Line = max(ruling.Difference.Line, 1)
	}
	return change, ruling.Verdict == jury.WA, err
}

func (e *editor) replaceInline(fresh map[place][]byte) error {
	for _, n := range e.entries() {
		for i := range n.count {
			c := &e.want[n.group].Cases[n.first+i]
			c.Writes = slices.Clone(c.Writes)
			places, at := e.replaceable(c), append(e.listPath(n.group), n.index)
			for j, stored := range slices.Insert(writtenData(c), 0, &c.Answer) {
				data, changed := fresh[places[stored]]
				if !changed || !stored.Inline {
					continue
				}
				if c.Traits().Values {
					if err := e.replaceEffect(c, at, data); err != nil {
						return err
					}
					continue
				}
				path, key := at, "answer"
				if j > 0 {
					path, key = append(slices.Clip(at), "writes"), n.keys.Get("writes").Entries()[j-1].Name
				}
				switch {
				case n.count > 1:
					return misuse("nothing was changed: %s needs a new %s, which it shares with other cases; "+
						"list the name under writes, so that the reference writes each", c.Name, key)
				case !utf8.Valid(data):
					return misuse("the new %s of %s is not text; keep it in a file, as {file: PATH}", key, c.Name)
				}
				stored.Text = e.inlineForm(c, stored.Text, string(data))
				if err := e.doc.Set(path, field(key, splice.Data(stored.Text))); err != nil {
					return e.spliced(err)
				}
			}
		}
	}
	return nil
}

// inlineForm keeps on one line what was written on one.
func (e *editor) inlineForm(c *problems.Case, old, now string) string {
	line := strings.TrimSuffix(now, "\n")
	if strings.ContainsAny(old+line, "\n\x00") || c.Raw || countsSpace(*cmp.Or(c.Compare, &e.Problem.Compare)) {
		return now
	}
	return line
}

func (e *editor) replaceFiles(fresh map[place][]byte) error {
	target := func(name string) string {
		hops := e.hops(name)
		return hops[len(hops)-1]
	}
	eachFile := func(visit func(c *cases.Case, file string, at place) error) error {
		for _, c := range e.Cases() {
			places := e.replaceable(c.Case)
			for _, d := range slices.DeleteFunc(c.AllData(), func(d *problems.Data) bool { return d.File == "" }) {
				if err := visit(c, d.File, places[d]); err != nil {
					return err
				}
			}
		}
		return nil
	}
	owners := map[string]place{}
	_ = eachFile(func(_ *cases.Case, file string, at place) error {
		if data, changed := fresh[at]; changed {
			owners[target(file)], e.replaced = at, append(e.replaced, dataFile{file, data})
		}
		return nil
	})
	return eachFile(func(c *cases.Case, file string, at place) error {
		owner, replaced := owners[target(file)]
		if data, changed := fresh[at]; replaced && (!changed || !bytes.Equal(data, fresh[owner])) {
			return misuse("nothing was changed: %s needs a new answer in %s, which the case %s reads too; give each its own file",
				owner.name, file, c.Name)
		}
		return nil
	})
}
