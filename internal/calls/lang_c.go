package calls

import (
	"fmt"
	"strconv"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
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

func defineC(f *file) (found []definition) {
	ts := f.tokens
	var in scopes
	for i, t := range ts {
		switch open := in.step(t); {
		case !open:
		case t.Text == "namespace" && ts.Are(i+1, "{"), t.Text == "extern" && ts.Get(i+1).Kind == syntax.Literal:
			in.expect("")
		case t.Is("class", "struct", "namespace") && ts.Get(i+2).Is("{", ":", "final"):
			in.expect(ts[i+1].Text)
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

// The driver includes the student's files, so that static functions and their own type names are at hand.
func driveC(w *work) submission.Harnessed {
	var head, includes, cases strings.Builder
	p := submission.Harnessed{Entry: "grader_calls.c"}
	if w.syntax == "cpp" {
		p.Entry += "pp"
		for _, header := range syntax.C(string(w.first.Data)).Leading { // these two are precompiled
			if header == "bits/stdc++.h" || header == "iostream" {
				fmt.Fprintf(&head, "#include <%s>\n", header)
			}
		}
	}
	head.WriteString(driverText("calls.h"))
	if w.syntax == "cpp" {
		head.WriteString(driverText("calls.hpp"))
	}
	for _, f := range w.used() {
		fmt.Fprintf(&includes, "#include \"%s\"\n", f.Path)
		p.Files = append(p.Files, submission.File{Path: f.Path, Data: f.withoutMain()})
	}
	for i, f := range w.Functions {
		code := "grader_text(" + cString(w.missingReply()) + ");"
		for _, d := range w.find(f.Name) {
			code = "grader_text(" + cString(w.unfitReply(f)) + ");"
			if call, ok := (&cCall{definition: d, cpp: w.syntax == "cpp"}).write(w, f); ok {
				code = call
				break
			}
		}
		fmt.Fprintf(&cases, "if (grader_which == %d) {\n%s\n}\n", i, code)
	}
	p.Files = append(p.Files, submission.File{Path: p.Entry,
		Data: fmt.Appendf(nil, "%s%sstatic void grader_call(long grader_which) {\n%s}\n", &head, &includes, &cases)})
	return p
}

// cString keeps within the length of a literal that C89 promises.
func cString(s string) string {
	if len(s) > 500 {
		s = string(encode(nil, List{"missing", "", ""}))
	}
	return strconv.Quote(s)
}
