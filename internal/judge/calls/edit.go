package calls

import (
	"slices"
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
