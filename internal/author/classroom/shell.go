package classroom

import (
	"errors"
	"strings"

	"grader/internal/base/text"
)

// word is one word of a line of sh.
type word struct {
	text       string // without its quotes
	start, end int    // in the line
	plain      bool   // the shell passes it on as text says
}

// step is one simple command, and the operator that follows it.
type step struct {
	words []word
	then  string
}

// token matches an operator, a redirection, or a word with its quoted pieces.
var token = text.Pattern(`^(?:(&&|\|\||[|;\n])|(\d?(?:>>|>&\d|<|>))|((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\|&;<>()])+))`)

var piece = text.Pattern(`'[^']*'|"[^"]*"|[^'"]+`)

// steps splits a line that has no subshell, substitution or here-document.
func steps(line string) ([]step, error) {
	tooMuch := errors.New("its command uses more of the shell than pipes, lists and redirections")
	if strings.Contains(line, "<<") || strings.Contains(line, "$(") || strings.Contains(line, "`") {
		return nil, tooMuch
	}
	var all []step
	var current step
	for at := 0; ; {
		at = len(line) - len(strings.TrimLeft(line[at:], " \t\r"))
		if at == len(line) {
			break
		}
		found := token().FindStringSubmatch(line[at:])
		switch {
		case found == nil:
			return nil, tooMuch
		case found[1] == "":
			w := unquote(found[0])
			w.start, w.end, w.plain = at, at+len(found[0]), w.plain && found[2] == ""
			current.words = append(current.words, w)
		case len(current.words) > 0:
			all, current = append(all, step{current.words, found[1]}), step{}
		}
		at += len(found[0])
	}
	if len(current.words) > 0 {
		all = append(all, current)
	}
	return all, nil
}

func unquote(written string) word {
	w := word{plain: true}
	for _, part := range piece().FindAllString(written, -1) {
		special := `\$*?[{~#`
		switch part[0] {
		case '\'':
			part, special = part[1:len(part)-1], ""
		case '"':
			part, special = part[1:len(part)-1], `\$`
		}
		w.text, w.plain = w.text+part, w.plain && !strings.ContainsAny(part, special)
	}
	return w
}

var variable = text.Pattern(`^\w+=`)

// command returns a step's words from the program's name on, without variables, sudo or timeout.
func (s step) command() []word {
	words := s.words
	for len(words) > 1 {
		switch first := words[0].text; {
		case variable().MatchString(first), first == "sudo":
			words = words[1:]
		case first == "timeout" && len(words) > 2:
			words = words[2:]
		default:
			return words
		}
	}
	return words
}

func texts(words []word) (all []string) {
	for _, w := range words {
		all = append(all, w.text)
	}
	return all
}
