package pyfork

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
)

// sets is what a program does that could let an object's address decide the order of a set.
type sets struct {
	hashing   bool            // hashes may decide an order or a value
	objects   bool            // it makes things that hash by address
	functions []string        // its own, which hash by address too
	values    map[string]bool // the names that it may keep in a collection
}

func (s *sets) mayFollowAddresses() bool {
	return s.hashing && (s.objects || slices.ContainsFunc(s.functions, func(name string) bool { return s.values[name] }))
}

// note looks at one token.
func (s *sets) note(tree *syntax.Tree, i int) {
	ts := tree.Tokens
	switch t := ts[i]; {
	case t.Is("{"):
		s.hashing = s.hashing || opensSet(ts, i)
	case t.Kind == syntax.Literal:
		s.objects = s.objects || strings.EqualFold(t.Unquoted(), "nan")
	case t.Kind != syntax.Word:
	case t.Is("set", "frozenset", "hash"), t.Is("keys", "items") && besideSetOperator(ts, i):
		s.hashing = true
	case ts.Are(i-1, ".", "__hash__"): // it may be object's
		s.hashing, s.objects = true, true
	case t.Is("class"):
		s.objects = s.objects || !hashesByValue(tree, i)
	case t.Is("nan", "make_dataclass"), ts.Are(i, "eq", "=", "False"), ts.Are(i, "object", "("), ts.Are(i, "type", "(") && ts.Are(i+3, ",", "("):
		s.objects = true
	case ts.Are(i-1, "def"), t.First && t.Depth == 0 && ts.Are(i+1, "=", "lambda"):
		s.functions = append(s.functions, t.Text)
	case t.Is("lambda"):
		named := ts.Are(i-1, "=") && ts.Get(i-2).First && t.Depth == 0
		s.objects = s.objects || !named && !onlyCalled(ts, i)
	case ts.Are(i-1, "@"), // a decorator of its own gets a function as a value
		!ts.Get(i+1).Is("(", "=", ".", "[") && !onlyCalled(ts, i):
		s.values[t.Text] = true
	}
}

// hashesByValue reports whether the objects of the class at i hash by what they hold, or not at all, or are only tests.
func hashesByValue(tree *syntax.Tree, i int) bool {
	ts, class := tree.Tokens, tree.At(i)
	if class == nil {
		return false
	}
	isBase := func(t syntax.Token) bool { return t.Is("NamedTuple", "Enum", "IntEnum", "TestCase") }
	definesEquality := func(s *syntax.Statement) bool { return ts.Are(s.First, "def", "__eq__") }
	if slices.ContainsFunc(ts[i:max(i, class.HeadEnd)], isBase) || slices.ContainsFunc(class.Body, definesEquality) {
		return true
	}
	above := tree.At(max(i-1, 0))
	return above != nil && (ts.Are(above.First, "@", "dataclass") || ts.Are(above.First, "@", "dataclasses", ".", "dataclass"))
}

// onlyCalled reports whether a function at i goes to one of Python's that calls it, and hands it to nobody.
func onlyCalled(ts syntax.Tokens, i int) bool {
	return ts.Are(i-1, "=") && ts.Get(i-2).Is("key", "target") && ts[i].Depth > 0 ||
		ts.Are(i-1, "(") && ts.Get(i-2).Is("map", "filter", "reduce", "defaultdict", "cmp_to_key")
}

// besideSetOperator reports whether the call of a dict's method at i is an operand, as in a & b.keys(). The result is a set.
func besideSetOperator(ts syntax.Tokens, i int) bool {
	start := i
	for ts.Are(start-1, ".") {
		start -= 2
	}
	operators := []string{"&", "|", "^", "-"}
	return ts.Are(i+1, "(") && (ts.Get(start-1).Is(operators...) || ts.Get(i+3).Is(operators...))
}

// opensSet tells a set's brace from a dict's.
func opensSet(ts syntax.Tokens, i int) bool {
	for j := i + 1; j < min(ts[i].Close, len(ts)); j++ {
		switch t := ts[j]; {
		case t.Is(":", "::") && !ts.Are(j+1, "="):
			return false
		case t.Is("lambda"):
			return true
		case t.Is("(", "[", "{"):
			j = max(j, t.Close)
		}
	}
	return ts[i].Close > i+1
}
