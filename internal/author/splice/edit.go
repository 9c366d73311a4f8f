package splice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Append adds entries to the end of a list, laid out like the list.
func (d *Document) Append(path Path, entries ...Value) error {
	return d.edit(func(s *source, st style) ([]cut, error) {
		list, parent, err := s.find(path, yaml.SequenceNode)
		if err != nil {
			return nil, err
		}
		cuts := s.appended(list, parent, entries, st)
		list.Content = append(list.Content, node(List(entries)).Content...)
		return cuts, nil
	})
}

func (s *source) appended(list, parent *yaml.Node, entries List, st style) []cut {
	if len(list.Content) == 0 {
		return s.filled(list, parent, entries, st)
	}
	last := list.Content[len(list.Content)-1]
	end := s.end(last, list)
	if isFlow(list) {
		var added strings.Builder
		for _, entry := range entries {
			added.WriteString("," + s.gapBefore(last) + st.flow(entry))
		}
		return s.afterFlowItem(end, added.String())
	}
	dash := s.indent(list)
	keys := dash + 2
	if last.Kind == yaml.MappingNode && !isFlow(last) {
		keys = max(keys, s.indent(last))
	}
	return []cut{s.below(end, dash, st.items(entries, dash, keys))}
}

// filled turns an empty list into a block, unless it is itself inside brackets.
func (s *source) filled(list, parent *yaml.Node, entries List, st style) []cut {
	open, end := s.body(list), s.end(list, parent)
	if parent == nil || isFlow(parent) || strings.Contains(s.text[open:end], "#") {
		inner := st.flow(entries)
		return []cut{{open + 1, open + 1, inner[1 : len(inner)-1]}}
	}
	dash := s.indent(parent) + 2
	return []cut{{len(strings.TrimRight(s.text[:open], " \t")), end, ""}, s.below(end, dash, st.items(entries, dash, dash+2))}
}

// gapBefore is the white space that puts a new neighbour in line with an item in brackets.
func (s *source) gapBefore(item *yaml.Node) string {
	if start := s.start(item); s.startsLine(start) {
		return "\n" + s.text[s.lineStart(start):start]
	}
	return " "
}

// afterFlowItem inserts text that starts with a comma, and leaves a comment with the item that it describes.
func (s *source) afterFlowItem(end int, added string) []cut {
	next := s.past(end, " \t")
	hasComma := s.at(next) == ','
	if hasComma {
		next = s.past(next+1, " \t")
	}
	switch eol := s.lineEnd(next); {
	case s.at(next) != '#' || !strings.HasPrefix(added, ",\n"):
		return []cut{{end, end, added}}
	case hasComma:
		return []cut{{eol, eol, added[1:] + ","}}
	default:
		return []cut{{end, end, ","}, {eol, eol, added[1:]}}
	}
}

// Remove takes an item out of a list. Comments above and below it stay.
func (d *Document) Remove(path Path, index int) error {
	return d.edit(func(s *source, st style) ([]cut, error) {
		list, parent, err := s.find(path, yaml.SequenceNode)
		if err != nil {
			return nil, err
		}
		if index >= len(list.Content) || parent == nil {
			return nil, errors.New("the list has no such item")
		}
		if alias := aliasInto(s.root, list.Content[index]); alias != nil {
			return nil, fmt.Errorf("it holds the anchor &%s, which line %d uses", alias.Value, alias.Line)
		}
		var cuts []cut
		if isFlow(list) {
			cuts = s.withoutFlowItem(list, index)
		} else {
			cuts = s.withoutBlockItem(list, parent, index, st)
		}
		list.Content = slices.Delete(list.Content, index, index+1)
		return cuts, nil
	})
}

func (s *source) withoutBlockItem(list, parent *yaml.Node, index int, st style) []cut {
	dash := s.body(list)
	if index > 0 {
		dash = s.token(s.end(list.Content[index-1], list))
	}
	lines := cut{s.lineStart(dash), s.nextLine(s.end(list.Content[index], list)), ""}
	for st.cautious && lines.to < len(s.text) { // the lines that trail the item would join a block above it
		next := s.past(lines.to, " ")
		if next != s.lineEnd(next) && (s.at(next) != '#' || s.column(next) <= s.column(dash)) {
			break
		}
		lines.to = s.nextLine(next)
	}
	if len(list.Content) > 1 {
		return []cut{lines}
	}
	key := parent.Content[max(slices.Index(parent.Content, list)-1, 0)]
	if colon := s.token(s.end(key, parent)); s.at(colon) == ':' && s.start(list) == dash {
		return []cut{{colon + 1, colon + 1, " []"}, lines}
	}
	lines.text = margin(s.indent(parent)+2) + "[]\n"
	return []cut{lines}
}

func (s *source) withoutFlowItem(list *yaml.Node, index int) []cut {
	item := cut{s.start(list.Content[index]), s.end(list.Content[index], list), ""}
	var cuts []cut
	switch comma := s.token(item.to); {
	case s.at(comma) == ',' && comma == s.past(item.to, " \t"):
		item.to = s.past(comma+1, " \t")
	case s.at(comma) == ',':
		cuts = append(cuts, cut{comma, comma + 1, ""})
	case index > 0:
		comma = s.token(s.end(list.Content[index-1], list))
		if strings.Trim(s.text[comma:item.from], blanks) == "," {
			item.from = comma
		} else {
			cuts = append(cuts, cut{comma, comma + 1, ""})
		}
	}
	if s.startsLine(item.from) && s.at(s.past(item.to, " \t")) == '\n' {
		item.from, item.to = s.lineStart(item.from), s.nextLine(item.to)
	}
	return append(cuts, item)
}

// aliasInto finds an alias outside target whose anchor is inside it.
func aliasInto(n, target *yaml.Node) *yaml.Node {
	if n == target {
		return nil
	}
	if n.Kind == yaml.AliasNode && holds(target, n.Alias) {
		return n
	}
	for _, child := range n.Content {
		if alias := aliasInto(child, target); alias != nil {
			return alias
		}
	}
	return nil
}

func holds(n, inner *yaml.Node) bool {
	return n == inner || slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return holds(child, inner) })
}

// Set gives a key of a mapping a scalar value. A key that is not written there is added.
func (d *Document) Set(path Path, f Field) error {
	return d.edit(func(s *source, st style) ([]cut, error) {
		mapping, _, err := s.find(path, yaml.MappingNode)
		if err != nil {
			return nil, err
		}
		if at := valueIndex(mapping, f.Key); at >= 0 {
			old := mapping.Content[at]
			cuts := s.replaced(old, mapping, f.Value, st)
			mapping.Content[at] = node(f.Value)
			mapping.Content[at].Anchor = old.Anchor
			return cuts, nil
		}
		if len(mapping.Content) == 0 {
			return nil, errors.New("the mapping is empty")
		}
		end := s.end(mapping.Content[len(mapping.Content)-1], mapping)
		cuts := []cut{{end, end, ", " + st.flowField(f)}}
		indent := s.indent(mapping)
		if !isFlow(mapping) {
			cuts[0] = s.below(end, indent, margin(indent)+st.field(f, indent))
		}
		mapping.Content = append(mapping.Content, node(Entry{f}).Content...)
		return cuts, nil
	})
}

// replaced keeps a value's anchor, and the comment on its first line.
func (s *source) replaced(old, mapping *yaml.Node, v Value, st style) []cut {
	from, to := s.start(old), s.end(old, mapping)
	anchor := ""
	if old.Anchor != "" {
		anchor = "&" + old.Anchor + " "
	}
	if isFlow(mapping) {
		return []cut{{from, to, anchor + st.flow(v)}}
	}
	comment := to
	if old.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		comment = s.upTo(s.body(old), blanks+"#")
	}
	first, rest, isBlock := strings.Cut(st.scalar(v, s.indent(mapping)), "\n")
	if isBlock {
		rest = "\n" + rest
	}
	to = s.lineEnd(to)
	if isBlock && to == len(s.text) {
		rest += "\n"
	}
	return []cut{{from, comment, anchor + first}, {s.lineEnd(comment), to, rest}}
}
