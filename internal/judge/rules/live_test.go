package rules

import (
	"math/rand/v2"
	"strings"
	"testing"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var (
	asProgram = Entries{}
	callsF    = Entries{Names: map[string]bool{"f": true, "t": true}, NoProgram: true}
)

func verdict(set Set, language, code string, entries Entries) string {
	breaches, doubtful := set.Check(syntax.ByID(language), []submission.File{{Path: "a", Data: []byte(code)}}, entries)
	switch {
	case doubtful:
		return "held"
	case len(breaches) > 0:
		return "broken"
	}
	return "kept"
}

func TestOnlyCodeThatTheTestsReachCounts(t *testing.T) {
	for _, row := range []struct {
		language   string
		entries    Entries
		live, dead []string // by where the loop is
	}{
		{"python", callsF, []string{
			"def f(): return g()\ndef g():\n  while 1: pass", "A = []\nfor i in b:\n  A.append(i)\ndef f(): return A",
			"def g():\n  while 1: pass\nf = g", "A = [x for x in y]\nB = A[:]\ndef f(): return B",
			"class T:\n  def __eq__(self, o):\n    while 1: pass", "class V(B):\n  def visit(self):\n    while 1: pass\ndef f(): V().go()",
			"def f(): return globals()['g']()\ndef g():\n  while 1: pass",
			"A = []\ndef fill():\n  while 1: A.append(1)\nfill()\ndef f(): return A",
			"def f(): return d['a']\n@d.register\ndef g():\n  while 1: pass",
		}, []string{
			"def f(): pass\ndef g():\n  while 1: g()", "def f():\n  def g():\n    while 1: pass\n  return 1",
			"def f(x): return x\nx = 1\nfor i in x: print(f(x))",
			"A = []\ndef f(): A\nif __name__ == '__main__':\n  import b\n  for x in b: A.clear()",
			"def f(): pass\ndef main():\n  while 1: f()\nmain()", "def f(): pass\n@lru_cache(None)\ndef g():\n  while 1: pass",
			"class T:\n  def f(self): pass\n  def g(self):\n    while 1: pass",
			"def f(): pass\nclass U(TestCase):\n  def test(self):\n    while 1: pass",
		}},
		{"python", asProgram, []string{"while 1: pass", "def main():\n  while 1: pass\nif __name__ == '__main__': main()"},
			[]string{"def main():\n  while 1: pass\nprint(1)"}},
		{"javascript", callsF, []string{"function g() { for (;;); }\nmodule.exports = {f: g}",
			"const f = () => (function go() { for (;;); })()",
			"class T { constructor() { for (;;); } }", "let a = []\nfor (;;) a.push(1)\nconst f = () => a"},
			[]string{"function f() {}\nfunction g() { for (;;); }\nmodule.exports = {f, g}",
				"function f() {}\nif (require.main === module) { for (;;); }"}},
		{"javascript", asProgram, []string{"rl.on('line', function read(l) { for (;;); })"},
			[]string{"const g = () => { for (;;); }\nlog(1)"}},
		{"c", asProgram, []string{"int main() { qsort(a, g); }\nint g() { for (;;); }", "#define R for (;;)\nint main() { R; }"},
			[]string{"int g(int);\nint main() {}\nint g(int n) { for (;;); }", "#define R for (;;)\nint main() {}"}},
		{"cpp", callsF, []string{"struct S { S() { for (;;); } };\nint f() { S s; }", "int f() {}\nbool operator<(A a, A b) { for (;;); }"},
			[]string{"int f() {}\nint main() { for (;;) f(); }"}},
		{"java", asProgram, []string{"class M { void main() { new Thread(new R()); } }\nclass R implements Runnable { public void run() { for (;;); } }",
			"class M { void main() { s(new C() { public int compare(A a) { for (;;); } }); } }"},
			[]string{"class M { void main() { new M(); } static void g() { for (;;); } void h() { for (;;); } }"}},
		{"go", asProgram, []string{"func main() { sort.Sort(S{}) }\nfunc (s S) Less() { for {} }", "func init() { for {} }\nfunc main() {}"},
			[]string{"func main() {}\nfunc g() { for {} }"}},
		{"rust", asProgram, []string{"fn main() { p(S) }\nimpl Display for S { fn fmt() { loop {} } }"},
			[]string{"fn main() {}\n#[cfg(test)] mod tests { #[test] fn t() { loop {} } }"}},
	} {
		for forbid, programs := range map[string][]string{"broken": row.live, "kept": row.dead} {
			for _, code := range programs {
				forbidden := verdict(Set{Forbid: []string{Loop}}, row.language, code, row.entries)
				required := verdict(Set{Require: []string{Loop}}, row.language, code, row.entries)
				if forbidden != forbid || required == forbid {
					t.Errorf("%s, %q: forbid is %s, and require is %s", row.language, code, forbidden, required)
				}
			}
		}
	}
}

func TestWhatMeetsRequire(t *testing.T) {
	for _, row := range []struct{ entry, in, code, want string }{
		{Recursion, "", "def g(n): return g(n)\ndef f(n): return 1\nprint(g(1))", "broken"},
		{Recursion, "f", "def f(n):\n  def g(n): return g(n)\n  return 1", "broken"},
		{Recursion, "f", "def f(n):\n  def g(n): return g(n)\n  return g(n)", "kept"},
		{"sorted", "", "def g(a): return sorted(a)\ndef f(a): return a", "broken"},
		{"assert", "", "def f(a): return a\nif __name__ == '__main__':\n  assert f(1)", "kept"},
		{"def area", "", "def f(a): return a\ndef area(): pass", "kept"},
	} {
		if got := verdict(Set{Require: []string{row.entry}, In: row.in}, "python", row.code, callsF); got != row.want {
			t.Errorf("%s in %q: got %s", row.entry, row.code, got)
		}
	}
}

func TestAStudentsOwnNameBreaksNoRule(t *testing.T) {
	for _, row := range []struct{ language, entry, code, want string }{
		{"python", "sorted", "def f(x):\n  sorted = []\n  sorted.append(g(sorted=1))\n  return sorted", "kept"},
		{"python", "max", "def f(x):\n  max, min = x\n  return max\ndef g(min, max):\n  return max", "kept"},
		{"python", "sorted", "class A:\n  def f(self):\n    self.sorted = 1\n    return self.sorted", "kept"},
		{"python", "sorted", "sorted = sorted\ndef f(x): return sorted(x)", "broken"},
		{"python", "sorted", "def f(x, s=sorted): return s(x)", "broken"},
		{"python", "max", "def g():\n  max = 1\ndef f(x): return reduce(max, x)", "broken"},
		{"python", "sum", "def sum(x): return 0\nprint(sum(y))", "kept"},
		{"python", "sort", "def sort(x): x.sort()", "broken"},
		{"python", ".sort", "class A:\n  def sort(self): pass\n  def f(self): self.sort()", "kept"},
		{"python", ".sort", "class A:\n  def sort(self): pass\ndef f(a): a.sort()", "held"},
		{"c", "strlen", "int strlen(char *);\nint main() { strlen(s); }\nint strlen(char *s) { return 0; }", "kept"},
		{"c", "strlen", "int main() { int n = strlen(s); }", "broken"},
		{"c", "pow", "#define pow(a, b) pow(a, b)\nint main() { pow(1, 2); }", "broken"},
		{"cpp", "max", "int f(int a[]) { int min, max; max = a[0]; return max; }", "kept"},
		{"cpp", "sort", "void sort(V &v) { sort(v.begin(), v.end()); }", "broken"},
		{"cpp", "vector", "using std::vector; int f(vector<int> a) {}", "broken"},
		{"java", "sort", "class A { void sort(int[] a) { Arrays.sort(a); } }", "broken"},
		{"java", "sort", "class A { void sort(int[] a) {} void f(boolean sort) { if (sort) sort(a); } }", "kept"},
		{"java", "ArrayList", "import java.util.ArrayList; class A { void f(ArrayList a) {} }", "broken"},
		{"javascript", "reverse", "function f(s) { let reverse; reverse += s; return reverse }", "kept"},
		{"go", "max", "func f(a []int) int { max := 0\n return max }", "kept"},
		{"rust", "sum", "fn f(a: V) -> i32 { let mut sum: i32 = 0; sum }", "kept"},
		{"rust", "sum", "fn f(a: V) -> i32 { let sum = a.iter().sum::<i32>(); sum }", "broken"},
		{"python", "*", "a = b ** 2", "kept"}, {"python", "*", "a *= 2", "broken"}, {"python", "**", "a **= 2", "broken"},
		{"c", "+", "int f() { i++; }", "kept"}, {"c", "/", "#include <sys/types.h>", "kept"}, {"java", "*", "import java.util.*;", "kept"},
		{"c", "*", "int main(int n, char *v[]) {}", "held"}, {"c", "*", "int f(char *v) { return a * b; }", "broken"},
	} {
		if got := verdict(Set{Forbid: []string{row.entry}}, row.language, row.code, Entries{Unknown: true}); got != row.want {
			t.Errorf("%s in %q: got %s, want %s", row.entry, row.code, got, row.want)
		}
	}
}

func TestDoesNothing(t *testing.T) {
	for language, programs := range map[string][2]string{
		"c":          {"#include <stdio.h>\nint main(void) { return 0; }", "int main(void) { puts(\"a\"); }"},
		"cpp":        {"using namespace std; int main() {}", "int main() { std::cout << 1; }"},
		"go":         {"package main\nimport (\"fmt\")\nfunc f(a int) (int, error) { return 0, nil }", "func f(a int) int { return a }"},
		"java":       {"public class A { public static void main(String[] a) {} }", "class A { int n = 1; }"},
		"javascript": {"function f(a) {}", "console.log(1)"},
		"python":     {"def f(a=1):\n  '''Doc.'''\n  return None", "def f(a):\n  return 2 * a"},
		"rust":       {"fn main() {}", "fn f(a: i32) -> i32 { 2 * a }"},
	} {
		for i, code := range programs {
			if got := DoesNothing(syntax.ByID(language), []submission.File{{Path: "a", Data: []byte(code)}}); got != (i == 0) {
				t.Errorf("%q: got %t", code, got)
			}
		}
	}
}

func TestAnyRunOfTokensIsChecked(t *testing.T) {
	words := strings.Fields(`f f g T ( ) ( ) { } [ ] . , ; : = => -> :: * < > @
		def class function fn func impl for if import lambda return 1 "a" #define`)
	words = append(words, "\n", "\n", "\n  ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		code := ""
		for range random.IntN(16) {
			code += words[random.IntN(len(words))] + []string{"", " "}[random.IntN(2)]
		}
		for _, language := range languages {
			set := Set{Forbid: []string{"f", ".f", "*", ".", "f(", Loop}, Require: []string{Recursion, "def f"}}
			set.In = []string{"", "f"}[random.IntN(2)]
			l, files := syntax.ByID(language), []submission.File{{Path: "a", Data: []byte(code)}}
			DoesNothing(l, files)
			if breaches, _ := set.Check(l, files, callsF); len(breaches) == 0 && !strings.Contains(code, "def") {
				t.Errorf("%s: %q has no def, and meets the rules", language, code)
			}
		}
	}
}
