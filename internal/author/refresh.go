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
	"grader/internal/hint"
	"grader/internal/parallel"
	"grader/internal/spec/splice"
	"grader/problems"
)

// Change is a stored answer that Refresh replaced.
type Change struct {
	Case     string
	Line     int // of the first difference, from 1
	Old, New []byte
}

// Refresh replaces the stored answers that the reference no longer gives, of the named cases or of all.
// It also returns how many it checked, and is otherwise like Add.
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
		list := slices.DeleteFunc(slices.Clone(e.Cases()), func(c *cases.Case) bool {
			return c.Answer.Absent() || e.Rule(c).AnswerIsData || len(names) > 0 && !chosen[c.Name]
		})
		found := make([]*Change, len(list))
		err = parallel.Try(ctx, e.Jury.Jobs(), len(list), func(ctx context.Context, i int) (err error) {
			if found[i], err = e.change(ctx, list[i]); err != nil {
				return fmt.Errorf("case %s: %w", list[i].Name, refusedIfIllegal(err))
			}
			return nil
		})
		if err != nil {
			return err
		}
		answers := map[string][]byte{}
		for _, change := range found {
			if change != nil {
				changes, answers[change.Case] = append(changes, *change), change.New
			}
		}
		checked = len(list)
		return cmp.Or(e.replaceInline(answers), e.replaceFiles(answers))
	})
	return changes, checked, err
}

// change is nil for an answer that is still right.
func (e *editor) change(ctx context.Context, c *cases.Case) (*Change, error) {
	if err := CheckLegal(ctx, e.Suite, c); err != nil {
		return nil, err
	}
	t, err := e.Test(ctx, c)
	if err != nil {
		return nil, err
	}
	change := &Change{Case: c.Name}
	if change.Old, err = t.Expect.Answer.Bytes(); err != nil {
		return nil, err
	}
	if change.New, err = solve(ctx, e.Suite, c); err != nil {
		return nil, err
	}
	stored := *t
	if t.Compare.Mode == problems.Checker { // it trusts the stored answer, so it cannot tell that one is out of date
		stored.Compare = problems.Compare{Mode: problems.Lines}
	}
	ruling, err := e.Jury.Evaluate(ctx, &stored, printed(change.New))
	if err != nil || ruling.Difference == nil {
		return nil, err
	}
	change.Line = max(ruling.Difference.Line, 1)
	return change, nil
}

func (e *editor) replaceInline(answers map[string][]byte) error {
	for _, n := range e.entries() {
		c := &e.want[n.group].Cases[n.first]
		data, changed := answers[c.Name]
		if !changed || !c.Answer.Inline {
			continue
		}
		if !utf8.Valid(data) {
			return misuse("the new answer of %s is not text; keep it in an answer_file", c.Name)
		}
		answer := string(data)
		if line := strings.TrimSuffix(answer, "\n"); !strings.Contains(c.Answer.Text+line, "\n") && !c.Raw && !countsSpace(*cmp.Or(c.Compare, &e.Problem.Compare)) {
			answer = line // it was written on one line, and stays so
		}
		c.Answer.Text = answer
		if err := e.doc.Set(append(e.listPath(n.group), n.index), field("answer", splice.Data(answer))); err != nil {
			return e.spliced(err)
		}
	}
	return nil
}

func (e *editor) replaceFiles(answers map[string][]byte) error {
	target := func(name string) string {
		hops := e.hops(name)
		return hops[len(hops)-1]
	}
	owners := map[string]string{}
	for _, c := range e.Cases() {
		if data, changed := answers[c.Name]; changed && !c.Answer.Inline {
			owners[target(c.Answer.File)] = c.Name
			e.replaced = append(e.replaced, dataFile{c.Answer.File, data})
		}
	}
	for _, c := range e.Cases() {
		for _, name := range filesOf(*c.Case) {
			owner, replaced := owners[target(name)]
			if data, changed := answers[c.Name]; replaced && (name == c.Input.File || !changed || !bytes.Equal(data, answers[owner])) {
				return misuse("nothing was changed: %s needs a new answer in %s, which the case %s reads too; give each its own file", owner, name, c.Name)
			}
		}
	}
	return nil
}
