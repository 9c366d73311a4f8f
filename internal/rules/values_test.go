package rules

import "testing"

func TestRecursionThroughAValueIsHeld(t *testing.T) {
	for _, row := range []struct{ language, code, want string }{
		{"python", "class F:\n  def __call__(me, n): return me(n - 1)\nf = F()", "held"},
		{"python", "f = (lambda g: lambda n: g(g, n))(lambda g, n: g(g, n - 1))", "held"},
		{"javascript", "const f = memoised((n) => f(n - 1));", "held"},
		{"cpp", "struct F { int operator()(int n) { return (*this)(n - 1); } };\nF f;", "held"},
		{"python", "def f(n):\n  max = max(n, 1)\n  return max", "broken"},
		{"javascript", "const f = memoised((n) => n);\nf(1);", "broken"},
	} {
		if got := verdict(Set{Require: []string{Recursion}}, row.language, row.code, callsF); got != row.want {
			t.Errorf("%q is %s, want %s", row.code, got, row.want)
		}
	}
}
