package gotest

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

func findGo(src string) (tests []unittest.Test) {
	code := unittest.Tokenize("go", src)
	for i, t := range code {
		name := code.Get(i + 1).Text
		rest, named := strings.CutPrefix(name, "Test")
		isTestName := named && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
		if t.Is("func") && t.Depth == 0 && isTestName &&
			code.Are(i+2, "(") && code.Get(code[i+2].Close-1).Is("T") {
			tests = append(tests, unittest.NewTest("", name))
		}
	}
	return tests
}

// goUses reports whether code mentions a name that only the other file declares, or the other is there to set the tests up.
func goUses(code syntax.Tokens, other string) bool {
	wanted := goNames(unittest.Tokenize("go", other))
	if wanted["TestMain"] && len(findGo(other)) == 0 {
		return true
	}
	for name := range goNames(code) {
		delete(wanted, name)
	}
	for i, t := range code {
		if code.Are(i+1, ":=") || code.Are(i+1, ":", "=") {
			delete(wanted, t.Text)
		}
	}
	return slices.ContainsFunc(code, func(t syntax.Token) bool { return t.Kind == syntax.Word && t.Text != "_" && wanted[t.Text] })
}

// goNames is the set of names that a file declares for its package.
func goNames(code syntax.Tokens) map[string]bool {
	names := map[string]bool{}
	for i, t := range code {
		switch next := code.Get(i + 1); {
		case t.Depth > 0 || !t.Is("func", "var", "const", "type"):
		case !next.Is("("):
			names[next.Text] = true
		case !t.Is("func"):
			for j := i + 2; j < next.Close; j++ {
				if code[j].First && code[j].Depth == 1 {
					names[code[j].Text] = true
				}
			}
		}
	}
	return names
}

// goImportName is the name that a package most likely has.
func goImportName(imported string) string {
	return path.Base(regexp.MustCompile(`/v\d+$`).ReplaceAllString(imported, ""))
}

// declare names a declaration, and returns the list of imports that it opens.
func declare(o *unittest.Outline, d *unittest.Declaration) (body unittest.Span) {
	code := o.Code
	switch t, next := code[d.From], code.Get(d.From+1); {
	case t.Is("import") && next.Is("("):
		return o.Inside(d, d.From+1)
	case t.Is("import") || d.Parent != nil:
		for i := d.From; i < d.To; i++ {
			if alias := code.Get(i - 1); code[i].Kind == syntax.Literal && i > d.From && !alias.Is("import") {
				d.Names = []string{alias.Text + "."}
			} else if code[i].Kind == syntax.Literal {
				d.Names = []string{goImportName(code[i].Unquoted()) + "."}
			}
		}
	case t.Is("func") && next.Is("("): // a method goes with its type
		d.Names = []string{code.Get(next.Close - 1).Text}
	case t.Is("func", "var", "const", "type"):
		d.Names = []string{next.Text}
		if next.Is("(") {
			d.Names = nil
		}
		for i := d.From + 2; i < d.To && !t.Is("func"); i++ {
			grouped := next.Is("(") && code[i].Depth == 1 && (code[i].First || code[i-1].Is(",", ";", "("))
			if code[i].Kind == syntax.Word && (grouped || code[i].Depth == 0 && code[i-1].Is(",")) {
				d.Names = append(d.Names, code[i].Text)
			}
		}
	}
	return body
}
