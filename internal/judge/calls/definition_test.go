package calls

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/internal/submission"
)

func source(path, code string) submission.File {
	return submission.File{Path: path, Data: []byte(code)}
}

func TestEachLanguageFindsItsFunctions(t *testing.T) {
	for _, row := range []struct{ id, code, want string }{
		{"c", "int a(int);\nstatic int b(void) { if (a(1)) { c(); } }\nold(x, y) int x, y; { }", "b old"},
		{"cpp", "namespace n { class K : public B { public: int a() const { } }; }\nint K::b() { }", "n.K.a K.b"},
		{"cpp", `extern "C" { int a() { struct L { int b() { } }; } } auto c = [](int) { };`, "a c"},
		{"go", "package main\nfunc init() {}\nfunc a() { b := func() {} }\nfunc (s *S) c() {}\nvar (\nd = func() {}\n)", "a S.c d"},
		{"java", "class A { A() { } @B(1) int b() { new R() { void c() { } }; } record P(int x) { int d() { } } }", "A.b A.P.d"},
		{"javascript", "function a() { { function b() {} } }\nconst c = x => x, d = 1\nclass K { e() {} }", "a c e"},
		{"python", "def a():\n    b = lambda: 1\nc = lambda: 1\nclass K:\n    def d(self): pass\n# def e():", "a c K d"},
		{"rust", "mod m { impl T for S { fn a() { fn b() {} } } }\nmod tests { fn c() {} }\nfn d() -> [u8; 2] {}", "m.S.a d"},
	} {
		var names []string
		for _, d := range readFile(row.id, source("a", row.code)).Definitions {
			names = append(names, strings.Join(append(d.Scope, d.Name()), "."))
		}
		if got := strings.Join(names, " "); got != row.want {
			t.Errorf("%s\ndefines %q, want %q", row.code, got, row.want)
		}
	}
}

func TestThePlainestDefinitionComesFirst(t *testing.T) {
	f := readFile("cpp", source("a", "struct A { virtual int is_odd() {} };\nstruct B { int is_odd() {} };\n"+
		"int isOdd() {}\nint is_odd() {}"))
	var lines []int
	for _, d := range f.Find("is_odd") {
		lines = append(lines, f.Tokens[d.At].Line)
	}
	if !slices.Equal(lines, []int{4, 3, 2, 1}) {
		t.Errorf("got the lines %v", lines)
	}
}

// Such a function is held for the teacher, where one that is plainly missing fails.
func TestAFunctionInAnUnknownFormIsNotMissing(t *testing.T) {
	for _, row := range []struct {
		id, code string
		may      bool
	}{
		{"c", "#define gcd(a, b) 1", true},
		{"c", "int (*gcd)(int) = other;", true},
		{"c", "int main(void) { int gcd = x; }", false},
		{"c", "int gcd;", false},
		{"cpp", "Euclid gcd;", true},
		{"java", "class A { Op gcd = Math::max; }", true},
		{"rust", "use other::euclid as gcd;", true},
		{"rust", "mod tests { fn gcd() {} }", false},
	} {
		if got := readFile(row.id, source("a", row.code)).mayDefine("gcd"); got != row.may {
			t.Errorf("%s: got %v", row.code, got)
		}
	}
}

func TestAScratchMainGoesAndTheLinesStay(t *testing.T) {
	const code = "int a() { }\nint\nmain() try {\n} catch (...) { }\nstruct K { int main() { } };"
	got := string(readFile("cpp", source("a", code)).WithoutMain())
	if got != "int a() { }\n   \n            \n                 \nstruct K { int main() { } };" {
		t.Errorf("got %q", got)
	}
}

func TestTheWorkIsTheFileWithMostFunctions(t *testing.T) {
	const a, b = "def a(): pass\n", "def b(): pass\n"
	for want, files := range map[string][]submission.File{
		"[both.py]":           {source("one.py", a), source("both.py", a+b)},
		"[first.py draft.py]": {source("first.py", a), source("draft.py", a+"x = 1"), source("copy.py", a)},
		"[a.py]":              {source("a.py", a), source("partner.py", b)},
		"[variable.py]":       {source("constant.py", "a = 'text'"), source("variable.py", "a = cached(slow)")},
	} {
		var got []string
		for _, p := range rulesOf(t, "a()", "b()").Harness("python", files) {
			got = append(got, p.Work)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestSignaturesAreWrittenAsAStudentWould(t *testing.T) {
	r := rulesOf(t, "top_words(allWords: string[], k: int) -> long")
	for id, want := range map[string]string{
		"c":          "long top_words(char **all_words, int all_words_length, int k)",
		"cpp":        "long long top_words(vector<string> &all_words, int k)",
		"go":         "func topWords(allWords []string, k int) int64",
		"java":       "static long topWords(String[] allWords, int k)",
		"javascript": "function topWords(allWords, k)",
		"python":     "def top_words(all_words: list[str], k: int) -> int",
		"rust":       "fn top_words(all_words: &[String], k: i32) -> i64",
		"cobol":      "",
	} {
		if got := Declare(id, r.Functions[0]); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
	if got := r.Harness("cobol", []submission.File{source("a.cob", "")}); got != nil {
		t.Errorf("a language without calls has the drivers %v", got)
	}
}

func FuzzHarness(f *testing.F) {
	for _, code := range []string{
		"", "int f(int *a, int n) {", "mod m { fn f(a: &[i32]) {} }", "import a; int f(int[] a) {}", "f = x => x\ndo",
	} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for id := range languages {
			programs := rulesOf(t, "f(a: int[]) -> int").Harness(id, []submission.File{source("a", code)})
			if len(programs) != 1 || programs[0].Entry == "" {
				t.Errorf("%s: got %d programs, or one with no entry", id, len(programs))
			}
		}
	})
}
