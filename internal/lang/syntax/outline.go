package syntax

import (
	"strings"
)

// maxImports bounds the work of resolving one file's imports.
const maxImports = 500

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

// AddImport notes an import, within bounds.
func (o *Outline) AddImport(name string) { o.Imports = addName(o.Imports, name) }

// AddHeader notes a <header>, within bounds.
func (o *Outline) AddHeader(name string) { o.Headers = addName(o.Headers, name) }

func addName(names []string, name string) []string {
	if len(names) >= maxImports || len(name) > 255 {
		return names
	}
	return append(names, name)
}

// Class names a Java class: its package, then the classes from the outermost to itself.
type Class struct {
	Package string
	Nesting []string // empty for the unnamed class of a file of bare methods
}

// Simple returns the class's own name.
func (c Class) Simple() string { return strings.Join(c.Nesting[max(len(c.Nesting)-1, 0):], "") }

// Source returns the name that source code uses, such as hw1.Outer.Solution.
func (c Class) Source() string { return c.join(".") }

// Binary returns the name that the JVM uses, such as hw1.Outer$Solution.
func (c Class) Binary() string { return c.join("$") }

func (c Class) join(separator string) string {
	return strings.TrimPrefix(c.Package+"."+strings.Join(c.Nesting, separator), ".")
}

// Acts reports whether the token at i opens the arguments of a call that may do something.
func (ts Tokens) Acts(i int) bool {
	callee := ts.Get(i - 1)
	return ts[i].Text == "(" && (callee.Kind == Word && !isSetUp(callee) || callee.Is(")", "]", "}"))
}

// isSetUp reports whether a call only prepares a value, so that a file with no
// other call at its top level has nothing to run.
func isSetUp(callee Token) bool {
	return callee.Is("range", "len", "int", "float", "list", "set", "dict", "tuple", "frozenset", "min", "max", "pow",
		"deque", "defaultdict", "Counter", "namedtuple", "setrecursionlimit",
		"require", "Array", "Set", "Map", "from", "fill", "map", "freeze", "Int32Array", "Uint8Array",
		"in", "for", "if", "else", "and", "or", "not", "import")
}
