package classroom

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/lang/syntax"
	"grader/internal/submission/junk"
	"grader/problems"
)

// filters are the tools that a command may use beside the program. Any machine has them.
var filters = strings.Fields("echo printf cat grep egrep diff cmp sort uniq head tail wc tr cut sed awk tee test [ true false exit")

// call returns the program that a test starts, and a case that starts it in the same way.
func (c *converter) call(t *test) (started program, one problems.Case, err error) {
	if err := c.setUp(t); err != nil {
		return started, one, err
	}
	line := strings.TrimSpace(t.run)
	all, err := steps(line)
	if err != nil {
		return started, one, err
	}
	if len(all) == 0 {
		return started, one, errors.New("it has no run command")
	}
	for len(all) > 0 && !all[0].piped && c.builds.note(texts(all[0].command())) {
		all = all[1:]
	}
	if len(all) == 0 {
		return started, one, errOnlyBuilds
	}
	from, simple := all[0].words[0].start, len(all) == 1
	for i, s := range all {
		words := s.command()
		p, length := c.builds.starts(texts(words))
		switch {
		case length == 0 && slices.Contains(filters, words[0].text):
		case length == 0 && strings.HasPrefix(words[0].text, "./"):
			return started, one, fmt.Errorf("it runs %s, which no known compiler or make has built before it", words[0].text)
		case length == 0:
			return started, one, fmt.Errorf("%s does not start a program of the student's in a known way",
				yamlfile.Quote(strings.Join(texts(words), " ")))
		case p.isTests() || junk.Hidden(p.name):
			return started, one, fmt.Errorf("%s looks like a file of tests, and not the student's program", p.name)
		case started.name != "" && started.name != p.name:
			return started, one, fmt.Errorf("it runs both %s and %s", started.name, p.name)
		default:
			started, one.Args = p, texts(words[length:])
			one.Command, from = one.Command+line[from:s.words[0].start], words[length-1].end
			for _, w := range s.words { // variables stay, and the problem's limits stand for a timeout
				if w.start < words[0].start && variable().MatchString(w.text) {
					one.Command, simple = one.Command+line[w.start:w.end]+" ", false
				}
			}
			one.Command += "$PROGRAM"
			simple = simple && !slices.ContainsFunc(words[length:], func(w word) bool { return !w.plain })
		}
		if err := c.give(&one, words[max(length, 1):], all[:i]); err != nil {
			return started, one, err
		}
	}
	if started.name == "" {
		return started, one, errors.New("it starts no program of the student's")
	}
	if c.drivesTests(t, started) {
		return started, one, errors.New("it may run the teacher's tests")
	}
	if one.Exit = t.exit; simple {
		one.Command = ""
	} else {
		one.Args, one.Command = nil, one.Command+line[from:]
	}
	return started, one, nil
}

var errOnlyBuilds = errors.New("it only builds")

// setUp notes the builds of a test's setup. It fails for one that does more than build and install.
func (c *converter) setUp(t *test) error {
	all, err := steps(t.setup)
	for _, s := range all {
		if words := texts(s.command()); !c.builds.note(words) && !c.repository.installs(".", words) && words[0] != "chmod" {
			err = errors.New("its setup does more than build")
		}
	}
	return err
}

// give adds the repository's files that a command names. It fails for one that must be there, and is not.
func (c *converter) give(one *problems.Case, words []word, earlier []step) error {
	for i, w := range words {
		name := path.Clean(w.text)
		written := func(s step) bool { return slices.Contains(texts(s.words), w.text) }
		if i > 0 && strings.HasSuffix(words[i-1].text, ">") || slices.ContainsFunc(earlier, written) {
			continue
		}
		isInput := i > 0 && words[i-1].text == "<"
		isData := dataFile().MatchString(name) && len(earlier) > 0 && !strings.Contains(name, " ")
		switch info, err := fs.Stat(c.repository, name); {
		case err == nil && info.Mode().IsRegular() && syntax.ByExtension(name) == nil:
			one.Given = append(one.Given, problems.Given{Name: name, Data: problems.Data{File: name}})
		case err != nil && (isInput || isData):
			return fmt.Errorf("it reads %s, which is not in the repository", name)
		}
	}
	return nil
}

var dataFile = text.Pattern(`\.(txt|in|out|ans|csv|dat)$`)

// expect states a test's input and output in a case. Both platforms trim the output and the expected text.
func (c *converter) expect(t *test, one *problems.Case) error {
	inline := func(s string) problems.Data { return problems.Data{Inline: true, Text: s} }
	if t.input != "" {
		one.Input = inline(string(text.LF([]byte(t.input))))
	}
	written := string(text.LF([]byte(t.output)))
	want := strings.TrimSpace(written)
	switch {
	case t.input == "" && t.output == "" && !t.fifty, want == "" && t.comparison != "exact":
		one.Match.Kind = problems.Any
	case t.comparison == "regex":
		pattern := translate(t.output, t.fifty)
		if _, err := regexp.Compile(pattern); err != nil {
			return fmt.Errorf("its pattern is not RE2, which has no look-around and no back-references: %w", err)
		}
		one.Answer, one.Match.Kind = inline(pattern), problems.Regex
		if pattern != t.output {
			one.Match.Shown = text.OneLine(t.output)
		}
	case t.comparison != "exact":
		one.Answer, one.Match.Kind = inline(want), problems.Contained
		if c.isNew("contains") {
			c.note(`"included" became contains, which wants whole words and numbers: 164 does not contain 4`)
		}
	default:
		one.Answer = inline(strings.TrimRightFunc(written, unicode.IsSpace) + "\n")
	}
	if !slices.Contains([]string{"", "exact", "included", "regex"}, t.comparison) {
		c.say(t, "has the comparison %s, which GitHub Classroom takes for included", yamlfile.Quote(t.comparison))
	}
	return nil
}

var patternPiece = text.Pattern(`(?s)\\u[0-9a-fA-F]{4}|\\.|\[(?:\\.|[^\]\\])*\]|[\^$]`)

// translate rewrites a JavaScript pattern, whose ^ and $ are the ends of the trimmed output, or one of Python's.
func translate(pattern string, python bool) string {
	pattern = patternPiece().ReplaceAllStringFunc(pattern, func(piece string) string {
		switch {
		case python && piece == `\Z`:
			return `\z`
		case !python && piece == "^":
			return `\A\s*`
		case !python && piece == "$":
			return `\s*\z`
		}
		return codePoint().ReplaceAllString(piece, `\x{$1}`)
	})
	if rest, cut := strings.CutSuffix(pattern, "\n"); cut { // the loader would drop it
		return rest + `\n`
	}
	return pattern
}

var codePoint = text.Pattern(`\\u([0-9a-fA-F]{4})`)
