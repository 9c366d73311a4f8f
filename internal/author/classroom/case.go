package classroom

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/lang/syntax"
	"grader/problems"
)

// filters are the tools that a command may use beside the program. Any machine has them.
var filters = strings.Fields("echo printf cat grep egrep diff cmp sort uniq head tail wc tr cut sed awk tee test [ true false exit")

// call returns the program that a test starts, and a case that starts it in the same way.
func (c *converter) call(t *test) (started program, one problems.Case, err error) {
	c.setUp(t)
	line := strings.TrimSpace(string(t.Run))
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
		return started, one, errors.New("it only builds; here a failed build is a compile error, which earns nothing")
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
		case p.isTests():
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
	if simple {
		one.Command = ""
	} else {
		one.Args, one.Command = nil, one.Command+line[from:]
	}
	return started, one, nil
}

// setUp notes the builds of a test's setup, and names the rest.
func (c *converter) setUp(t *test) {
	all, err := steps(string(t.Setup))
	understood := err == nil
	for _, s := range all {
		understood = c.builds.note(texts(s.command())) && understood
	}
	if !understood && !c.saidSetups[t.Setup] {
		c.saidSetups[t.Setup] = true
		c.say(t, "has a setup of which only compiling is converted: %s", yamlfile.Quote(string(t.Setup)))
	}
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

// expect states a test's input and output in a case. GitHub Classroom trims the output and the expected text.
func expect(t *test, one *problems.Case) error {
	inline := func(s string) problems.Data { return problems.Data{Inline: true, Text: s} }
	if t.Input != "" {
		one.Input = inline(string(text.LF([]byte(t.Input))))
	}
	written := string(text.LF([]byte(t.Output)))
	want := strings.TrimSpace(written)
	switch {
	case t.Input == "" && t.Output == "", want == "" && t.Comparison != "exact":
		one.Match.Kind = problems.Any
	case t.Comparison == "regex":
		pattern := translate(string(t.Output))
		if _, err := regexp.Compile(pattern); err != nil {
			return fmt.Errorf("its pattern is not RE2, which has no look-around and no back-references: %w", err)
		}
		one.Answer, one.Match.Kind = inline(pattern), problems.Regex
		if pattern != string(t.Output) {
			one.Match.Shown = text.OneLine(string(t.Output))
		}
	case t.Comparison != "exact":
		one.Answer, one.Match.Kind = inline(want), problems.Contained
	case !strings.HasPrefix(written, want): // the blanks at its start may or may not be printed
		one.Answer, one.Match = inline(`\A\s*`+regexp.QuoteMeta(want)+`\s*\z`), problems.Match{Kind: problems.Regex, Shown: want}
	default:
		one.Answer = inline(want + "\n")
	}
	return nil
}

var patternPiece = text.Pattern(`(?s)\\u[0-9a-fA-F]{4}|\\.|\[(?:\\.|[^\]\\])*\]|[\^$]`)

// translate rewrites a JavaScript pattern, whose ^ and $ are the ends of the trimmed output.
func translate(pattern string) string {
	pattern = patternPiece().ReplaceAllStringFunc(pattern, func(piece string) string {
		switch piece {
		case "^":
			return `\A\s*`
		case "$":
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
