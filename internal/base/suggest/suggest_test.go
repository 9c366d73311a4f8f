package suggest

import "testing"

func TestHint(t *testing.T) {
	names := []string{"two-cart", "maze-path", "a"}
	for typed, want := range map[string]string{
		"twocart":  `did you mean "two-cart"?`,
		"Two-Crat": `did you mean "two-cart"?`,
		"maze":     `did you mean "maze-path"?`,
		"b":        "",
		"knapsack": "",
	} {
		if got := Hint(typed, names); got != want {
			t.Errorf("Hint(%q) = %q, want %q", typed, got, want)
		}
	}
}
