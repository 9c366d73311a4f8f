package syntax

import (
	"slices"
	"strings"
)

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

const maxNesting = 32

// Java outlines Java.
func Java(src string) Outline {
	o := Outline{Mentions: map[string]bool{}}
	ts, _ := tokenize(src, dialectJava)
	var around []string // the class whose body is open at each depth; it stops short inside any other bracket
	var declared []string
	pending, pendingDepth := "", 0
	for i, t := range ts {
		around = around[:min(len(around), t.Depth)]
		member := len(around) == t.Depth && t.Depth < maxNesting
		if t.Kind == Word {
			o.Mentions[t.Text] = true
		}
		switch {
		case t.Text == "package" && t.Depth == 0:
			o.Package = ts.dotted(i + 1)
		case t.Text == "import" && t.Depth == 0:
			o.Imports = addImport(o.Imports, ts.dotted(i+1))
		case ts.declaresType(i):
			name := ts[i+1].Text
			declared = append(declared, name)
			if member {
				pending, pendingDepth = name, t.Depth
			}
			if t.Depth == 0 {
				o.Types = append(o.Types, name)
				if o.Public == "" && ts.hasModifier(i, "public") {
					o.Public = name
				}
			}
		case t.Text == "{" && pending != "" && t.Depth == pendingDepth:
			around, pending = append(around, pending), ""
		case member && t.Text == "main" && ts.DefinesFunction(i) && ts.isJavaMain(i):
			o.Entry, o.Mains = true, addClass(o.Mains, Class{o.Package, around})
		case member && t.Text == "solution" && ts.DefinesFunction(i) && len(around) > 0:
			o.Solution, o.Solutions = true, addClass(o.Solutions, Class{o.Package, around})
		}
	}
	for _, name := range declared {
		delete(o.Mentions, name)
	}
	return o
}

func addClass(classes []Class, c Class) []Class {
	if n := len(classes); n > 0 && slices.Equal(classes[n-1].Nesting, c.Nesting) {
		return classes
	}
	c.Nesting = slices.Clone(c.Nesting)
	return append(classes, c)
}

// dotted returns the name a.b.c that starts at i.
func (ts Tokens) dotted(i int) string {
	var name strings.Builder
	for ; ts.Get(i).Kind == Word; i += 2 {
		name.WriteString(ts[i].Text)
		if !ts.Are(i+1, ".") {
			break
		}
		name.WriteByte('.')
	}
	return name.String()
}

func (ts Tokens) declaresType(i int) bool {
	if ts.Get(i+1).Kind != Word || ts.Are(i-1, ".") {
		return false
	}
	return ts[i].Is("class", "interface", "enum") || ts[i].Text == "record" && ts.Get(i+2).Is("(", "<")
}

func (ts Tokens) hasModifier(i int, modifier string) bool {
	for j := i - 1; j >= max(0, i-100); j-- {
		switch t := ts[j]; {
		case t.Depth > ts[i].Depth:
		case t.Is(";", "{", "}"):
			return false
		case t.Text == modifier:
			return true
		}
	}
	return false
}

// isJavaMain accepts void main(String[]) in any spelling, and the void main() of Java 25.
func (ts Tokens) isJavaMain(i int) bool {
	parameters := ts[i+2 : ts[i+1].Close]
	has := func(texts ...string) bool {
		return slices.ContainsFunc(parameters, func(t Token) bool { return t.Is(texts...) })
	}
	return ts.Are(i-1, "void") && (len(parameters) == 0 || has("String") && has("[", ".") && !has(","))
}
