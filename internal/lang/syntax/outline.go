package syntax

import (
	"path"
	"slices"
	"strings"
)

// maxImports bounds the work of resolving one file's imports.
const maxImports = 500

func addImport(names []string, name string) []string {
	if len(names) >= maxImports || len(name) > 255 {
		return names
	}
	return append(names, name)
}

// Outline is what a file declares and uses.
type Outline struct {
	Entry    bool     // it has a main function or, in a script, statements to run
	Solution bool     // it defines a function called solution
	Imports  []string // quoted includes, modules or packages, as written
	Package  string   // Java and Go

	// C and C++.
	Headers   []string // every <header>
	Leading   []string // those that come before anything else
	CPlusPlus bool     // it cannot be C

	// Java.
	Public    string          // the public top-level type
	Types     []string        // the top-level types
	Mains     []Class         // classes with a main method
	Solutions []Class         // classes with a solution method
	Mentions  map[string]bool // names that it uses and does not declare as a type

	// Go: byte offsets of the package's name and of main's.
	PackageAt, MainAt int

	// JavaScript.
	Module bool // it has import or export statements
}

// C outlines C or C++.
func C(src string) Outline {
	var o Outline
	ts, _ := tokenize(src, dialectC)
	for i, t := range ts {
		switch {
		case t.Kind == Directive:
			o.addInclude(strings.TrimSpace(t.Text[1:]), len(o.Leading) == i)
		case t.Is("main", "solution") && ts.DefinesFunction(i):
			o.Entry = o.Entry || t.Text == "main" && t.Depth == 0 && !ts.Get(i-1).Is("::")
			o.Solution = o.Solution || t.Text == "solution"
		case ts.Are(i, "using", "namespace"), ts.Are(i, "std", "::"), ts.Are(i, "template", "<") && t.Depth == 0:
			o.CPlusPlus = true
		}
	}
	return o
}

func (o *Outline) addInclude(directive string, leading bool) {
	rest, ok := strings.CutPrefix(directive, "include")
	rest = strings.TrimSpace(rest)
	if !ok || rest == "" {
		return
	}
	if name, _, closed := strings.Cut(rest[1:], `"`); rest[0] == '"' && closed {
		o.Imports = addImport(o.Imports, name)
	} else if name, _, closed := strings.Cut(rest[1:], ">"); rest[0] == '<' && closed {
		o.Headers = addImport(o.Headers, name)
		o.CPlusPlus = o.CPlusPlus || !strings.Contains(name, ".") || strings.Contains(name, "++")
		if leading {
			o.Leading = append(o.Leading, name)
		}
	}
}

// DefinesFunction reports whether the name at i is followed by parameters and a body.
func (ts Tokens) DefinesFunction(i int) bool {
	if !ts.Are(i+1, "(") || ts.Get(i-1).Is(".", "->", "new") {
		return false
	}
	next := ts.Get(ts[i+1].Close + 1)
	return next.Is("{", "->") || next.Kind == Directive || next.Kind == Word && !next.Is("and", "or", "instanceof")
}

// Go outlines Go.
func Go(src string) Outline {
	var o Outline
	ts, _ := tokenize(src, dialectGo)
	for i, t := range ts {
		switch {
		case t.Depth > 0:
		case t.Text == "package" && ts.Get(i+1).Kind == Word:
			o.Package, o.PackageAt = ts[i+1].Text, ts[i+1].Offset
		case ts.Are(i, "func", "main", "("):
			o.Entry, o.MainAt = true, ts[i+1].Offset
		case ts.Are(i, "func", "solution"):
			o.Solution = true
		case t.Text == "import":
			last := i + 2
			if ts.Are(i+1, "(") {
				last = ts[i+1].Close
			}
			for j := i + 1; j <= last; j++ {
				if ts.Get(j).Kind == Literal {
					o.Imports = addImport(o.Imports, ts[j].Unquoted())
				}
			}
		}
	}
	return o
}

// Rust outlines Rust.
func Rust(src string) Outline {
	var o Outline
	ts, _ := tokenize(src, dialectRust)
	for i, t := range ts {
		switch {
		case ts.Are(i, "fn", "main", "(") && t.Depth == 0:
			o.Entry = true
		case ts.Are(i, "fn", "solution"):
			o.Solution = true
		case t.Text == "mod" && ts.Are(i+2, ";"):
			o.Imports = addImport(o.Imports, ts[i+1].Text)
		}
	}
	return o
}

func includeCandidates(o Outline, file, root string) []string {
	var names []string
	for _, name := range slices.Concat(o.Imports, o.Headers) {
		names = append(names, path.Join(path.Dir(file), name), path.Join(root, name))
	}
	return names
}

func rustCandidates(o Outline, file, _ string) []string {
	var names []string
	for _, module := range o.Imports {
		for _, folder := range []string{path.Dir(file), strings.TrimSuffix(file, ".rs")} {
			names = append(names, path.Join(folder, module+".rs"), path.Join(folder, module, "mod.rs"))
		}
	}
	return names
}
