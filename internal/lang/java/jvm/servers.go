package jvm

import (
	"bytes"
	_ "embed" // the servers' sources
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"grader/internal/submission"
)

// The classes that start the two servers.
const (
	RunnerClass   = "GraderWarm"
	CompilerClass = "GraderCompiler"
)

var (
	//go:embed GraderWarm.java
	runnerSource []byte
	//go:embed GraderCompiler.java
	compilerSource []byte
)

// Sources returns the code of the two servers.
func Sources() []submission.File {
	return []submission.File{{Path: RunnerClass + ".java", Data: runnerSource}, {Path: CompilerClass + ".java", Data: compilerSource}}
}

// ShowsRunner reports whether a program's output tells of the JVM that ran it: by a stack
// trace, a message that names a class loader, or a lambda's name, which holds a running number.
func ShowsRunner(output []byte) bool {
	return bytes.Contains(output, []byte(RunnerClass)) || bytes.Contains(output, []byte("$$Lambda"))
}

// CompileRequest is the compiling server's input for one build. The server opens each jar by its path; its data only shows a change.
func CompileRequest(flags []string, sources, jars []submission.File) []byte {
	var lists [3][][]byte
	for _, flag := range flags {
		lists[0] = append(lists[0], []byte(flag))
	}
	for _, f := range sources {
		lists[1] = append(lists[1], []byte(f.Path), f.Data)
	}
	for _, f := range jars {
		lists[2] = append(lists[2], []byte(f.Path), []byte(submission.Digest([]submission.File{f})))
	}
	var request []byte
	for _, list := range lists {
		request = binary.BigEndian.AppendUint32(request, uint32(len(list)))
		for _, part := range list {
			request = append(binary.BigEndian.AppendUint32(request, uint32(len(part))), part...)
		}
	}
	return request
}

// ReadCompiled reads the compiling server's output. It is not ok if javac refused the build, if the JVM
// added words of its own, or if a class has a name that a plain javac might be unable to give a file.
func ReadCompiled(output []byte) (messages []byte, classes []submission.File, ok bool) {
	r := &reader{data: output}
	count := r.number(4)
	messages = r.take(r.number(4))
	for n := 1; n < count && !r.short; n += 2 {
		name := strings.ReplaceAll(string(r.take(r.number(4))), ".", "/") + ".class"
		classes = append(classes, submission.File{Path: name, Data: r.take(r.number(4))})
	}
	odd := func(f submission.File) bool { return !filepath.IsLocal(f.Path) || !IsASCII(f.Path) }
	return messages, classes, !r.short && len(r.data) == 0 && !slices.ContainsFunc(classes, odd)
}

// IsASCII reports whether a name means the same to a JVM in any locale.
func IsASCII(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII })
}
