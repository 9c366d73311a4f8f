package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Pattern compiles a regular expression when it is first needed, since every sandbox's helper initialises all packages.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// ContainsAny reports whether any of the parts is in s.
func ContainsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
