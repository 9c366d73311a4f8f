package export

import (
	"slices"
	"strings"

	"grader/internal/build/needs"
	"grader/internal/build/program"
	"grader/internal/class/assignment"
)

// needsArguments are further words for toolchains.sh, each after a space: the problems' Debian packages,
// and the tools that setup runs. The loader has checked each name.
func needsArguments(work *assignment.Work) string {
	var words []string
	add := func(word string) {
		if !slices.Contains(words, " "+word) {
			words = append(words, " "+word)
		}
	}
	for _, part := range work.Parts {
		for _, name := range part.Problem.Needs.Apt {
			add(debianPackage + name)
		}
		for _, need := range part.Problem.Needs.Setup {
			add(program.LanguageFor(needs.Named(need.Tool)))
			add(need.Tool)
		}
	}
	return strings.Join(words, "")
}

// ifSetup returns the text only for problems that grader setup has work to do for.
func ifSetup(work *assignment.Work, text string) string {
	if slices.ContainsFunc(work.Parts, func(part assignment.Part) bool { return len(part.Problem.Needs.Setup) > 0 }) {
		return text
	}
	return ""
}

// handoutNeeds is the paragraph that tells students to install the packages, if there are any.
func handoutNeeds(work *assignment.Work) string {
	if needsArguments(work) == "" {
		return ""
	}
	return "The tests need some packages. Run `grader setup .` once before them: it installs those, or says how to.\n\n"
}
