// Package splice edits a YAML file in place. Every byte outside an edit stays as it was: comments,
// layout, line ends and encoding. Each edit is parsed again, and refused unless it means what was asked.
package splice

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"grader/internal/base/text"
)

// Document is a file being edited. A failed edit leaves it unchanged.
type Document struct {
	mark     []byte // the byte-order mark, as saved
	encoding encoding.Encoding
	saved    string // in UTF-8, with its own line ends
	isJSON   bool
}

// Path leads from the top of a document to a node: a string is a key, and an int a place in a list.
type Path []any

// Open takes a file's bytes.
func Open(data []byte) (*Document, error) {
	decoded, _ := text.Decode(data)
	for _, enc := range []encoding.Encoding{encoding.Nop,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)} {
		for _, mark := range []string{"", text.BOM} {
			d := &Document{mark: encode(enc, mark), encoding: enc, saved: string(decoded), isJSON: json.Valid(decoded)}
			if bytes.Equal(d.Bytes(), data) {
				return d, nil
			}
		}
	}
	return nil, errors.New("only a file in UTF-8 or UTF-16 can be edited; save it as UTF-8")
}

func encode(enc encoding.Encoding, s string) []byte {
	data, _ := enc.NewEncoder().Bytes([]byte(s)) // these encodings hold every character
	return data
}

// Bytes returns the file as it would be saved.
func (d *Document) Bytes() []byte { return slices.Concat(d.mark, encode(d.encoding, d.saved)) }

// cut replaces a range of a source, whose lines end in LF.
type cut struct {
	from, to int
	text     string
}

// planner returns the cuts of an edit, and changes the source's tree to what they should parse as.
type planner func(s *source, style style) ([]cut, error)

// edit writes block literals first. If blank lines or comments after one would be read as its text, it tries again
// in the cautious style, which quotes.
func (d *Document) edit(plan planner) error {
	for _, cautious := range []bool{false, true} {
		before, err := parse(d.saved)
		if err != nil {
			return err
		}
		cuts, err := plan(before, style{cautious: cautious, json: d.isJSON})
		if err != nil {
			return err
		}
		saved := apply(d.saved, cuts)
		if after, err := parse(saved); err == nil && before.same(before.root, after.root) {
			d.saved = saved
			return nil
		}
	}
	return errors.New("the edit would change the meaning of the lines around it")
}

func apply(saved string, cuts []cut) string {
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	lineEnd := "\n"
	if first := strings.IndexAny(saved, "\r\n"); first >= 0 {
		lineEnd = saved[first : first+breakLength(saved[first:])]
	}
	at := 0
	advance := func(to int, keep bool) {
		for ; at < to; at++ {
			size := max(breakLength(saved), 1)
			if keep {
				out.WriteString(saved[:size])
			}
			saved = saved[size:]
		}
	}
	for _, c := range cuts {
		advance(c.from, true)
		out.WriteString(strings.ReplaceAll(c.text, "\n", lineEnd))
		advance(c.to, false)
	}
	return out.String() + saved
}

// breakLength measures the line end at the start of s, as text.LF reads it.
func breakLength(s string) int {
	rest := strings.TrimLeft(s, "\r")
	if strings.HasPrefix(rest, "\n") {
		return len(s) - len(rest) + 1
	}
	return min(len(s)-len(rest), 1)
}

// same reports whether got is the tree that was wanted.
func (s *source) same(want, got *yaml.Node) bool {
	if want.Kind != got.Kind || want.Anchor != got.Anchor {
		return false
	}
	// A block that ends the file without a line break gains one when anything follows it.
	unended := want.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && !strings.HasSuffix(s.text, "\n") && want == s.last
	return (want.Value == got.Value || unended && want.Value+"\n" == got.Value) && slices.EqualFunc(want.Content, got.Content, s.same)
}
