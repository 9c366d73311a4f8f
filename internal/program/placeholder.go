package program

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// values give each placeholder its words.
type values map[string][]string

func (v values) set(name string, words ...string) values {
	v[name] = words
	return v
}

// placeholdersOf returns the placeholders that a key of the language table may use, or nil when it is plain text.
func placeholdersOf(key string) []string {
	tool := []string{"tool", "home", "platform"}
	program := append(tool[:3:3], "dir", "out", "main", "warm")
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

// cutPlaceholder splits a word around its first {name}. A shell's ${name} is not one.
func cutPlaceholder(word string) (before, name, after string) {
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
		_, name, word = cutPlaceholder(word)
		if name != "" && !slices.Contains(known, name) {
			return name
		}
	}
	return ""
}

// expand fills in a command. A placeholder that is a whole word may become any number of words.
func (v values) expand(command []string) []string {
	out := make([]string, 0, len(command)+8)
	for _, word := range command {
		before, name, after := cutPlaceholder(word)
		if before == "" && name != "" && after == "" {
			out = append(out, v[name]...)
			continue
		}
		for word = before; name != ""; word += before {
			word += strings.Join(v[name], " ")
			before, name, after = cutPlaceholder(after)
		}
		out = append(out, word)
	}
	return out
}

func (t *toolchain) values() values {
	return values{"tool": {t.Path}, "home": {t.Home}, "platform": {runtime.GOOS + "_" + runtime.GOARCH}}
}

// setMemory sizes a runtime for a memory limit. Resident memory is what is
// judged, so heap and stack may each take all that the runtime itself leaves.
func (v values) setMemory(limit int64) {
	const runtimeMiB = 48
	memory := max(limit>>20, 16)
	heap := max(memory-runtimeMiB, memory/2)
	young := min(max(heap/8, 2), 256)
	stack := min(heap, 1024) << 20 // the largest stack that the JVM accepts
	for name, n := range map[string]int64{
		"memory_mib": memory, "heap_mib": heap, "young_mib": young, "semi_mib": max(young/3, 1),
		"start_mib": min(young*3, heap), "stack_kib": stack >> 10, "stack_bytes": stack, "depth": max(memory, 128) << 10,
	} {
		v.set(name, strconv.FormatInt(n, 10))
	}
}
