package advice

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// stumbles are faults of the file or the dialect, which keep a program from starting at all.
func (s *study) stumbles() (found []Advice) {
	log := ""
	if s.Refused {
		log = s.BuildLog
	} else if len(s.failed) > 0 {
		log = s.failed[0].Stderr + "\n" + s.failed[0].Message
	}
	log = strings.NewReplacer("‘", "'", "’", "'", "`", "'").Replace(bounded(log))
	for _, f := range s.sources {
		if s.Refused || len(s.sources) == 1 {
			found = append(found, f.pasted(s.Refused)...)
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, d := range dialects {
		if d.languages != "" && !slices.Contains(strings.Fields(d.languages), s.language) || !s.Refused && s.language != "python" {
			continue
		}
		for _, word := range strings.Fields(d.words) {
			if !text.ContainsAny(log, strings.Split(strings.ReplaceAll(d.signs, "*", word), "|")...) {
				continue
			}
			uses := s.find(func(at spot) bool {
				t := at.token()
				return t.Text == word && (word != "print" || !at.near(1).Is("(")) || t.Kind == syntax.Directive && strings.Contains(t.Text, "<"+word+">")
			})
			if len(uses) > 0 {
				found = append(found, uses[0].place().say(d.kind, "%s %s", word, d.cure)...)
			}
		}
	}
	return append(found, s.misnamed(log)...)
}

const undeclaredInC = "reference to '*'|'*' was not declared|undeclared identifier '*'|undeclared function '*'"

// dialects are words that work elsewhere. A sign is in the log when the word, written *, is what failed.
var dialects = []struct{ kind, languages, words, signs, cure string }{
	{"windows", "c cpp", "windows.h Windows.h conio.h dos.h graphics.h direct.h tchar.h", "*: No such file|'*' file not found",
		"exists only on Windows or DOS. Remove it, and use the standard library"},
	{"windows", "c cpp", "kbhit _kbhit gotoxy textcolor cprintf getch _getch clrscr", undeclaredInC,
		"comes from conio.h, which exists only on Windows. Input comes from standard input, and there is no screen to draw on"},
	{"windows", "c cpp", "scanf_s sscanf_s fscanf_s printf_s sprintf_s gets_s strcpy_s strcat_s strtok_s fopen_s", undeclaredInC,
		"is in Microsoft's library only. Use the standard function, without _s and without the extra arguments"},
	{"windows", "c cpp", "strrev strlwr strupr itoa stricmp strcmpi Sleep", undeclaredInC, "is not standard C, and Linux does not have it"},
	{"gets", "c cpp", "gets", undeclaredInC, "was removed from the language, as it overruns its array. Use fgets(line, sizeof line, stdin), which keeps the line break"},
	{"javafx", "java", "javafx", "package *", "is not part of the JDK. Remove the import; for a Pair, use Map.entry or a class of your own"},
	{"python2", "python", "print", "Missing parentheses in call to '*'", "without brackets is Python 2. This is Python 3: write print(…)"},
	{"python2", "python", "raw_input", "name '*' is not defined", "is Python 2. This is Python 3: write input"},
	{"python2", "python", "xrange", "name '*' is not defined", "is Python 2. This is Python 3: write range"},
	{"python2", "python", "has_key iteritems iterkeys itervalues maxint", "has no attribute '*'", "is Python 2, and this is Python 3"},
}

// pasted finds what a word processor, a web page or a chat leaves in a source.
func (f *source) pasted(refused bool) (found []Advice) {
	start := strings.TrimSpace(f.text)
	if strings.HasPrefix(start, `{\rtf`) {
		return place{f.path, 1}.say("rtf", "the file was saved as rich text (RTF), not as code. Save it as plain text; in TextEdit, choose Format > Make Plain Text")
	}
	bare := []byte(f.text)
	for _, t := range slices.Concat(f.tokens, f.comments) {
		if (t.Kind == syntax.Literal || t.Kind == syntax.Comment) && !strings.HasPrefix(t.Text, "``") && !strings.HasSuffix(f.text[:t.Offset], "``") {
			clear(bare[t.Offset : t.Offset+len(t.Text)])
		}
	}
	at := func(offset int) place { return place{f.path, strings.Count(f.text[:offset], "\n") + 1} }
	if i := strings.Index("\n"+string(bare), "\n```"); i >= 0 && (refused || strings.HasPrefix(start, "```")) {
		found = at(i).say("markdown", "``` is a Markdown fence, not code. Delete these lines, and any text outside them")
	}
	if i := strings.IndexAny(string(bare), "“”‘’"); i >= 0 && refused {
		found = append(found, at(i).say("smart-quotes", `this line has curly quotes, as a word processor makes them. Retype them as " or '`)...)
	}
	// JavaScript takes such spaces for blanks.
	if i := strings.IndexAny(string(bare), "\u00a0\u202f\u3000\u200b"); i >= 0 && refused && syntax.ByExtension(f.path) != syntax.ByID("javascript") {
		found = append(found, at(i).say("no-break-space", "this line has a no-break or other special space, as in text copied from a page. Retype its spaces")...)
	}
	return found
}

var undefinedName = text.Pattern(`undefined reference to '(\w+)|'(\w+)' was not declared|name '(\w+)' is not defined|cannot import name '(\w+)'|` +
	`module '\w+' has no attribute '(\w+)'|symbol: +method (\w+)|undefined: (\w+)|cannot find function '(\w+)'|(\w+) is not (?:defined|a function)|there is no function (\w+)`)

// misnamed finds a function that the problem's code calls, and the student's never mentions.
func (s *study) misnamed(log string) []Advice {
	m := undefinedName().FindStringSubmatch(log)
	if m == nil {
		return nil
	}
	wanted := strings.Join(m[1:], "")
	if slices.ContainsFunc(s.sources, func(f *source) bool {
		return slices.ContainsFunc(f.tokens, func(t syntax.Token) bool {
			return t.Text == wanted || (t.Kind == syntax.Directive || t.Kind == syntax.Literal) && strings.Contains(t.Text, wanted)
		})
	}) {
		return nil
	}
	defined := s.find(func(at spot) bool {
		if at.token().Kind != syntax.Word || !at.near(1).Is("(") || at.token().Is("main") || at.token().Depth > 1 {
			return false
		}
		typed := (s.isC() || s.language == "java") && (at.near(-1).Kind == syntax.Word || at.near(-1).Is("*", "]", ">")) && !at.near(-1).Is("else")
		return at.near(-1).Is("def", "func", "fn", "function") || typed && at.tokens.Get(at.near(1).Close+1).Is("{", "throws")
	})
	if len(defined) == 0 {
		return nil
	}
	var names []string
	for _, at := range defined {
		names = append(names, at.token().Text)
	}
	return only(defined).say("function-name", "the problem needs a function called %s, and the code defines only %s. The name must match exactly", wanted, text.List(names))
}
