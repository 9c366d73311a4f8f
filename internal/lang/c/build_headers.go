package c

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/submission"
)

const allHeaders = "bits/stdc++.h"

// allHeadersFile stands in for GCC's header where the library has none. Its folder is searched last.
func allHeadersFile() submission.File {
	return submission.File{Path: path.Join(suppliedHeaders, allHeaders), Data: []byte(allHeadersText)}
}

const suppliedHeaders = program.OutFolder + "/standard"

func supplyAllHeaders(p *program.Plan) {
	if slices.ContainsFunc(p.Files, func(f submission.File) bool { return bytes.Contains(f.Data, []byte(allHeaders)) }) {
		header := allHeadersFile()
		p.Put(header.Path, header.Data)
		p.Include = append(p.Include, "-idirafter", suppliedHeaders)
	}
}

// slowHeaders are those in common use that are worth precompiling. A longer list would leave fewer programs with the same set.
var slowHeaders = []string{"iostream", "algorithm", "cmath", "iomanip", "map", "queue", "set", "vector"}

// commonHeaders returns the slow standard headers that all the files include before any code or macro,
// so that including them precompiled changes nothing. It never adds one: that could change what a name means.
func (files filesByName) commonHeaders(units ...*program.Unit) string {
	common := append([]string{allHeaders}, slowHeaders...)
	for _, u := range units {
		leading := u.Leading
		// A header that came with the submission or the problem may define macros.
		if own := slices.IndexFunc(leading, func(name string) bool { return len(files[strings.ToLower(path.Base(name))]) > 0 }); own >= 0 {
			leading = leading[:own]
		}
		common = lists.Filter(common, func(header string) bool { return slices.Contains(leading, header) })
	}
	if slices.Contains(common, allHeaders) {
		return allHeaders
	}
	return strings.Join(common, " ")
}

// precompiledHeader holds nothing but includes. Instantiating std::string in it would save 50 ms a build,
// but would rely on the library's internals.
func precompiledHeader(p *program.Plan) *program.Prebuilt {
	if p.Header == "" {
		return nil
	}
	spec := precompiled(p, p.Header)
	if p.Header != allHeaders && p.Header != "iostream" && !isFrameworks(p) {
		spec.Patience = 6 // a set costs about as much to make as it saves in seven builds
		if strings.HasPrefix(p.Header, "iostream ") {
			spec.Lesser = precompiled(p, "iostream")
		}
	}
	return spec
}

// isFrameworks reports whether the header to precompile is a test framework's.
func isFrameworks(p *program.Plan) bool { return p.Index(path.Join(runnerFolder, p.Header)) >= 0 }

func precompiled(p *program.Plan, headers string) *program.Prebuilt {
	source := "#include <" + strings.ReplaceAll(headers, " ", ">\n#include <") + ">\n"
	var framework []submission.File
	if isFrameworks(p) {
		framework = ofRunner(p)
	}
	return &program.Prebuilt{
		Key:   digest.Of("header", p.Tool, p.Spec.Flags, headers, submission.Digest(framework)),
		Files: append(framework, submission.File{Path: "precompiled.h", Data: []byte(source)}, allHeadersFile()),
		Steps: func(dir string) [][]string {
			return [][]string{slices.Concat([]string{p.Tool.Path}, p.Spec.Flags, []string{"-isystem", dir + "/" + runnerFolder},
				[]string{"-idirafter", dir + "/" + suppliedHeaders, "-x", "c++-header", "precompiled.h", "-o", "precompiled.h.gch"})}
		},
		Flags: func(dir string) []string { return []string{"-include", dir + "/precompiled.h"} },
	}
}
