package classroom

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/lang/syntax"
)

// program is something that students write, as the file's commands build and start it.
type program struct {
	name     string   // a path without its extension
	language string   // empty when it is not known
	sources  []string // paths or patterns
	keys     map[string]any
}

// builds is what the commands so far have built. The tests of a file share one folder, so one's build serves the next.
type builds struct {
	made map[string]program // by the executable's path
	make bool
}

var compilers = map[string]string{"gcc": "c", "cc": "c", "clang": "c", "g++": "cpp", "c++": "cpp", "clang++": "cpp", "rustc": "rust"}

// note reports whether a command is a build.
func (b *builds) note(words []string) bool {
	switch tool := words[0]; {
	case tool == "make":
		// Another target, such as test, runs something.
		runs := slices.ContainsFunc(words[1:], func(target string) bool { return runningTarget().MatchString(target) })
		b.make = b.make || !runs
		return !runs
	case compilers[tool] != "":
		b.compile(compilers[tool], words[1:])
		return true
	}
	return words[0] == "javac"
}

var (
	runningTarget = text.Pattern(`(?i)test|check|run|grade`)
	testFile      = text.Pattern(`(^|[/._-])(?i:tests?)([/._\d-]|$)|[a-z]Test(s|er)?$|(^|/)Test[A-Z]`)
	python        = text.Pattern(`^python[\d.]*$`)
)

func (b *builds) compile(language string, words []string) {
	p, output := program{language: language}, ""
	var flags []string
	for i := 0; i < len(words); i++ {
		switch w := words[i]; {
		case w == "-o" && i+1 < len(words):
			i++
			output = words[i]
		case w == "-c":
			return
		case syntax.ByExtension(w) != nil:
			p.sources = append(p.sources, path.Clean(w))
		case len(w) > 1 && w[0] == '-' && w != "-lm" && !strings.HasPrefix(w, "-I"): // the built-in build has those
			flags = append(flags, w)
		}
	}
	if len(p.sources) == 0 {
		return
	}
	p.name = withoutExtension(p.sources[0])
	if strings.Contains(p.name, "*") {
		p.name = cmp.Or(output, "program")
	}
	if language == "rust" {
		output = cmp.Or(output, path.Base(p.name))
	} else if flags != nil {
		p.keys = map[string]any{"flags": flags}
	}
	b.made[path.Clean(cmp.Or(output, "a.out"))] = p
}

func withoutExtension(file string) string {
	return strings.TrimSuffix(path.Clean(file), path.Ext(file))
}

// starts returns the program that a command starts, and how many of its words do that: 0 if it starts none.
func (b *builds) starts(words []string) (program, int) {
	source := func(at int, language, extension string) (program, int) {
		for at < len(words) && (words[at] == "-u" || words[at] == "-B") {
			at++
		}
		if at >= len(words) || path.Ext(words[at]) != extension {
			return program{}, 0
		}
		return program{name: withoutExtension(words[at]), language: language, sources: []string{path.Clean(words[at])}}, at + 1
	}
	switch tool := words[0]; {
	case python().MatchString(tool):
		return source(1, "python", ".py")
	case tool == "node":
		return source(1, "javascript", ".js")
	case tool == "go" && len(words) > 1 && words[1] == "run":
		return source(2, "go", ".go")
	case tool == "java":
		at := 1
		if len(words) > 3 && (words[1] == "-cp" || words[1] == "-classpath") && !strings.ContainsAny(words[2], ":*") {
			at = 3
		}
		if at >= len(words) || strings.HasPrefix(words[at], "-") {
			break
		}
		name := strings.ReplaceAll(strings.TrimSuffix(words[at], ".java"), ".", "/")
		return program{name: name, language: "java", sources: []string{path.Base(name) + ".java"}}, at + 1
	case strings.Contains(tool, "/") && !path.IsAbs(tool):
		file := path.Clean(tool)
		if p, ok := b.made[file]; ok {
			return p, 1
		}
		if b.make && path.Ext(file) != ".sh" {
			return program{name: withoutExtension(file), keys: map[string]any{"build": langfile.Make, "program": file}}, 1
		}
	}
	return program{}, 0
}

// isTests reports whether a program looks like the teacher's tests, which a student's files do not replace.
func (p program) isTests() bool {
	isTest := func(source string) bool { return testFile().MatchString(withoutExtension(source)) }
	return testFile().MatchString(p.name) || slices.ContainsFunc(p.sources, isTest)
}
