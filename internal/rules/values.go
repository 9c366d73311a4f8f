package rules

import "grader/internal/syntax"

// mayRecurse reports whether the tested code may call itself through a value, which the calls between named functions do not show.
func (c checker) mayRecurse() bool {
	for _, f := range c.files {
		for i := range f.tokens {
			if c.covers(c.tested, f, i) && (callsOwnValue(f, i) || lambdaUsesOwnVariable(f.tokens, i)) {
				return true
			}
		}
	}
	return false
}

// callsOwnValue recognises f(f, n), and a callable object that calls itself.
func callsOwnValue(f *file, i int) bool {
	ts, fn := f.tokens, f.home[i]
	name := ts[i].Text
	if ts[i].Kind != syntax.Word || fn != nil && fn.At == i {
		return false
	}
	isOwnObject := fn != nil && fn.Name == "__call__" && ts.Are(fn.Params+1, name) && ts.Are(i+1, "(")
	return isOwnObject || ts.Are(i+1, "(", name) && ts.Get(i+3).Is(",", ")") || ts.Are(i-1, "*", "this", ")", "(")
}

// lambdaUsesOwnVariable recognises fib = memoised(n => fib(n - 1)).
func lambdaUsesOwnVariable(ts syntax.Tokens, i int) bool {
	if ts[i].Kind != syntax.Word || !ts.Are(i+1, "=") {
		return false
	}
	inLambda := false
	for j := i + 2; j < min(len(ts), i+longestList) && ts[j].Depth >= ts[i].Depth; j++ {
		t := ts[j]
		if t.Depth == ts[i].Depth && (t.Text == ";" || t.First && t.Kind == syntax.Word && j > i+2) {
			break
		}
		inLambda = inLambda || t.Is("=>", "->", "lambda", "function", "func")
		if inLambda && t.Text == ts[i].Text && (ts.Are(j+1, "(") || ts.Are(j+1, ".") && ts.Are(j+3, "(")) {
			return true
		}
	}
	return false
}
