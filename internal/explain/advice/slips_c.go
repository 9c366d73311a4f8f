package advice

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
)

// exitsWith finds the one statement that gives a case's exit status.
func (s *study) exitsWith(c *Case) place {
	if c.Verdict != jury.RE || c.Signal != "" || c.ExitCode == 0 || c.Stderr != "" && c.ExitCode == 1 {
		return nowhere
	}
	return only(s.find(func(at spot) bool {
		if !at.calls("exit", "Exit", "quit") && (!s.isC() || !at.token().Is("return") || !at.inMain()) {
			return false
		}
		value := at.i + 1
		if at.near(1).Is("(") {
			value++
		}
		return at.tokens.Get(value).Text == strconv.Itoa(c.ExitCode) && at.tokens.Get(value+1).Is(")", ";")
	}))
}

// inMain reports whether a token of C lies in main.
func (s spot) inMain() bool {
	for i := s.i; i >= 0; i-- {
		if t := s.tokens[i]; t.Depth == 0 && t.Is("(") {
			return s.tokens.Get(i - 1).Is("main")
		}
	}
	return false
}

func (s *study) printsEOF() []Advice {
	reads := s.find(func(at spot) bool { return at.calls("getchar", "getc", "fgetc") })
	some := where(s.failed, func(c *Case) bool {
		rest := strings.ReplaceAll(c.Got, "\xff", "")
		isGarbage := !utf8.ValidString(rest) || strings.Contains(rest, "\x7f") // unset memory is full of 0xFF too
		return rest != c.Got && !isGarbage && !strings.Contains(c.Input+c.Want, "\xff")
	})
	if len(reads) == 0 || len(some) == 0 || len(some) < len(s.failed) {
		return nil
	}
	return only(reads).say("end-of-input", "the output has the byte 0xFF %s. That is how EOF prints, which getchar returns at the end of the input: test for it before using the character", s.among(some))
}

func scansFormat(at spot, matches func(format string) bool) bool {
	// Strings and macros that follow would be part of the format.
	return at.calls("scanf") && at.near(2).Kind == syntax.Literal && at.near(3).Is(",", ")") && matches(at.near(2).Unquoted())
}

var oneWord = text.Pattern(`^ ?%\d*s$`)

// readsOneWord finds a program whose only read is of one word, and which fails where there are more.
func (s *study) readsOneWord() []Advice {
	reads := s.find(func(at spot) bool { return at.token().Is(readers...) })
	several := func(c *Case) bool { return strings.Contains(strings.TrimSpace(c.Input), " ") }
	if len(reads) != 1 || !scansFormat(reads[0], oneWord().MatchString) || len(s.wrong) == 0 || 2*len(where(s.wrong, several)) < len(s.wrong) {
		return nil
	}
	if s.mayRepeat(reads[0]) || reads[0].token().Depth > 1 {
		return nil
	}
	return reads[0].place().say("one-word", "scanf with %%s stops at the first space, and the input has several words %s. fgets reads a whole line", s.among(where(s.wrong, several)))
}

// mayRepeat reports whether a token lies in a loop, or the source has a macro that may be one.
func (c code) mayRepeat(at spot) bool {
	_, inLoop := c.loopAround(at.place())
	return inLoop || slices.ContainsFunc(at.tokens, func(t syntax.Token) bool {
		return t.Kind == syntax.Directive && strings.Contains(t.Text, "define") && text.ContainsAny(t.Text, "for", "while")
	})
}

// readers are the names that read standard input in C and C++.
var readers = []string{"scanf", "fscanf", "getchar", "getc", "fgetc", "fgets", "gets", "getline", "cin", "fread", "read"}

// unusedInput wants two such variables, as one is often a count that the program can do without.
func (s *study) unusedInput() []Advice {
	uses := map[string]int{}
	for at := range s.spots() {
		uses[at.token().Text]++
	}
	for _, at := range s.find(func(at spot) bool { return at.calls("scanf") }) {
		var names []string
		arguments := at.arguments()
		for i, t := range arguments {
			inMacro := func(d syntax.Token) bool {
				return d.Kind == syntax.Directive && strings.Contains(d.Text, "define") && slices.Contains(wordsOf(d.Text), t.Text)
			}
			if arguments.Get(i-1).Is("&") && arguments.Get(i+1).Is(",", "") && uses[t.Text] == 2 && !slices.ContainsFunc(at.tokens, inMacro) {
				names = append(names, t.Text)
			}
		}
		if len(names) > 1 && len(s.wrong) > 0 {
			return at.place().say("unused-input", "%s are read here and never used, so the output cannot depend on them", text.List(names))
		}
	}
	return nil
}

func (s *study) usesGets() []Advice {
	uses := s.find(func(at spot) bool { return at.calls("gets") })
	if len(uses) == 0 || !slices.ContainsFunc(s.failed, func(c *Case) bool { return c.Signal != "" }) {
		return nil
	}
	return uses[0].place().say("gets", "gets writes past the end of its array when a line is too long. Use fgets(line, sizeof line, stdin), which keeps the line break")
}

var conversion = text.Pattern(`%%|%\*?\d*[hlLz]*(?:\[\^?\]?[^\]]*\]|[a-zA-Z])`)

// scansOtherText finds a format that waits for a character which no input has.
func (s *study) scansOtherText() []Advice {
	all := slices.Concat(s.passed, s.failed)
	for _, at := range s.suspects(func(at spot) bool {
		return at.calls("scanf") && at.near(2).Kind == syntax.Literal && at.near(3).Is(",")
	}) {
		between := conversion().Split(at.near(2).Unquoted(), -1)
		for _, fixed := range between[:len(between)-1] {
			fixed = strings.TrimSpace(strings.NewReplacer(`\n`, " ", `\t`, " ", `\r`, " ").Replace(fixed))
			if fixed == "" || strings.ContainsAny(fixed, `\%`) || len(s.failed) == 0 ||
				slices.ContainsFunc(all, func(c *Case) bool {
					return c.InputSize > MostText || strings.Contains(c.Input, strings.Fields(fixed)[0])
				}) {
				continue
			}
			return at.place().say("input-format", "this format makes scanf expect %s in the input, which has none, so it stops there and leaves the rest unread", quote(fixed))
		}
	}
	return nil
}

// readsTooLittle finds a main that reads a fixed count of numbers, where every input has more.
func (s *study) readsTooLittle() []Advice {
	reads, count := s.find(func(at spot) bool { return at.token().Is(readers...) || at.token().Is("goto") }), 0
	for _, at := range reads {
		if s.mayRepeat(at) || !at.inMain() || !scansFormat(at, func(format string) bool { return !strings.ContainsAny(format, "cs[") }) {
			return nil
		}
		count += strings.Count(at.near(2).Text, "%")
	}
	if count == 0 || len(s.wrong) < 2 || slices.ContainsFunc(s.wrong, func(c *Case) bool { return c.OtherInput || len(numbersOf(c.Input)) <= count }) {
		return nil
	}
	return reads[len(reads)-1].place().say("unused-input", "the program reads only %s, and the input has more %s", text.Count(count, "number"), s.among(s.wrong))
}

// storesComparison finds c = getchar() != EOF.
func (s *study) storesComparison() []Advice {
	for _, at := range s.suspects(func(at spot) bool {
		return at.calls("getchar", "getc", "fgetc") && at.near(-1).Is("=") && at.near(-3).Is("(")
	}) {
		if name := at.near(-2); name.Kind == syntax.Word && at.tokens.Are(at.near(1).Close+1, "!", "=") {
			return at.place().say("precedence", "!= binds more tightly than =, so %s gets 0 or 1, and not the character. Put brackets around %[1]s = %s(…)", name.Text, at.token().Text)
		}
	}
	return nil
}
