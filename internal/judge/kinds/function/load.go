package function

import (
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
	"grader/internal/judge/calls"
	"grader/problems"
)

type reader struct {
	*problems.Loader
	rules calls.Rules
}

func (l *reader) functions(v yamlfile.Value) {
	l.rules.AnyCode = calls.TakesCode(l.Problem.Allow)
	for _, item := range v.OneOrMore() {
		if item.IsMap() {
			item.Fail(`write "digits(n: long, base: int) -> int[]"`, "a signature needs quotes, as it holds a colon")
			continue
		}
		f, err := calls.ParseFunction(item.String())
		switch {
		case err != nil:
			item.Fail(`write "digits(n: long, base: int) -> int[]"`, "this signature cannot be read: %v", err)
		case slices.ContainsFunc(l.rules.Functions, func(other calls.Function) bool { return calls.Plain(other.Name) == calls.Plain(f.Name) }):
			item.Fail("rename one; letter case and _ do not count", "two functions are named %s", f.Name)
		case calls.Plain(f.Name) == "main":
			item.Fail("give it another name", "main cannot be called as a function")
		default:
			l.rules.Functions, l.Problem.Functions = append(l.rules.Functions, f), append(l.Problem.Functions, f.String())
		}
	}
	if v.Present() && l.Problem.Interactor != nil {
		v.Fail("remove one", "a problem with an interactor cannot have functions")
	}
}

func (l *reader) Read(e problems.Entry) []problems.Case {
	l.functionCall(e, &e.Case)
	stated := e.Keys.Get("returns").Or(e.Keys.Get("raises")).Or(e.Keys.Get("leaves"))
	if !stated.Present() && !e.Mistyped && l.NeedsAnswer(e.Case) {
		e.Fail("add returns, raises or leaves, or give the problem a reference", "this call has no expected result")
	}
	return []problems.Case{e.Case}
}

// functionCall reads a case that calls a function. The call is its input, and what that must do is its answer.
func (l *reader) functionCall(e problems.Entry, c *problems.Case) {
	v := e.Keys.Get("call")
	e.Refuse("%s cannot go with call", "answer", "answer_file", "args", "command", "writes", "exit", "stderr")
	c.Call, c.Input = true, problems.Data{Inline: true, Text: strings.TrimSpace(v.Data()) + "\n"}
	if len(l.rules.Functions) == 0 && !l.rules.AnyCode {
		if !l.Top.Get("functions").Present() {
			v.Fail(`add functions: ["name(a: int) -> int"] at the top`+calls.CodeHint(), "call needs a signature")
		}
		return
	}
	call, err := l.rules.Parse(c.Input.Text)
	if err != nil {
		v.Fail("", "this call does not fit: %v", err)
		return
	}
	effect, stated := readEffect(e.Keys)
	if effect, err = call.Expected(effect); err != nil {
		stated.Fail("", "%v", err)
	} else if effect.String() != "" {
		c.Answer = problems.Data{Inline: true, Text: effect.String()}
	}
}

func readEffect(m yamlfile.Map) (e calls.Effect, stated yamlfile.Value) {
	if v := m.Get("returns"); v.Present() {
		e.Returns, e.Value = true, readValue(v)
	}
	for _, entry := range m.Get("leaves").Entries() {
		e.Leaves = append(e.Leaves, calls.Left{Name: entry.Name, Value: readValue(entry)})
	}
	for _, item := range m.Get("raises").OneOrMore() {
		switch name := item.String(); {
		case strings.EqualFold(name, "true"):
			e.Raises = true
		case strings.EqualFold(name, "false") || len(strings.Fields(name)) != 1:
			item.Fail("write raises: true, or the name of an exception", "raises cannot be %s", yamlfile.Quote(name))
		default:
			e.Raises, e.Exceptions = true, append(e.Exceptions, name)
		}
	}
	return e, m.Get("returns").Or(m.Get("leaves")).Or(m.Get("raises"))
}

// readValue takes a list that YAML has read as well as one in quotes.
func readValue(v yamlfile.Value) calls.Value {
	if v.IsList() {
		list := calls.List{}
		for _, item := range v.List() {
			if item.IsQuoted() {
				list = append(list, item.String())
			} else {
				list = append(list, readValue(item))
			}
		}
		return list
	}
	written, ok := v.Text()
	value, err := calls.ParseValue(written)
	if ok && err != nil {
		v.Fail(`values are written as in JSON or Python, so text has quotes of its own: '"abc"'`, "%s cannot be read: %v", v.Name, err)
	}
	return value
}

// Finish makes a generated case a call when the other cases of its group are, or else those of the problem.
func (l *reader) Finish() {
	isWritten := func(c problems.Case) bool { return c.Generate == nil && c.TakesInput() }
	byDefault := len(l.Problem.Functions) > 0
	for _, g := range l.Problem.Groups {
		if i := slices.IndexFunc(g.Cases, isWritten); i >= 0 {
			byDefault = g.Cases[i].Call
			break
		}
	}
	for _, g := range l.Problem.Groups {
		call := byDefault
		if i := slices.IndexFunc(g.Cases, isWritten); i >= 0 {
			call = g.Cases[i].Call
		}
		for i, c := range g.Cases {
			g.Cases[i].Call = c.Call || call && c.Generate != nil
		}
	}
}

// Rules are what a problem says of its calls. The loader has checked them.
func Rules(p *problems.Problem) *calls.Rules {
	rules := &calls.Rules{AnyCode: calls.TakesCode(p.Allow)}
	for _, written := range p.Functions {
		f, _ := calls.ParseFunction(written)
		rules.Functions = append(rules.Functions, f)
	}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if c.Call && len(p.Functions) == 0 && !g.Hidden { // the names go into every build
				rules.Names = append(rules.Names, calls.CalledNames(c.Input.Text)...)
			}
		}
	}
	slices.Sort(rules.Names)
	rules.Names = slices.Compact(rules.Names)
	return rules
}
