package c

import (
	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

// storesComparison finds c = getchar() != EOF.
func storesComparison(s *advice.Study) []advice.Advice {
	for _, at := range s.FindReached(func(at advice.Cursor) bool {
		return at.Calls("getchar", "getc", "fgetc") && at.Near(-1).Is("=") && at.Near(-3).Is("(")
	}) {
		if name := at.Near(-2); name.Kind == syntax.Word && at.Tokens.Are(at.Near(1).Close+1, "!", "=") {
			return at.Place().Say("precedence", "!= binds more tightly than =, so %s gets 0 or 1, and not the character. "+
				"Put brackets around %[1]s = %s(…)", name.Text, at.Token().Text)
		}
	}
	return nil
}

// inMain reports whether a token lies in main.
func inMain(at advice.Cursor) bool {
	s := at.Statement()
	for s.Parent != nil {
		s = s.Parent
	}
	return s.Function != nil && s.Function.Name == "main"
}

func returnsStatus(at advice.Cursor) bool { return at.Token().Is("return") && inMain(at) }
