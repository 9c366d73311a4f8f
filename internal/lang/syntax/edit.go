package syntax

import "slices"

// Edit replaces the bytes of a source from Start up to End.
type Edit struct {
	Start, End int
	With       string
}

// Before inserts a text before a token.
func Before(t Token, text string) Edit { return Edit{t.Offset, t.Offset, text} }

// After inserts a text after a token.
func After(t Token, text string) Edit {
	return Edit{t.Offset + len(t.Text), t.Offset + len(t.Text), text}
}

// Replace puts a text in place of the tokens from first to last.
func Replace(first, last Token, text string) Edit {
	return Edit{first.Offset, last.Offset + len(last.Text), text}
}

// Edited returns a copy of a source with the edits made. Those at one place keep their order.
func Edited(source []byte, edits ...Edit) (result []byte) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
	done := 0
	for _, e := range edits {
		result, done = append(append(result, source[done:e.Start]...), e.With...), e.End
	}
	return append(result, source[done:]...)
}
