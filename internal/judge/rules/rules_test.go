package rules

import (
	"slices"
	"strings"
	"testing"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var languages = []string{"c", "cpp", "go", "java", "javascript", "python", "rust"}

func check(set Set, language, code string) (lines []string) {
	breaches, _ := set.Check(syntax.ByID(language), []submission.File{{Path: "a", Data: []byte(code)}}, Entries{Unknown: true})
	for _, b := range breaches {
		lines = append(lines, b.String())
	}
	return lines
}

func TestRecursion(t *testing.T) {
	// What is in doubt meets require, and does not break forbid.
	for want, programs := range map[string][][2]string{
		"yes": {
			{"c", "int f(int n) { return n ? f(n - 1) : 0; }"},
			{"c", "int g(int); struct s *f(int n) { return g(n); } int g(int n) { return !f(n); }"},
			{"c", "#define AGAIN f(1)\nint f(int n) { return AGAIN; }"},
			{"c", "int h() { if (x) { return 1;\nint f(int n) { return f(n) "},
			{"cpp", "struct T { T() : a(1), b{2} {} int f(map<int, int> m, int n = 0) const { return f(m); } };"},
			{"cpp", "int T::f(int n) { return this->f(n); }"},
			{"cpp", "int main() { function<int(int)> f = [&](int n) -> int { return f(n); }; }"},
			{"go", "func f(n interface{}) interface{} { return f(n) }"},
			{"go", "func (t *T) f(n int) (int, error) { return t.f(n) }"},
			{"go", "func main() { var f func(int)\n f = func(n int) { f(n) } }"},
			{"java", "class A { int f(int n) throws X, Y { return g(n); } int g(int n) { return A.f(n); } }"},
			{"java", "class A { int f(int n) { return f(n, 0); } int f(int n, int m) { int f = 1; return f(n, m); } }"},
			{"javascript", "const f = n => n ? f(n - 1)\n : 0"},
			{"javascript", "function f(n) { return `${f(n)}` }"},
			{"javascript", "class A { f(n) { return [...this.f(n)] } }"},
			{"javascript", "function f(n) { return [...f(n)] }"},
			{"python", "def f(n):\n  def go(k):\n    return go(k)\n  return go(n)"},
			{"python", "class A:\n  def f(self):\n    return f'{self.f()}'"},
			{"python", "f = lambda n: n and f(n - 1)"},
			{"python", "def f(n:\n  return g(n)\ndef g(n)\n  return g(n)"},
			{"rust", "fn f<T: Copy>(n: T) -> [u8; 2] { f::<T>(n) }"},
			{"rust", "impl<T> Tr for A<T> { fn f(&self) { Self::g() } fn g() { A::f() } }"},
		},
		"no": {
			{"c", "int f(int); int f(int n) { /* f(n) */ puts(\"f(n)\"); return 1; } int main() { f(f(1)); }"},
			{"c", "int sum(int n) { int sum = 0; printf(\"%d\", sum); return sum; }"},
			{"cpp", "void sort(V &v) { std::sort(v); } int max(int a, int b, int c) { return max(a, max(b, c)); }"},
			{"go", "func Sort(a []int) { sort.Sort(a) }"},
			{"java", "class A { A() { new A(1); } int abs(int n) { return Math.abs(n) + super.abs(n); } int f() { return f(1); } int f(int n) { return 1; } }"},
			{"javascript", "const f = n => n + 1\nconsole.log(f(1))\nfunction sort(a) { return a.sort() }"},
			{"python", "def f(n):\n  return 1\nprint(f(1))\ndef count(s):\n  return s.count('a')"},
			{"python", "class A(B):\n  def __init__(self):\n    super().__init__()\n  def len(self):\n    return len(self)"},
			{"python", "def total(a):\n  total = 0\n  print(total)\ndef run(f):\n  f()\ndef f():\n  run(print)"},
			{"rust", "impl A { fn new() -> A { A(Vec::new()) } } fn len(s: &str) -> usize { s.len() }"},
		},
		"doubt": {
			{"java", "class Node { int size() { return 1 + next.size(); } }"},
			{"java", "class A { void p(int n) { p(\"\"); } void p(String s) {} }"},
			{"python", "class T:\n  def __init__(self, n):\n    self.left = T(n - 1)"},
			{"python", "class T:\n  def __str__(self):\n    return str(self.left)"},
			{"java", "class T { T(int n) { left = new T(n - 1); } }"},
			{"c", "int f(int n) { int (*g)(int) = f; return g(n); }"},
			{"python", "def depth(t):\n  return max(map(depth, t))"},
			{"cpp", "int main() { auto f = [](auto self, int n) { return self(self, n); }; }"},
		},
	} {
		for _, p := range programs {
			broken, met := check(Set{Forbid: []string{Recursion}}, p[0], p[1]) != nil, check(Set{Require: []string{Recursion}}, p[0], p[1]) == nil
			if broken != (want == "yes") || met != (want != "no") {
				t.Errorf("%s, %q: want %s, but forbid is broken: %t, and require is met: %t", p[0], p[1], want, broken, met)
			}
		}
	}
}

func TestEntries(t *testing.T) {
	for _, row := range []struct {
		language, entry string
		with, without   []string
	}{
		{"c", Loop, []string{"#define R for(;;)", "f() { a: goto a; }", "f() { do x(); while (y); }"}, []string{"f() { goto a; a: do {} while (0); format(\"for\"); }"}},
		{"rust", Loop, []string{"fn f() { loop {} }", "fn f() { 'a: for x in y {} }"}, []string{"impl<T> A<T> for B {} impl A for C {}"}},
		{"python", Loop, []string{"[x for x in y]", "while 1: pass"}, []string{"loop = 'for' # while"}},
		{"javascript", Loop, []string{"for (x of y) {}"}, []string{"Symbol.for(a); b = {for: 1}"}},
		{"go", Loop, []string{"func f() { for {} }"}, []string{"var while = `for`"}},
		{"java", "Arrays.sort", []string{"Arrays\n  .sort(a)"}, []string{"Arrays.sorted(a)"}},
		{"python", "sorted", []string{"f'{sorted(a)}'"}, []string{"is_sorted = f'sorted {{sorted}}'"}},
		{"cpp", ".sort", []string{"a.sort()", "a->sort()"}, []string{"sort(a)"}},
		{"cpp", "#include <algorithm>", []string{"# include<algorithm>"}, []string{"// #include <algorithm>"}},
		{"python", "import numpy", []string{"import numpy as n", "from numpy.a import b", "import os, numpy"}, []string{"import numpy2\nf(a, numpy)"}},
		{"go", "import sort", []string{"import (\n\"fmt\"\ns \"sort\"\n)"}, []string{"import \"fmt\"\nfunc f() { g(\"sort\") }"}},
		{"javascript", "import fs", []string{"require('node:fs')", "import {a} from \"fs\""}, []string{"f('fs')"}},
	} {
		for _, code := range slices.Concat(row.with, row.without) {
			if found := check(Set{Forbid: []string{row.entry}}, row.language, code) != nil; found != slices.Contains(row.with, code) {
				t.Errorf("%s in %q: found is %t", row.entry, code, found)
			}
		}
	}
}

func TestInCoversAFunctionAndWhatItCalls(t *testing.T) {
	for language, code := range map[string]string{
		"c":          "int helper() {\n for (;;); }\nint countEights() { return helper(); }\nint main() { while (1) main(); }",
		"cpp":        "int helper() {\n for (;;); }\nauto countEights() -> int { return helper(); }\nint main() { while (1) main(); }",
		"go":         "func helper() {\n for {} }\nfunc countEights() { helper() }\nfunc main() { for { main() } }",
		"java":       "class A { int helper() {\n for (;;); }\nint countEights() { return helper(); }\nvoid main() { while (x) main(); } }",
		"javascript": "function helper() {\n for (;;); }\nconst countEights = () => helper()\nwhile (1) countEights()",
		"python":     "def helper():\n  while 1: pass\ndef count_eights(): return helper()\nwhile 1: count_eights()",
		"rust":       "fn helper() {\n loop {} }\nfn count_eights() { helper() }\nfn main() { loop { main() } }",
	} {
		want := []string{"a:2: a loop is not allowed in count_eights, which uses helper", "a:3: count_eights must use recursion, and does not"}
		if got := check(Set{Forbid: []string{Loop}, Require: []string{Recursion}, In: "count_eights"}, language, code); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", language, got)
		}
		if got := check(Set{Forbid: []string{Loop}, In: "other"}, language, code); !slices.Equal(got, []string{"a:1: there is no function other"}) {
			t.Errorf("%s: got %q", language, got)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("#define f(x) g\nint f(int n) { a = [&](b) { f(n); goto a; } }")
	f.Add("class A:\n def f(self): f'{self.f()}'\nfunc (a B) f() {}\nimpl A { fn f() {} }\nf = async (a) => `${f(a)}`")
	f.Fuzz(func(t *testing.T, code string) {
		for _, language := range languages {
			for _, in := range []string{"", "f"} {
				set := Set{Forbid: []string{Loop, Recursion, "import a", "f", ".f", "*", "."}, Require: []string{Recursion, "def f"}, In: in}
				l, files := syntax.ByID(language), []submission.File{{Path: "a", Data: []byte(code)}}
				breaches, _ := set.Check(l, files, Entries{Names: map[string]bool{"f": true}, NoProgram: len(code)%2 == 0})
				DoesNothing(l, files)
				for _, b := range breaches {
					if b.Line < 1 || b.Line > strings.Count(code, "\n")+1 {
						t.Errorf("%s: %v is outside the file", language, b)
					}
				}
			}
		}
	})
}
