package node

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// completed returns the student's files that would not load for lack of a function, with undefined in its place.
// So it costs only the tests that need it. Lines keep their numbers.
func completed(own, teachers []submission.File) (changed []submission.File) {
	imported := importedNames(teachers)
	for _, f := range own {
		code := tokens(f)
		src := withExportsDefined(string(f.Data), code)
		exported, isKnown := exportsOf(code)
		var lacking []string
		for _, name := range imported[f.Path] {
			if isKnown && !slices.Contains(exported, name) && !slices.Contains(lacking, name) {
				lacking = append(lacking, name)
			}
		}
		if len(lacking) > 0 {
			src += "\nconst _unwritten = undefined; export { _unwritten as " + strings.Join(lacking, ", _unwritten as ") + " };\n"
		}
		if src != string(f.Data) {
			changed = append(changed, submission.File{Path: f.Path, Data: []byte(src)})
		}
	}
	return changed
}

// lacks lists the project's own modules that some tests import and it does not have. By custom, @/ stands for src/ or the top.
func lacks(p unittest.Project, tests submission.File) (absent []string) {
	root, _ := rootOf(tests.Path, p.Read)
	if source := path.Join(root, "src"); len(p.In(source)) > 0 {
		root = source
	}
	for _, name := range importsOf(tests) {
		target := path.Join(path.Dir(tests.Path), name)
		if rest, isAlias := strings.CutPrefix(name, "@/"); isAlias {
			target = path.Join(root, rest)
		} else if !strings.HasPrefix(name, ".") {
			continue
		}
		if !fs.ValidPath(target) || slices.ContainsFunc(candidates(target), func(file string) bool { return p.Offers(file, tests.Path) }) {
			continue
		} else if !isCode(target) {
			target += path.Ext(tests.Path)
		}
		absent = append(absent, target)
	}
	return absent
}

// importedNames lists what import { ... } asks of each file that it may mean.
func importedNames(teachers []submission.File) map[string][]string {
	names := map[string][]string{}
	for _, f := range teachers {
		if !isCode(f.Path) {
			continue
		}
		code := tokens(f)
		for i, t := range code {
			from := code.Get(t.Close + 2).Unquoted()
			if !t.Is("{") || !code.Get(i-1).Is("import", ",") || !code.Are(t.Close+1, "from") || !strings.HasPrefix(from, ".") {
				continue
			}
			for _, item := range unittest.Items(code, i) {
				for _, file := range candidates(path.Join(path.Dir(f.Path), from)) {
					if name := code[item.From]; name.Kind == syntax.Word && !name.Is("type", "default") {
						names[file] = append(names[file], name.Text)
					}
				}
			}
		}
	}
	return names
}

// exportsOf lists at least the names that an ES module exports. They are not known of any other file.
func exportsOf(code syntax.Tokens) (names []string, isKnown bool) {
	for i, t := range code {
		if !t.Is("export") || t.Depth > 0 || code.Are(i-1, ".") {
			continue
		}
		if code.Are(i+1, "*") {
			return nil, false
		}
		isKnown = true
		// Within a value's or a function's brackets, nothing is exported.
		for j := i + 1; j < len(code) && !code[j].Is("export") && (code[j].Depth > 0 || !code[j].Is(";")); j++ {
			names = append(names, code[j].Text)
			if code[j].Is("(") || code[j].Is("{") && code.Get(j-1).Is(")", "=>", "=") {
				j = code[j].Close
			}
		}
	}
	return names, isKnown
}

// withExportsDefined mends the list of module.exports = { ... } or export { ... }, where it names what the file never declares.
func withExportsDefined(src string, code syntax.Tokens) string {
	for i := len(code) - 1; i >= 0; i-- {
		isCommon := code.Are(i-4, "module", ".", "exports", "=", "{")
		isModule := code.Are(i-1, "export", "{") && !code.Are(code[i].Close+1, "from")
		if !isCommon && !isModule || code[i].Close >= len(code) {
			continue
		}
		for _, item := range slices.Backward(unittest.Items(code, i)) {
			name := code[item.From]
			if item.To-item.From > 1 || name.Kind != syntax.Word || mayDeclare(code, item.From) {
				continue
			}
			if end := name.Offset + len(name.Text); isCommon {
				src = src[:end] + ": globalThis." + name.Text + src[end:]
			} else {
				src += "\nvar " + name.Text + ";"
			}
		}
	}
	return src
}

// mayDeclare reports whether the name at an index occurs elsewhere as anything but a call.
func mayDeclare(code syntax.Tokens, at int) bool {
	for i, t := range code {
		isCall := code.Are(i+1, "(") && !code.Get(i-1).Is("function", "*")
		if i != at && t.Text == code[at].Text && !isCall {
			return true
		}
	}
	return false
}
