package syntax

import "slices"

// Function is a function, a method, or a lambda that is given a name. Its numbers are indexes of tokens.
type Function struct {
	Name     string
	Owner    string // the class or type of a method
	Receiver string // what a method calls its object, where it may choose
	At, Last int    // its name, and the end of its body
	Params   int    // the bracket that opens its parameters, or -1
	Reach    Reach
}

// Bounds on the work that a hostile file can cause.
const (
	mostFunctions = 5000
	LongestHeader = 300 // tokens between a name and its body
)

// findDefinitions asks the language what each word defines, and notes the answer in the statement that holds the word.
func (t *Tree) findDefinitions() {
	l, ts, keywords := t.Language, t.Tokens, t.Language.Keywords()
	var around []Function // a class has no Name, and is its own Owner
	var f Function
	for i := 0; i < len(ts) && len(t.Functions) < mostFunctions && len(around) < LongestHeader; i++ {
		if ts[i].Kind != Word {
			continue
		}
		for len(around) > 0 && around[len(around)-1].Last < i {
			around = around[:len(around)-1]
		}
		isType := ts.Get(i-1).Is(".", "<", ",", "->", "(") || ts.Are(i-1, ":") && !l.Indented
		if l.Class != nil && !isType {
			if name, last := l.Class(t, i); last > 0 {
				t.At(i).Class, around = name, append(around, Function{Owner: name, Last: last})
				continue
			}
		}
		if l.Function == nil || keywords[ts[i].Text] {
			continue
		}
		f = Function{Name: ts[i].Text, At: i, Params: i + 1}
		inFunction := len(around) > 0 && around[len(around)-1].Name != ""
		if len(around) > 0 && !inFunction {
			f.Owner = around[len(around)-1].Owner
		}
		if l.Function(t, &f, inFunction); f.Last > i {
			f.Last = min(f.Last, len(ts)-1)
			t.Functions, around = append(t.Functions, f), append(around, f)
		}
	}
	for n := range t.Functions {
		if s := t.At(t.Functions[n].At); s.Function == nil {
			s.Function = &t.Functions[n]
		}
	}
}

// BracedClass is Grammar.Class for a keyword such as class or struct, a name, and a block.
func BracedClass(t *Tree, i int) (name string, last int) {
	ts := t.Tokens
	if !ts[i].Is("class", "struct", "interface", "enum") || !t.Language.Keywords()[ts[i].Text] {
		return "", 0
	}
	return ts.Get(i + 1).Text, ts.BlockAfter(i, ";", "(", "=")
}

// DefinesFunction reports whether the name at i is followed by parameters and a body.
func (ts Tokens) DefinesFunction(i int) bool {
	if !ts.Are(i+1, "(") || ts.Get(i-1).Is(".", "->", "new") {
		return false
	}
	next := ts.Get(ts[i+1].Close + 1)
	return next.Is("{", "->") || next.Kind == Directive || next.Kind == Word && !next.Is("and", "or", "instanceof")
}

// BlockAfter returns the end of the block that a header from i leads to, or 0 when one of the stops comes first.
func (ts Tokens) BlockAfter(i int, stops ...string) int {
	depth := ts[i].Depth
	for n := 0; i < len(ts) && n < LongestHeader && ts[i].Depth >= depth && !ts[i].Is(stops...); i, n = i+1, n+1 {
		// Go's interface{} and C++'s member{1} are still the header.
		setsMember := ts.Are(ts[i].Close+1, "{") && ts.Get(i-2).Is(",", ":")
		if ts[i].Text == "{" && !ts.Get(i-1).Is("interface", "struct") && !setsMember {
			return ts[i].Close
		}
		i = max(i, ts[i].Close)
	}
	return 0
}

// Next finds a token soon after i, or returns -1.
func (ts Tokens) Next(i int, text string) int {
	if n := slices.IndexFunc(ts[i:min(len(ts), i+LongestHeader)], func(t Token) bool { return t.Text == text }); n >= 0 {
		return i + n
	}
	return -1
}

// ExpressionEnd returns the last token before a stop, or before a line that starts anew after something complete.
func (ts Tokens) ExpressionEnd(from int, stops ...string) int {
	i := from
	for ; i+1 < len(ts); i = max(i+1, ts[i+1].Close) {
		next := ts[i+1]
		startsAnew := next.First && next.Kind != Mark && ts.EndsValue(i)
		if next.Is(")", "]", "}") || next.Is(stops...) || startsAnew {
			break
		}
	}
	return i
}
