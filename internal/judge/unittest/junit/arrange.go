package junit

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// arrangeJava puts the student's classes in the package where the tests look for them.
func arrangeJava(s *unittest.Suite, h *submission.Harnessed, files []submission.File) []string {
	h.Entry = unittest.DriverFolder + "/GraderTests.java"
	tests := outline(string(s.File.Data))
	files, home := slices.Clone(files), tests.Package
	outlines := make([]syntax.Outline, len(files))
	for i, f := range files {
		outlines[i] = outline(string(f.Data))
	}
	from, to := misplaced(tests, s.File, outlines)
	switch {
	case from == to:
	case to == "" && slices.ContainsFunc(outlines, func(o syntax.Outline) bool { return o.Package != from }):
		// Other packages could not import from the unnamed one, so the tests move instead.
		for i, f := range h.Files {
			if syntax.ByExtension(f.Path) != nil {
				h.Files[i].Data = []byte(inJavaPackage(string(f.Data), "", from, nil))
			}
		}
		home = from
	default:
		var types []string
		for _, o := range outlines {
			if o.Package == from {
				types = append(types, o.Types...)
			}
		}
		for i, f := range files {
			files[i].Data = []byte(inJavaPackage(string(f.Data), from, to, types))
		}
		h.Files = append(h.Files, files...)
	}
	return []string{"{{package}}", strings.TrimPrefix(home+".", "."), "{{suspects}}", javaSuspects(s, files, home),
		"{{classes}}", strings.Join(topClasses(string(s.File.Data)), " ")}
}

func topClasses(src string) (names []string) {
	code := unittest.Tokenize("java", src)
	for i, t := range code {
		if t.Depth == 0 && t.Kind == syntax.Word && code.Get(i-1).Is("class", "interface", "enum", "record") && !code.Are(i-2, ".") {
			names = append(names, t.Text)
		}
	}
	return names
}

// visiblePackages lists those whose classes a file can name without importing each.
func visiblePackages(code syntax.Tokens) (packages []string) {
	for i, t := range code {
		if !t.Is("import") || t.Depth > 0 || code.Are(i+1, "static") {
			continue
		}
		var name string
		for at := i + 1; code.Are(at+1, "."); at += 2 {
			if name += code[at].Text; code.Are(at+2, "*") {
				packages = append(packages, name)
			}
			name += "."
		}
	}
	return packages
}

// misplaced returns the package that the student's classes are in, and the one where the tests expect them.
// They are equal unless the tests can see none of the student's classes that they name.
func misplaced(tests syntax.Outline, file submission.File, outlines []syntax.Outline) (from, to string) {
	code := unittest.Tokenize("java", string(file.Data))
	whole := slices.DeleteFunc(visiblePackages(code), isLibrary)
	found := false
	for _, o := range outlines {
		for _, name := range o.Types {
			wanted, qualified := packageBefore(code, name)
			switch {
			case !tests.Mentions[name] || isLibrary(wanted):
				continue
			case qualified && wanted == o.Package, !qualified && (o.Package == tests.Package || slices.Contains(whole, o.Package)):
				return "", ""
			case !qualified && len(whole) > 0:
				wanted = whole[0]
			case !qualified:
				wanted = tests.Package
			}
			if !found {
				from, to, found = o.Package, wanted, true
			}
		}
	}
	return from, to
}

func isLibrary(name string) bool {
	root, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"java", "javax", "junit"}, root) ||
		strings.HasPrefix(name, "org.junit") || strings.HasPrefix(name, "org.hamcrest")
}

// packageBefore returns the package with which some code first spells a class out, as in an import.
func packageBefore(code syntax.Tokens, class string) (name string, found bool) {
	for i, t := range code {
		if t.Text != class || !code.Are(i-1, ".") {
			continue
		}
		var parts []string
		for at := i; code.Are(at-1, ".") && code.Get(at-2).Kind == syntax.Word; at -= 2 {
			parts = slices.Insert(parts, 0, code[at-2].Text)
		}
		return strings.Join(parts, "."), true
	}
	return "", false
}

// inJavaPackage moves the classes of one package, whose names are types, to another. Lines keep their numbers.
func inJavaPackage(src, from, to string, types []string) string {
	if from == "" {
		if outline(src).Package == "" {
			src = "package " + to + "; " + src
		}
		return src
	}
	code, words := unittest.Tokenize("java", src), strings.Split(strings.ReplaceAll(from, ".", " . "), " ")
	for i, t := range slices.Backward(code) {
		if !code.Are(i, words...) || code.Are(i-1, ".") {
			continue
		}
		end, before := i+len(words), code.Get(i-1)
		member := code.Get(end + 1)
		named := code.Are(end, ".") && (member.Is("*") || member.Is(types...))
		switch {
		case !named && (!before.Is("package") || !code.Are(end, ";")):
		case to != "":
			src = src[:t.Offset] + to + src[code[end].Offset:]
		case !named:
			src = src[:before.Offset] + src[code[end].Offset+1:]
		case before.Is("import") && code.Are(end+2, ";"):
			src = src[:before.Offset] + src[code[end+2].Offset+1:]
		default:
			src = src[:t.Offset] + src[member.Offset:]
		}
	}
	return src
}

// javaSuspects lists what the driver is to look into: the classes that define equals, and those that may hide a library's from the tests.
func javaSuspects(s *unittest.Suite, files []submission.File, home string) (rows string) {
	tests, used := unittest.Tokenize("java", string(s.File.Data)), s.Words()
	var hiding []string
	tested := 0
	for _, f := range files {
		o, code := outline(string(f.Data)), unittest.Tokenize("java", string(f.Data))
		var class string
		for i, t := range code {
			place := fmt.Sprintf("%s:%d", f.Path, t.Line)
			if code.Are(i, "boolean", "equals", "(") && class != "" {
				rows += unittest.Row(place, strings.TrimPrefix(o.Package+"."+class, "."))
			}
			if t.Depth > 0 || !code.Get(i-1).Is("class", "interface", "enum", "record") || !t.Is(o.Types...) {
				continue
			}
			if class = t.Text; used[class] {
				tested++
			}
			if _, spelled := packageBefore(tests, class); o.Package == home && !spelled {
				hiding = append(hiding, hiddenBy(class, place, tests)...)
			}
		}
	}
	if tested > 1 { // or else that class is what they test
		rows += strings.Join(hiding, "")
	}
	return rows
}

// hiddenBy lists the classes that the tests would mean if the student had none of that name, with the static methods that they call.
func hiddenBy(class, place string, tests syntax.Tokens) (rows []string) {
	var called []string
	for i := range tests {
		if tests.Are(i, "new", class) {
			return nil
		} else if tests.Are(i, class, ".") && tests.Are(i+3, "(") && !slices.Contains(called, tests[i+2].Text) {
			called = append(called, tests[i+2].Text)
		}
	}
	for _, name := range append(visiblePackages(tests), "java.lang") {
		if len(called) > 0 && isLibrary(name) {
			rows = append(rows, unittest.Row(append([]string{place, name + "." + class}, called...)...))
		}
	}
	return rows
}

func outline(src string) syntax.Outline { return syntax.ByID("java").Outline(src) }
