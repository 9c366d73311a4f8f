package program

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/submission"
)

const allHeaders = "bits/stdc++.h"

// allHeadersFile stands in for GCC's header where the library has none. Its folder is searched last.
func allHeadersFile() submission.File {
	return submission.File{Path: path.Join(suppliedHeaders, allHeaders), Data: embeddedFile("support/all_headers.h")}
}

const suppliedHeaders = outFolder + "/standard"

func (p *Plan) supplyAllHeaders() {
	if slices.ContainsFunc(p.files, func(f submission.File) bool { return bytes.Contains(f.Data, []byte(allHeaders)) }) {
		header := allHeadersFile()
		p.put(header.Path, header.Data)
		p.Include = append(p.Include, "-idirafter", suppliedHeaders)
	}
}

// slowHeaders are those in common use that are worth precompiling. A longer list would leave fewer programs with the same set.
var slowHeaders = []string{"iostream", "algorithm", "cmath", "iomanip", "map", "queue", "set", "vector"}

// commonHeaders returns the slow standard headers that all the files include before any code or macro,
// so that including them precompiled changes nothing. It never adds one: that could change what a name means.
func (w *workspace) commonHeaders(units ...*unit) string {
	common := append([]string{allHeaders}, slowHeaders...)
	for _, u := range units {
		leading := u.Leading
		// A header that came with the submission or the problem may define macros.
		if own := slices.IndexFunc(leading, func(name string) bool { return len(w.byName[strings.ToLower(path.Base(name))]) > 0 }); own >= 0 {
			leading = leading[:own]
		}
		common = filter(common, func(header string) bool { return slices.Contains(leading, header) })
	}
	if slices.Contains(common, allHeaders) {
		return allHeaders
	}
	return strings.Join(common, " ")
}

func precompiledHeader(p *Plan) *prebuiltSpec {
	if p.Header == "" {
		return nil
	}
	spec := precompiled(p, p.Header)
	if p.Header != allHeaders && p.Header != "iostream" {
		spec.patience = 6 // a set costs about as much to make as it saves in seven builds
		if strings.HasPrefix(p.Header, "iostream ") {
			spec.lesser = precompiled(p, "iostream")
		}
	}
	return spec
}

func precompiled(p *Plan, headers string) *prebuiltSpec {
	source := "#include <" + strings.ReplaceAll(headers, " ", ">\n#include <") + ">\n"
	return &prebuiltSpec{
		key:   digest.Of("header", p.tool, p.language.Flags, headers),
		files: []submission.File{{Path: "precompiled.h", Data: []byte(source)}, allHeadersFile()},
		make: func(ctx context.Context, h *Host, dir string) error {
			return h.runSteps(ctx, p.tool, dir,
				slices.Concat([]string{p.tool.Path}, p.language.Flags,
					[]string{"-idirafter", dir + "/" + suppliedHeaders, "-x", "c++-header", "precompiled.h", "-o", "precompiled.h.gch"}))
		},
		flags: func(dir string) []string { return []string{"-include", dir + "/precompiled.h"} },
	}
}
