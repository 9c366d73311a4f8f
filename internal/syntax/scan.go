// Package syntax outlines a source file: where it starts, whether it declares
// `solution`, and which files it needs. It works on tokens, so comments and
// strings cannot mislead it. Sources are UTF-8 with LF line ends.
package syntax

import "strings"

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
	ts := tokenize(src, dialectC)
	for i, t := range ts {
		switch {
		case t.kind == directive:
			o.addInclude(t.text, len(o.Leading) == i)
		case t.is("main", "solution") && ts.definesFunction(i):
			o.Entry = o.Entry || t.text == "main" && t.depth == 0 && !ts.get(i-1).is("::")
			o.Solution = o.Solution || t.text == "solution"
		case ts.are(i, "using", "namespace"), ts.are(i, "std", "::"), ts.are(i, "template", "<") && t.depth == 0:
			o.CPlusPlus = true
		}
	}
	return o
}

func (o *Outline) addInclude(directive string, leading bool) {
	rest, ok := strings.CutPrefix(directive, "#include")
	if rest = strings.TrimSpace(rest); !ok || rest == "" {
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

// definesFunction reports whether the name at i is followed by parameters and a body.
func (ts tokens) definesFunction(i int) bool {
	if !ts.are(i+1, "(") || ts.get(i-1).is(".", "->", "new") {
		return false
	}
	next := ts.get(ts[i+1].mate + 1)
	return next.is("{", "->") || next.kind == directive || next.kind == word && !next.is("and", "or", "instanceof")
}

// Go outlines Go.
func Go(src string) Outline {
	var o Outline
	ts := tokenize(src, dialectGo)
	for i, t := range ts {
		switch {
		case t.depth > 0:
		case t.text == "package" && ts.get(i+1).kind == word:
			o.Package, o.PackageAt = ts[i+1].text, ts[i+1].at
		case ts.are(i, "func", "main", "("):
			o.Entry, o.MainAt = true, ts[i+1].at
		case ts.are(i, "func", "solution"):
			o.Solution = true
		case t.text == "import":
			last := i + 2
			if ts.are(i+1, "(") {
				last = ts[i+1].mate
			}
			for j := i + 1; j <= last; j++ {
				if ts.get(j).kind == literal {
					o.Imports = addImport(o.Imports, ts[j].unquoted())
				}
			}
		}
	}
	return o
}

// Rust outlines Rust.
func Rust(src string) Outline {
	var o Outline
	ts := tokenize(src, dialectRust)
	for i, t := range ts {
		switch {
		case ts.are(i, "fn", "main", "(") && t.depth == 0:
			o.Entry = true
		case ts.are(i, "fn", "solution"):
			o.Solution = true
		case t.text == "mod" && ts.are(i+2, ";"):
			o.Imports = addImport(o.Imports, ts[i+1].text)
		}
	}
	return o
}
