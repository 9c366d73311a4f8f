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
	headers  bool     // its sources may have some
	keys     map[string]any
}

// builds is what the commands so far have built. The tests of a file share one folder, so one's build serves the next.
type builds struct {
	made map[string]program // by the executable's path
	make bool
	line string // of a workflow's step that builds for all the tests
}

// note reports whether a command is a build.
func (b *builds) note(words []string) bool {
	if words[0] == "make" {
		// Another target, such as test, runs something.
		runs := slices.ContainsFunc(words[1:], func(target string) bool { return runningTarget().MatchString(target) })
		b.make = b.make || !runs
		return !runs
	}
	for _, l := range languages() {
		if l.isCompiledBy(words[0]) {
			if l.makesExecutable() {
				b.compile(l, words[1:])
			}
			return true
		}
	}
	return projectBuild().MatchString(strings.Join(words, " "))
}

var (
	projectBuild  = text.Pattern(`^(cmake|cargo build|go mod|(\S*/)?(mvnw?|gradlew?)( -\S+)*( (clean|compile|assemble))+( -\S+)*$)`)
	projectRun    = text.Pattern(`^(?:\S*/)?(gradlew?|mvnw?|cargo)( -\S+| compile)* (run|exec:java)( -q| --(quiet|release|console=plain))*$`)
	runningTarget = text.Pattern(`(?i)test|check|run|grade`)
	testFile      = text.Pattern(`(^|[/._-])(?i:test(s|er)?)([/._\d-]|$)|\.spec$|[a-z]Test(s|er)?$|(^|/)Test[A-Z]`)
)

func (b *builds) compile(l language, words []string) {
	p, output := program{language: l.ID, headers: len(l.traits.Headers) > 0}, ""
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
	if !l.knownToMake() {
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
	if found := projectRun().FindStringSubmatch(strings.Join(words, " ")); found != nil {
		source := "*.java"
		if found[1] == "cargo" {
			source = "*.rs"
		}
		return program{name: "main", language: languageOf(source).ID, sources: []string{source}}, len(words)
	}
	if !strings.Contains(words[0], "/") {
		for _, l := range languages() {
			if p, length := l.starts(words); length > 0 {
				return p, length
			}
		}
	} else if file := path.Clean(words[0]); !path.IsAbs(file) {
		if p, ok := b.made[file]; ok {
			return p, 1
		}
		if b.make && path.Ext(file) != shellScript {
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
