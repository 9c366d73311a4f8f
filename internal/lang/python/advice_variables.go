package python

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
)

// moment is a line that a program reached, and what its variables held there.
type moment struct {
	advice.Place
	values map[string]string
}

func lastMoment(c advice.Code, file, log string) moment {
	const mark = "\n==grader==\t"
	log = advice.Bounded(log)
	start := strings.LastIndex(log, mark)
	if start < 0 {
		return moment{}
	}
	report, rest, whole := strings.Cut(log[start+len(mark):], "\n")
	if !whole || strings.Contains(rest, " left out") { // a later report may be in the gap
		return moment{}
	}
	fields := strings.Split(report, "\t")
	line, _ := strconv.Atoi(fields[0])
	m := moment{c.Locate(file, line), map[string]string{}}
	for i := 1; i+1 < len(fields); i += 2 {
		m.values[fields[i]] = text.Clip(fields[i+1], 60)
	}
	return m
}

// valuesOn gives the values of the variables on a line, as ", when i is 3 and xs is [1]", or returns "".
func valuesOn(c advice.Code, at advice.Place, m moment) string {
	var said []string
	line := c.File(at.File).Line(at.Line)
	for i, t := range line {
		isSet := line.Get(i+1).Is("=") || line.Get(i-1).Is(".", "for") // the line gives it a value, or it is no variable
		words := t.Text + " is " + m.values[t.Text]
		isRead := t.Kind == syntax.Word && !isSet && !bindsAgain(line, t.Text)
		if isRead && m.values[t.Text] != "" && len(said) < 4 && !slices.Contains(said, words) {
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
func valuesAtException(c advice.Code, failure *advice.Case, rerun advice.Rerun) string {
	at, exception := c.ExceptionOf(failure)
	if at == advice.Nowhere || text.ContainsAny(exception, "RecursionError", "EOFError") {
		return ""
	}
	m := lastMoment(c, at.File, rerun(func(command sandbox.Command) (sandbox.Command, bool) {
		return traceVariables(command, at.File, at.Line)
	}))
	if m.Place != at {
		return ""
	}
	if strings.HasPrefix(exception, "NameError") {
		return namesAt(c, at, m, exception)
	}
	return valuesOn(c, at, m)
}

// namesAt lists what a line could have named in place of something unknown.
func namesAt(c advice.Code, at advice.Place, m moment, exception string) string {
	_, unknown, _ := strings.Cut(exception, "'")
	unknown, _, _ = strings.Cut(unknown, "'")
	f := c.File(at.File)
	line := f.Line(at.Line)
	i := slices.IndexFunc(line, func(t syntax.Token) bool { return t.Text == unknown })
	var names []string
	if line.Get(i + 1).Is("(") {
		for _, function := range f.Functions {
			names = append(names, function.Name)
		}
		if len(names) == 0 || len(names) > 8 || slices.Contains(names, unknown) {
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
