package c

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

// alwaysReads reports whether each round of a loop reads: in its header, or in a statement that nothing guards.
func alwaysReads(b advice.Block) bool {
	depth, guarded := b.Token().Depth, false
	for i := b.Index + 1; i < b.End; i++ {
		switch t := b.Tokens[i]; {
		case t.Is("continue"), t.Is("for", "while") && t.Depth > depth: // the time may go there
			return false
		case t.Is("if", "else", "?", "&", "|") && t.Depth <= depth+1 && !b.Tokens.Get(i-1).Is(","):
			guarded = true
		case t.Is(";", "}") && t.Depth <= depth+1:
			guarded = false
		case t.Is("getchar", "scanf", "cin") || t.Is("stdin") && t.Kind == syntax.Word:
			inHead := i < b.Statement().HeadEnd
			onlyOnce := inHead && b.Token().Is("for") && !b.Tokens[b.Index:i].Has(";")
			if !onlyOnce && !guarded && (t.Depth <= depth+1 || inHead) {
				return true
			}
		}
	}
	return false
}

func scansNumbers(at advice.Cursor) bool {
	return scansFormat(at, func(format string) bool { return !strings.ContainsAny(format, "cs[") })
}

func scansFormat(at advice.Cursor, matches func(format string) bool) bool {
	// Strings and macros that follow would be part of the format.
	return at.Calls("scanf") && at.Near(2).Kind == syntax.Literal && at.Near(3).Is(",", ")") && matches(at.Near(2).Unquoted())
}

var oneWord = text.Pattern(`^ ?%\d*s$`)

// readsOneWord finds a program whose only read is of one word, and which fails where there are more.
func readsOneWord(s *advice.Study) []advice.Advice {
	reads := s.Find(func(at advice.Cursor) bool { return at.Token().Is(inputNames...) })
	several := func(c *advice.Case) bool { return strings.Contains(strings.TrimSpace(c.Input), " ") }
	if len(reads) != 1 || !scansFormat(reads[0], oneWord().MatchString) || len(s.Wrong) == 0 ||
		2*len(advice.Where(s.Wrong, several)) < len(s.Wrong) {
		return nil
	}
	if mayRepeat(s.Code, reads[0]) || reads[0].Token().Depth > 1 {
		return nil
	}
	return reads[0].Place().Say("one-word", "scanf with %%s stops at the first space, and the input has several words %s. "+
		"fgets reads a whole line", s.Among(advice.Where(s.Wrong, several)))
}

// mayRepeat reports whether a token lies in a loop, or the source has a macro that may be one.
func mayRepeat(c advice.Code, at advice.Cursor) bool {
	return len(c.LoopsAround(at.Place())) > 0 || slices.ContainsFunc(at.Tokens, func(t syntax.Token) bool {
		return t.Kind == syntax.Directive && strings.Contains(t.Text, "define") && text.ContainsAny(t.Text, "for", "while")
	})
}

// inputNames are the names that read standard input in C and C++.
var inputNames = []string{"scanf", "fscanf", "getchar", "getc", "fgetc", "fgets", "gets", "getline", "cin", "fread", "read"}

var scanConversion = text.Pattern(`%%|%\*?\d*[hlLz]*(?:\[\^?\]?[^\]]*\]|[a-zA-Z])`)

// scansOtherText finds a format that waits for a character which no input has.
func scansOtherText(s *advice.Study) []advice.Advice {
	all := slices.Concat(s.Passed, s.Failed)
	for _, at := range s.FindReached(func(at advice.Cursor) bool {
		return at.Calls("scanf") && at.Near(2).Kind == syntax.Literal && at.Near(3).Is(",")
	}) {
		between := scanConversion().Split(at.Near(2).Unquoted(), -1)
		for _, fixed := range between[:len(between)-1] {
			fixed = strings.TrimSpace(strings.NewReplacer(`\n`, " ", `\t`, " ", `\r`, " ").Replace(fixed))
			mayHaveIt := func(c *advice.Case) bool {
				return c.InputSize > advice.MostText || strings.Contains(c.Input, strings.Fields(fixed)[0])
			}
			if fixed == "" || strings.ContainsAny(fixed, `\%`) || len(s.Failed) == 0 || slices.ContainsFunc(all, mayHaveIt) {
				continue
			}
			return at.Place().Say("input-format", "this format makes scanf expect %s in the input, which has none, so it stops there "+
				"and leaves the rest unread", advice.Quote(fixed))
		}
	}
	return nil
}

// readsTooLittle finds a main that reads a fixed count of numbers, where every input has more.
func readsTooLittle(s *advice.Study) []advice.Advice {
	reads, count := s.Find(func(at advice.Cursor) bool { return at.Token().Is(inputNames...) || at.Token().Is("goto") }), 0
	for _, at := range reads {
		if mayRepeat(s.Code, at) || !inMain(at) || !scansNumbers(at) {
			return nil
		}
		count += strings.Count(at.Near(2).Text, "%")
	}
	mayBeAll := func(c *advice.Case) bool { return c.OtherInput || len(advice.Numbers(c.Input)) <= count }
	if count == 0 || len(s.Wrong) < 2 || slices.ContainsFunc(s.Wrong, mayBeAll) {
		return nil
	}
	return reads[len(reads)-1].Place().Say("unused-input", "the program reads only %s, and the input has more %s",
		text.Count(count, "number"), s.Among(s.Wrong))
}
