package advice

import (
	"context"
	"errors"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
)

// moment is a line that a Python program reached, and what its variables held there.
type moment struct {
	place
	values map[string]string
}

// trace runs a Python program again, and returns the last time that an event happened.
func (s Subject) trace(ctx context.Context, c code, event string, at place) (moment, jury.Outcome) {
	o, err := s.Jury.Observe(ctx, s.Player, s.Test, func(command sandbox.Command) (sandbox.Command, error) {
		command, ok := program.Traced(command, at.file, event, at.line)
		if !ok {
			return command, errors.ErrUnsupported
		}
		command.Limits.CPU = s.patience()
		return command, nil
	})
	if err != nil || o.Stop != sandbox.NotStopped {
		return moment{}, o
	}
	return c.lastMoment(at.file, string(o.Stderr.Text())), o
}

func (c code) lastMoment(file, log string) moment {
	const mark = "\n==grader==\t"
	log = bounded(log)
	start := strings.LastIndex(log, mark)
	if start < 0 {
		return moment{}
	}
	report, rest, whole := strings.Cut(log[start+len(mark):], "\n")
	if !whole || strings.Contains(rest, " left out") { // a later report may be in the gap
		return moment{}
	}
	fields := strings.Split(report, "\t")
	m := moment{c.locate(file, fields[0]), map[string]string{}}
	for i := 1; i+1 < len(fields); i += 2 {
		m.values[fields[i]] = clip(fields[i+1], 60)
	}
	return m
}

// valuesOn words the variables that a line names, as ", when i is 3 and xs is [1]", or returns "".
func (c code) valuesOn(at place, m moment) string {
	var said []string
	line := c.source(at.file).line(at.line)
	for i, t := range line {
		isSet := line.Get(i+1).Is("=") || line.Get(i-1).Is(".", "for") // the line gives it a value, or it is no variable
		words := t.Text + " is " + m.values[t.Text]
		if t.Kind == syntax.Word && m.values[t.Text] != "" && !isSet && len(said) < 4 && !slices.Contains(said, words) && !bindsAgain(line, t.Text) {
			said = append(said, words)
		}
	}
	switch last := len(said) - 1; last {
	case -1:
		return ""
	case 0:
		return ", when " + said[0]
	default:
		return ", when " + strings.Join(said[:last], ", ") + " and " + said[last]
	}
}

// bindsAgain reports whether a comprehension or a lambda gives a name another meaning on its line.
func bindsAgain(line syntax.Tokens, name string) bool {
	binding := false
	for _, t := range line {
		if binding = t.Is("for", "lambda") || binding && !t.Is("in", ":"); binding && t.Text == name {
			return true
		}
	}
	return false
}

// valuesAtException is what the variables of the failing line held.
func (s Subject) valuesAtException(ctx context.Context, c code) string {
	at, exception := c.exceptionOf(s.Case)
	if at == nowhere || text.ContainsAny(exception, "RecursionError", "EOFError") {
		return ""
	}
	m, _ := s.trace(ctx, c, "exception", at)
	if m.place != at {
		return ""
	}
	if strings.HasPrefix(exception, "NameError") {
		return c.namesAt(at, m, exception)
	}
	return c.valuesOn(at, m)
}

// namesAt lists what a line could have named in place of something unknown.
func (c code) namesAt(at place, m moment, exception string) string {
	f, unknown := c.source(at.file), unknownName().FindStringSubmatch(exception)
	if unknown == nil {
		return ""
	}
	line := f.line(at.line)
	i := slices.IndexFunc(line, func(t syntax.Token) bool { return t.Text == unknown[1] })
	var names []string
	if line.Get(i + 1).Is("(") {
		for _, function := range syntax.ByID(c.language).Functions(f.text, f.tokens) {
			names = append(names, function.Name)
		}
		if len(names) == 0 || len(names) > 8 || slices.Contains(names, unknown[1]) {
			return ""
		}
		return ". The file's only functions are " + strings.Join(names, ", ") + ": write or import that one too"
	}
	for name, value := range m.values {
		if value != "" && !strings.HasPrefix(name, "__") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	if len(names) == 0 || len(names) > 8 {
		return ""
	}
	return ". Variables that do have a value here: " + strings.Join(names, ", ")
}

// wayOut finds where a function that gave a wrong result ended.
func (s Subject) wayOut(ctx context.Context, c code) []Advice {
	f, found := c.defined(s.Case.Function)
	if !found || !s.Case.Comparable || !strings.HasPrefix(s.Case.Input, s.Case.Function+"(") {
		return nil
	}
	m, o := s.trace(ctx, c, "return", f.place())
	if m.place == nowhere || returned(string(o.Stdout)) != s.Case.Got {
		return nil
	}
	return c.leftAt(f, m, s.Case)
}

func (c code) leftAt(f block, m moment, failure *Case) []Advice {
	all := f.all()
	i := slices.IndexFunc(all, func(t syntax.Token) bool { return t.Line == m.line && t.Is("return") })
	if i < 0 {
		if failure.Got != Nothing {
			return nil
		}
		return m.say("missing-return", "in case %s, %s comes to its end after %s and reaches no return, so it gives None", thisCase, failure.Function, c.statement(m.place))
	}
	// The condition still has its values only if the return is the first thing under it.
	test := place{f.path, all.Get(i - 1).Line}
	if !all.Get(i-1).Is(":") || !f.line(test.line).Get(0).Is("if", "elif") {
		return nil
	}
	values := c.valuesOn(test, m)
	if values == "" {
		return nil
	}
	return test.say(Returned, "%s leads to the wrong result %s in case %s%s", c.statement(test), clip(failure.Got, 40), thisCase, values)
}
