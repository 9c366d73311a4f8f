// Package cpp arranges tests in C or C++ with a student's files, for the frameworks in those languages.
package cpp

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Arrange serves a problem's own driver, which includes the teacher's sources.
func Arrange(s *unittest.Suite, h *submission.Harnessed, files []submission.File) []string {
	return []string{`#include "{{sources}}"` + "\n", layOut(s, h, files), "{{doubts}}", unittest.TrickRows(cppTricks(s, files))}
}

// layOut returns the lines that include the teacher's sources. As one file, they have the framework's headers compiled once.
func layOut(s *unittest.Suite, h *submission.Harnessed, files []submission.File) (includes string) {
	h.Entry = "grader_tests." + s.Framework().Language
	for i, f := range h.Files {
		if f.Path == s.File.Path || syntax.ByExtension(f.Path) != nil {
			includes += `#include "` + f.Path + "\"\n"
		}
		h.Files[i] = withMacrosKept(s, withIncludesFound(f, slices.Concat(s.Files(), files)), files)
	}
	for n, f := range files {
		h.Files = append(h.Files, withoutMain(f, "student"+strconv.Itoa(n)+"_"))
	}
	return includes
}

// withIncludesFound points a teacher's #include lines at the installed framework, where they name a project's
// copy of it, and at the student's files, where those were handed in without their folders.
func withIncludesFound(f submission.File, files []submission.File) submission.File {
	replace := func(old, with string) { f.Data = bytes.ReplaceAll(f.Data, []byte(old), []byte(with)) }
	o := outline(string(f.Data))
	for _, name := range slices.Concat(o.Imports, o.Headers) {
		if base := path.Base(name); base == "gtest.h" || base == "gmock.h" {
			installed := "<" + strings.TrimSuffix(base, ".h") + "/" + base + ">"
			replace(`"`+name+`"`, installed)
			replace("<"+name+">", installed)
		}
	}
	for _, name := range o.Imports {
		if slices.ContainsFunc(files, func(other submission.File) bool { return other.Path == path.Join(path.Dir(f.Path), name) }) {
			continue
		}
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			if slices.ContainsFunc(files, func(other submission.File) bool { return strings.HasSuffix("/"+other.Path, "/"+rest) }) {
				replace(`"`+name+`"`, `"`+rest+`"`)
				break
			}
		}
	}
	return f
}

// withMacrosKept restores, after each #include of a student's file, the macros that were there before it. The assertions are macros.
func withMacrosKept(s *unittest.Suite, f submission.File, files []submission.File) submission.File {
	var before, after string
	var names []string
	for _, m := range macrosOf(files) {
		names = append(names, m.name)
		if m.name == "NDEBUG" {
			before, after = "#include <assert.h>\n#pragma push_macro(\"NDEBUG\")\n", "#pragma pop_macro(\"NDEBUG\")\n"
			names = append(names, "assert")
		}
	}
	if len(names) == 0 || unittest.LanguageOf(f.Path) == nil {
		return f
	}
	touchesFramework := func(own submission.File) bool { return bytes.Contains(bytes.ToLower(own.Data), []byte("gtest")) }
	if s.Framework().Finder == "googletest" && slices.ContainsFunc(files, touchesFramework) {
		before += "#include <gtest/gtest.h>\n"
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		before += fmt.Sprintf("#ifdef %s\n#pragma push_macro(%[1]q)\n#define GRADER_KEPT_%[1]s\n#endif\n", name)
		after = fmt.Sprintf("#ifdef GRADER_KEPT_%s\n#pragma pop_macro(%[1]q)\n#undef GRADER_KEPT_%[1]s\n#endif\n", name) + after
	}
	for _, t := range slices.Backward(unittest.Tokenize("cpp", string(f.Data))) {
		if t.Kind != syntax.Directive {
			continue
		}
		o := outline(t.Text)
		isStudents := func(name string) bool {
			return slices.ContainsFunc(files, func(own submission.File) bool { return path.Base(own.Path) == path.Base(name) })
		}
		if slices.ContainsFunc(slices.Concat(o.Imports, o.Headers), isStudents) {
			guarded := fmt.Sprintf("%s#line %d\n%s\n%s#line %[2]d\n", before, t.Line, t.Text, after)
			f.Data = slices.Concat(f.Data[:t.Offset], []byte(guarded), f.Data[t.Offset+len(t.Text):])
		}
	}
	return f
}

// withoutMain makes an ordinary function of main, which unlike main must end with a return.
func withoutMain(f submission.File, prefix string) submission.File {
	code := unittest.Tokenize("cpp", string(f.Data))
	for i, t := range slices.Backward(code) {
		if t.Depth > 0 || !code.Are(i, "main", "(") || code.Get(i-1).Is("::") {
			continue
		}
		if body := code.Get(code[i+1].Close + 1); body.Is("{") && body.Close < len(code) && !code.Get(i-1).Is("void") {
			end := code[body.Close].Offset
			f.Data = slices.Concat(f.Data[:end], []byte("{ return 0; }"), f.Data[end:])
		}
		f.Data = slices.Concat(f.Data[:t.Offset], []byte(prefix), f.Data[t.Offset:])
	}
	return f
}

func outline(src string) syntax.Outline { return syntax.ByID("cpp").Outline(src) }
