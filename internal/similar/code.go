package similar

import (
	"math"
	"slices"
	"strings"
)

// code is a submission's statements, in the form in which they are compared.
type code struct {
	units   []unit   // the live statements in order, then the idle ones
	symbols []symbol // of the units
}

// unit is one statement, without its body.
type unit struct {
	from, to    int32 // its symbols
	file        int32
	first, last int32  // lines
	end         int32  // the line on which its body ends
	scope       int32  // counts up at each function, at each file, and where the idle code starts
	shape       uint64 // its symbols' shapes, in any order
	around      uint64 // the shape of the head whose body holds it
	idle        bool
	skipped     int32 // how many statements of starter code come before it
}

// symbol is a token as hashes.
type symbol struct {
	shape uint64 // equal for all of the student's own names, for all strings, and for < and >
	text  uint64
	own   bool // a name that the student chose
	value bool // a number or a string
}

func hashOf(s string) uint64 {
	h := uint64(len(s))
	for i := range len(s) {
		h = mix(h, uint64(s[i]))
	}
	return h
}

// mix hashes two hashes, in their order.
func mix(a, b uint64) uint64 {
	h := (a*0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9
	return h ^ h>>29
}

const (
	nameShape uint64 = iota + 1
	literalShape
	numberShape
	typeShape
)

func isType(t token) bool {
	if t.kind != keyword {
		return false
	}
	switch strings.TrimRight(t.text, "0123456789") {
	case "int", "long", "short", "float", "double", "unsigned", "signed", "uint", "i", "u", "f", "usize", "isize",
		"auto", "var", "let", "const", "char", "void", "struct":
		return true
	}
	return false
}

// ownNames finds the names that a student could change. The rest are a library's: they are only called, or only follow a dot.
func ownNames(program []*statement) map[string]bool {
	own := map[string]bool{}
	walk(program, func(s *statement) {
		if s.function != "" {
			own[s.function] = true
		}
		target, _ := s.assignment()
		for i, t := range s.tokens {
			if t.kind != name {
				continue
			}
			isVariable := !s.is(i-1, ".", "::") && s.text(i+1) != "("
			if isVariable || s.is(i-1, "class", "struct") || i == target-1 {
				own[t.text] = true
			}
		}
	})
	return own
}

// flatten lists a program's statements, less the starter code.
func flatten(program []*statement, own map[string]bool) *code {
	size, count := 0, 0
	walk(program, func(s *statement) { size, count = size+len(s.tokens), count+1 })
	f := flattener{code: &code{units: make([]unit, 0, count), symbols: make([]symbol, 0, size)}, own: own}
	f.add(program, 0)
	f.idle = true
	f.scope++
	f.add(program, 0)
	return f.code
}

type flattener struct {
	*code
	own                  map[string]bool
	idle                 bool // which statements are wanted
	scope, file, skipped int32
}

func (f *flattener) add(list []*statement, around uint64) {
	for _, s := range list {
		if s.function != "" || s.file != f.file {
			f.scope, f.file = f.scope+1, s.file
		}
		var shape uint64
		switch {
		case len(s.tokens) == 0, s.holdsFunctions():
		case s.isGiven():
			f.skipped++
		case s.live != f.idle:
			shape = f.addUnit(s, around)
		}
		f.add(s.body, shape)
		if s.function != "" {
			f.scope++
		}
	}
}

func (s *statement) isGiven() bool {
	return !slices.ContainsFunc(s.tokens, func(t token) bool { return !t.given })
}

// holdsFunctions recognises the head of a class or the like, which says nothing and comes with every file.
func (s *statement) holdsFunctions() bool {
	return s.hasBody && s.is(0, "class", "struct", "interface", "impl", "trait", "namespace", "mod")
}

func (f *flattener) addUnit(s *statement, around uint64) uint64 {
	u := unit{
		from: int32(len(f.symbols)), file: s.file, first: math.MaxInt32, end: s.endLine,
		scope: f.scope, around: around, idle: f.idle, skipped: f.skipped,
	}
	for i, t := range s.tokens {
		u.first, u.last = min(u.first, t.line), max(u.last, t.line)
		text := hashOf(t.text)
		sym := symbol{shape: text, text: text}
		switch {
		case t.kind == name && f.own[t.text]:
			if s.text(i+1) == "." && f.own[s.text(i+2)] && s.text(i+3) == "(" {
				continue // a function that was moved to another file
			}
			sym.shape, sym.own = nameShape, true
		case t.kind == literal:
			sym.shape, sym.value = literalShape, true
		case t.kind == number:
			sym.shape, sym.value = numberShape, true
		case isType(t):
			sym.shape = typeShape
		case t.text == ">":
			sym.shape = hashOf("<")
		case s.is(i, ")", "]", "}", ".", member), t.text == "!" && s.text(i+1) != "=", t.text == "(" && !s.isName(i-1):
			continue
		}
		f.symbols = append(f.symbols, sym)
		u.shape += mix(sym.shape, 0)
	}
	if u.to = int32(len(f.symbols)); u.to > u.from {
		f.units = append(f.units, u)
	}
	return u.shape
}
