package java

import (
	"slices"
	"strings"

	"grader/internal/explain/advice"
)

var mistakes = advice.Language{
	Foreign: []advice.Foreign{{Kind: "javafx", Words: "javafx", Signs: "package *",
		Cure: "is not part of the JDK. Remove the import; for a Pair, use Map.entry or a class of your own"}},
	Reword:        rewordException,
	BareFileNames: true,
	Format:        advice.PrintfFormat,
	StackSignal:   "QUIT",
}

// rewordException tells a Scanner's NoSuchElementException, which has no text, from a collection's.
func rewordException(s *advice.Study, e *advice.Exception) {
	inScanner := func(c *advice.Case) bool { return strings.Contains(c.Stderr, "Scanner.throwFor") }
	if strings.HasSuffix(e.Text, "NoSuchElementException") && slices.ContainsFunc(s.Failed, inScanner) {
		e.Meaning = advice.EndOfInput
	}
}
