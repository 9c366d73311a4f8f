package cpp

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/submission"
)

const cmakeFile = "CMakeLists.txt"

var (
	cmakeComment = text.Pattern(`(?s)#\[\[.*?\]\]|#[^\n]*`)
	cmakeCommand = text.Pattern(`(?m)^\s*(\w+)\s*\(([^)]*)\)`)
	cmakeMacro   = text.Pattern(`^(?:-D)?([A-Za-z_]\w*(?:=[^$]*)?)$`)
	cmakeLevel   = text.Pattern(`(?:CXX_STANDARD\s+"?|cxx_std_|-std=(?:c|gnu)\+\+)(1[147]|2[036])\b`)
)

// cmakeFlags returns the standard and the macros that the teacher's files set outright. CMake itself is not run, since most projects
// have it download their framework. What depends on a condition or a variable is left to the problem's flags.
func cmakeFlags(files []submission.File) (flags []string) {
	standard := ""
	for _, f := range files {
		depth := 0
		for _, command := range cmakeCommand().FindAllStringSubmatch(cmakeComment().ReplaceAllString(string(f.Data), ""), -1) {
			name, words := strings.ToLower(command[1]), strings.Fields(command[2])
			switch {
			case slices.Contains([]string{"if", "function", "macro"}, name):
				depth++
			case slices.Contains([]string{"endif", "endfunction", "endmacro"}, name):
				depth--
			case depth > 0:
			case name == "add_definitions", name == "add_compile_definitions":
				flags = append(flags, macroFlags(words)...)
			case name == "target_compile_definitions" && len(words) > 0:
				flags = append(flags, macroFlags(words[1:])...)
			default:
				if m := cmakeLevel().FindStringSubmatch(command[2]); m != nil {
					standard = max(standard, m[1], "14") // the frameworks need that
				}
			}
		}
	}
	if standard != "" {
		flags = append(flags, "-std=gnu++"+strings.NewReplacer("23", "2b", "26", "2c").Replace(standard))
	}
	return flags
}

func macroFlags(words []string) (flags []string) {
	for _, word := range words {
		m := cmakeMacro().FindStringSubmatch(strings.ReplaceAll(word, `\"`, `"`))
		// These choose a target or a framework's main, and the last would turn the tests' assertions off.
		if m != nil && strings.Count(word, `"`)%2 == 0 && !slices.Contains([]string{"PUBLIC", "PRIVATE", "INTERFACE", "NDEBUG"}, m[1]) &&
			!text.ContainsAny(m[1], "_CONFIG_MAIN", "_CONFIG_RUNNER", "_CONFIG_IMPLEMENT", "_CONFIG_DISABLE") {
			flags = append(flags, "-D"+m[1])
		}
	}
	return flags
}
