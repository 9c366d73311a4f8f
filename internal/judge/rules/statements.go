package rules

import (
	"sort"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// statement is one at the top level of a script, with its block.
type statement struct {
	first, last int
	declares    bool // it imports, or defines a function or a class
}

func (f *file) findStatements() {
	for s, end := range syntax.Whole(f.Statements) {
		st := &statement{first: s.First, last: end - 1, declares: f.Tokens[s.First].Is("def", "class", "function", "async", "@", "from")}
		for i := s.First; i < end && !st.declares; i++ {
			st.declares = f.Tokens[i].Is("import", "require") && f.home[i] == nil && !isMainGuard(f.Tokens, st)
		}
		f.statements = append(f.statements, st)
	}
}

// isMainGuard recognises the block that runs only when a script is the program.
func isMainGuard(ts syntax.Tokens, st *statement) bool {
	return ts.Are(st.first, "if") && ts[st.first:min(len(ts), st.first+8)].Has("__name__", "main")
}

// statementAt is nil in a language that has no statements at its top level.
func (f *file) statementAt(i int) *statement {
	if n := sort.Search(len(f.statements), func(n int) bool { return f.statements[n].last >= i }); n < len(f.statements) {
		return f.statements[n]
	}
	return nil
}

// prepares reports whether a statement sets or changes a variable that the tested code reads, or that the tests name.
func (sc *scope) prepares(f *file, st *statement) bool {
	ts := f.Tokens
	if isMainGuard(ts, st) {
		return false
	}
	for i := st.first; i <= st.last; i++ {
		name := ts[i].Text
		if ts[i].Kind != syntax.Word || f.home[i] != nil {
			continue
		}
		isSet := ts.Get(i+1).Is("=", ":") || ts.Are(i-1, "as")
		isTested := sc.entries.Names[calls.Plain(name)] && !ts.Are(i-2, "for") && ts[i].Depth <= 1
		setsWanted := isSet && (sc.free[name] || isTested)
		if setsWanted || sc.changesShared(ts, i) || sc.fillsShared(name) {
			return true
		}
	}
	return false
}

// changesShared reports whether the token at i starts a change to a variable of the top level that the tested code reads.
func (sc *scope) changesShared(ts syntax.Tokens, i int) bool {
	name := ts[i].Text
	return sc.free[name] && sc.isLocal(nil, name) && (ts.Get(i+1).Is("[", ".", "+") || ts.Are(i-1, "global"))
}

// fillsShared recognises a function that the tests do not reach, and that sets up a variable for those that they do.
func (sc *scope) fillsShared(name string) bool {
	named := sc.byName[name]
	if len(named) == 0 || name == "main" || sc.functions[named[0]] {
		return false
	}
	fn := named[0]
	for i := fn.At; i <= min(fn.Last, fn.At+longestList); i++ {
		if sc.changesShared(fn.file.Tokens, i) {
			return true
		}
	}
	return false
}

// DoesNothing reports whether a program is empty, or only the shell of one: it calls nothing, sets nothing, and returns only constants.
func DoesNothing(l *syntax.Language, files []submission.File) bool {
	for _, f := range read(l, files).files {
		ts, returnLine := f.Tokens, 0
		for i, t := range ts {
			if fn := f.home[i]; fn != nil && i <= ts.Get(fn.Params).Close {
				continue
			} else if t.Text == "return" {
				returnLine = t.Line
			}
			isCall := t.Text == "(" && !ts.Are(i-1, "import") && !ts.Are(i-1, ")")
			isReturned := t.Line == returnLine || l.BlocksAreValues && ts.Are(i+1, "}")
			isName := t.Kind == syntax.Word && !l.Keywords()[t.Text]
			returnsName := isReturned && isName && f.home[i] != nil
			if isCall || returnsName || t.Is("=", "for", "while") || ts.Are(i, "<", "<") {
				return false
			}
		}
	}
	return true
}
