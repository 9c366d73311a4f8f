package program

import (
	"bytes"
	"path"
	"strings"

	"grader/internal/submission"
)

var pythonTraits = traits{
	link: linkByPath, arrange: arrangePython, script: true, oneExtension: true,
	python3: true, repair: withoutCodingComment, errorIn: pythonException,
}

func arrangePython(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	used := closure(st.unit)
	files := pathsOf(used)
	if st.driver != nil {
		p.addDriver(st, ".py")
		files = append(files, p.Main)
	}
	p.compile(files...)
	launcher := embeddedFile("support/launch.py")
	if len(used) == 1 {
		launcher = bytes.Replace(launcher, []byte("STANDARD_FIRST: bool = False"), []byte("STANDARD_FIRST: bool = True"), 1)
	}
	p.put(outFolder+"/launch.py", launcher)
	p.put(outFolder+"/check.py", embeddedFile("support/check.py"))
	return used
}

func isPython2(f submission.File) bool {
	return strings.EqualFold(path.Ext(f.Path), ".py2") || strings.HasPrefix(path.Base(interpreterOf(f.Data)), "python2")
}

// withoutCodingComment blanks a line such as "# coding: cp949", since the repaired text is UTF-8.
func withoutCodingComment(data []byte) []byte {
	lines := bytes.SplitAfterN(data, []byte("\n"), 3)
	for i, line := range lines[:min(2, len(lines))] {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")) && bytes.Contains(line, []byte("coding")) {
			lines[i] = []byte("#\n")
		}
	}
	return bytes.Join(lines, nil)
}

// pythonException returns the name of the exception that ends a traceback, whose other lines quote the source.
func pythonException(stderr []byte) []byte {
	stderr = bytes.TrimSpace(stderr)
	name, _, _ := bytes.Cut(stderr[bytes.LastIndexByte(stderr, '\n')+1:], []byte(":"))
	return name
}
