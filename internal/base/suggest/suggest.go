// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestTypo keeps the quadratic distance away from text that is no name.
const longestTypo = 200

// Suffix is Hint for the end of a message: it starts with "; " unless it is empty.
func Suffix(typed string, names []string) string {
	if hint := Hint(typed, names); hint != "" {
		return "; " + hint
	}
	return ""
}

// Hint returns `did you mean "NAME"?` for the nearest of names, or "" when none is near.
func Hint(typed string, names []string) string {
	if len(typed) > longestTypo {
		return ""
	}
	typed = strings.ToLower(typed)
	near := max(2, len(typed)/3)
	best, bestDistance := "", near+1
	for _, name := range names {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(typed, lower)
		if len(typed) >= 3 && strings.HasPrefix(lower, typed) {
			distance = min(distance, near)
		}
		if distance < bestDistance && distance < max(len(typed), len(lower)) {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", best)
}
