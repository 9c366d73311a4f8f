package classroom

import (
	"errors"
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"grader/internal/base/text"
)

// word is one word of a line of sh.
type word struct {
	text       string // without its quotes
	start, end int    // in the line
	plain      bool   // the shell passes it on as text says
}

// step is one simple command.
type step struct {
	words []word // with its variables and redirections, as they are written
	piped bool   // its output or its failure goes to the next
}

var errTooMuchShell = errors.New("its command uses more of the shell than pipes, lists and redirections")

// steps splits a line that has no compound command, substitution or here-document.
func steps(line string) (all []step, err error) {
	file, err := sh.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, errTooMuchShell
	}
	piped := map[sh.Pos]bool{} // by where the step ends
	for node := range sh.Preorder(file) {
		switch node := node.(type) {
		case *sh.CmdSubst, *sh.ProcSubst, *sh.ArithmExp:
			return nil, errTooMuchShell
		case *sh.Redirect:
			if strings.HasPrefix(node.Op.String(), "<<") {
				return nil, errTooMuchShell
			}
		case *sh.Stmt:
			if node.Background || node.Negated {
				return nil, errTooMuchShell
			}
			switch command := node.Cmd.(type) {
			case *sh.BinaryCmd:
				piped[command.X.End()] = command.Op != sh.AndStmt
			case *sh.CallExpr:
				all = append(all, step{wordsOf(line, command, node.Redirs), piped[node.End()]})
			default:
				return nil, errTooMuchShell
			}
		}
	}
	return all, nil
}

// calls lists the simple commands of any line, wherever they stand.
func calls(line string) (all []step, err error) {
	file, err := sh.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, err
	}
	for node := range sh.Preorder(file) {
		if call, ok := node.(*sh.CallExpr); ok {
			all = append(all, step{words: wordsOf(line, call, nil)})
		}
	}
	return all, nil
}

func wordsOf(line string, call *sh.CallExpr, redirects []*sh.Redirect) (words []word) {
	written := func(from, to sh.Pos) word {
		return word{text: line[from.Offset():to.Offset()], start: int(from.Offset()), end: int(to.Offset())}
	}
	for _, variable := range call.Assigns {
		words = append(words, written(variable.Pos(), variable.End()))
	}
	args := slices.Clone(call.Args)
	for _, r := range redirects {
		operator := written(r.Pos(), r.Word.Pos())
		operator.text = r.Op.String()
		words, args = append(words, operator), append(args, r.Word)
	}
	for _, arg := range args {
		w := written(arg.Pos(), arg.End())
		w.text, w.plain = unquote(line, arg.Parts, `\$*?[{~`)
		words = append(words, w)
	}
	slices.SortFunc(words, func(a, b word) int { return a.start - b.start })
	return words
}

// unquote leaves what the shell would expand as it is written. Such a word is not plain, nor is one with a special character.
func unquote(line string, parts []sh.WordPart, special string) (text string, plain bool) {
	plain = true
	for _, part := range parts {
		piece, same := line[part.Pos().Offset():part.End().Offset()], false
		switch part := part.(type) {
		case *sh.Lit:
			piece, same = part.Value, !strings.ContainsAny(part.Value, special)
		case *sh.SglQuoted:
			piece, same = part.Value, !part.Dollar
		case *sh.DblQuoted:
			piece, same = unquote(line, part.Parts, `\$`)
		}
		text, plain = text+piece, plain && same
	}
	return text, plain
}

var variable = text.Pattern(`^\w+=`)

// command returns a step's words from the program's name on, without variables, sudo, timeout or uv run.
func (s step) command() []word {
	words := s.words
	for len(words) > 1 {
		switch first := words[0].text; {
		case variable().MatchString(first), first == "sudo", first == "-H", first == "-E", first == "cross-env":
			words = words[1:]
		case first == "timeout" && len(words) > 2, len(words) > 2 && inEnvironment(words):
			words = words[2:]
		default:
			return words
		}
	}
	return words
}

// inEnvironment reports a command that only finds Python's packages for the next one.
func inEnvironment(words []word) bool {
	return slices.Contains([]string{"uv", "poetry", "pipenv"}, words[0].text) && words[1].text == "run" && !strings.HasPrefix(words[2].text, "-")
}

func texts(words []word) (all []string) {
	for _, w := range words {
		all = append(all, w.text)
	}
	return all
}
