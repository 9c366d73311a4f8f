package calls

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/fspath"
	"grader/internal/submission"
	"grader/internal/syntax"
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
		reply := w.missingReply()
		for _, d := range w.find(f.Name) {
			_, modules := rustPlace(w, d.file)
			d.scope = append(modules, d.scope...)
			reply = w.unfitReply(f)
			if len(d.scope) > 0 { // the root sees only what is public there
				reply = unfitReply("pub " + declareRust(f))
			}
			if call, ok := rustCall(d, f); ok {
				lines = append(lines, fmt.Sprintf("%d => { if (|| { %s })().is_none() { io.text(%q) } }", i, call, reply))
			}
		}
		arms.WriteString("\n" + p.FirstThatCompiles(append(lines, fmt.Sprintf("%d => io.text(%q),", i, reply))...))
	}
	code := append(root.withoutMain(), "\n"+driverText("calls.rs", "/* calls */", arms.String())...)
	p.Files = []submission.File{{Path: root.Path, Data: code}}
	return p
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

// rustCall writes a block that is None when an argument does not fit.
func rustCall(d definition, f Function) (code string, ok bool) {
	ts, open := d.file.tokens, d.at+1
	for open < len(ts) && ts[open].Text != "(" {
		open++
	}
	generic := slices.ContainsFunc(ts[d.at+1:open], func(t syntax.Token) bool { return t.Kind == syntax.Word && t.Text[0] <= 'Z' })
	params := d.parameters()
	if len(params) != len(f.Params) || slices.ContainsFunc(params, func(p syntax.Tokens) bool { return has(p, "self") }) {
		return "", false
	}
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
	callee := "crate::" + strings.Join(append(slices.Clone(d.scope), d.name()), "::")
	return fmt.Sprintf("%slet result = %s(%s); if io.returned(&result, %d) { %s} Some(())", &before, callee, &args, len(params), &after), true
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
