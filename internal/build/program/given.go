package program

import (
	"bytes"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// OtherNames returns the further paths at which the program may look for a file that a case gives:
// as its strings spell it, and wherever the student's own copy of it lies.
func (p *Program) OtherNames(given string) []string {
	names := p.spellings().of(given)
	for _, own := range p.plan.data.given[:p.plan.data.own] {
		if own.Name != given && p.plan.isCopyOf(own.Name, given) && !slices.Contains(names, own.Name) {
			names = append(names, own.Name)
		}
	}
	return names
}

func (p *Program) spellings() spellings {
	p.spelling.Do(func() {
		var units []*Unit
		for _, f := range p.plan.written {
			units = append(units, &Unit{File: f})
		}
		_, literals := wordsAndLiterals(units, syntax.ByID(p.plan.Spec.Syntax))
		p.spelled = spellingsIn(literals)
	})
	return p.spelled
}

// isCopyOf reports whether a student's file lies where a given one would, seen from the top or from the entry point's folder.
func (p *Plan) isCopyOf(own, given string) bool {
	return strings.EqualFold(own, given) || strings.EqualFold(own, path.Join(p.data.folder, given))
}

// CanMove reports whether the program is a script, and none of the given files would take the place of its code.
func (p *Program) CanMove(given []string) bool {
	l := p.plan.Spec
	isCode := func(name string) bool {
		return name == p.plan.Main || slices.Contains(l.Extensions, strings.ToLower(path.Ext(name))) && p.plan.Index(name) >= 0
	}
	runsItsSource := l.traits().Script && p.plan.made == nil && (len(l.Run) == 0 || slices.Contains(l.Run, "{main}"))
	return runsItsSource && !slices.ContainsFunc(given, isCode)
}

// NamesOwnCopy reports whether the code names a given file, and the student's own version of it lies beside the source.
func (p *Program) NamesOwnCopy(given string) bool {
	isCopy := func(f submission.File) bool { return p.plan.isCopyOf(f.Path, given) }
	return p.spellings().has(path.Base(given)) && slices.ContainsFunc(p.plan.Files, isCopy)
}

// OpenClassPath changes a command so that a Java program finds the working folder's files as resources, before its own.
// It reports false for a program that looks for none.
func (p *Program) OpenClassPath(c sandbox.Command) (sandbox.Command, bool) {
	at := slices.Index(c.Args, "-cp") + 1
	if !p.plan.Resources || at == 0 || at == len(c.Args) {
		return c, false
	}
	c.Server, c.Args = nil, slices.Clone(c.Args)
	c.Args[at] = ".:" + c.Args[at]
	return c, true
}

// Missed returns a data file of the student's that was left out for its size or number, and that a failed run names.
func (p *Program) Missed(u sandbox.Usage) string {
	for _, name := range p.plan.leftOut {
		base := []byte(path.Base(name))
		if bytes.Contains(u.Stderr.Text(), base) || bytes.Contains(u.Stdout[:min(len(u.Stdout), 4<<10)], base) {
			return name
		}
	}
	return ""
}

// Beside returns the path of a file that lies beside the entry point.
func (p *Program) Beside(name string) string { return path.Join(path.Dir(p.plan.Main), name) }

// Moved is a script that runs from a copy in its working folder, so that what lies there lies beside it.
type Moved struct {
	sandbox.Command

	dir   string
	files []string
}

// Move changes a command of the program so that it runs from such a copy. That lacks the files that it must write.
func (p *Program) Move(c sandbox.Command, written []string) (*Moved, error) {
	p.mu.Lock()
	built := p.built
	p.mu.Unlock()
	m := &Moved{Command: c, dir: built.dir}
	m.Server, m.Given = nil, slices.Clone(c.Given)
	for _, name := range slices.Sorted(maps.Keys(built.Sizes)) {
		isThere := slices.ContainsFunc(c.Given, func(g sandbox.Given) bool { return g.Name == name })
		if strings.HasPrefix(name, OutFolder+"/") || isThere || slices.Contains(written, name) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(built.dir, name))
		if err != nil {
			return nil, err
		}
		m.files = append(m.files, name)
		m.Given = append(m.Given, sandbox.Given{Name: name, Input: sandbox.Input{Data: data}})
	}
	// Only the sandbox knows the path of the working folder, which it gives as HOME.
	words := lists.Map(c.Args, func(word string) string {
		if word == filepath.Join(built.dir, p.plan.Main) {
			return `"$HOME"/` + text.ShellQuote(p.plan.Main)
		}
		return text.ShellQuote(word)
	})
	m.Args = []string{"/bin/sh", "-c", "exec " + strings.Join(words, " ") + ` "$@"`, "sh"}
	return m, nil
}

// AsBuilt rewrites a message to name the files of the build in place of their copies, as Tidy expects.
func (m *Moved) AsBuilt(message []byte) []byte {
	copies, err := regexp.Compile(`(/[^/\s"'():]+)+?/(` + strings.Join(lists.Map(m.files, regexp.QuoteMeta), "|") + `)\b`)
	if err != nil || len(m.files) == 0 { // a name is not UTF-8
		return message
	}
	return copies.ReplaceAll(message, []byte(strings.ReplaceAll(m.dir, "$", "$$")+"/$2"))
}
