package splice

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

// source finds where nodes lie in the text. The parser tells only where each starts.
type source struct {
	text   string
	starts []int // of each line
	root   *yaml.Node
	last   *yaml.Node // the node that ends the document
}

const blanks = " \t\n\u0085\u2028\u2029"

func parse(saved string) (*source, error) {
	lines := string(text.LF([]byte(saved)))
	root, _, err := yamlfile.Tree(lines)
	if root == nil {
		return nil, cmp.Or(err, errors.New("it is empty"))
	}
	s := &source{text: lines, starts: yamlfile.LineStarts(lines), root: root}
	for s.last = s.root; len(s.last.Content) > 0; {
		s.last = s.last.Content[len(s.last.Content)-1]
	}
	return s, nil
}

// find returns the node at a path, which must be of a kind, and the collection that holds it.
func (s *source) find(path Path, kind yaml.Kind) (n, parent *yaml.Node, err error) {
	n = s.root
	for _, step := range path {
		at := -1
		switch step := step.(type) {
		case string:
			at = valueIndex(n, step)
		case int:
			if n.Kind == yaml.SequenceNode && step < len(n.Content) {
				at = step
			}
		}
		if at < 0 {
			return nil, nil, fmt.Errorf("%v is not written out at line %d; it may come from a merge (<<)", step, n.Line)
		}
		parent, n = n, n.Content[at]
		if n.Kind == yaml.AliasNode {
			return nil, nil, fmt.Errorf("line %d is the alias *%s, so the edit would change its anchor too", n.Line, n.Value)
		}
	}
	if n.Kind != kind {
		return nil, nil, errors.New("it is not laid out as expected")
	}
	return n, parent, nil
}

func valueIndex(mapping *yaml.Node, key string) int {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i + 1
		}
	}
	return -1
}

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// at returns the byte at an offset, or 0 at the end.
func (s *source) at(i int) byte {
	if i >= len(s.text) {
		return 0
	}
	return s.text[i]
}

func (s *source) lineStart(i int) int { return strings.LastIndexByte(s.text[:i], '\n') + 1 }

func (s *source) column(i int) int { return i - s.lineStart(i) }

// lineEnd is the offset of the line feed that ends i's line, or of the end of the text.
func (s *source) lineEnd(i int) int { return s.upTo(i, "\n") }

func (s *source) nextLine(i int) int { return min(s.lineEnd(i)+1, len(s.text)) }

func (s *source) upTo(i int, chars string) int {
	if n := strings.IndexAny(s.text[i:], chars); n >= 0 {
		return i + n
	}
	return len(s.text)
}

func (s *source) past(i int, chars string) int {
	return len(s.text) - len(strings.TrimLeft(s.text[i:], chars))
}

// token skips white space and comments.
func (s *source) token(i int) int {
	for i = s.past(i, blanks); s.at(i) == '#'; i = s.past(i, blanks) {
		i = s.lineEnd(i)
	}
	return i
}

func (s *source) startsLine(i int) bool { return s.past(s.lineStart(i), " \t") >= i }

// start is where a node begins, with its anchor and tag.
func (s *source) start(n *yaml.Node) int {
	i := s.starts[min(n.Line, len(s.starts))-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[i:])
		i += size
	}
	return i
}

// body is where a node begins after its anchor and tag.
func (s *source) body(n *yaml.Node) int {
	i := s.start(n)
	for s.at(i) == '&' || s.at(i) == '!' {
		i = s.token(s.upTo(i, blanks+"[{"))
	}
	return i
}

// indent is the column, from 0, of a block collection's keys or dashes.
func (s *source) indent(n *yaml.Node) int {
	if n.Kind == yaml.MappingNode && len(n.Content) > 0 {
		return n.Content[0].Column - 1
	}
	return s.column(s.body(n))
}

func (s *source) hasBrackets(n *yaml.Node) bool {
	return isFlow(n) && (n.Kind == yaml.SequenceNode || s.at(s.body(n)) == '{')
}

// end is the offset after a node's last character.
func (s *source) end(n, parent *yaml.Node) int {
	switch n.Kind {
	case yaml.AliasNode:
		return min(s.start(n)+1+len(n.Value), len(s.text))
	case yaml.ScalarNode:
		return s.scalarEnd(n, parent)
	}
	i := min(s.body(n)+1, len(s.text))
	if len(n.Content) > 0 {
		i = s.end(n.Content[len(n.Content)-1], n)
	}
	if !s.hasBrackets(n) {
		return i
	}
	if i = s.token(i); s.at(i) == ',' {
		i = s.token(i + 1)
	}
	return min(i+1, len(s.text))
}

func (s *source) scalarEnd(n, parent *yaml.Node) int {
	i := s.body(n)
	switch {
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return s.blockEnd(i, s.indent(parent))
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		quote := s.at(i)
		for i++; i < len(s.text); i++ {
			switch c := s.at(i); {
			case quote == '"' && c == '\\', quote == '\'' && c == quote && s.at(i+1) == quote:
				i++
			case c == quote:
				return i + 1
			}
		}
		return len(s.text)
	}
	for word := range strings.FieldsFuncSeq(n.Value, func(r rune) bool { return strings.ContainsRune(blanks, r) }) {
		i = min(s.past(i, blanks)+len(word), len(s.text))
	}
	return i
}

// blockEnd is the end of the last line that belongs to the block scalar whose header is at i.
func (s *source) blockEnd(i, parentIndent int) int {
	header := s.text[i:s.upTo(i, blanks+"#")]
	margin := 0
	if digit := strings.IndexAny(header, "123456789"); digit >= 0 {
		margin = parentIndent + int(header[digit]-'0')
	}
	end := s.lineEnd(i)
	for line := s.nextLine(i); line < len(s.text); line = s.nextLine(line) {
		spaces := s.past(line, " ") - line
		if line+spaces == s.lineEnd(line) {
			if strings.Contains(header, "+") || margin > 0 && spaces > margin {
				end = line + spaces
			}
			continue
		}
		if margin == 0 {
			margin = max(spaces, parentIndent+1)
		}
		if spaces < margin {
			break
		}
		end = s.lineEnd(line)
	}
	return end
}

// below inserts lines after the one that holds offset i, and after the comments under it that are deeper than indent.
func (s *source) below(i, indent int, lines string) cut {
	at := s.nextLine(i)
	for next := s.past(at, " \n"); s.at(next) == '#' && s.column(next) > indent; next = s.past(at, " \n") {
		at = s.nextLine(next)
	}
	if s.text[at-1] != '\n' {
		lines = "\n" + lines
	}
	return cut{at, at, lines + "\n"}
}
