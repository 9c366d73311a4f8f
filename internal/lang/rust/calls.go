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

// opensScope knows modules, other than those of tests, and the impl of a type with a plain name.
func opensScope(f *calls.File, s *syntax.Statement) (name string, ok bool) {
	ts, last := f.Tokens, s.HeadEnd-1
	isTraits := ts.Are(last-3, "impl") && ts.Are(last-1, "for")
	return ts.Get(last).Text, isTraits || ts.Get(last-1).Is("mod", "impl") && !holdsTests(ts, s)
}

func holdsTests(ts syntax.Tokens, s *syntax.Statement) bool {
	return ts.Are(s.HeadEnd-2, "mod") && ts[s.HeadEnd-1].Is("test", "tests")
}

func defineRust(f *calls.File) (found []calls.Definition) {
	for i, scope := range f.Members(opensScope) {
		if f.Tokens.Are(i, "fn") && f.Tokens.Get(i+1).Kind == syntax.Word {
			found = append(found, calls.Definition{File: f, At: i + 1, Scope: scope})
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
	for s := f.At(i); s != nil; s = s.Parent {
		if s.HasBody && holdsTests(ts, s) {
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
			code := append(syntax.Edited(f.WithoutMain(), edits...), "\n"+strings.ReplaceAll(callsDriver, "/* calls */", arms.String())...)
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
		} else if edits := madePublic(w, f); len(edits) > 0 {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: syntax.Edited(f.Data, edits...)})
		}
	}
	return p
}

// withoutStrictLints turns off the likes of #![forbid(unsafe_code)], which would apply to the driver too.
func withoutStrictLints(f *calls.File) (edits []syntax.Edit) {
	ts := f.Tokens
	for i := 0; ts.Are(i, "#", "!", "[") && ts[i+2].Close < len(ts); i = ts[i+2].Close + 1 {
		if ts[i+3].Is("deny", "forbid") {
			edits = append(edits, syntax.Before(ts[i+3], "cfg_attr(any(), "))
			edits = append(edits, syntax.Before(ts[ts[i+2].Close], ")"))
		}
	}
	return edits
}

// madePublic opens modules, and the wanted functions in them, to the root of the crate.
func madePublic(w *calls.Work, f *calls.File) (edits []syntax.Edit) {
	ts := f.Tokens
	open := func(i int) {
		for ts.Get(i-1).Is("const", "unsafe") {
			i--
		}
		if i == 0 || ts[i-1].Is(";", "{", "}", "]") {
			edits = append(edits, syntax.Before(ts[i], "pub "))
		}
	}
	_, modules := rustPlace(w, f)
	for i, words := range f.Members(opensPrivateScope) {
		isWanted := ts.Are(i, "fn") && slices.ContainsFunc(w.Functions, func(g calls.Function) bool { return f.Names(i+1, g.Name) })
		inModule := len(modules) > 0 || slices.Contains(words, "mod")
		if inModule && (ts.Are(i, "mod") || isWanted) {
			open(i)
		}
	}
	return edits
}

// opensPrivateScope names a block by its keyword. The impl of a trait is none, as it takes no pub.
func opensPrivateScope(f *calls.File, s *syntax.Statement) (keyword string, ok bool) {
	for _, t := range slices.Backward(f.Head(s)) {
		if t.Is("for", "mod", "impl", "fn") {
			return t.Text, t.Is("mod", "impl")
		}
	}
	return "", false
}

// rustPlace returns the root of a file's crate, and the modules that lead from there to the file.
func rustPlace(w *calls.Work, f *calls.File) (root *calls.File, modules []string) {
	for range w.Files {
		name := rustModule(f)
		parent := slices.IndexFunc(w.Files, func(other *calls.File) bool {
			return other != f && slices.Contains(other.Outline.Imports, name)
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
