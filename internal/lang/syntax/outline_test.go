package syntax

import (
	"strings"
	"testing"
)

var examples = []struct{ language, src, want string }{
	{"c", "// int main() {}\nconst char *s = \"int main() {\"; /* int solution() {} */", ""},
	{"c", "// spliced \\\nint main() {}", ""},
	{"c", "int main();\nint solution(int);\nint f() { return solution(1) + main(); }", ""},
	{"c", "auto s = R\"x()\" int main() {} )x\"; int n = 1'000; char q = '\"'; auto solution(int) -> int {}", "solution"},
	{"c", "#if 0\nint main() { don't\n#if 1\n#endif\n#else\nint solution() {}\n#endif", "solution"},
	{"c", "#define OPEN {\n#include \"a.h\" // it's\nsigned\nmain(void)\n{}", "entry a.h"},
	{"c", "struct A { int main() { return 0; } };", ""},
	{"go", "package p\nimport (\n\t\"fmt\"\n\tx \"a/b\"\n)\nimport . \"os\"\nvar s = `\nfunc main() {}`\nfunc (T) main() {}", "fmt a/b os"},
	{"go", "package main\nfunc main() {}\nfunc solution() {}", "entry solution"},
	{"rust", "/* /* */ fn main() {} */ fn solution<'a>(x: &'a str) { let _ = (r#\"\"}fn main() {\"#, '}'); }", "solution"},
	{"rust", "mod util;\nmod inner { fn main() {} }\nfn f() { '\"'; }\nfn main() {}", "entry util"},
	{"python", "'''\nprint(1)\n'''\nimport sys\nsys.setrecursionlimit(9)\ninput = sys.stdin.readline\nA = [[0] * 4 for _ in range(4)]\n" +
		"@cache(1)\ndef solution(a,\nb=f()):\n    print(a)\n# print(2)\n    return a + \\\nf(b)\n", "solution sys"},
	{"python", "def solution(): pass\nif __name__ == '__main__':\n    main()", "entry solution"},
	{"python", "def f(): pass\n_ = f()", "entry"},
	{"python", "print 1", "entry"},
	{"python", "s = '# def solution():'\nimport a.b as c, d; from ..e import (f,\ng)\nfrom . import h\ndef k():\n  import i", "a.b d ..e ..e.f ..e.g . .h i"},
	{"javascript", "// main()\nconst s = `${`}` + '`'} f()`, r = /['/]\\//;\nfunction solution({ a }) { g(a / 2, '/'); }\nclass A { f() { g(); } }", "solution"},
	{"javascript", "const solution = (m) => f(m)\nconst q = new Set(), fs = require('fs')\nmodule.exports = { solution }", "solution fs"},
	{"javascript", "const solution = m => f(m)\nconsole.log(solution(1))", "entry solution"},
	{"javascript", "(function () {})()", "entry"},
	{"javascript", "(async () => { await f(); })();", "entry"},
	{"javascript", "import a from './a.js';\nexport function solution() {}", "solution ./a.js"},
	{"java", "// CCC '13\n/* public class Old { public static void main(String[] a) {} } */ class A { String s = \"\"\"\n\" void main(String[] a) {\"\"\"; char c = '{'; }", ""},
	{"java", "package hw1; import java.util.*; class A { static public void main(String a[]) throws Exception {} }", "entry java.util. main=hw1.A"},
	{"java", "class A { Class<?> c = A.class; void main(int x) {} void f() { main(null); new B() { int solution() {} }; } }", ""},
	{"java", "@Note({1}) public final class A<T> { enum E { X { } } record R(int x) { int solution(int[][] m) {} } void main(String... a) {} }",
		"entry solution main=A solution=A$R public=A"},
	{"java", "void main() {}", "entry main="},
}

func TestOutlines(t *testing.T) {
	for _, e := range examples {
		o := ByID(e.language).Outline(e.src)
		var got []string
		if o.Entry {
			got = append(got, "entry")
		}
		if o.Solution {
			got = append(got, "solution")
		}
		got = append(got, o.Imports...)
		for _, c := range o.Mains {
			got = append(got, "main="+c.Binary())
		}
		for _, c := range o.Solutions {
			got = append(got, "solution="+c.Binary())
		}
		if o.Public != "" {
			got = append(got, "public="+o.Public)
		}
		if strings.Join(got, " ") != e.want {
			t.Errorf("%s\ngot %q, want %q", e.src, got, e.want)
		}
	}
}

func FuzzOutlines(f *testing.F) {
	for _, e := range examples {
		f.Add(e.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		for _, l := range languages {
			l.Outline(src)
		}
		if o := ByID("go").Outline(src); !strings.HasPrefix(src[o.PackageAt:], o.Package) || o.Entry && !strings.HasPrefix(src[o.MainAt:], "main") {
			t.Errorf("wrong offsets: %+v", o)
		}
	})
}
