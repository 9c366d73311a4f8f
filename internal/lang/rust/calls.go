package rust

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed calls_driver/calls.rs
var callsDriver string

var calling = calls.Language{Define: defineRust, Drive: driveRust, Declare: declareRust, MayDefine: mayDefineRust}

func spellRust(t calls.Type) string { return t.Spell("bool,i32,i64,f64,String,", "Vec<", ">") }

func declareRust(f calls.Function) string {
	params := f.WriteParams(func(p calls.Param) string {
		switch {
		case p.Type.Dims > 0 && f.Returns.Base == "void":
			return calls.Snake(p.Name) + ": &mut [" + spellRust(p.Type.Item()) + "]"
		case p.Type.Dims > 0:
			return calls.Snake(p.Name) + ": &[" + spellRust(p.Type.Item()) + "]"
		case p.Type.Base == "string":
			return calls.Snake(p.Name) + ": &str"
		}
		return calls.Snake(p.Name) + ": " + spellRust(p.Type)
	})
	return strings.TrimSuffix("fn "+calls.Snake(f.Name)+"("+params+") -> "+spellRust(f.Returns), " -> ")
}

func defineRust(f *calls.File) (found []calls.Definition) {
	var in calls.Scopes
	for i, t := range f.Tokens {
		switch open := in.Step(t); {
		case !open:
		case t.Is("mod", "impl") && f.Tokens.Are(i+2, "{") && !f.Tokens.Get(i+1).Is("test", "tests"):
			in.Expect(f.Tokens[i+1].Text)
		case t.Text == "impl" && f.Tokens.Are(i+2, "for") && f.Tokens.Are(i+4, "{"):
			in.Expect(f.Tokens[i+3].Text)
		case t.Text == "fn" && f.Tokens.Get(i+1).Kind == syntax.Word:
			found = append(found, calls.Definition{File: f, At: i + 1, Scope: in.List()})
		}
	}
	return found
}

func mayDefineRust(f *calls.File, i int, name string) bool {
	ts := f.Tokens
	isRenamed := ts.Are(i-1, "as") && ts.Are(i+1, ";") && f.Names(i, name)
	if !isRenamed && !calls.MayDefine(f, i, name) {
		return false
	}
	for open := range i {
		if ts[open].Close > i && ts.Are(open-2, "mod") && ts[open-1].Is("test", "tests") {
			return false
		}
	}
	return true
}

// The driver goes at the end of the crate's root, where private functions are at hand.
func driveRust(w *calls.Work) submission.Harnessed {
	root, _ := rustPlace(w, w.First)
	p := submission.Harnessed{Entry: root.Path}
	var arms strings.Builder
	for i, f := range w.Functions {
		var lines []string
		for _, d := range w.Find(f.Name) {
			_, modules := rustPlace(w, d.File)
			d.Scope = append(modules, d.Scope...)
			for _, call := range rustCalls(d, f) {
				lines = append(lines, fmt.Sprintf("%d => { if (|| { %s })().is_none() { io.text(%q) } }", i, call, w.UnfitReply(f)))
			}
		}
		arms.WriteString("\n" + p.FirstThatCompiles(append(lines, fmt.Sprintf("%d => io.text(%q),", i, w.LastReply(f, withoutSelf)))...))
	}
	for _, f := range w.Files {
		if f == root {
			edits := append(withoutStrictLints(f), madePublic(w, f)...)
			code := append(edits.Applied(f.WithoutMain()), "\n"+strings.ReplaceAll(callsDriver, "/* calls */", arms.String())...)
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
		} else if edits := madePublic(w, f); len(edits) > 0 {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: edits.Applied(f.Data)})
		}
	}
	return p
}

// withoutStrictLints turns off the likes of #![forbid(unsafe_code)], which would apply to the driver too.
func withoutStrictLints(f *calls.File) (edits calls.Insertions) {
	ts := f.Tokens
	for i := 0; ts.Are(i, "#", "!", "[") && ts[i+2].Close < len(ts); i = ts[i+2].Close + 1 {
		if ts[i+3].Is("deny", "forbid") {
			edits.Before(ts[i+3], "cfg_attr(any(), ")
			edits.Before(ts[ts[i+2].Close], ")")
		}
	}
	return edits
}

// madePublic opens modules, and the wanted functions in them, to the root of the crate.
func madePublic(w *calls.Work, f *calls.File) (edits calls.Insertions) {
	ts := f.Tokens
	open := func(i int) {
		for ts.Get(i-1).Is("const", "unsafe") {
			i--
		}
		if i == 0 || ts[i-1].Is(";", "{", "}", "]") {
			edits.Before(ts[i], "pub ")
		}
	}
	_, modules := rustPlace(w, f)
	var in []string // the word that opens each block
	opener := ""
	for i, t := range ts {
		in = in[:min(len(in), t.Depth)]
		inModules := !slices.ContainsFunc(in, func(word string) bool { return word != "mod" && word != "impl" })
		isWanted := slices.ContainsFunc(w.Functions, func(f calls.Function) bool { return calls.Plain(f.Name) == calls.Plain(ts.Get(i+1).Text) })
		switch {
		case t.Is("{", "(", "["):
			in, opener = append(in, opener), ""
		case t.Is(";", "for", "mod", "impl", "fn"):
			opener = t.Text
		}
		if inModules && (len(modules) > 0 || slices.Contains(in, "mod")) && (t.Text == "mod" || t.Text == "fn" && isWanted) {
			open(i)
		}
	}
	return edits
}

// rustPlace returns the root of a file's crate, and the modules that lead from there to the file.
func rustPlace(w *calls.Work, f *calls.File) (root *calls.File, modules []string) {
	for range w.Files {
		name := rustModule(f)
		parent := slices.IndexFunc(w.Files, func(other *calls.File) bool {
			return other != f && slices.Contains(syntax.Rust(string(other.Data)).Imports, name)
		})
		if parent < 0 {
			break
		}
		f, modules = w.Files[parent], slices.Insert(modules, 0, name)
	}
	return f, modules
}

func rustModule(f *calls.File) string {
	if path.Base(f.Path) == "mod.rs" {
		return path.Base(path.Dir(f.Path))
	}
	return fspath.Stem(f.Path)
}

// rustCalls lists the ways to try: with the types as written and then with the signature's, and for a method on each likely receiver.
func rustCalls(d calls.Definition, f calls.Function) (ways []string) {
	ts, open := d.File.Tokens, d.At+1
	for open < len(ts) && ts[open].Text != "(" {
		open++
	}
	generic := slices.ContainsFunc(ts[d.At+1:open], func(t syntax.Token) bool { return t.Kind == syntax.Word && t.Text[0] <= 'Z' })
	params := withoutSelf(d)
	if len(params) != len(f.Params) {
		return nil
	}
	owner := strings.Join(append([]string{"crate"}, d.Scope...), "::")
	receivers := []string{owner + "::"}
	if len(d.Parameters()) > len(params) {
		receivers = []string{owner + "::new().", owner + " {}.", "<" + owner + " as Default>::default()."}
	}
	for _, receiver := range receivers {
		ways = append(ways, rustCall(receiver+d.Name(), params, f, generic), rustCall(receiver+d.Name(), params, f, true))
	}
	return slices.Compact(ways)
}

// rustCall writes a block that is None when an argument does not fit.
func rustCall(callee string, params []syntax.Tokens, f calls.Function, generic bool) string {
	var before, args, after strings.Builder
	for i, param := range params {
		lend, owned := rustOwned(param[slices.IndexFunc(param, func(t syntax.Token) bool { return t.Text == ":" })+1:])
		if generic || calls.Has(param, "impl") {
			owned = spellRust(f.Params[i].Type)
		}
		fmt.Fprintf(&before, "let mut a%d: %s = grader_calls::Get::get(io)?; ", i, owned)
		fmt.Fprintf(&args, "%sa%d, ", lend, i)
		if lend == "" {
			after.WriteString(`io.text("n0 "); `)
		} else {
			fmt.Fprintf(&after, "grader_calls::Put::put(&a%d, io); ", i)
		}
	}
	return fmt.Sprintf("%slet result = %s(%s); if io.returned(&result, %d) { %s} Some(())", &before, callee, &args, len(params), &after)
}

// rustOwned returns how a parameter borrows, and the type of a variable that it can borrow.
func rustOwned(written syntax.Tokens) (lend, owned string) {
	var ts syntax.Tokens
	for i, t := range written {
		if t.Text != "'" && !written.Are(i-1, "'") { // no lifetimes
			ts = append(ts, t)
		}
	}
	for _, word := range []string{"&", "mut"} {
		if ts.Are(0, word) {
			lend, ts = lend+word+" ", ts[1:]
		}
	}
	switch owned = calls.Join(ts); {
	case owned == "str":
		return lend, "String"
	case ts.Are(0, "[") && !calls.Has(ts, ";"):
		return lend, "Vec<" + calls.Join(ts[1:max(len(ts)-1, 1)]) + ">"
	}
	return lend, owned
}

// withoutSelf lists the parameters that take arguments.
func withoutSelf(d calls.Definition) []syntax.Tokens {
	return slices.DeleteFunc(d.Parameters(), func(p syntax.Tokens) bool { return p[len(p)-1].Text == "self" })
}
