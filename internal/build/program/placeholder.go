package program

import (
	"runtime"
	"strconv"
	"strings"

	"grader/internal/build/langfile"
)

// values give each placeholder its words.
type values map[string][]string

func (v values) set(name string, words ...string) values {
	v[name] = words
	return v
}

// expand fills in a command. A placeholder that is a whole word may become any number of words.
func (v values) expand(command []string) []string {
	out := make([]string, 0, len(command)+8)
	for _, word := range command {
		before, name, after := langfile.CutPlaceholder(word)
		if before == "" && name != "" && after == "" {
			out = append(out, v[name]...)
			continue
		}
		for word = before; name != ""; word += before {
			word += strings.Join(v[name], " ")
			before, name, after = langfile.CutPlaceholder(after)
		}
		out = append(out, word)
	}
	return out
}

func (t *Toolchain) values() values {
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
