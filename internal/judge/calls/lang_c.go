package calls

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func declareC(f Function) string {
	spell := func(t Type) string {
		written := t.spell("bool ,int ,long ,double ,char *,void ", "", "*")
		if t == (Type{Base: "string"}) && t != f.Returns {
			return "const " + written
		}
		return written
	}
	params := f.params(func(p Param) string {
		name := snake(p.Name)
		return spell(p.Type) + name + []string{"", ", int " + name + "_length", ", int " + name + "_rows, int *" + name + "_lengths"}[min(p.Type.Dims, 2)]
	})
	params += []string{"", ", int *result_length", ", int *result_rows, int **result_lengths"}[min(f.Returns.Dims, 2)]
	return spell(f.Returns) + snake(f.Name) + "(" + strings.TrimPrefix(params, ", ") + ")"
}

func declareCPP(f Function) string {
	spell := func(t Type) string { return t.spell("bool,int,long long,double,string,void", "vector<", ">") }
	return spell(f.Returns) + " " + snake(f.Name) + "(" + f.params(func(p Param) string {
		if p.Type.Dims > 0 {
			return spell(p.Type) + " &" + snake(p.Name)
		}
		return spell(p.Type) + " " + snake(p.Name)
	}) + ")"
}

// stepC takes token i, and reports whether only namespaces and classes are around it.
func stepC(in *scopes, ts syntax.Tokens, i int) bool {
	switch t := ts[i]; {
	case !in.step(t):
		return false
	case t.Text == "namespace" && ts.Are(i+1, "{"), t.Text == "extern" && ts.Get(i+1).Kind == syntax.Literal:
		in.expect("")
	case t.Is("class", "struct", "namespace") && ts.Get(i+2).Is("{", ":", "final"):
		in.expect(ts[i+1].Text)
	case t.Text == "namespace" && ts.Are(i+2, "::") && ts.Are(i+4, "{"):
		in.expect(ts[i+1].Text + "::" + ts[i+3].Text)
	}
	return true
}

func defineC(f *file) (found []definition) {
	ts := f.tokens
	var in scopes
	for i, t := range ts {
		switch {
		case !stepC(&in, ts, i):
		case t.Is("auto", ">") && ts.Are(i+2, "=", "["): // a lambda
			found = append(found, definition{f, i + 1, in.list()})
		case t.Kind == syntax.Word && ts.DefinesFunction(i) && !t.Is("__attribute__", "decltype", "noexcept", "throw"):
			d := definition{f, i, in.list()}
			if ts.Are(i-1, "::") {
				d.scope = append(d.scope, ts.Get(i-2).Text)
			}
			if d.body() >= 0 {
				found = append(found, d)
			}
		}
	}
	return found
}

func (w *work) hasClass(name string) bool {
	for _, f := range w.files {
		for i, t := range f.tokens {
			if t.Is("class", "struct") && f.tokens.Are(i+1, name) {
				return true
			}
		}
	}
	return false
}

func (f *file) includes(other *file) bool {
	return slices.ContainsFunc(syntax.C(string(f.Data)).Imports, func(name string) bool { return path.Base(name) == path.Base(other.Path) })
}

// cParts groups the files that have the functions as a compiler would see them: each source file with what it includes.
// The first part also takes the headers that none includes.
func cParts(w *work) (parts [][]*file) {
	var rest []*file
	used := w.used()
	for _, f := range used {
		isIncluded := slices.ContainsFunc(used, func(other *file) bool { return other != f && other.includes(f) })
		if isIncluded || strings.HasPrefix(strings.ToLower(path.Ext(f.Path)), ".h") {
			rest = append(rest, f)
		} else {
			parts = append(parts, []*file{f})
		}
	}
	for _, f := range rest {
		if len(parts) == 0 {
			parts = append(parts, nil)
		}
		at := max(0, slices.IndexFunc(parts, func(part []*file) bool { return len(part) > 0 && part[0].includes(f) }))
		parts[at] = append(parts[at], f)
	}
	return parts
}

// driveC writes a source file for each part. It includes the student's, so that static functions and their own type
// names are at hand, and then a header with the calls. The first has main, and passes on the calls of the others.
func driveC(w *work) (p submission.Harnessed) {
	parts := cParts(w)
	for _, f := range w.files {
		if slices.Contains(w.used(), f) || w.needsFrom(f) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: f.withoutMain()})
		}
	}
	for n, part := range parts {
		name := strings.TrimSuffix(fmt.Sprint("grader_calls_", n), "_0")
		source := cPrelude(w, part[0])
		if n == 0 {
			p.Entry = name + "." + w.syntax
			source += "int main(void) { grader_serve(); return 0; }\n"
		} else {
			source += fmt.Sprintf("void grader_part%[1]d(void);\nvoid grader_part%[1]d(void) { grader_serve(); }\n", n)
		}
		for _, f := range part {
			if !slices.ContainsFunc(part, func(other *file) bool { return other != f && other.includes(f) }) {
				source += `#include "` + f.Path + "\"\n"
			}
		}
		source += `#include "` + name + ".h\"\n"
		// In a system header, none of the course's warnings applies.
		header := "#pragma GCC system_header\nstatic void grader_call(long grader_which) {\n"
		for i, f := range w.Functions {
			header += p.FirstThatCompiles(cLines(w, parts, n, i, f)...) + "\n"
		}
		p.Files = append(p.Files, submission.File{Path: name + "." + w.syntax, Data: []byte(source)}, submission.File{Path: name + ".h", Data: []byte(header + "}\n")})
	}
	return p
}

func cPrelude(w *work, f *file) (code string) {
	if w.syntax == "c" {
		return driverText("calls.h")
	}
	for _, header := range syntax.C(string(f.Data)).Leading { // these two are precompiled
		if header == "bits/stdc++.h" || header == "iostream" {
			code += "#include <" + header + ">\n"
		}
	}
	return code + driverText("calls.h") + driverText("calls.hpp")
}

// cLines lists the ways in which part n may answer for function i, the best first.
func cLines(w *work, parts [][]*file, n, i int, f Function) (lines []string) {
	line := func(code string) string { return fmt.Sprintf("if (grader_which == %d) { %s }", i, code) }
	found := w.find(f.Name)
	if len(found) == 0 {
		return []string{line(cPrints(w.missingReply(f)))}
	}
	if home := slices.IndexFunc(parts, func(part []*file) bool { return slices.Contains(part, found[0].file) }); home != n {
		if n > 0 {
			return []string{""}
		}
		return []string{line(fmt.Sprintf("void grader_part%[1]d(void); grader_part%[1]d();", home))}
	}
	reply := w.unfitReply(f)
	for _, d := range found {
		c := newCCall(w, d, f)
		code, ok := c.write()
		if ok {
			lines = append(lines, line(code))
		}
		if ok || c.mayFit() {
			reply = w.unservedReply(f)
		}
	}
	return append(lines, line(cPrints(reply)))
}

// cPrints writes a reply in literals of a length that C89 promises.
func cPrints(reply string) (code string) {
	for piece := range slices.Chunk([]byte(reply), 500) {
		code += "grader_text(" + strconv.Quote(string(piece)) + "); "
	}
	return code
}
