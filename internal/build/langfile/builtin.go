package langfile

import (
	"maps"
	"slices"
)

// Traits are what reading a problem needs to know of a built-in language.
type Traits struct {
	ClassPath bool // it takes jars

	// The codes and extensions by which a Kattis package means it. Without them, such a package's programs in it are skipped.
	KattisCodes, KattisExtensions []string
}

var builtins = map[string]Traits{}

// Register adds a built-in language.
func Register(id string, t Traits) { builtins[id] = t }

// Builtin reports false for a language that is not built in.
func Builtin(id string) (Traits, bool) {
	t, known := builtins[id]
	return t, known
}

// InKattis lists the built-in languages that a Kattis package can use.
func InKattis() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(builtins)), func(id string) bool { return builtins[id].KattisCodes == nil })
}

// ByKattisCode returns the id for a language code of that format, or "".
func ByKattisCode(code string) string {
	for id, t := range builtins {
		if slices.Contains(t.KattisCodes, code) {
			return id
		}
	}
	return ""
}

// IsKattisSource reports whether that format means a built-in language by an extension.
func IsKattisSource(extension string) bool {
	return slices.ContainsFunc(InKattis(), func(id string) bool { return slices.Contains(builtins[id].KattisExtensions, extension) })
}
