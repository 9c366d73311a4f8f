package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
)

var javaScriptTraits = traits{link: linkByPath, arrange: arrangeJavaScript, script: true, noise: isNodeFrame}

// isNodeFrame recognises a line of a stack trace that lies inside Node itself.
func isNodeFrame(line string) bool {
	return strings.HasPrefix(line, "    at ") && strings.Contains(line, "node:internal/")
}

func arrangeJavaScript(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	used := closure(st.unit)
	// Node goes by the nearest package.json, which may be missing or say otherwise than the code does.
	p.files = slices.DeleteFunc(p.files, func(f submission.File) bool { return path.Base(f.Path) == "package.json" })
	kind := "commonjs"
	if slices.ContainsFunc(used, func(u *unit) bool { return u.Module && path.Ext(u.Path) == ".js" }) {
		kind = "module"
	}
	p.put("package.json", []byte(`{"type": "`+kind+`"}`))
	if st.driver != nil {
		extension := ".cjs"
		if syntax.JavaScript(string(st.driver.Data)).Module {
			extension = ".mjs"
		}
		p.addDriver(st, extension)
	}
	p.compile(pathsOf(used)...)
	return used
}
