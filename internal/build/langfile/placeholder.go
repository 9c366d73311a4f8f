package langfile

import (
	"slices"
	"strings"
)

// placeholdersOf returns the placeholders that a key of the language table may use, or nil when it is plain text.
func placeholdersOf(key string) []string {
	tool := []string{"tool", "home", "platform"}
	program := append(tool[:3:3], "dir", "out", "main", "warm", "classpath")
	switch key {
	case "locate":
		return tool[:1]
	case "version":
		return tool
	case "flags", "run_flags":
		return []string{}
	case "build":
		return append(program, "flags", "sources", "source", "include", "package", "package_flags")
	case "run", "env":
		return append(program, "run_flags", "memory_mib", "heap_mib", "young_mib", "semi_mib", "start_mib",
			"stack_kib", "stack_bytes", "depth")
	}
	return nil
}

// CutPlaceholder splits a word around its first {name}. A shell's ${name} is not one.
func CutPlaceholder(word string) (before, name, after string) {
	for i := range len(word) {
		if word[i] != '{' || i > 0 && word[i-1] == '$' {
			continue
		}
		name, after, closed := strings.Cut(word[i+1:], "}")
		if closed && name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" {
			return word[:i], name, after
		}
	}
	return word, "", ""
}

func unknownPlaceholder(word string, known []string) string {
	for word != "" {
		var name string
		_, name, word = CutPlaceholder(word)
		if name != "" && !slices.Contains(known, name) {
			return name
		}
	}
	return ""
}

// NeedsOnlyTool reports whether a word has no placeholders but those of the toolchain.
func NeedsOnlyTool(word string) bool {
	return unknownPlaceholder(word, placeholdersOf("version")) == ""
}
