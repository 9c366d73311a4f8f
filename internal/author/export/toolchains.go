package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/memcheck"
	"grader/internal/submission"
)

// installable lists the languages and tools that toolchains.sh knows.
func installable() []string {
	return append(program.BuiltinIDs(), "make", "clang", "clang-sanitizers", "valgrind")
}

// toolchainScript returns toolchains.sh, with each built-in language's way of being installed.
func toolchainScript() []byte {
	var checks, installers []string
	for _, id := range program.BuiltinIDs() {
		installer := program.InstallerOf(id)
		body := strings.ReplaceAll(strings.TrimSpace(installer.Script), "\n", "\n    ")
		checks = append(checks, fmt.Sprintf("    %s) %s ;;", id, installer.Check))
		installers = append(installers, fmt.Sprintf("install_%s() {\n    %s\n}", id, body))
	}
	return fill("toolchains.sh", "@CHECKS@", strings.Join(checks, "\n"), "@INSTALLERS@", strings.Join(installers, "\n\n"),
		"@BUILTIN@", strings.Join(program.BuiltinIDs(), " | "))
}

// debianPackage starts an argument of toolchains.sh that names a package.
const debianPackage = "apt:"

// languagesNeeded lists the languages in use, and then the tools that their builds call.
func languagesNeeded(ctx context.Context, suite *cases.Suite, own []string) []string {
	languages := languagesUsed(ctx, suite, own)
	settings, _ := suite.Jury.Settings(ctx) // copying the files reports one that cannot be read
	var tools []string
	for _, id := range languages {
		tools = append(tools, suite.Host.Extras(id, settings.Includes[id])...)
	}
	if slices.Contains(tools, "clang") && jury.Needs(suite.Problem, memcheck.Sanitizers) { // GCC's come with it
		tools = append(tools, "clang-sanitizers")
	}
	if jury.Needs(suite.Problem, memcheck.Valgrind) {
		tools = append(tools, "valgrind")
	}
	for _, c := range suite.Cases() {
		if c.Needs().Package != "" {
			tools = append(tools, debianPackage+c.Needs().Package)
		}
	}
	slices.Sort(tools)
	return append(languages, slices.Compact(tools)...)
}

// languagesUsed lists the languages that submissions may be in, and those of some of the problem's own programs.
func languagesUsed(ctx context.Context, suite *cases.Suite, own []string) []string {
	known := suite.Host.LanguageIDs()
	needed := slices.Clone(suite.Problem.Allow)
	if len(needed) == 0 {
		needed = languagesTested(suite)
	}
	usual := slices.DeleteFunc(slices.Clone(known), program.IsLastResort) // together the others would take gigabytes
	if len(needed) == 0 {
		needed = slices.Clone(usual)
	}
	for _, path := range own {
		var plans []*program.Plan
		source, err := submission.ReadProgram(suite.Problem.FS, path)
		if err == nil {
			plans, err = suite.Host.Plain().Plan(ctx, source, program.Settings{})
		}
		switch {
		case err != nil: // its language is not on this machine, or it needs a driver
			needed = append(needed, usual...)
		case plans[0].Language == program.Executable:
			needed = append(needed, lists.Filter(known, func(id string) bool { return program.InstallerOf(id).ForScripts })...)
		default:
			needed = append(needed, plans[0].Language)
		}
	}
	return slices.DeleteFunc(known, func(id string) bool { return !slices.Contains(needed, id) })
}

// languagesTested lists the languages of the unit tests, unless some other case runs a submission in any language.
func languagesTested(suite *cases.Suite) (ids []string) {
	for _, c := range suite.Cases() {
		if c.Needs().Language != "" {
			ids = append(ids, c.Needs().Language)
		} else if !c.Traits().ReadsSource {
			return nil
		}
	}
	return ids
}

// toolchainArguments are the words to call toolchains.sh with, each after a space.
func toolchainArguments(languages []string, options Options) string {
	var words strings.Builder
	for _, id := range languages {
		if slices.Contains(installable(), id) || strings.HasPrefix(id, debianPackage) {
			words.WriteString(" " + id)
		} else {
			options.Tell("warning: the export cannot install the language %s; add that to its toolchains.sh", id)
		}
	}
	return words.String()
}

// addLanguageFile carries the course's language file along, if there is one, and returns the flag that names it.
func addLanguageFile(files map[string][]byte, name string, options Options) (flag string, err error) {
	if options.Languages.Name == "" {
		return "", nil
	}
	files[name] = options.Languages.Data
	return " --languages " + name, nil
}
