package unittest

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
)

// Declaration is a statement of a file, a class or another block that may hold tests.
type Declaration struct {
	Span
	Parent  *Declaration
	Scope   string   // the classes around it, each with a dot
	Names   []string // what it defines
	IsClass bool
	// Unasked marks what a framework or a runtime uses though no code names it.
	Unasked bool
}

// Outline divides a source into declarations, each before those that it holds.
type Outline struct {
	Dialect
	src    string
	Code   syntax.Tokens
	starts map[int]string // the test that a framework's pattern finds at each offset
	all    []*Declaration
}

// Column is how far a token is from the start of its line.
func (o *Outline) Column(i int) int {
	return o.Code[i].Offset - strings.LastIndexByte(o.src[:o.Code[i].Offset], '\n') - 1
}

func (o *Outline) read(s Span, parent *Declaration, scope string) {
	for from := s.From; from < s.To; {
		d := &Declaration{Span: Span{from, o.endOf(from, s.To)}, Parent: parent, Scope: scope}
		o.all = append(o.all, d)
		var body Span
		if o.Declare != nil {
			body = o.Declare(o, d)
		} else {
			body = o.braced(d)
		}
		if id, block := o.matched(d); id != "" {
			d.Names, body = []string{id}, Span{}
		} else if block.To > 0 {
			d.Names, d.IsClass, body = nil, false, block
		}
		d.Unasked = d.Unasked || slices.ContainsFunc(d.Names, isHook)
		if d.IsClass {
			o.read(body, d, scope+d.Names[0]+".")
		} else {
			o.read(body, d, scope)
		}
		from = d.To
	}
}

// isHook reports whether a framework finds something by its name.
func isHook(name string) bool {
	starts := func(start string) bool { return strings.HasPrefix(strings.ToLower(name), start) }
	return slices.ContainsFunc([]string{"setup", "teardown", "asyncsetup", "asyncteardown", "__", "pytest"}, starts) ||
		slices.Contains([]string{"_", "init", "main", "TestMain"}, name)
}

// endOf returns where the statement that starts at from ends.
func (o *Outline) endOf(from, limit int) int {
	if o.End != nil {
		return o.End(o, from, limit)
	}
	return o.FirstEnd(from, limit, func(i int) bool {
		t, before := o.Code[i], o.Code[i-1]
		if o.LineEnds {
			complete := before.Kind != syntax.Mark || before.Is(")", "]", "}")
			return before.Is(";") || t.First && t.Kind != syntax.Mark && complete
		}
		closed := before.Is("}") && !t.Is(";", ",", ".", "(", "{") && !o.endsInSemicolon(from, i)
		return closed || before.Is(";") || o.Code[from].Kind == syntax.Directive
	})
}

// FirstEnd returns the first token outside a statement's brackets before which it has ended, or else limit.
func (o *Outline) FirstEnd(from, limit int, ended func(i int) bool) int {
	for i := from + 1; i < limit; i++ {
		if t := o.Code[i]; t.Depth <= o.Code[from].Depth && !t.Is(")", "]", "}") && ended(i) {
			return i
		}
	}
	return limit
}

func (o *Outline) indented() bool { return o.EmptyBlock != "" }

// endsInSemicolon reports whether the tokens so far define a type of C or C++, which names may follow.
func (o *Outline) endsInSemicolon(from, to int) bool {
	d := &Declaration{Span: Span{from, to}}
	open := o.First(d, "{")
	return !o.Members && o.First(d, "struct", "class", "enum", "union") < open && o.First(d, "(") > open
}

// First returns the index of the first of some words or marks outside a declaration's brackets, or else its end.
func (o *Outline) First(d *Declaration, texts ...string) int {
	for i := d.From; i < d.To; i++ {
		if o.Code[i].Depth == o.Code[d.From].Depth && o.Code[i].Is(texts...) {
			return i
		}
	}
	return d.To
}

// Inside returns what the bracket at open holds.
func (o *Outline) Inside(d *Declaration, open int) Span {
	if open >= d.To {
		return Span{}
	}
	return Span{open + 1, min(o.Code[open].Close, d.To)}
}

// matched returns the test that a pattern finds at the start of a declaration, or else the block in which it finds some.
func (o *Outline) matched(d *Declaration) (id string, block Span) {
	if len(o.starts) == 0 || d.IsClass {
		return "", block
	}
	open := slices.IndexFunc(o.Code[d.From:d.To], func(t syntax.Token) bool { return t.Is("{") })
	head := o.Code[d.To-1].Offset
	if open >= 0 {
		head = o.Code[d.From+open].Offset
	}
	for offset, found := range o.starts {
		switch {
		case offset < o.Code[d.From].Offset || offset > o.Code[d.To-1].Offset:
		case offset <= head:
			id = found
		default:
			block = o.Inside(d, d.From+open)
		}
	}
	return id, block
}

// braced names a declaration of Java, C, C++ or JavaScript, and returns the block that it opens.
func (o *Outline) braced(d *Declaration) (body Span) {
	code, whole := o.Code, d
	if code[d.From].Kind == syntax.Directive {
		return body
	}
	d = &Declaration{Span: d.Span}
	for d.From < d.To && code[d.From].Is("@") && !code.Are(d.From+1, "interface") {
		for d.From += 2; code.Are(d.From, "."); {
			d.From += 2
		}
		if code.Are(d.From, "(") {
			d.From = code[d.From].Close + 1
		}
		whole.Unasked = true
	}
	if d.From >= d.To {
		return body
	}
	at := o.First(d, "(", "=", "{", ";")
	name, keyword := code.Get(at-1).Text, o.First(d, "class", "interface", "struct", "enum", "record", "namespace")
	switch mark := code.Get(at); {
	case keyword < at && code[keyword].Is("namespace"):
		return o.Inside(d, o.First(d, "{"))
	case keyword < at && mark.Is("{"):
		whole.Names, whole.IsClass = []string{code.Get(keyword + 1).Text}, true
		if o.Members {
			return o.Inside(d, at)
		}
		definesMore := !o.LineEnds && !code.Are(mark.Close+1, ";")
		whole.Unasked = definesMore || !code[d.From].Is("class", "struct")
	case o.Macro != nil && o.Macro(code, at-1) != nil:
		whole.Names = o.Macro(code, at-1)
	case mark.Is("("):
		whole.Names = []string{name}
		isCall := at == d.From+1 || code.Get(at-2).Is(".", "::") // or a member that is defined apart
		whole.Unasked = whole.Unasked || isCall || whole.Parent != nil && slices.Contains(whole.Parent.Names, name)
	case !code[d.From].Is("package", "using") && !code.Are(d.From, "static", "{"):
		whole.Names = o.variables(d, at)
	}
	return body
}

// variables lists the names that a declaration gives values. The first of them stands before the index at.
func (o *Outline) variables(d *Declaration, at int) (names []string) {
	for i := d.From; i < d.To; i++ {
		t, next := o.Code[i], o.Code.Get(i+1)
		switch {
		case t.Kind != syntax.Word || t.Depth > o.Code[d.From].Depth:
		case i < at && (i == at-1 || next.Is("[") && o.Code.Get(next.Close+1).Is("=", "[", "{", ";")):
			names = append(names, t.Text)
		case o.Code.Are(i-1, ",") && next.Is("=", ",", ";", "["):
			names = append(names, t.Text)
		}
	}
	return names
}
