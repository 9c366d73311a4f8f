package yamlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/internal/base/suggest"
)

// Value is a place in a file. The zero Value is absent, and reads as nothing without a fault.
// Reading one as the wrong type records a fault and gives the zero of that type.
type Value struct {
	Name string // its key, for messages
	Line int
	node *yaml.Node
	file *file
}

func (f *file) value(name string, n *yaml.Node, line int) Value {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return Value{Name: name, Line: line, node: n, file: f}
}

func isEmpty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 && n.Value == "" }

// Present reports whether the value was written at all.
func (v Value) Present() bool { return v.node != nil }

// IsMap reports whether the value is a mapping.
func (v Value) IsMap() bool { return v.Present() && v.node.Kind == yaml.MappingNode }

// IsList reports whether the value is a sequence.
func (v Value) IsList() bool { return v.Present() && v.node.Kind == yaml.SequenceNode }

// IsQuoted reports whether the value is text in quotes.
func (v Value) IsQuoted() bool {
	return v.Present() && v.node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
}

// IsNull reports whether the value is absent, or what YAML calls null.
func (v Value) IsNull() bool { return !v.Present() || v.node.Tag == "!!null" }

// Or returns v, or other when v is absent.
func (v Value) Or(other Value) Value {
	if v.Present() {
		return v
	}
	return other
}

// Fail records a fault at a value that is present.
func (v Value) Fail(hint, format string, args ...any) {
	v.file.errs.Add(Error{File: v.file.name, Line: v.Line, Msg: fmt.Sprintf(format, args...), Hint: hint})
}

func (v Value) mustBe(kind yaml.Kind, what, hint string) bool {
	switch {
	case !v.Present():
	case isEmpty(v.node):
		v.Fail("give it a value or remove it; a value that starts with # needs quotes", "%s has no value", v.Name)
	case v.node.Kind != kind:
		v.Fail(hint, "%s must be %s", v.Name, what)
	default:
		return true
	}
	return false
}

// List returns the items of a sequence.
func (v Value) List() []Value {
	if !v.mustBe(yaml.SequenceNode, "a list", `start each item with "- "`) {
		return nil
	}
	name := "an item of " + v.Name
	items := make([]Value, len(v.node.Content))
	for i, n := range v.node.Content {
		items[i] = v.file.value(name, n, n.Line)
	}
	return items
}

// OneOrMore returns the items of a sequence, or else the value alone.
func (v Value) OneOrMore() []Value {
	switch {
	case v.IsList():
		return v.List()
	case v.Present():
		return []Value{v}
	}
	return nil
}

// Map is the entries of a mapping in file order, each named by its key.
type Map []Value

// Get returns the entry with a key, or an absent Value.
func (m Map) Get(key string) Value {
	for _, v := range m {
		if v.Name == key {
			return v
		}
	}
	return Value{}
}

// mostKeys keeps the search for duplicates, which is quadratic, short.
const mostKeys = 1000

// Entries returns a mapping with any keys. Merge keys (<<) are followed, and a repeated key is a fault.
func (v Value) Entries() Map {
	if !v.mustBe(yaml.MappingNode, "a mapping", `write "key: value", with a space after the colon`) {
		return nil
	}
	m := make(Map, 0, len(v.node.Content)/2)
	var merged Map
	for pair := range slices.Chunk(v.node.Content, 2) {
		key := v.file.value("a key", pair[0], pair[0].Line)
		entry := v.file.value(key.node.Value, pair[1], key.Line)
		switch first := m.Get(entry.Name); {
		case key.node.Kind != yaml.ScalarNode:
			key.Fail("quote text that starts with [ or {", "a key must be a word")
		case key.node.Tag == "!!merge":
			for _, source := range entry.OneOrMore() {
				if len(merged) <= mostKeys {
					merged = append(merged, source.Entries()...)
				}
			}
		case first.Present():
			entry.Fail(`remove one, or start a new item with "- "`, "%s is given twice; the first is on line %d", Quote(entry.Name), first.Line)
		default:
			m = append(m, entry)
		}
		if len(m)+len(merged) > mostKeys {
			v.Fail("", "%s has more than %d keys", v.Name, mostKeys)
			return nil
		}
	}
	for _, entry := range merged {
		if !m.Get(entry.Name).Present() {
			m = append(m, entry)
		}
	}
	return m
}

// Map returns a mapping in which any key but those given is a fault.
func (v Value) Map(keys ...string) Map {
	m := v.Entries()
	for _, entry := range m {
		if !slices.Contains(keys, entry.Name) {
			entry.Fail(Choices(entry.Name, keys), "unknown key %s in %s", Quote(entry.Name), v.Name)
		}
	}
	return m
}

// Choices is the hint for a word that is not among names: the nearest, or else all.
func Choices(typed string, names []string) string {
	return cmp.Or(suggest.Hint(typed, names), "the choices are "+strings.Join(names, ", "))
}
