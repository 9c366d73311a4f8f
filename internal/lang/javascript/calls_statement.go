package javascript

import (
	"grader/internal/lang/syntax"
)

// statementEnd returns the index of the last token of the JavaScript statement that starts at i.
// The tree's statements are near enough for reading. These ends must be exact, as the driver puts code around them.
func statementEnd(ts syntax.Tokens, i int) int {
	for { // a statement that ends in another ends where that does
		switch t := ts.Get(i); {
		case t.Text == "{":
			return t.Close
		case t.Is("for", "while", "with", "switch"):
			i = nextGroup(ts, i, "(") + 1
		case t.Text == "if":
			if i = statementEnd(ts, nextGroup(ts, i, "(")+1); !ts.Are(i+1, "else") {
				return i
			}
			i += 2
		case t.Text == "do":
			return nextGroup(ts, statementEnd(ts, i+1)+1, "(")
		case t.Is("try", "catch", "finally"):
			if i = nextGroup(ts, i, "{"); !ts.Get(i+1).Is("catch", "finally") {
				return i
			}
			i++
		case t.Is("function", "class"):
			return nextGroup(ts, i, "{")
		case t.Is("export", "default", "async") && ts.Get(i+1).Is("default", "async", "function", "class"):
			i++
		case t.Kind == syntax.Word && ts.Are(i+1, ":"): // a label
			i += 2
		default:
			return expressionEnd(ts, i)
		}
	}
}

// nextGroup returns the index that closes the next bracket of a sort, and passes over other sorts.
func nextGroup(ts syntax.Tokens, i int, open string) int {
	for i < len(ts) && ts[i].Text != open {
		i = max(i, ts[i].Close) + 1
	}
	return max(i, ts.Get(i).Close)
}

// expressionEnd finds the semicolon, or the line's end at which JavaScript supplies one.
func expressionEnd(ts syntax.Tokens, i int) int {
	for ; i < len(ts); i++ {
		i = max(i, ts[i].Close)
		if ts.Are(i, ";") || ts.Get(i+1).First && endsLine(ts, i) {
			break
		}
	}
	return i
}

// declarator is one variable or pattern of a declaration, as indexes of tokens. Without a value, that is past the last.
type declarator struct{ first, value, last int }

func declarators(ts syntax.Tokens, i, last int) (all []declarator) {
	for i <= last {
		d := declarator{first: i, value: max(i, ts[i].Close) + 2}
		for i <= last && !ts[i].Is(",", ";") {
			i = max(i, ts[i].Close) + 1
		}
		d.last, i = i-1, i+1
		all = append(all, d)
	}
	return all
}

// names may list more than the declarator makes, such as the keys of a pattern.
func (d declarator) names(ts syntax.Tokens) (names []string) {
	for _, t := range ts[d.first:min(d.value-1, len(ts))] {
		if t.Kind == syntax.Word {
			names = append(names, t.Text)
		}
	}
	return names
}
