package rules

import (
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// file is one of the student's.
type file struct {
	path string
	*syntax.Tree
	inner map[int]syntax.Tokens // the code within a token: a directive's, or what a string interpolates
	home  []*function           // of each token: the innermost function around it, or nil

	statements []*statement // of a script
}

type function struct {
	syntax.Function
	file   *file
	parent *function
	macro  bool
	calls  []call
}

// source is a submission in one language.
type source struct {
	*syntax.Language
	files     []*file
	functions []*function
	byName    map[string][]*function
	variables map[binding]bool
	derived   map[string]bool // see findDerived
}

func read(l *syntax.Language, files []submission.File) *source {
	s := &source{Language: l, byName: map[string][]*function{}, variables: map[binding]bool{}, derived: map[string]bool{}}
	for _, given := range files {
		f := &file{path: given.Path, Tree: l.Parse(string(given.Data)), inner: map[int]syntax.Tokens{}}
		f.home, s.files = make([]*function, len(f.Tokens)), append(s.files, f)
		for _, defined := range f.Functions {
			s.add(&function{Function: defined, file: f})
		}
		for i, t := range f.Tokens {
			if inner := l.CodeWithin(f.Tokens.Get(i-1), t); len(inner) > 0 {
				f.inner[i] = inner
				if inner.Are(0, "#", "define") && len(inner) > 2 {
					s.add(&function{Function: syntax.Function{Name: inner[2].Text, At: i, Last: i, Params: -1}, file: f, macro: true})
				}
			}
		}
		s.findVariables(f)
		s.findDerived(f)
		if s.Script {
			f.findStatements()
		}
	}
	for _, fn := range s.functions {
		s.findCalls(fn)
	}
	return s
}

func (s *source) add(fn *function) {
	fn.parent = fn.file.home[fn.At]
	for i := fn.At; i <= fn.Last; i++ {
		fn.file.home[i] = fn
	}
	s.functions, s.byName[fn.Name] = append(s.functions, fn), append(s.byName[fn.Name], fn)
}

// visit calls do with the token at i, or with each of those within it.
func (f *file) visit(i int, do func(ts syntax.Tokens, i int)) {
	if f.Tokens[i].Kind != syntax.Directive {
		do(f.Tokens, i)
	}
	for j := range f.inner[i] {
		do(f.inner[i], j)
	}
}
