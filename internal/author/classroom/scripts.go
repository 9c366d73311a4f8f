package classroom

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
)

// This file finds the lines that a command stands for: in a Makefile, a package.json or a script of the shell.

var makefiles = []string{"GNUmakefile", "makefile", "Makefile"}

// rule returns what a Makefile says that a target needs, and the lines that make it.
func (r *repository) rule(folder, target string) (needs, recipe string) {
	rule := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(strings.ToValidUTF8(target, "?")) + `\s*:(.*)\n?((?:\t.*\n?)*)`)
	for _, name := range makefiles {
		if found := rule.FindStringSubmatch(r.text(path.Join(folder, name))); found != nil {
			return found[1], strings.ReplaceAll(found[2], "\t@", "\t")
		}
	}
	return "", ""
}

// anyRuns reports whether one of some targets of make may do more than build, by starting a program that was built.
func (r *repository) anyRuns(folder, targets string) bool {
	return slices.ContainsFunc(strings.Fields(targets), func(target string) bool {
		needs, recipe := r.rule(folder, target)
		return runningTarget().MatchString(target) && !strings.Contains(recipe, "-o") && needs+recipe != ""
	})
}

var npmRun = text.Pattern(`^(npm|yarn|pnpm)( -s| --silent)? (?:run(?:-script)? )?(t|test|[\w:-]*test[\w:-]*)( |$)`)

// npmScript returns the line that npm test and its like stand for, or "".
func (r *repository) npmScript(folder string, words []string) string {
	line := text.ShellQuote(words...)
	start := npmRun().FindStringSubmatch(line)
	var project struct{ Scripts map[string]string }
	if start == nil || json.Unmarshal([]byte(r.text(path.Join(folder, "package.json"))), &project) != nil {
		return ""
	}
	script := project.Scripts[start[3]]
	if start[3] == "t" {
		script = project.Scripts["test"]
	}
	if script == "" {
		return ""
	}
	own, passed, _ := strings.Cut(" "+line[len(start[0]):], " -- ")
	args := lists.Filter(strings.Fields(own), func(word string) bool { return start[1] != "npm" || word[0] != '-' })
	return strings.TrimSpace(strings.Join(slices.Concat([]string{script}, args, []string{passed}), " "))
}

// lacksScript reports a command of npm that the teacher's package.json does not define. That file replaces the student's.
func (r *repository) lacksScript(folder string, words []string) bool {
	start := npmRun().FindStringSubmatch(text.ShellQuote(words...))
	isPlain := !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") }) // --prefix names another project
	return start != nil && start[1] == "npm" && isPlain && r.has(path.Join(folder, "package.json")) && r.npmScript(folder, words) == ""
}

var startsShell = text.Pattern(`^#!.*\b(ba)?sh\b`)

// shellScript returns the text of the repository's script that a command runs without arguments, or "".
func (r *repository) shellScript(folder string, words []string) string {
	file, args := r.scriptFile(folder, words)
	if file == "" || len(args) > 0 {
		return ""
	}
	return string(text.LF([]byte(r.text(file))))
}

// scriptFile returns the repository's script of the shell that a command runs, or "", and its arguments.
func (r *repository) scriptFile(folder string, words []string) (file string, args []string) {
	byShell := len(words) > 1 && slices.Contains([]string{"sh", "bash"}, strings.TrimPrefix(words[0], "/bin/"))
	if byShell {
		words = words[1:]
	}
	file = path.Join(folder, words[0])
	isScript := func() bool { return path.Ext(file) == shellScript || startsShell().MatchString(r.text(file)) }
	if r.has(file) && (byShell || strings.Contains(words[0], "/") && isScript()) {
		return file, words[1:]
	}
	return "", nil
}
