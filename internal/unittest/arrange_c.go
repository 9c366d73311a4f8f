package unittest

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

// arrangeC has the driver include the teacher's sources, so that the framework's headers are compiled once.
func (s *Suite) arrangeC(h *submission.Harnessed, files []submission.File) []string {
	h.Entry = "grader_tests." + s.Framework().Language
	var includes string
	for i, f := range h.Files {
		if f.Path == s.File.Path || syntax.ByExtension(f.Path) != nil {
			includes += `#include "` + f.Path + "\"\n"
		}
		h.Files[i] = withIncludesFound(f, slices.Concat(s.Files(), files))
	}
	for n, f := range files {
		h.Files = append(h.Files, withoutMain(f, "student"+strconv.Itoa(n)+"_"))
	}
	return []string{`#include "{{sources}}"` + "\n", includes}
}

// withIncludesFound points a teacher's #include lines at the installed framework, where they name a project's
// copy of it, and at the student's files, where those were handed in without their folders.
func withIncludesFound(f submission.File, files []submission.File) submission.File {
	replace := func(old, with string) { f.Data = bytes.ReplaceAll(f.Data, []byte(old), []byte(with)) }
	o := syntax.C(string(f.Data))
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

// withoutMain makes an ordinary function of main, which unlike main must end with a return.
func withoutMain(f submission.File, prefix string) submission.File {
	code := tokens("cpp", string(f.Data))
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
