package author

import (
	"slices"
	"strings"

	"grader/internal/author/splice"
	"grader/internal/judge/calls"
	"grader/internal/judge/kinds/function"
	"grader/problems"
)

// isFunctionCall reports whether an input for a group is a call: it names one of the functions, or the cases there are calls.
func (e *editor) isFunctionCall(group int, input []byte) bool {
	name, _, _ := strings.Cut(string(input), "(")
	isNamed := func(f calls.Function) bool { return calls.Plain(f.Name) == calls.Plain(strings.TrimSpace(name)) }
	if slices.ContainsFunc(function.Rules(e.Problem).Functions, isNamed) {
		return true
	}
	for _, neighbour := range slices.Backward(e.want[group].Cases) {
		if !neighbour.Traits().ReadsSource {
			return neighbour.Traits().Values
		}
	}
	for _, c := range e.Cases() {
		if !c.Traits().ReadsSource {
			return c.Call
		}
	}
	return false
}

// callFields returns the keys of a case that calls a function, and gives the case the form that the loader will.
func (e *editor) callFields(c *problems.Case) (item splice.Entry, err error) {
	call, err := function.Rules(e.Problem).Parse(c.Input.Text)
	if err != nil {
		return nil, &RefusedError{err}
	}
	effect, err := calls.ParseEffect(c.Answer.Text)
	if err == nil {
		effect, err = call.Expected(effect)
	}
	if err != nil {
		return nil, refuse("its answer does not fit: %w", err)
	}
	c.Input.Text, c.Answer.Text = strings.TrimSpace(c.Input.Text)+"\n", effect.String()
	item = splice.Entry{field("call", splice.Data(strings.TrimSpace(c.Input.Text)))}
	switch {
	case len(effect.Exceptions) > 0:
		var names splice.List
		for _, name := range effect.Exceptions {
			names = append(names, splice.Word(name))
		}
		item = append(item, field("raises", names))
	case effect.Raises:
		item = append(item, field("raises", splice.Literal("true")))
	case effect.Returns:
		item = append(item, field("returns", splice.Data(calls.Format(effect.Value))))
	}
	var leaves splice.Entry
	for _, left := range effect.Leaves {
		leaves = append(leaves, field(left.Name, splice.Data(calls.Format(left.Value))))
	}
	if leaves != nil {
		item = append(item, field("leaves", leaves))
	}
	return item, nil
}

// replaceEffect stores what a call now returns or leaves.
func (e *editor) replaceEffect(c *problems.Case, at splice.Path, effect []byte) error {
	c.Answer.Text = string(effect)
	item, err := e.callFields(c)
	if err != nil {
		return err
	}
	for _, f := range item[1:] {
		if err := e.doc.Set(at, f); err != nil {
			return e.spliced(err)
		}
	}
	return nil
}
