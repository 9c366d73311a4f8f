package c

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed calls_driver/calls.h
var cDriver string

//go:embed calls_driver/calls.hpp
var cppDriver string

var (
	cCalling   = calls.Language{Define: defineC, Drive: driveC, Declare: declareC, MayDefine: mayDefineC}
	cppCalling = calls.Language{Define: defineC, Drive: driveC, Declare: declareCPP, MayDefine: mayDefineC}
)

func declareC(f calls.Function) string {
	spell := func(t calls.Type) string {
		written := t.Spell("bool ,int ,long ,double ,char *,void ", "", "*")
		if t == (calls.Type{Base: "string"}) && t != f.Returns {
			return "const " + written
		}
		return written
	}
	params := f.WriteParams(func(p calls.Param) string {
		name := calls.Snake(p.Name)
		lengths := []string{"", ", int " + name + "_length", ", int " + name + "_rows, int *" + name + "_lengths"}
		return spell(p.Type) + name + lengths[min(p.Type.Dims, 2)]
	})
	params += []string{"", ", int *result_length", ", int *result_rows, int **result_lengths"}[min(f.Returns.Dims, 2)]
	return spell(f.Returns) + calls.Snake(f.Name) + "(" + strings.TrimPrefix(params, ", ") + ")"
}

func declareCPP(f calls.Function) string {
	spell := func(t calls.Type) string { return t.Spell("bool,int,long long,double,string,void", "vector<", ">") }
	return spell(f.Returns) + " " + calls.Snake(f.Name) + "(" + f.WriteParams(func(p calls.Param) string {
		if p.Type.Dims > 0 {
			return spell(p.Type) + " &" + calls.Snake(p.Name)
		}
		return spell(p.Type) + " " + calls.Snake(p.Name)
	}) + ")"
}

// opensScope knows namespaces, classes and extern "C".
func opensScope(f *calls.File, s *syntax.Statement) (name string, ok bool) {
	ts := f.Tokens
	for i := s.HeadEnd - 1; i >= s.First && s.HasBody && !ts[i].Is(")", "="); i-- {
		switch t := ts[i]; {
		case ts.Are(i, "namespace", "{"), t.Text == "extern" && ts.Get(i+1).Kind == syntax.Literal:
			return "", true
		case t.Is("class", "struct", "namespace") && ts.Get(i+2).Is("{", ":", "final"):
			return ts[i+1].Text, true
		case t.Text == "namespace" && ts.Are(i+2, "::") && ts.Are(i+4, "{"):
			return ts[i+1].Text + "::" + ts[i+3].Text, true
		}
	}
	return "", false
}

func defineC(f *calls.File) (found []calls.Definition) {
	ts := f.Tokens
	for i, scope := range f.Members(opensScope) {
		switch t := ts[i]; {
		case t.Is("auto", ">") && ts.Are(i+2, "=", "["): // a lambda
			found = append(found, calls.Definition{File: f, At: i + 1, Scope: scope})
		case t.Kind == syntax.Word && ts.DefinesFunction(i) && !t.Is("__attribute__", "decltype", "noexcept", "throw"):
			d := calls.Definition{File: f, At: i, Scope: scope, Brace: max(0, oldStyleBody(ts, i))}
			d.Overridable = ts.Are(d.Start(), "virtual")
			if ts.Are(i-1, "::") {
				d.Scope = append(d.Scope, ts.Get(i-2).Text)
			}
			if d.BodyEnd() > 0 {
				found = append(found, d)
			}
		}
	}
	return found
}

func mayDefineC(f *calls.File, i int, name string) bool {
	if t := f.Tokens[i]; t.Kind == syntax.Directive {
		_, macro, _ := strings.Cut(t.Text, "define ")
		return strings.HasPrefix(calls.Plain(macro), calls.Plain(name)+"(") || strings.HasPrefix(macro, name+" ")
	}
	return calls.MayDefine(f, i, name)
}

func hasClass(w *calls.Work, name string) bool {
	for _, f := range w.Files {
		for i, t := range f.Tokens {
			if t.Is("class", "struct") && f.Tokens.Are(i+1, name) {
				return true
			}
		}
	}
	return false
}

func includesFile(f, other *calls.File) bool {
	return slices.ContainsFunc(f.Outline.Imports, func(name string) bool { return path.Base(name) == path.Base(other.Path) })
}

// cParts groups the files that have the functions as a compiler would see them: each source file with what it includes.
// The first part also takes the headers that none includes.
func cParts(w *calls.Work) (parts [][]*calls.File) {
	var rest []*calls.File
	used := w.Used()
	for _, f := range used {
		isIncluded := slices.ContainsFunc(used, func(other *calls.File) bool { return other != f && includesFile(other, f) })
		if isIncluded || strings.HasPrefix(strings.ToLower(path.Ext(f.Path)), ".h") {
			rest = append(rest, f)
		} else {
			parts = append(parts, []*calls.File{f})
		}
	}
	for _, f := range rest {
		if len(parts) == 0 {
			parts = append(parts, nil)
		}
		at := max(0, slices.IndexFunc(parts, func(part []*calls.File) bool { return len(part) > 0 && includesFile(part[0], f) }))
		parts[at] = append(parts[at], f)
	}
	return parts
}

// driveC writes a source file for each part. It includes the student's, so that static functions and their own type
// names are at hand, and then a header with the calls. The first has main, and passes on the calls of the others.
func driveC(w *calls.Work) (p submission.Harnessed) {
	parts, extension := cParts(w), w.First.Language.Extensions[0]
	for _, f := range w.Files {
		if slices.Contains(w.Used(), f) || w.NeedsFrom(f) {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: f.WithoutMain()})
		}
	}
	for n, part := range parts {
		name := strings.TrimSuffix(fmt.Sprint("grader_calls_", n), "_0")
		source := cPrelude(part[0])
		if n == 0 {
			p.Entry = name + extension
			source += "int main(void) { grader_serve(); return 0; }\n"
		} else {
			source += fmt.Sprintf("void grader_part%[1]d(void);\nvoid grader_part%[1]d(void) { grader_serve(); }\n", n)
		}
		for _, f := range part {
			if !slices.ContainsFunc(part, func(other *calls.File) bool { return other != f && includesFile(other, f) }) {
				source += `#include "` + f.Path + "\"\n"
			}
		}
		source += `#include "` + name + ".h\"\n"
		// In a system header, none of the course's warnings applies.
		header := "#pragma GCC system_header\nstatic void grader_call(long grader_which) {\n"
		for i, f := range w.Functions {
			header += p.FirstThatCompiles(cLines(w, parts, n, i, f)...) + "\n"
		}
		p.Files = append(p.Files,
			submission.File{Path: name + extension, Data: []byte(source)},
			submission.File{Path: name + ".h", Data: []byte(header + "}\n")})
	}
	return p
}

func cPrelude(f *calls.File) (code string) {
	if f.Language.ID == "c" {
		return cDriver
	}
	for _, header := range f.Outline.Leading { // these two are precompiled
		if header == "bits/stdc++.h" || header == "iostream" {
			code += "#include <" + header + ">\n"
		}
	}
	return code + cDriver + cppDriver
}

// cLines lists the ways in which part n may answer for function i, the best first.
func cLines(w *calls.Work, parts [][]*calls.File, n, i int, f calls.Function) (lines []string) {
	line := func(code string) string { return fmt.Sprintf("if (grader_which == %d) { %s }", i, code) }
	found := w.Find(f.Name)
	if len(found) == 0 {
		return []string{line(cPrints(w.MissingReply(f)))}
	}
	if home := slices.IndexFunc(parts, func(part []*calls.File) bool { return slices.Contains(part, found[0].File) }); home != n {
		if n > 0 {
			return []string{""}
		}
		return []string{line(fmt.Sprintf("void grader_part%[1]d(void); grader_part%[1]d();", home))}
	}
	reply := w.UnfitReply(f)
	for _, d := range found {
		c := newCCall(w, d, f)
		code, ok := c.write()
		if ok {
			lines = append(lines, line(code))
		}
		if ok || c.mayFit() {
			reply = w.UnservedReply(f)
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
