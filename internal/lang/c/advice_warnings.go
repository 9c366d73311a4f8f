package c

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang/diagnostic"
)

const needsAddress = "*', but argument|*' but the argument"

// seriousWarnings lists the warnings of GCC and Clang that bear on behaviour, the gravest first.
// A sign is in the warning's text, and words say what it means for the program.
var seriousWarnings = []struct{ kind, signs, words string }{
	{"format", needsAddress, "scanf needs the address of a variable of the format's type, as in &n"},
	{advice.Unset, "[-Wuninitialized]", "A local variable holds garbage until it is given a value"},
	{"format", "[-Wformat=]|[-Wformat]|[-Wformat-insufficient-args]|[-Wformat-extra-args]", "The format and the arguments must agree"},
	{"missing-return", "reaches end of non-void|no return statement in|does not return a value",
		"On some path the function ends without returning a value"},
	{"assignment-in-test", "assignment used as truth value|assignment as a condition", "= assigns, and == compares"},
	{"chained-comparison", "do not have their mathematical meaning", "Write a < b && b < c"},
	{"string-comparison", "comparison with string literal|comparison against a string literal|between two arrays",
		"== compares addresses; strcmp compares text"},
	{"string-comparison", "comparison between pointer and integer", "A character is written 'a', and \"a\" is a string"},
	{"empty-body", "body in an 'if'|body in an 'else'|has empty body", "The semicolon ends the statement, so what follows always runs"},
	{"no-effect", "statement with no effect|statement has no effect|comparison result unused|value computed is not used",
		"The result is thrown away"},
	{"index", "[-Warray-bounds|[-Waggressive-loop-optimizations]|[-Wstringop-overflow", ""},
	{"dangling-pointer", "[-Wreturn-local-addr]|[-Wreturn-stack-address]|[-Wuse-after-free|[-Wfree-nonheap-object", ""},
	{"sizeof", "[-Wsizeof-array-argument]|[-Wsizeof-pointer-", "sizeof gives the size of the pointer here, not of the array"},
	{"character", "[-Wmultichar]|too long for its type", "Single quotes hold one character"},
	{"overflow", "[-Woverflow]|[-Winteger-overflow]|[-Wconstant-conversion]", ""},
	{"division-by-zero", "[-Wdiv-by-zero]|[-Wdivision-by-zero]", ""},
	{"recursion", "[-Winfinite-recursion]", ""},
	{"pointer", "[-Wint-conversion]", ""},
	{"constant-test", "[-Wbool-compare]|[-Wtautological-compare]|[-Wlogical-not-parentheses]", ""},
	{"sequence", "[-Wsequence-point]|[-Wunsequenced]", "One expression changes a variable and uses it again"},
	{advice.Unset, "[-Wmaybe-uninitialized]|[-Wsometimes-uninitialized]", "On some path it is read before it is given a value"},
}

// harmlessWarning matches mismatches that work all the same: &word for %s, and a size printed with %d.
var harmlessWarning = text.Pattern(`has type 'char \(\*\)\[|` +
	`type '(?:unsigned )?int', but.* has type '(?:size_t|long unsigned int|unsigned long|std::.*size_type)'|` +
	`type 'long (?:long )?int ?\*?', but.* has type 'long (?:long )?int ?\*?'|flag used with|flag ignored`)

var givenNoPointer = text.Pattern(`has type '[^*']*'`)

var warningOption = text.Pattern(` \[-W[^\]]*\]$| \{aka [^}]*\}`)

// warningsIn picks from a compiler's log.
func warningsIn(c advice.Code, log string, cpp bool) (found []advice.Advice) {
	messages := diagnostic.Messages(diagnostic.PlainQuotes(log))
	messages = slices.DeleteFunc(messages, func(m diagnostic.Message) bool { return !m.Warning || harmlessWarning().MatchString(m.Text) })
	for _, rule := range seriousWarnings {
		for _, m := range messages {
			at := c.Locate(m.File, m.Line)
			switch {
			case at == advice.Nowhere || !advice.HasSign(m.Text, rule.signs):
				continue
			case rule.signs == needsAddress && (!strings.Contains(c.QuoteLine(at), "scanf") || !givenNoPointer().MatchString(m.Text)):
				continue
			case rule.kind == "missing-return" && !cpp && resultIgnored(c, at):
				continue
			}
			said := strings.TrimRight(warningOption().ReplaceAllString(strings.TrimPrefix(m.Text, "warning: "), ""), ".")
			found = append(found,
				at.Say(rule.kind, "the compiler warns: %s", strings.TrimSuffix(text.Clip(said, 160)+". "+rule.words, ". "))...)
			found[len(found)-1].Column = m.Column
		}
	}
	return found
}

// resultIgnored reports whether other code calls the function around a line, and no call uses its result.
func resultIgnored(c advice.Code, in advice.Place) bool {
	f := c.File(in.File)
	for _, function := range f.Functions {
		if in.Line < f.Tokens[function.At].Line || in.Line > f.Tokens.Get(function.Last).Line {
			continue
		}
		uses := c.Find(func(at advice.Cursor) bool { return at.Token().Text == function.Name && at.Token().Depth > 0 })
		isOutside := func(at advice.Cursor) bool { return at.File != f || at.Index < function.At || at.Index > function.Last }
		usesResult := func(at advice.Cursor) bool {
			return !at.Near(-1).Is(";", "{", "}", "else") || !at.Near(1).Is("(") || !at.Tokens.Are(at.Near(1).Close+1, ";")
		}
		return slices.ContainsFunc(uses, isOutside) && !slices.ContainsFunc(uses, usesResult)
	}
	return false
}
