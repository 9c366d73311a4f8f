package author

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"grader/cases"
	"grader/internal/author/splice"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/problems"
)

// Addition is a case to add. Only Input is required.
type Addition struct {
	Input  []byte
	Answer *[]byte // by default the reference's
	Name   string  // refused when taken
	Stem   string  // without a Name: the name, numbered when taken
	Origin string  // what messages call the input
	Raw    bool    // keep the bytes as they are

	Call    Call // with a loose Match, Answer is the text or the pattern
	NoInput bool // the program reads nothing

	Placement
}

// Added is what became of an Addition.
type Added struct {
	Name, Group string
	Hidden      bool
	// Duplicate says that nothing was added, as the case Name has this input already.
	Duplicate bool
	Answer    []byte   // nil when the case needs none
	Unchecked bool     // standard output is not checked
	Writes    []string // the files that the program must leave
	Files     []string // the data files written, within the problem
}

// Add validates inputs, answers them and appends them to a problem on disk: all of them or, with an error,
// none. Duplicates are passed over. The suite still holds the old cases afterwards (see Reload), and gains
// any notes in its Warnings. A *RefusedError is an unfit case, and a *UsageError an edit that cannot be made.
func Add(ctx context.Context, suite *cases.Suite, additions []Addition) ([]Added, error) {
	added := make([]Added, len(additions))
	err := edit(ctx, suite, func(e *editor) error {
		known, err := questions(ctx, e.Suite)
		if err != nil {
			return err
		}
		var refusals []error
		for i, a := range additions {
			if slices.ContainsFunc(e.want[len(e.Problem.Groups):], func(g problems.Group) bool { return g.Name == a.Group }) {
				a.Placement = Placement{Group: a.Group} // an earlier addition has made it
			}
			added[i], err = e.add(ctx, a, known)
			if _, refused := errors.AsType[*RefusedError](err); refused {
				refusals = append(refusals, fmt.Errorf("%s: %w", cmp.Or(a.Origin, a.Name, "the case"), err))
			} else if err != nil {
				return err
			}
		}
		if len(refusals) > 0 {
			return refuse("%w\nnothing was added", errors.Join(refusals...))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

func (e *editor) add(ctx context.Context, a Addition, known map[string]string) (Added, error) {
	groups, notes, created := len(e.want), len(e.notes), len(e.created)
	t, err := e.target(a.Placement)
	if err != nil {
		return Added{}, err
	}
	name, err := e.nameFor(a)
	if err != nil {
		return Added{}, err
	}
	c, keys, err := e.called(t, name, a.Call, *cmp.Or(a.Answer, new([]byte)))
	if err != nil {
		return Added{}, err
	}
	c.Name = name
	input := a.Input
	c.Call = !a.NoInput && e.isFunctionCall(t.index, input)
	c.Raw = c.Raw || a.Raw
	if !c.Raw {
		if tidy, isText := text.AsText(input); isText {
			input = tidy
		} else {
			c.Raw = true
			e.note("the input of %s is not UTF-8 text, so it is kept byte for byte; "+
				"if it is text, remove the case and save the file as UTF-8", c.Name)
		}
	}
	var illegal error
	if !a.NoInput {
		input, illegal = e.legalForm(ctx, c, input)
		c.Input = problems.Data{Inline: true, Text: string(input)}
	}
	forget := func() {
		e.want, e.notes = e.want[:groups], e.notes[:notes]
		e.takeBack(created)
	}
	asked, err := question(ctx, e.Suite, cases.Trial(c))
	if err != nil {
		return Added{}, err
	}
	if name := known[asked]; name != "" {
		forget()
		return Added{Name: name, Duplicate: true}, nil
	}
	if illegal != nil {
		forget()
		return Added{}, refusedIfIllegal(illegal)
	}
	answer, err := e.answerFor(ctx, &c, a.Answer)
	if err != nil {
		forget()
		return Added{}, err
	}
	known[asked] = c.Name
	group := e.want[t.index]
	added := Added{Name: c.Name, Group: group.Name, Hidden: group.Hidden, Answer: answer, Unchecked: c.Match.Kind == problems.Any}
	for _, w := range c.Writes {
		added.Writes = append(added.Writes, w.Name)
	}
	var item splice.Entry
	if c.Traits().Values {
		item, err = e.callFields(&c)
		item = slices.Concat(splice.Entry{field("name", splice.Word(c.Name))}, item, keys)
	} else {
		item, err = e.store(&c, t, keys, answer)
	}
	if err != nil {
		return Added{}, err
	}
	wasThere := func(file string) bool { return !slices.Contains(e.created[created:], file) }
	added.Name, added.Files = c.Name, slices.DeleteFunc(filesOf(c), wasThere)
	return added, e.append(t, item, c)
}

func filesOf(c problems.Case) (files []string) {
	for _, d := range c.AllData() {
		if d.File != "" {
			files = append(files, d.File)
		}
	}
	return files
}

func (e *editor) nameFor(a Addition) (string, error) {
	switch {
	case a.Name != "" && e.isTaken(a.Name):
		return "", refuse("a case is named %s already; choose another --name", a.Name)
	case a.Name != "" && e.doc == nil && fileStem(a.Name) != a.Name:
		return "", misuse("in a plain folder a case is named after its file, so use letters, digits, - and _")
	case a.Name != "":
		return a.Name, checkName(a.Name)
	case a.Stem != "" && len(a.Stem) < 100 && checkName(a.Stem) == nil:
		return firstFree(a.Stem, e.isTaken), nil
	}
	count := 1
	for _, g := range e.want {
		count += len(g.Cases)
	}
	for e.isTaken("case-" + strconv.Itoa(count)) {
		count++
	}
	return "case-" + strconv.Itoa(count), nil
}

// legalForm validates an input. When only trailing blanks, which nobody sees, make it illegal, it drops them.
func (e *editor) legalForm(ctx context.Context, c problems.Case, input []byte) ([]byte, error) {
	err := CheckLegal(ctx, e.Suite, cases.Trial(c.WithInput(input)))
	if _, illegal := errors.AsType[*jury.IllegalError](err); !illegal || c.Raw {
		return input, err
	}
	var trimmed []byte
	for line := range bytes.Lines(bytes.TrimRight(input, " \t\n")) {
		trimmed = append(append(trimmed, bytes.TrimRight(line, " \t\n")...), '\n')
	}
	if len(trimmed) == len(input) || CheckLegal(ctx, e.Suite, cases.Trial(c.WithInput(trimmed))) != nil {
		return input, err
	}
	e.note("trailing blanks were dropped from the input of %s, as the validator refuses them", c.Name)
	return trimmed, nil
}

// answerFor returns the whole answer to store, if any, and gives the case the files that the reference writes.
// An answer that is not text makes the case raw.
func (e *editor) answerFor(ctx context.Context, c *problems.Case, given *[]byte) ([]byte, error) {
	var answer []byte
	whole := c.Match.Kind == ""
	if hasReference(e.Problem) && (whole && given == nil || slices.ContainsFunc(c.Writes, problems.Written.ByReference)) {
		var err error
		if answer, err = e.askReference(ctx, c); err != nil {
			return nil, err
		}
	}
	switch {
	case !whole:
	case given != nil:
		answer = *given
	case hasReference(e.Problem):
	case e.needsAnswer(*c):
		return nil, misuse("%s has no reference to answer the case; give the answer with --answer", e.Problem.Name)
	default:
		return nil, nil
	}
	wasRaw := c.Raw
	if whole {
		_, isText := text.AsText(answer)
		c.Raw = c.Raw || !isText
		c.Answer = problems.Data{Inline: true, Text: string(answer)}
	}
	trial := cases.Trial(*c)
	trial.Group.Points = 0 // the case's worth is not known yet, so no score can be over it
	t, err := e.Test(ctx, trial)
	if err != nil {
		return nil, err
	}
	if why, err := objection(ctx, e.Suite, t); err != nil {
		return nil, err
	} else if why != "" {
		return nil, refuse("the checker rejects its answer: %s", why)
	}
	// Once raw, a case has its given files untidied, which the reference has not seen.
	givenChanged := c.Raw != wasRaw && len(c.Given) > 0
	if (given != nil || !whole || givenChanged) && hasReference(e.Problem) {
		if why, err := disagreement(ctx, e.Suite, trial); err != nil {
			return nil, err
		} else if why != "" {
			return nil, refuse("the reference disagrees with the answer given: %s", why)
		}
	}
	if !whole {
		return nil, nil
	}
	return append([]byte{}, t.Expect.Answer.Data...), nil
}

// askReference returns the reference's output as it is, and puts the files that it writes in the case.
func (e *editor) askReference(ctx context.Context, c *problems.Case) ([]byte, error) {
	t, err := e.Unanswered(ctx, cases.Trial(*c))
	if err != nil {
		return nil, err
	}
	reply, err := e.Jury.Solve(ctx, t)
	for i, data := range reply.Files {
		if c.Writes[i].ByReference() {
			c.Writes[i].Data = problems.Data{Inline: true, Text: string(data)}
		}
	}
	return reply.Output, err
}

// needsAnswer is true under a checker or an interactor too when other cases store answers, which it presumably reads.
func (e *editor) needsAnswer(c problems.Case) bool {
	return e.HasAnswer(cases.Trial(c)) || slices.ContainsFunc(e.Cases(), func(old *cases.Case) bool { return !old.Answer.Absent() })
}

func refusedIfIllegal(err error) error {
	if _, illegal := errors.AsType[*jury.IllegalError](err); illegal {
		return &RefusedError{err}
	}
	return err
}
