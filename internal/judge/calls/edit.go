package calls

import (
	"slices"

	"grader/internal/lang/syntax"
)

// WithoutMain returns a file's code with its scratch main taken out.
func (f *File) WithoutMain() []byte {
	code := slices.Clone(f.Data)
	for _, d := range f.Definitions {
		if d.Name() != "main" || len(d.Scope) > 0 {
			continue
		}
		if end := d.BodyEnd(); end > 0 && end < len(f.Tokens) {
			for f.Tokens.Are(end+1, "catch") {
				end = f.At(end+1).End - 1
			}
			f.blank(code, d.Start(), end)
		}
	}
	return code
}

// blank overwrites the tokens from first to last with spaces, so that every line keeps its number.
func (f *File) blank(code []byte, first, last int) {
	end := f.Tokens[last]
	for i := f.Tokens[first].Offset; i < end.Offset+len(end.Text); i++ {
		if code[i] != '\n' {
			code[i] = ' '
		}
	}
}

// Insertions are texts to add to a file. Those at one offset keep their order.
type Insertions []Insertion

// Insertion is one such text.
type Insertion struct {
	Offset int
	Text   string
}

// Before adds text in front of a token.
func (edits *Insertions) Before(t syntax.Token, text string) {
	*edits = append(*edits, Insertion{t.Offset, text})
}

// After adds text behind a token.
func (edits *Insertions) After(t syntax.Token, text string) {
	*edits = append(*edits, Insertion{t.Offset + len(t.Text), text})
}

// Applied returns the code with the texts in it.
func (edits Insertions) Applied(code []byte) (out []byte) {
	slices.SortStableFunc(edits, func(a, b Insertion) int { return a.Offset - b.Offset })
	done := 0
	for _, edit := range edits {
		out, done = append(append(out, code[done:edit.Offset]...), edit.Text...), edit.Offset
	}
	return append(out, code[done:]...)
}
