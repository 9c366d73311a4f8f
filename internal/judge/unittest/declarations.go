package unittest

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
)

// declaration is a statement of a file, a class or another block that may hold tests.
type declaration struct {
	span
	parent *declaration
	scope  string   // the classes around it, each with a dot
	names  []string // what it defines
	class  bool
	// unasked marks what a framework or a runtime uses though no code names it.
	unasked bool
}

// outline divides a source into declarations, each before those that it holds.
type outline struct {
	language string
	src      string
	code     syntax.Tokens
	starts   map[int]string // the test that a framework's pattern finds at each offset
	all      []*declaration
}

func (o *outline) column(i int) int {
	return o.code[i].Offset - strings.LastIndexByte(o.src[:o.code[i].Offset], '\n') - 1
}

func (o *outline) read(s span, parent *declaration, scope string) {
	for from := s.from; from < s.to; {
		d := &declaration{span: span{from, o.endOf(from, s.to)}, parent: parent, scope: scope}
		o.all = append(o.all, d)
		var body span
		switch o.language {
		case "python":
			body = o.python(d)
		case "go":
			body = o.golang(d)
		default:
			body = o.braced(d)
		}
		if id, block := o.matched(d); id != "" {
			d.names, body = []string{id}, span{}
		} else if block.to > 0 {
			d.names, d.class, body = nil, false, block
		}
		d.unasked = d.unasked || slices.ContainsFunc(d.names, isHook)
		if d.class {
			o.read(body, d, scope+d.names[0]+".")
		} else {
			o.read(body, d, scope)
		}
		from = d.to
	}
}

// isHook reports whether a framework finds something by its name.
func isHook(name string) bool {
	starts := func(start string) bool { return strings.HasPrefix(strings.ToLower(name), start) }
	return slices.ContainsFunc([]string{"setup", "teardown", "asyncsetup", "asyncteardown", "__", "pytest"}, starts) ||
		slices.Contains([]string{"_", "init", "main", "TestMain"}, name)
}

// endOf returns where the statement that starts at from ends.
func (o *outline) endOf(from, limit int) int {
	code, depth := o.code, o.code[from].Depth
	decorated := code[from].Is("@")
	for i := from + 1; i < limit; i++ {
		t, before := code[i], code[i-1]
		if t.Depth > depth || t.Is(")", "]", "}") {
			continue
		}
		var ended bool
		switch o.language {
		case "python":
			if t.First && o.column(i) <= o.column(from) {
				ended, decorated = !decorated, t.Is("@")
			}
		case "go", "javascript":
			ended = before.Is(";") || t.First && t.Kind != syntax.Mark && (before.Kind != syntax.Mark || before.Is(")", "]", "}"))
		default:
			closed := before.Is("}") && !t.Is(";", ",", ".", "(", "{") && !o.endsInSemicolon(from, i)
			ended = closed || before.Is(";") || code[from].Kind == syntax.Directive
		}
		if ended {
			return i
		}
	}
	return limit
}

// endsInSemicolon reports whether the tokens so far define a type of C or C++, which names may follow.
func (o *outline) endsInSemicolon(from, to int) bool {
	d := &declaration{span: span{from, to}}
	open := o.first(d, "{")
	return o.language != "java" && o.first(d, "struct", "class", "enum", "union") < open && o.first(d, "(") > open
}

// first returns the index of the first of some words or marks outside a declaration's brackets, or else its end.
func (o *outline) first(d *declaration, texts ...string) int {
	for i := d.from; i < d.to; i++ {
		if o.code[i].Depth == o.code[d.from].Depth && o.code[i].Is(texts...) {
			return i
		}
	}
	return d.to
}

// inside returns what the bracket at open holds.
func (o *outline) inside(d *declaration, open int) span {
	if open >= d.to {
		return span{}
	}
	return span{open + 1, min(o.code[open].Close, d.to)}
}

// matched returns the test that a pattern finds at the start of a declaration, or else the block in which it finds some.
func (o *outline) matched(d *declaration) (id string, block span) {
	if len(o.starts) == 0 || d.class {
		return "", block
	}
	open := slices.IndexFunc(o.code[d.from:d.to], func(t syntax.Token) bool { return t.Is("{") })
	head := o.code[d.to-1].Offset
	if open >= 0 {
		head = o.code[d.from+open].Offset
	}
	for offset, found := range o.starts {
		switch {
		case offset < o.code[d.from].Offset || offset > o.code[d.to-1].Offset:
		case offset <= head:
			id = found
		default:
			block = o.inside(d, d.from+open)
		}
	}
	return id, block
}

// python names a declaration, and returns the block that it opens.
func (o *outline) python(d *declaration) (body span) {
	code, head := o.code, d.from
	startsLine := func(i int) bool { return code[i].First && code[i].Depth == 0 && !code[i].Is(")", "]", "}") }
	for head < d.to-1 && (!startsLine(head) || code[head].Is("@")) {
		head++
	}
	body = span{head + 1, d.to}
	for body.from < d.to && !startsLine(body.from) {
		body.from++
	}
	if code.Are(head, "async") {
		head++
	}
	switch t, next := code.Get(head), code.Get(head+1); {
	case t.Is("def"):
		d.names, body = []string{next.Text}, span{}
		d.unasked = slices.ContainsFunc(code[d.from:head], func(t syntax.Token) bool { return t.Is("autouse") })
	case t.Is("class"):
		d.names, d.class = []string{next.Text}, true
	case t.Is("import", "from"):
		for i := o.first(d, "import") + 1; i < d.to; i++ {
			if code[i-1].Is("import", ",", "(", "as") && code[i].Kind == syntax.Word {
				d.names = append(d.names, code[i].Text)
			}
		}
		d.unasked = o.first(d, ";") < d.to
	case body.from == d.to && o.first(d, "=") < d.to && !next.Is(".", "("):
		for _, name := range code[head:o.first(d, "=", "[", ":")] {
			if name.Kind == syntax.Word {
				d.names = append(d.names, name.Text)
			}
		}
		d.unasked = o.first(d, ";") < d.to
	case next.Is(".") && code.Get(head+2).Is("append", "extend", "update", "add"):
		d.names = []string{t.Text}
	}
	return body
}

func (o *outline) golang(d *declaration) (body span) {
	code := o.code
	switch t, next := code[d.from], code.Get(d.from+1); {
	case t.Is("import") && next.Is("("):
		return o.inside(d, d.from+1)
	case t.Is("import") || d.parent != nil:
		for i := d.from; i < d.to; i++ {
			if alias := code.Get(i - 1); code[i].Kind == syntax.Literal && i > d.from && !alias.Is("import") {
				d.names = []string{alias.Text + "."}
			} else if code[i].Kind == syntax.Literal {
				d.names = []string{goImportName(code[i].Unquoted()) + "."}
			}
		}
	case t.Is("func") && next.Is("("): // a method goes with its type
		d.names = []string{code.Get(next.Close - 1).Text}
	case t.Is("func", "var", "const", "type"):
		d.names = []string{next.Text}
		if next.Is("(") {
			d.names = nil
		}
		for i := d.from + 2; i < d.to && !t.Is("func"); i++ {
			grouped := next.Is("(") && code[i].Depth == 1 && (code[i].First || code[i-1].Is(",", ";", "("))
			if code[i].Kind == syntax.Word && (grouped || code[i].Depth == 0 && code[i-1].Is(",")) {
				d.names = append(d.names, code[i].Text)
			}
		}
	}
	return body
}

// braced names a declaration of Java, C, C++ or JavaScript, and returns the block that it opens.
func (o *outline) braced(d *declaration) (body span) {
	code, whole := o.code, d
	if code[d.from].Kind == syntax.Directive {
		return body
	}
	d = &declaration{span: d.span}
	for d.from < d.to && code[d.from].Is("@") && !code.Are(d.from+1, "interface") {
		for d.from += 2; code.Are(d.from, "."); {
			d.from += 2
		}
		if code.Are(d.from, "(") {
			d.from = code[d.from].Close + 1
		}
		whole.unasked = true
	}
	if d.from >= d.to {
		return body
	}
	at := o.first(d, "(", "=", "{", ";")
	name, keyword := code.Get(at-1).Text, o.first(d, "class", "interface", "struct", "enum", "record", "namespace")
	switch mark := code.Get(at); {
	case keyword < at && code[keyword].Is("namespace"):
		return o.inside(d, o.first(d, "{"))
	case keyword < at && mark.Is("{"):
		whole.names, whole.class = []string{code.Get(keyword + 1).Text}, true
		if o.language == "java" {
			return o.inside(d, at)
		}
		definesMore := o.language != "javascript" && !code.Are(mark.Close+1, ";")
		whole.unasked = definesMore || !code[d.from].Is("class", "struct")
	case isGoogleTest(code, at-1):
		whole.names = []string{code[at+1].Text + "." + code[at+3].Text}
	case strings.HasPrefix(name, "INSTANTIATE_") && code.Are(at+2, ","): // its values go with its suite
		whole.names = []string{code.Get(at + 3).Text}
	case mark.Is("("):
		whole.names = []string{name}
		isCall := at == d.from+1 || code.Get(at-2).Is(".", "::") // or a member that is defined apart
		whole.unasked = whole.unasked || isCall || whole.parent != nil && slices.Contains(whole.parent.names, name)
	case !code[d.from].Is("package", "using") && !code.Are(d.from, "static", "{"):
		whole.names = o.variables(d, at)
	}
	return body
}

// variables lists the names that a declaration gives values. The first of them stands before the index at.
func (o *outline) variables(d *declaration, at int) (names []string) {
	for i := d.from; i < d.to; i++ {
		t, next := o.code[i], o.code.Get(i+1)
		switch {
		case t.Kind != syntax.Word || t.Depth > o.code[d.from].Depth:
		case i < at && (i == at-1 || next.Is("[") && o.code.Get(next.Close+1).Is("=", "[", "{", ";")):
			names = append(names, t.Text)
		case o.code.Are(i-1, ",") && next.Is("=", ",", ";", "["):
			names = append(names, t.Text)
		}
	}
	return names
}
