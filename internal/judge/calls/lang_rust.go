package calls

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func spellRust(t Type) string { return t.spell("bool,i32,i64,f64,String,", "Vec<", ">") }

func declareRust(f Function) string {
	params := f.params(func(p Param) string {
		switch {
		case p.Type.Dims > 0 && f.Returns.Base == "void":
			return snake(p.Name) + ": &mut [" + spellRust(p.Type.item()) + "]"
		case p.Type.Dims > 0:
			return snake(p.Name) + ": &[" + spellRust(p.Type.item()) + "]"
		case p.Type.Base == "string":
			return snake(p.Name) + ": &str"
		}
		return snake(p.Name) + ": " + spellRust(p.Type)
	})
	return strings.TrimSuffix("fn "+snake(f.Name)+"("+params+") -> "+spellRust(f.Returns), " -> ")
}

func defineRust(f *file) (found []definition) {
	var in scopes
	for i, t := range f.tokens {
		switch open := in.step(t); {
		case !open:
		case t.Is("mod", "impl") && f.tokens.Are(i+2, "{") && !f.tokens.Get(i+1).Is("test", "tests"):
			in.expect(f.tokens[i+1].Text)
		case t.Text == "impl" && f.tokens.Are(i+2, "for") && f.tokens.Are(i+4, "{"):
			in.expect(f.tokens[i+3].Text)
		case t.Text == "fn" && f.tokens.Get(i+1).Kind == syntax.Word:
			found = append(found, definition{f, i + 1, in.list()})
		}
	}
	return found
}

// The driver goes at the end of the crate's root, where private functions are at hand.
func driveRust(w *work) submission.Harnessed {
	root, _ := rustPlace(w, w.first)
	p := submission.Harnessed{Entry: root.Path}
	var arms strings.Builder
	for i, f := range w.Functions {
		var lines []string
		found := w.find(f.Name)
		for _, d := range found {
			_, modules := rustPlace(w, d.file)
			d.scope = append(modules, d.scope...)
			for _, call := range rustCalls(d, f) {
				lines = append(lines, fmt.Sprintf("%d => { if (|| { %s })().is_none() { io.text(%q) } }", i, call, w.unfitReply(f)))
			}
		}
		arms.WriteString("\n" + p.FirstThatCompiles(append(lines, fmt.Sprintf("%d => io.text(%q),", i, w.lastReply(f, found)))...))
	}
	for _, f := range w.files {
		if f == root {
			edits := append(withoutStrictLints(f), madePublic(w, f)...)
			code := append(edits.applied(f.withoutMain()), "\n"+driverText("calls.rs", "/* calls */", arms.String())...)
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: code})
		} else if edits := madePublic(w, f); len(edits) > 0 {
			p.Files = append(p.Files, submission.File{Path: f.Path, Data: edits.applied(f.Data)})
		}
	}
	return p
}

// withoutStrictLints turns off the likes of #![forbid(unsafe_code)], which would apply to the driver too.
func withoutStrictLints(f *file) (edits insertions) {
	ts := f.tokens
	for i := 0; ts.Are(i, "#", "!", "[") && ts[i+2].Close < len(ts); i = ts[i+2].Close + 1 {
		if ts[i+3].Is("deny", "forbid") {
			edits.before(ts[i+3], "cfg_attr(any(), ")
			edits.before(ts[ts[i+2].Close], ")")
		}
	}
	return edits
}

// madePublic opens modules, and the wanted functions in them, to the root of the crate.
func madePublic(w *work, f *file) (edits insertions) {
	ts := f.tokens
	open := func(i int) {
		for ts.Get(i-1).Is("const", "unsafe") {
			i--
		}
		if i == 0 || ts[i-1].Is(";", "{", "}", "]") {
			edits.before(ts[i], "pub ")
		}
	}
	_, modules := rustPlace(w, f)
	var in []string // the word that opens each block
	opener := ""
	for i, t := range ts {
		in = in[:min(len(in), t.Depth)]
		inModules := !slices.ContainsFunc(in, func(word string) bool { return word != "mod" && word != "impl" })
		isWanted := slices.ContainsFunc(w.Functions, func(f Function) bool { return Plain(f.Name) == Plain(ts.Get(i+1).Text) })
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
func rustPlace(w *work, f *file) (root *file, modules []string) {
	for range w.files {
		name := rustModule(f)
		parent := slices.IndexFunc(w.files, func(other *file) bool {
			return other != f && slices.Contains(syntax.Rust(string(other.Data)).Imports, name)
		})
		if parent < 0 {
			break
		}
		f, modules = w.files[parent], slices.Insert(modules, 0, name)
	}
	return f, modules
}

func rustModule(f *file) string {
	if path.Base(f.Path) == "mod.rs" {
		return path.Base(path.Dir(f.Path))
	}
	return fspath.Stem(f.Path)
}

// rustCalls lists the ways to try: with the types as written and then with the signature's, and for a method on each likely receiver.
func rustCalls(d definition, f Function) (calls []string) {
	ts, open := d.file.tokens, d.at+1
	for open < len(ts) && ts[open].Text != "(" {
		open++
	}
	generic := slices.ContainsFunc(ts[d.at+1:open], func(t syntax.Token) bool { return t.Kind == syntax.Word && t.Text[0] <= 'Z' })
	params := d.arguments()
	if len(params) != len(f.Params) {
		return nil
	}
	owner := strings.Join(append([]string{"crate"}, d.scope...), "::")
	receivers := []string{owner + "::"}
	if len(d.parameters()) > len(params) {
		receivers = []string{owner + "::new().", owner + " {}.", "<" + owner + " as Default>::default()."}
	}
	for _, receiver := range receivers {
		calls = append(calls, rustCall(receiver+d.name(), params, f, generic), rustCall(receiver+d.name(), params, f, true))
	}
	return slices.Compact(calls)
}

// rustCall writes a block that is None when an argument does not fit.
func rustCall(callee string, params []syntax.Tokens, f Function, generic bool) string {
	var before, args, after strings.Builder
	for i, param := range params {
		lend, owned := rustOwned(param[slices.IndexFunc(param, func(t syntax.Token) bool { return t.Text == ":" })+1:])
		if generic || has(param, "impl") {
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
	switch owned = join(ts); {
	case owned == "str":
		return lend, "String"
	case ts.Are(0, "[") && !has(ts, ";"):
		return lend, "Vec<" + join(ts[1:max(len(ts)-1, 1)]) + ">"
	}
	return lend, owned
}
