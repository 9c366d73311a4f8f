package splice

import (
	"encoding/json"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/internal/author/spec"
)

// Value is something to write: a Word, Data, a Literal, a List or an Entry. Text must be UTF-8.
type Value any

// The kinds of Value.
type (
	// Word is text for one line.
	Word string
	// Data is test data, written as lines where that keeps every character.
	Data string
	// Literal is a number or a truth value.
	Literal string
	// List is a sequence.
	List []Value
	// Entry is a mapping.
	Entry []Field
)

// Field is a key and its value.
type Field struct {
	Key   string
	Value Value
}

type style struct{ cautious, json bool }

func (st style) flow(v Value) string {
	var parts []string
	switch v := v.(type) {
	case Literal:
		return string(v)
	case List:
		for _, item := range v {
			parts = append(parts, st.flow(item))
		}
		return spec.FlowList(parts)
	case Entry:
		for _, f := range v {
			parts = append(parts, st.flowField(f))
		}
		return spec.FlowMap(parts)
	}
	s := node(v).Value
	if _, isWord := v.(Word); isWord && !st.json {
		return spec.Word(s)
	}
	if quoted, err := json.Marshal(s); err == nil && st.json && !st.cautious {
		return string(quoted)
	}
	return strconv.Quote(s)
}

func (st style) flowField(f Field) string { return st.flow(Word(f.Key)) + ": " + st.flow(f.Value) }

func margin(indent int) string { return strings.Repeat(" ", indent) }

// scalar renders the value of a key that is at indent.
func (st style) scalar(v Value, indent int) string {
	if data, ok := v.(Data); ok && !st.cautious {
		return spec.Scalar(string(data), indent+2)
	}
	return st.flow(v)
}

// field renders a field whose key is at indent, without the first line's margin.
func (st style) field(f Field, indent int) string {
	if list, ok := f.Value.(List); ok && len(list) > 0 {
		if _, ofEntries := list[0].(Entry); ofEntries {
			return f.Key + ":\n" + st.items(list, indent+2, indent+4)
		}
	}
	return f.Key + ": " + st.scalar(f.Value, indent)
}

// items renders a block list with its dashes and its keys at the given columns.
func (st style) items(list List, dash, keys int) string {
	lines := make([]string, len(list))
	for i, item := range list {
		body := st.flow(item)
		if entry, ok := item.(Entry); ok {
			fields := make([]string, len(entry))
			for j, f := range entry {
				fields[j] = st.field(f, keys)
			}
			body = spec.Block(fields, keys)
		}
		lines[i] = margin(dash) + "-" + margin(keys-dash-1) + body
	}
	return strings.Join(lines, "\n")
}

// node is the tree that a value must be read back as.
func node(v Value) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode}
	switch v := v.(type) {
	case Word:
		n.Value = string(v)
	case Data:
		n.Value = string(v)
	case Literal:
		n.Value = string(v)
	case List:
		n.Kind = yaml.SequenceNode
		for _, item := range v {
			n.Content = append(n.Content, node(item))
		}
	case Entry:
		n.Kind = yaml.MappingNode
		for _, f := range v {
			n.Content = append(n.Content, node(Word(f.Key)), node(f.Value))
		}
	}
	return n
}
