package calls

import (
	"slices"

	"grader/internal/lang/syntax"
)

// addVariables takes a top-level variable for a function that no file defines, as in fib = memoised(slow_fib).
// Only the run shows what it holds, so this serves the languages whose drivers can look.
func (r Rules) addVariables(syntaxID string, files []*file) {
	for _, name := range r.names() {
		if slices.ContainsFunc(files, func(f *file) bool { return len(f.find(name)) > 0 }) {
			continue
		}
		for _, f := range files {
			for i, t := range f.tokens {
				if t.Kind == syntax.Word && Plain(t.Text) == Plain(name) && f.setsVariable(syntaxID, i) {
					f.definitions = append(f.definitions, definition{file: f, at: i})
					break
				}
			}
		}
	}
}

func (f *file) setsVariable(syntaxID string, i int) bool {
	ts, t := f.tokens, f.tokens[i]
	if ts.Are(i+1, "=") && ts.Get(i+2).Kind == syntax.Literal {
		return false
	}
	switch syntaxID {
	case "python":
		first := i // of a list of targets
		for ts.Are(first-1, ",") && first > 1 {
			first -= 2
		}
		return atMargin(f, ts[first]) && ts.Get(i+1).Is("=", ":", ",") || t.Depth == 0 && ts.Get(i-1).Is("as", "import")
	case "javascript":
		return t.Depth == 0 && ts.Are(i+1, "=") || t.Depth == 1 && ts.Get(i-1).Is("{", ",", "as") && ts.Get(i+1).Is(":", ",", "}")
	case "go":
		return t.Depth == 0 && ts.Are(i-1, "var")
	}
	return false
}
