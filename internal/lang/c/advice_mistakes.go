package c

import (
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

func printsEOF(s *advice.Study) []advice.Advice {
	reads := s.Find(func(at advice.Cursor) bool { return at.Calls("getchar", "getc", "fgetc") })
	some := advice.Where(s.Failed, func(c *advice.Case) bool {
		rest := strings.ReplaceAll(c.Got, "\xff", "")
		isGarbage := !utf8.ValidString(rest) || strings.Contains(rest, "\x7f") // unset memory is full of 0xFF too
		return rest != c.Got && !isGarbage && !strings.Contains(c.Input+c.Want, "\xff")
	})
	if len(reads) == 0 || len(some) == 0 || len(some) < len(s.Failed) {
		return nil
	}
	return advice.OnlyPlace(reads).Say("end-of-input", "the output has the byte 0xFF %s. "+
		"That is how EOF prints, which getchar returns at the end of the input: test for it before using the character", s.Among(some))
}

func usesGets(s *advice.Study) []advice.Advice {
	uses := s.Find(func(at advice.Cursor) bool { return at.Calls("gets") })
	if len(uses) == 0 || !slices.ContainsFunc(s.Failed, func(c *advice.Case) bool { return c.Signal != "" }) {
		return nil
	}
	return uses[0].Place().Say("gets",
		"gets writes past the end of its array when a line is too long. Use fgets(line, sizeof line, stdin), which keeps the line break")
}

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

// returnsPrintf finds a main that ends with return printf(…).
func returnsPrintf(s *advice.Study) []advice.Advice {
	found := s.Find(func(at advice.Cursor) bool { return at.Near(1).Is("printf", "puts") && returnsStatus(at) })
	if len(found) == 0 || s.Function() != "" || !slices.ContainsFunc(s.Failed, (*advice.Case).ExitedQuietly) {
		return nil
	}
	return found[0].Place().Say("exit-status",
		"main returns what %s returns, which becomes the exit status. Print first, and then return 0", found[0].Near(1).Text)
}
