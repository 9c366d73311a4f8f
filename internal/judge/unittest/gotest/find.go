package gotest

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

// runnable is a test, a fuzz target or an example, with the expression by which the driver runs it.
type runnable struct{ name, run string }

// runnables lists what go test would run. It too reads the source, and with these packages.
func runnables(src string) (all []runnable) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments|parser.SkipObjectResolution) // the compiler reports faults
	examples := map[string]*doc.Example{}
	for _, e := range doc.Examples(file) {
		examples["Example"+e.Name] = e
	}
	for _, declaration := range file.Decls {
		f, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || f.Recv != nil {
			continue
		}
		switch name, e := f.Name.Name, examples[f.Name.Name]; {
		case takes(f, "Test", "T"):
			all = append(all, runnable{name, name})
		case takes(f, "Fuzz", "F"):
			all = append(all, runnable{name, "graderFuzz(" + name + ")"})
		case e != nil && (e.Output != "" || e.EmptyOutput):
			all = append(all, runnable{name, fmt.Sprintf("graderExample(%q, %s, %q, %t)", name, name, e.Output, e.Unordered)})
		}
	}
	return all
}

// takes reports whether a function is named as a test of some sort, and takes a pointer to that sort's type.
func takes(f *ast.FuncDecl, prefix, typeName string) bool {
	rest, named := strings.CutPrefix(f.Name.Name, prefix)
	first, _ := utf8.DecodeRuneInString(rest)
	if !named || unicode.IsLower(first) || f.Type.Params.NumFields() != 1 {
		return false
	}
	pointer, _ := f.Type.Params.List[0].Type.(*ast.StarExpr)
	if pointer == nil {
		return false
	}
	name, _ := pointer.X.(*ast.Ident)
	if qualified, ok := pointer.X.(*ast.SelectorExpr); ok {
		name = qualified.Sel
	}
	return name != nil && name.Name == typeName
}

func findGo(src string) []unittest.Test {
	return lists.Map(runnables(src), func(r runnable) unittest.Test { return unittest.NewTest("", r.name) })
}

// namesData reports whether a token names a file below testdata, or one of its folders.
func namesData(t syntax.Token, file string, _ bool) bool {
	_, below, isData := strings.Cut("/"+file, "/testdata/")
	if !isData || t.Kind != syntax.Literal {
		return false
	}
	named, _, _ := strings.Cut(t.Unquoted(), "*")
	named, _, _ = strings.Cut(strings.TrimPrefix(named, "./"), "%")
	return strings.HasPrefix(named, "testdata") && strings.HasPrefix("testdata/"+below, named)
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
