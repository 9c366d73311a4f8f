package syntax

import (
	"slices"
	"strings"
)

// Function is a function, a method, or a lambda that is given a name. Its numbers are indexes of tokens.
type Function struct {
	Name     string
	Owner    string // the class or type of a method
	Receiver string // Go: what a method calls its object
	At, Last int    // its name, and the end of its body
	Params   int    // the bracket that opens its parameters, or -1
}

// Bounds on the work that a hostile file can cause.
const (
	mostFunctions = 5000
	longestHeader = 300 // tokens between a name and its body
)

// Functions lists all that a source defines, nested ones too, in order. ts is its code.
func (l *Language) Functions(src string, ts Tokens) (found []Function) {
	var around []Function // a class has no Params, and is its own Owner
	for i := 0; i < len(ts) && len(found) < mostFunctions && len(around) < longestHeader; i++ {
		for len(around) > 0 && around[len(around)-1].Last < i {
			around = around[:len(around)-1]
		}
		if ts[i].Kind != Word {
			continue
		}
		owner, inFunction := "", false
		if len(around) > 0 {
			if outer := around[len(around)-1]; outer.Name == "" {
				owner = outer.Owner
			} else {
				inFunction = true
			}
		}
		f := Function{Name: ts[i].Text, Owner: owner, At: i, Params: i + 1}
		if name, last := l.classAt(src, ts, i); last > 0 {
			around = append(around, Function{Owner: name, Last: last})
		} else if !l.Keywords()[f.Name] && l.define(src, ts, &f, inFunction) {
			f.Last = min(f.Last, len(ts)-1)
			found, around = append(found, f), append(around, f)
		}
	}
	return found
}

// blockAfter returns the end of the block that a header from i leads to, or 0 when one of the stops comes first.
func (ts Tokens) blockAfter(i, depth int, stops ...string) int {
	for n := 0; i < len(ts) && n < longestHeader && ts[i].Depth >= depth && !ts[i].Is(stops...); i, n = i+1, n+1 {
		// Go's interface{} and C++'s member{1} are still the header.
		isHeader := ts.Get(i-1).Is("interface", "struct") || ts.Get(ts[i].Close+1).Is("{") && ts.Get(i-2).Is(",", ":")
		if ts[i].Text == "{" && !isHeader {
			return ts[i].Close
		}
		i = max(i, ts[i].Close)
	}
	return 0
}

func (l *Language) classAt(src string, ts Tokens, i int) (name string, last int) {
	t := ts[i]
	switch name = ts.Get(i + 1).Text; {
	case l.dialect == dialectPython && t.Text == "class":
		return name, indentedEnd(src, ts, i)
	case l.dialect == dialectPython || l.dialect == dialectGo || ts.Get(i-1).Is(".", "<", ",", "->", ":", "("):
	case l.dialect == dialectRust && t.Is("impl", "trait"):
		name = ""
		for j, angles := i+1, 0; j < min(len(ts), i+longestHeader) && !ts[j].Is("{", "where"); j++ {
			angles += strings.Count(ts[j].Text, "<") - strings.Count(ts[j].Text, ">")
			if angles == 0 && ts[j].Kind == Word && (name == "" || ts.Are(j-1, "for")) {
				name = ts[j].Text
			}
		}
		return name, ts.blockAfter(i, t.Depth, ";")
	case l.dialect == dialectJava && t.Text == "record" && ts.Are(i+2, "("):
		return name, ts.blockAfter(i, t.Depth, ";")
	case t.Is("class", "struct", "interface", "enum") && l.Keywords()[t.Text]:
		return name, ts.blockAfter(i+1, t.Depth, ";", "(", "=")
	}
	return "", 0
}

// define reports whether a function is defined at f.At, and fills in the rest of it.
func (l *Language) define(src string, ts Tokens, f *Function, inFunction bool) bool {
	i := f.At
	before, depth := ts.Get(i-1), ts[i].Depth
	switch l.dialect {
	case dialectPython:
		if before.Text == "def" {
			f.Last = indentedEnd(src, ts, i)
		} else if ts[i].First && ts.Are(i+1, "=", "lambda") {
			f.Params, f.Last = -1, ts.expressionEnd(i+2, ";")
		}
	case dialectRust:
		if before.Text == "fn" {
			f.Params, f.Last = ts.next(i, "("), ts.blockAfter(i, depth, ";")
		}
	case dialectGo:
		defineGo(ts, f)
	case dialectJavaScript:
		defineJavaScript(ts, f)
	case dialectJava:
		if ts.DefinesFunction(i) && ts.Get(ts[i+1].Close+1).Is("{", "throws") && before.Text != "record" {
			f.Last = ts.blockAfter(i, depth, ";")
		}
	case dialectC:
		typed := before.Is("*", "&", ">") || before.Kind == Word && !before.Is("else", "do", "return", "case")
		constructor := !inFunction && ts.Are(i+1, "(") && ts.Are(ts[i+1].Close+1, ":")
		if ts.Are(i+1, "=", "[") && ts.Are(ts[i+2].Close+1, "(") {
			f.Params, f.Last = ts[i+2].Close+1, ts.blockAfter(i, depth, ";")
		} else if (constructor || ts.DefinesFunction(i)) && (typed || !inFunction) && f.Name != "__attribute__" {
			f.Last = ts.blockAfter(i, depth, ";")
		}
		if before.Text == "::" {
			f.Owner = ts.Get(i - 2).Text
		}
	}
	return f.Last > i
}

// next finds a token soon after i, or returns -1.
func (ts Tokens) next(i int, text string) int {
	if n := slices.IndexFunc(ts[i:min(len(ts), i+longestHeader)], func(t Token) bool { return t.Text == text }); n >= 0 {
		return i + n
	}
	return -1
}

func defineGo(ts Tokens, f *Function) {
	i := f.At
	switch {
	case ts.Are(i-1, "func"), ts.Are(i+1, "=", "func"), ts.Are(i+1, ":", "=", "func"):
	case ts.Are(i-1, ")") && ts[i].Depth == 0 && ts.Are(i+1, "(") && f.Name != "func":
		open := i - 2
		for open > max(0, i-longestHeader) && ts[open].Depth > 0 {
			open--
		}
		if !ts.Are(open-1, "func") || !ts[open-1].First {
			return
		}
		for _, t := range ts[open+1 : i-1] {
			if t.Kind == Word && t.Depth == 1 {
				f.Receiver, f.Owner = f.Owner, t.Text
			}
		}
	default:
		return
	}
	f.Params, f.Last = ts.next(i, "("), ts.blockAfter(i, ts[i].Depth, ";")
}

func defineJavaScript(ts Tokens, f *Function) {
	i := f.At
	if ts.Are(i+1, "(") && ts.Are(ts[i+1].Close+1, "{") {
		f.Last = ts[ts[i+1].Close+1].Close
		if f.Owner == "" && !ts.Are(i-1, "function") && !ts.Are(i-2, "function", "*") {
			f.Owner = "this"
		}
		return
	}
	if isProperty := ts.Are(i+1, ":") && ts.Get(i-1).Is("{", ","); !isProperty && !ts.Are(i+1, "=") {
		return
	}
	value := i + 2
	if ts.Are(value, "async") {
		value++
	}
	arrow := max(value, ts.Get(value).Close) + 1
	switch {
	case ts.Are(value, "function"):
		f.Params, f.Last = ts.next(value, "("), ts.blockAfter(value, ts[i].Depth, ";")
	case ts.Are(arrow, "=>"):
		f.Params, f.Last = value, ts.expressionEnd(arrow, ";", ",")
	}
	if ts.Are(i+1, ":") || ts.Are(i-1, ".") {
		f.Owner = "this"
	}
}

// expressionEnd returns the last token before a stop, or before a line that starts anew after something complete.
func (ts Tokens) expressionEnd(from int, stops ...string) int {
	i := from
	for ; i+1 < len(ts); i = max(i+1, ts[i+1].Close) {
		next, complete := ts[i+1], ts[i].Kind != Mark || ts[i].Is(")", "]", "}")
		if next.Is(")", "]", "}") || next.Is(stops...) || next.First && next.Kind != Mark && complete {
			break
		}
	}
	return i
}

// indentedEnd returns the last token of the Python block whose first line holds i.
func indentedEnd(src string, ts Tokens, i int) int {
	column := func(t Token) int { return t.Offset - strings.LastIndexByte(src[:t.Offset], '\n') }
	start := i
	for start > max(0, i-2) && !ts[start].First {
		start--
	}
	margin := column(ts[start])
	for i++; i < len(ts); i++ {
		// A def ends the block even when a bracket was left open.
		if t := ts[i]; t.First && (t.Depth <= ts[start].Depth && !t.Is(")", "]", "}") || t.Is("def", "class")) && column(t) <= margin {
			break
		}
	}
	return i - 1
}
