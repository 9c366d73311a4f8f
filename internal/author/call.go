package author

import (
	"context"
	"path"
	"slices"
	"unicode/utf8"

	"grader/cases"
	"grader/internal/author/splice"
	"grader/problems"
)

// Call is how a new case starts the program, and what it expects besides a whole answer. The fields are those of problems.Case.
type Call struct {
	Args    []string
	Command string
	Given   []problems.Given // files of the problem, or inline data of any size
	Match   problems.Match
	Exit    problems.Exit
	Stderr  string             // text that it must contain
	Writes  []problems.Written // each by the reference, or of any content
}

// CallOf returns the call of a case that problems.Case.WithInput made.
func CallOf(c problems.Case) Call {
	return Call{Args: c.Args, Command: c.Command, Given: c.Given, Match: c.Match, Exit: c.Exit, Writes: c.Writes}
}

// IsSet reports whether the call has a key beside which a case needs no input.
func (call Call) IsSet() bool {
	return call.Args != nil || call.Command != "" || len(call.Given) > 0 || call.checksMore()
}

// checksMore reports whether the call expects anything besides standard output.
func (call Call) checksMore() bool {
	return call.Exit != "" || call.Stderr != "" || len(call.Writes) > 0
}

func (call Call) isLoose() bool {
	return call.Match.Kind == problems.Contained || call.Match.Kind == problems.Regex
}

func wordList(words []string) splice.List {
	list := splice.List{}
	for _, word := range words {
		list = append(list, splice.Word(word))
	}
	return list
}

// called returns a case that makes a call, and the keys that say so, but for writes. pattern is the text of a loose answer.
func (e *editor) called(t target, name string, call Call, pattern []byte) (c problems.Case, item splice.Entry, err error) {
	call.Given = slices.DeleteFunc(slices.Clone(call.Given), func(g problems.Given) bool { return slices.Contains(t.inherits.Given, g) })
	switch {
	case !call.IsSet() && call.Match.Kind == "":
		return t.inherits, nil, nil
	case e.doc == nil:
		return c, nil, misuse("a plain folder holds only inputs and answers; give it a problem.yaml with: grader new DIR --from %s",
			e.Problem.Path)
	case slices.ContainsFunc(call.Writes, problems.Written.ByReference) && !hasReference(e.Problem):
		return c, nil, misuse("%s has no reference to write the files; state them under writes: in %s", e.Problem.Name, e.Problem.Spec)
	}
	item = call.keys(pattern)
	var given splice.Entry
	folder := e.freeFolder(name, ".given")
	for _, g := range call.Given {
		value, err := e.placed(&g.Data, folder, g.Name)
		if err != nil {
			return c, nil, err
		}
		given = append(given, field(g.Name, value))
	}
	if given != nil {
		item = append(item, field("given", given))
	}

	// The loader checks the keys, and says what they mean.
	probe := append(slices.Clone(item), field("input", splice.Data("")))
	if call.Match.Kind == "" {
		probe = append(probe, field("answer", splice.Data("")))
	}
	var writes splice.Entry
	for _, w := range call.Writes {
		writes = append(writes, field(w.Name, splice.Data("")))
	}
	if writes != nil {
		probe = append(probe, field("writes", writes))
	}
	if c, err = e.loadedAs(t, probe); err != nil {
		return c, nil, misuse("nothing was added, as the case would be a fault:\n%w", err)
	}
	c.Name, c.Line, c.Input = "", 0, problems.Data{}
	if !call.isLoose() {
		c.Answer = problems.Data{}
	}
	for i, w := range call.Writes {
		c.Writes[i].Expectation = w.Expectation
	}
	return c, item, nil
}

var anything = splice.Entry{field("any", splice.Literal("true"))}

func (call Call) keys(pattern []byte) (item splice.Entry) {
	add := func(wanted bool, key string, value splice.Value) {
		if wanted {
			item = append(item, field(key, value))
		}
	}
	add(call.Args != nil, "args", wordList(call.Args))
	add(call.Command != "", "command", splice.Word(call.Command))
	add(isNumber(string(call.Exit)), "exit", splice.Literal(call.Exit))
	add(!isNumber(string(call.Exit)) && call.Exit != "", "exit", splice.Word(call.Exit))
	add(call.Stderr != "", "stderr", splice.Entry{field("contains", splice.Data(call.Stderr))})
	loose := splice.Entry{field(string(call.Match.Kind), splice.Word(pattern))}
	if call.Match.Shown != "" {
		loose = append(loose, field("shown", splice.Word(call.Match.Shown)))
	}
	add(call.isLoose(), "answer", loose)
	add(call.Match.Kind == problems.Any && !call.checksMore(), "answer", anything)
	return item
}

// freeFolder is a new folder for a case's given or written files.
func (e *editor) freeFolder(name, suffix string) string {
	stem, _ := e.freeStem(name)
	return firstFree(stem+suffix, e.exists)
}

// placed returns how the specification states some data. What does not suit it goes to a file, and d then names that.
func (e *editor) placed(d *problems.Data, folder, name string) (splice.Value, error) {
	// A file from Windows is tidied when it is read, and inline text is not.
	fromWindows := func(r rune) bool { return r == '\r' || r == '\ufeff' }
	if d.Inline && fitsInline([]byte(d.Text)) && !slices.ContainsFunc([]rune(d.Text), fromWindows) {
		return splice.Data(d.Text), nil
	}
	if d.Inline {
		file := path.Join(folder, path.Clean("/"+name)) // the loader refuses a name that leaves the folder
		if err := e.create(file, []byte(d.Text)); err != nil {
			return nil, err
		}
		*d = problems.Data{File: file}
	}
	if !utf8.ValidString(d.File) {
		return nil, misuse("the name of the file %q is not UTF-8", d.File)
	}
	return splice.Entry{field("file", splice.Word(d.File))}, nil
}

// storeWrites returns the key writes of a case whose files the reference has written.
func (e *editor) storeWrites(c *problems.Case) (splice.Entry, error) {
	if len(c.Writes) == 0 {
		return nil, nil
	}
	var writes splice.Entry
	folder := e.freeFolder(c.Name, ".written")
	for i := range c.Writes {
		w := &c.Writes[i]
		if w.Match.Kind == problems.Any {
			writes = append(writes, field(w.Name, anything))
			continue
		}
		value, err := e.placed(&w.Data, folder, w.Name)
		if err != nil {
			return nil, err
		}
		writes = append(writes, field(w.Name, value))
	}
	return splice.Entry{field("writes", writes)}, nil
}

// Solve returns the reference's output for a call of its own, beside the files that every case is given.
func Solve(ctx context.Context, suite *cases.Suite, call Call, input []byte) ([]byte, error) {
	var c problems.Case
	for i, other := range suite.Cases() {
		if i == 0 {
			c = other.WithInput(input)
			c.Given = slices.Clone(c.Given)
		}
		c.Given = slices.DeleteFunc(c.Given, func(g problems.Given) bool { return !slices.Contains(other.Given, g) })
	}
	c.Args, c.Command, c.Given = call.Args, call.Command, append(c.Given, call.Given...)
	c.Exit, c.Writes = "", nil
	if len(input) == 0 {
		c.Input = problems.Data{}
	}
	trial := cases.Trial(c)
	if err := CheckLegal(ctx, suite, trial); err != nil {
		return nil, err
	}
	t, err := suite.Unanswered(ctx, trial)
	if err != nil {
		return nil, err
	}
	reply, err := suite.Jury.Solve(ctx, t)
	return reply.Output, err
}
