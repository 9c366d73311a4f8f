package calls

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Effect is what a call does. As text, which is a case's answer, it has a line for each part:
//
//	returns [15, 15]
//	leaves words ["a", "b"]
//	raises ValueError
type Effect struct {
	Returns bool
	Value   Value
	Leaves  []Left
	Raises  bool
	// Exceptions are the names that will do, when expected; otherwise the type that was raised, and then those that it extends.
	Exceptions []string
}

// Left is an array argument after the call.
type Left struct {
	Name  string
	Value Value
}

func (e Effect) String() string {
	var out strings.Builder
	if e.Raises {
		out.WriteString(strings.TrimSpace("raises "+strings.Join(e.Exceptions, " ")) + "\n")
	}
	if e.Returns {
		out.WriteString("returns " + Format(e.Value) + "\n")
	}
	for _, left := range e.Leaves {
		out.WriteString("leaves " + left.Name + " " + Format(left.Value) + "\n")
	}
	return out.String()
}

// ParseEffect reads what String writes. A value alone is one that is returned.
func ParseEffect(written string) (e Effect, err error) {
	for line := range strings.Lines(strings.TrimSpace(written)) {
		switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "raises":
			e.Raises, e.Exceptions = true, strings.Fields(rest)
		case "leaves":
			var left Left
			left.Name, rest, _ = strings.Cut(rest, " ")
			left.Value, err = ParseValue(rest)
			e.Leaves = append(e.Leaves, left)
		case "returns":
			e.Returns = true
			e.Value, err = ParseValue(rest)
		default:
			e.Returns = true
			e.Value, err = ParseValue(line)
		}
		if err != nil {
			return e, err
		}
	}
	return e, nil
}

// Expected holds an effect to the call's signature, and returns it in the signature's types.
func (c Call) Expected(e Effect) (_ Effect, err error) {
	holdsObject := func() bool { return strings.Contains(Format(e.Value), `<"`) && !(Tolerance{}).Equal(e.Value, e.Value) }
	switch {
	case e.Raises && (e.Returns || len(e.Leaves) > 0):
		return e, errors.New("a call that raises returns and leaves nothing")
	case c.Function == nil && len(e.Leaves) > 0:
		return e, errors.New("leaves needs a signature under functions; or end the call with the variable to check")
	case c.Function == nil && holdsObject():
		return e, fmt.Errorf("%s cannot be compared; end the call with a number, text, or a list or dictionary of them",
			clip(Show(e.Value)))
	case c.Function == nil:
		return e, nil
	case e.Returns:
		if e.Value, err = c.Returns.fit(e.Value); err != nil {
			return e, fmt.Errorf("the result of %s: %w", c.Name, err)
		}
	}
	e.Leaves = slices.Clone(e.Leaves)
	for i, left := range e.Leaves {
		at := c.param(left.Name)
		if at < 0 || c.Params[at].Type.Dims == 0 {
			return e, fmt.Errorf("%s has no array parameter %s", c.Name, left.Name)
		}
		if e.Leaves[i].Value, err = c.Params[at].Type.fit(left.Value); err != nil {
			return e, fmt.Errorf("%s of %s: %w", left.Name, c.Name, err)
		}
	}
	return e, nil
}

// Show is Format for people, who need not read it back.
func Show(v Value) string {
	if other, ok := v.(Other); ok {
		return string(other)
	}
	return Format(v)
}

// Brief is the call on one short line. Of code that is the last.
func (c Call) Brief() string {
	whole := c.String()
	return clip(strings.TrimSpace(whole[strings.LastIndexByte(whole, '\n')+1:]))
}

// Mismatch says how a call's effect differs from the expected one, or returns "".
func (c Call) Mismatch(want, got Effect, tolerance Tolerance) string {
	// A panic has no type to name.
	named := len(want.Exceptions) == 0 || len(got.Exceptions) == 0 ||
		slices.ContainsFunc(want.Exceptions, func(name string) bool {
			return slices.Contains(got.Exceptions, name[strings.LastIndexAny(name, ".:")+1:])
		})
	expected := "an exception"
	if len(want.Exceptions) > 0 {
		expected = strings.Join(want.Exceptions, " or ")
	}
	switch {
	case want.Raises && !got.Raises:
		return fmt.Sprintf("%s returned %s, expected %s", c.Brief(), shown(got.Value), expected)
	case want.Raises && !named:
		return fmt.Sprintf("%s raised %s, expected %s", c.Brief(), got.Exceptions[0], expected)
	case want.Returns && !tolerance.Equal(want.Value, got.Value):
		return fmt.Sprintf("%s returned %s", c.Brief(), contrast(want.Value, got.Value, tolerance))
	}
	for _, left := range want.Leaves {
		i := slices.IndexFunc(got.Leaves, func(l Left) bool { return l.Name == left.Name })
		if i < 0 || got.Leaves[i].Value == nil {
			return fmt.Sprintf("%s must change %s in place, but takes a copy of it", c.Brief(), left.Name)
		} else if !tolerance.Equal(left.Value, got.Leaves[i].Value) {
			return fmt.Sprintf("%s left %s as %s", c.Brief(), left.Name, contrast(left.Value, got.Leaves[i].Value, tolerance))
		}
	}
	return ""
}

func shown(v Value) string {
	if v == nil {
		return "nothing"
	}
	return clip(Show(v))
}

// contrast also points into lists that are too long to show.
func contrast(want, got Value, tolerance Tolerance) string {
	said := shown(got) + ", expected " + shown(want)
	wanted, isList := want.(List)
	given, bothLists := got.(List)
	if !isList || !bothLists || !strings.Contains(said, "…") {
		return said
	}
	for i := range min(len(wanted), len(given)) {
		if !tolerance.Equal(wanted[i], given[i]) {
			return fmt.Sprintf("%s; at index %d it has %s", said, i, contrast(wanted[i], given[i], tolerance))
		}
	}
	return fmt.Sprintf("%s; its length is %d, expected %d", said, len(given), len(wanted))
}
