package advice

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
)

// telling lists the warnings of GCC and Clang that bear on behaviour, the gravest first.
// A sign is in the warning's text, and words say what it means for the program.
var telling = []struct{ kind, signs, words string }{
	{"format", "*', but argument|*' but the argument", "scanf needs the address of a variable of the format's type, as in &n"},
	{unset, "[-Wuninitialized]", "A local variable holds garbage until it is given a value"},
	{"format", "[-Wformat=]|[-Wformat]|[-Wformat-insufficient-args]|[-Wformat-extra-args]", "The format and the arguments must agree"},
	{"missing-return", "reaches end of non-void|no return statement in|does not return a value", "On some path the function ends without returning a value"},
	{"assignment-in-test", "assignment used as truth value|assignment as a condition", "= assigns, and == compares"},
	{"chained-comparison", "do not have their mathematical meaning", "Write a < b && b < c"},
	{"string-comparison", "comparison with string literal|comparison against a string literal|between two arrays", "== compares addresses; strcmp compares text"},
	{"string-comparison", "comparison between pointer and integer", "A character is written 'a', and \"a\" is a string"},
	{"empty-body", "body in an 'if'|body in an 'else'|has empty body", "The semicolon ends the statement, so what follows always runs"},
	{"indentation", "[-Wmisleading-indentation]", "Without braces, only the one next statement belongs to it"},
	{"no-effect", "statement with no effect|statement has no effect|comparison result unused|value computed is not used", "The result is thrown away"},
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
	{unset, "[-Wmaybe-uninitialized]|[-Wsometimes-uninitialized]", "On some path it is read before it is given a value"},
}

// harmless matches mismatches that work all the same: &word for %s, and a size printed with %d.
var harmless = text.Pattern(`has type 'char \(\*\)\[|type '(?:unsigned )?int', but.* has type '(?:size_t|long unsigned int|unsigned long|std::.*size_type)'|` +
	`type 'long (?:long )?int ?\*?', but.* has type 'long (?:long )?int ?\*?'|flag used with|flag ignored`)

var warningOption = text.Pattern(` \[-W[^\]]*\]$| \{aka [^}]*\}`)

// warnings picks from a compiler's log.
func (c code) warnings(log string) (found []Advice) {
	if !c.isC() || log == "" {
		return nil
	}
	messages := diagnostic.Messages(strings.NewReplacer("‘", "'", "’", "'").Replace(bounded(log)))
	messages = slices.DeleteFunc(messages, func(m diagnostic.Message) bool { return !m.Warning || harmless().MatchString(m.Text) })
	for i, rule := range telling {
		for _, m := range messages {
			at := c.locate(m.File, strconv.Itoa(m.Line))
			if at == nowhere || !text.ContainsAny(m.Text, strings.Split(rule.signs, "|")...) || i == 0 && !strings.Contains(c.statement(at), "scanf") {
				continue
			}
			if rule.kind == "indentation" && strings.Contains(c.statement(at), "else if") { // GCC's note on an untidy chain
				continue
			}
			if rule.kind == "missing-return" && c.language == "c" && c.resultIgnored(at) {
				continue
			}
			said := strings.TrimRight(warningOption().ReplaceAllString(strings.TrimPrefix(m.Text, "warning: "), ""), ".")
			found = append(found, at.say(rule.kind, "the compiler warns: %s", strings.TrimSuffix(clip(said, 160)+". "+rule.words, ". "))...)
			break
		}
	}
	return best(found)
}

// resultIgnored reports whether other code calls the function around a line, and no call uses its result.
func (c code) resultIgnored(in place) bool {
	f := c.source(in.file)
	for _, function := range syntax.ByID(c.language).Functions(f.text, f.tokens) {
		if in.line < f.tokens[function.At].Line || in.line > f.tokens.Get(function.Last).Line {
			continue
		}
		uses := c.find(func(at spot) bool { return at.token().Text == function.Name && at.token().Depth > 0 })
		return slices.ContainsFunc(uses, func(at spot) bool { return at.source != f || at.i < function.At || at.i > function.Last }) &&
			!slices.ContainsFunc(uses, func(at spot) bool {
				return !at.near(-1).Is(";", "{", "}", "else") || !at.near(1).Is("(") || !at.tokens.Are(at.near(1).Close+1, ";")
			})
	}
	return false
}
