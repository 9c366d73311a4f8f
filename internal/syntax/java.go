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
	ts := tokenize(src, dialectJava)
	var around []string // the class whose body is open at each depth; it stops short inside any other bracket
	var declared []string
	pending, pendingDepth := "", 0
	for i, t := range ts {
		around = around[:min(len(around), t.depth)]
		member := len(around) == t.depth && t.depth < maxNesting
		if t.kind == word {
			o.Mentions[t.text] = true
		}
		switch {
		case t.text == "package" && t.depth == 0:
			o.Package = ts.dotted(i + 1)
		case t.text == "import" && t.depth == 0:
			o.Imports = addImport(o.Imports, ts.dotted(i+1))
		case ts.declaresType(i):
			name := ts[i+1].text
			declared = append(declared, name)
			if member {
				pending, pendingDepth = name, t.depth
			}
			if t.depth == 0 {
				o.Types = append(o.Types, name)
				if o.Public == "" && ts.hasModifier(i, "public") {
					o.Public = name
				}
			}
		case t.text == "{" && pending != "" && t.depth == pendingDepth:
			around, pending = append(around, pending), ""
		case member && t.text == "main" && ts.definesFunction(i) && ts.isJavaMain(i):
			o.Entry, o.Mains = true, addClass(o.Mains, Class{o.Package, around})
		case member && t.text == "solution" && ts.definesFunction(i) && len(around) > 0:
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
func (ts tokens) dotted(i int) string {
	var name strings.Builder
	for ; ts.get(i).kind == word; i += 2 {
		name.WriteString(ts[i].text)
		if !ts.are(i+1, ".") {
			break
		}
		name.WriteByte('.')
	}
	return name.String()
}

func (ts tokens) declaresType(i int) bool {
	if ts.get(i+1).kind != word || ts.are(i-1, ".") {
		return false
	}
	return ts[i].is("class", "interface", "enum") || ts[i].text == "record" && ts.get(i+2).is("(", "<")
}

func (ts tokens) hasModifier(i int, modifier string) bool {
	for j := i - 1; j >= max(0, i-100); j-- {
		switch t := ts[j]; {
		case t.depth > ts[i].depth:
		case t.is(";", "{", "}"):
			return false
		case t.text == modifier:
			return true
		}
	}
	return false
}

// isJavaMain accepts void main(String[]) in any spelling, and the void main() of Java 25.
func (ts tokens) isJavaMain(i int) bool {
	parameters := ts[i+2 : ts[i+1].mate]
	has := func(texts ...string) bool {
		return slices.ContainsFunc(parameters, func(t token) bool { return t.is(texts...) })
	}
	return ts.are(i-1, "void") && (len(parameters) == 0 || has("String") && has("[", ".") && !has(","))
}
