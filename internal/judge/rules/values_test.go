package rules

import "testing"

func TestRecursionThroughAValueIsHeld(t *testing.T) {
	for _, row := range []struct{ language, code, want string }{
		{"python", "class F:\n  def __call__(me, n): return me(n - 1)\nf = F()", "held"},
		{"python", "f = (lambda g: lambda n: g(g, n))(lambda g, n: g(g, n - 1))", "held"},
		{"javascript", "const f = memoised((n) => f(n - 1));", "held"},
		{"cpp", "struct F { int operator()(int n) { return (*this)(n - 1); } };\nF f;", "held"},
		{"javascript", "function f(n) { return f.call(null, n - 1); }", "held"},
		{"python", "class M(dict):\n  def __missing__(self, n): return self[n - 1]\ndef f(n): return M()[n]", "held"},
		{"python", "class N:\n  @property\n  def v(self): return self.next.v\ndef f(n): return n.v", "held"},
		{"python", "class N:\n  def __pow__(self, e): return self ** (e - 1)\ndef f(n): return N() ** n", "held"},
		{"python", "def slow(n): return f(n - 1)\nf = cache(slow)", "held"},
		{"cpp", "struct P { int a, b; P(int a, int b) : a(a), b(b) {} };\nint f(int n) { return P(n, n).a; }", "broken"},
		{"python", "def f(n):\n  max = max(n, 1)\n  return max", "broken"},
		{"javascript", "const f = memoised((n) => n);\nf(1);", "broken"},
	} {
		if got := verdict(Set{Require: []string{Recursion}}, row.language, row.code, callsF); got != row.want {
			t.Errorf("%q is %s, want %s", row.code, got, row.want)
		}
	}
}

func TestRuleInAVariableIsHeld(t *testing.T) {
	for code, want := range map[string]string{
		"def g(n): return g(n)\nf = g":                                        "held",
		"def g(n): return fast(n)\nfast = cache(g)\ndef f(n): return fast(n)": "held",
		"def g(n): return fast(n)\nfast = cache(g)\ndef f(n): return n":       "broken",
		"def g(n):\n  f = 1": "broken",
	} {
		if got := verdict(Set{Require: []string{Recursion}, In: "f"}, "python", code, callsF); got != want {
			t.Errorf("%q is %s, want %s", code, got, want)
		}
	}
}

func TestWhatOnlyANameLeadsToIsHeld(t *testing.T) {
	const alias = "class Raiser:\n  @classmethod\n  def up(cls, n):\n    while n: n = cls.up(n - 1)\nR = Raiser\n"
	for _, entry := range []string{Recursion, Loop} {
		for code, want := range map[string]string{alias + "def f(n): return R.up(n)": "held", alias + "def f(n): return n": "broken"} {
			if got := verdict(Set{Require: []string{entry}, In: "f"}, "python", code, callsF); got != want {
				t.Errorf("%s: %q is %s, want %s", entry, code, got, want)
			}
		}
	}
}

func TestACallWithTypesIsFollowed(t *testing.T) {
	code := "template <class T> T g(T n) { return g<T>(n - 1); }\nint f(int n) { return g<long long>(n); }"
	if got := verdict(Set{Forbid: []string{Recursion}, In: "f"}, "cpp", code, callsF); got != "broken" {
		t.Errorf("the recursion is %s, want broken", got)
	}
}

func TestAnOwnMacroWithAForbiddenNameIsHeld(t *testing.T) {
	code := "#define max(a, b) (a > b ? a : b)\nint f(int n) { return max(n, 1); }"
	if got := verdict(Set{Forbid: []string{"max("}}, "c", code, callsF); got != "held" {
		t.Errorf("the macro is %s, want held", got)
	}
}
