package classroom

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	build "grader/internal/build/program"
)

const shellScript = ".sh"

// language is a built-in one. The commands with which we build and run it show how others do.
type language struct {
	*build.Spec
	traits *build.Builtin
}

// languages leaves out the shell: a script that a test runs is likelier the teacher's than the student's.
func languages() (all []language) {
	for spec, traits := range build.EachBuiltin {
		if !slices.Contains(spec.Extensions, shellScript) {
			all = append(all, language{spec, traits})
		}
	}
	return all
}

func findLanguage(is func(language) bool) *language {
	for spec, traits := range build.EachBuiltin {
		if l := (language{spec, traits}); is(l) {
			return &l
		}
	}
	return nil
}

func languageByID(id string) *language {
	return findLanguage(func(l language) bool { return l.ID == id })
}

// languageOf is nil for a file that is no source. A header is none.
func languageOf(file string) *language {
	return findLanguage(func(l language) bool { return slices.Contains(l.Extensions, path.Ext(file)) })
}

// emptyProgram starts and ends in a file, with no more than the word that a language's sample prints.
func (l language) emptyProgram(file string) string {
	return strings.NewReplacer(`"ok"`, `""`, "echo ok", "echo", "Sample", fspath.Stem(file)).Replace(l.Sample)
}

func (l language) isCompiledBy(tool string) bool {
	return slices.Contains(l.Tool, tool) && len(l.Build) > 0 && l.Build[0][0] == "{tool}" && l.Run[0] != "{tool}"
}

func (l language) makesExecutable() bool { return strings.HasPrefix(l.Run[0], "{out}/") }

// knownToMake says that its compiler takes the options of cc, and that Makefiles are for it.
func (l language) knownToMake() bool { return l.traits.MakeCompiler != "" }

// starts returns the program that a command starts in this language, and how many of its words do that: 0 if it starts none.
func (l language) starts(words []string) (program, int) {
	switch tool := words[0]; {
	case slices.Contains(l.Interpreters, strings.TrimRight(tool, "0123456789.")):
		return l.source(words, 1)
	case slices.Contains(l.Tool, tool) && len(words) > 1 && words[1] == "run":
		return l.source(words, 2)
	case tool == path.Base(l.Run[0]) && slices.Contains(l.Run, "{classpath}"):
		return l.class(words)
	}
	return program{}, 0
}

func (l language) source(words []string, at int) (program, int) {
	for at < len(words) && (words[at] == "-u" || words[at] == "-B") {
		at++
	}
	if at >= len(words) || !slices.Contains(l.Extensions, path.Ext(words[at])) {
		return program{}, 0
	}
	return program{name: withoutExtension(words[at]), language: l.ID, sources: []string{path.Clean(words[at])}}, at + 1
}

func (l language) class(words []string) (program, int) {
	at := 1
	if len(words) > 3 && (words[1] == "-cp" || words[1] == "-classpath") && !strings.ContainsAny(words[2], ":*") {
		at = 3
	}
	if at >= len(words) || strings.HasPrefix(words[at], "-") {
		return program{}, 0
	}
	name := strings.ReplaceAll(strings.TrimSuffix(words[at], l.Extensions[0]), ".", "/")
	return program{name: name, language: l.ID, sources: []string{path.Base(name) + l.Extensions[0]}}, at + 1
}
