package advice

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/jury"
	"grader/internal/syntax"
	"grader/internal/text"
)

// slips are mistakes in the source that the failures bear out.
func (s *study) slips() []Advice {
	if s.isC() {
		return slices.Concat(s.printsEOF(), s.readsOneWord(), s.unusedInput(), s.usesGets())
	}
	if s.language == "python" {
		return slices.Concat(s.returnsNone(), s.unusedParameter())
	}
	return nil
}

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
		return strings.Contains(c.Got, "\xff") && !strings.Contains(c.Input+c.Want, "\xff")
	})
	if len(reads) == 0 || len(some) == 0 || len(some) < len(s.failed) {
		return nil
	}
	return only(reads).say("end-of-input", "the output has the byte 0xFF %s. That is how EOF prints, which getchar returns at the end of the input: test for it before using the character", s.among(some))
}

func scansFormat(at spot, matches func(format string) bool) bool {
	return at.calls("scanf") && at.near(2).Kind == syntax.Literal && matches(at.near(2).Unquoted())
}

var oneWord = pattern(`^ ?%\d*s$`)

// readsOneWord finds a program whose only read is of one word, and which fails where there are more.
func (s *study) readsOneWord() []Advice {
	reads := s.find(func(at spot) bool { return at.token().Is(readers...) })
	several := func(c *Case) bool { return strings.Contains(strings.TrimSpace(c.Input), " ") }
	if len(reads) != 1 || !scansFormat(reads[0], oneWord().MatchString) || len(s.wrong) == 0 || 2*len(where(s.wrong, several)) < len(s.wrong) {
		return nil
	}
	if _, repeated := s.loopAround(reads[0].place()); repeated || reads[0].token().Depth > 1 {
		return nil
	}
	return reads[0].place().say("one-word", "scanf with %%s stops at the first space, and the input has several words %s. fgets reads a whole line", s.among(where(s.wrong, several)))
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

// called is the Python function that the failing cases call.
func (s *study) called() (block, bool) {
	found := s.find(func(at spot) bool { return at.token().Is("def") && at.near(1).Is(s.function()) && at.near(2).Is("(") })
	if len(found) != 1 || found[0].near(-1).Line == found[0].token().Line-1 && strings.Contains(found[0].text, "\n@") {
		return block{}, false
	}
	return found[0].indented(), true
}

func (s *study) returnsNone() []Advice {
	f, found := s.called()
	some := where(s.wrong, func(c *Case) bool { return c.Got == Nothing })
	if !found || len(some) == 0 {
		return nil
	}
	body, name := f.all(), s.function()
	var returns []int
	for i, t := range body {
		if t.Is("return") {
			returns = append(returns, i)
		}
	}
	if len(returns) == 0 {
		if slices.ContainsFunc(body, func(t syntax.Token) bool { return t.Is("print") }) {
			return f.place().say("missing-return", "%s has no return statement, so it gives None. Printing a value does not return it", name)
		}
		return f.place().say("missing-return", "%s has no return statement, so it gives None", name)
	}
	for i, t := range body {
		if t.Is("return", "=") && t.Depth == 0 && body.Get(i+2).Is(".") && body.Get(i+3).Is("sort", "reverse", "append", "extend", "remove", "insert") {
			return place{f.path, t.Line}.say("missing-return", "%s changes the list in place and gives None, so its result is not the list", body[i+3].Text)
		}
	}
	for _, i := range returns {
		if next := body.Get(i + 1); next.Kind == syntax.End || next.First || next.Is("None") && (body.Get(i+2).First || i+2 == len(body)) {
			return place{f.path, body[i].Line}.say("missing-return", "the result is None %s, and this return has no value", s.among(some))
		}
	}
	last := f.lastStatement()
	switch {
	case last.token().Is("return", "raise"):
		return nil
	case last.token().Is("else", "elif"):
		return f.place().say("missing-return", "the result is None %s: check that every path through the function returns a value", s.among(some))
	}
	return last.place().say("missing-return", "the result is None %s: when this last statement ends without reaching a return, nothing is returned", s.among(some))
}

// lastStatement is the last that stands directly in a Python block.
func (b block) lastStatement() spot {
	last := b.spot
	for i := b.i + 1; i < b.end; i++ {
		if t := b.tokens[i]; t.First && t.Depth == 0 && !t.Is(")", "]", "}") {
			next := spot{b.source, i}
			if i = next.indented().end - 1; t.Kind != syntax.Literal {
				last = next
			}
		}
	}
	return last
}

func (s *study) unusedParameter() []Advice {
	f, found := s.called()
	if !found || len(s.wrong) == 0 {
		return nil
	}
	end := min(f.near(2).Close, f.end)
	for i := f.i + 3; i < end; i++ {
		t := f.tokens[i]
		used := func(u syntax.Token) bool {
			return u.Text == t.Text || u.Kind == syntax.Literal && strings.Contains(u.Text, "{"+t.Text)
		}
		if t.Kind == syntax.Word && t.Depth == 1 && f.tokens[i-1].Is("(", ",") && !t.Is("self") && !slices.ContainsFunc(f.tokens[end:f.end], used) {
			return f.place().say("unused-input", "%s never uses its parameter %s, so its result cannot depend on it", s.function(), t.Text)
		}
	}
	return nil
}
