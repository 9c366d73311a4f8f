package program

import (
	"strings"
	"testing"

	"grader/internal/submission"
)

func cppOK(top string) string {
	return "#include <iostream>\n" + top + "\nint main() { std::cout << \"ok\"; }"
}

func goOK(imports, value string) string {
	return "package main\nimport \"fmt\"\n" + imports + "\nfunc main() { fmt.Println(" + value + ") }\n"
}

func javaPrinting(value string) string {
	return "public class Main { public static void main(String[] a) throws Exception { System.out.println(" + value + "); } }"
}

const cargoPackage = "[package]\nname = \"my-hw\"\nversion = \"0.1.0\"\n"

// Each of these prints ok. With another GCC first on the PATH, the test shows that it gives the same verdicts.
func TestWhatBuildsAtHomeBuilds(t *testing.T) {
	const stdio = "#include <stdio.h>\n"
	for name, c := range map[string]struct {
		files tree
		said  string // in the notes or the compiler's warnings
	}{
		"c/errors since GCC 14": {tree{"a.c": stdio + "#include <stdlib.h>\nint less(int *a, int *b) { return *a - *b; }\nint none() { return; }\n" +
			"void old(x);\nint zero = NULL;\nmain() { qsort(&zero, 1, 4, less); puts(toupper('a') == 'A' ? \"ok\" : \"\"); }"}, "toupper"},
		"c/bare return": {tree{"a.c": stdio + "void f() { return; }\nmain() { f(); if (printf(\"ok\\n\")) return; return 1; }"}, "without a value"},
		"c/old style":   {tree{"a.c": stdio + "int main(n, v) int n; char **v; { printf(\"ok\\n\"); return; }"}, "without a value"},
		"c/variable in a header": {tree{"g.h": "int n; void set();", "set.c": "#include \"g.h\"\nvoid set() { n = 1; }",
			"a.c": stdio + "#include \"g.h\"\nint main() { set(); if (n) puts(\"ok\"); }"}, "-fcommon"},
		"c/void main": {tree{"a.c": stdio + "void main(int n, const char *v[]) { if (n) { printf(\"ok\\n\"); return; } }"}, "declared void"},
		"c/bool, conio and Ctrl-Z": {tree{"a.c": "#include <conio.h>\n#ifdef ONLINE_JUDGE\nint main() { bool b = true; clrscr(); puts(\"ok\"); getch(); }\n#endif\n\x1a"},
			"<stdbool.h>"},
		"cpp/headers by the way":      {tree{"a.cpp": cppOK("uint64_t u = INT_MAX; void f(int *p) { std::sort(p, p); }")}, "add the #include"},
		"cpp/only the headers needed": {tree{"a.cpp": cppOK("int y1 = INT_MAX;")}, "<climits>"},
		"cpp/C++17":                   {tree{"a.cpp": cppOK("#ifdef ONLINE_JUDGE\nvoid read(char *p) { std::cin >> p; }\n#endif")}, "built as C++17"},
		"cpp/unused template":         {tree{"a.cpp": cppOK("template <class T> struct B { void f() { this->y = 1; } };")}, ""},
		"cpp/no return": {tree{"a.cpp": "#include <cstdio>\nint o() { putchar('o'); }\nbool k(int n) { if (n > 9) return true; putchar('k'); }\n" +
			"int main(int n, char **) { o(); k(n); }"}, "-Wreturn-type"},
		"cpp/void main": {tree{"a.cpp": strings.Replace(cppOK(""), "int main", "void main", 1)}, "declared void"},

		"go/constraints and order": {tree{"main.go": goOK("func init() { s += k }", "s"), "a.go": "package main\nvar s string\nfunc init() { s = \"o\" }",
			"k.go": "//go:build unix\n\npackage main\nconst k = \"k\"", "k_windows.go": "package main\nconst k = 1", "_old.go": "package main\nconst k = 2",
			"gen.go": "//go:build ignore\n\npackage main\nfunc main() {}"}, ""},
		"go/packages": {tree{"go.mod": "module x.org/hw\n", "cmd/main.go": goOK(`import "x.org/hw"`, "hw.OK"),
			"hw.go": "package hw\nimport (\"y.org/o\"; \"x.org/hw/out\")\nconst OK = o.O + out.K", "out/k.go": "package out\nconst K = \"k\"",
			"vendor/y.org/o/o.go": "package o\nconst O = \"o\""}, ""},
		"go/embed": {tree{"main.go": goOK("import \"embed\"\n//go:embed \"o o.txt\"\nvar o string\n//go:embed d\nvar d embed.FS\nvar k, _ = d.ReadFile(\"d/k\")", "o + string(k[:1])"),
			"o o.txt": "o", "d/k": "k\x00"}, ""},
		"go/old loop variable": {tree{"go.mod": "module hw\ngo 1.21\n",
			"main.go": goOK("func f() (p *string) { for _, s := range []string{\"no\", \"ok\"} { if p == nil { p = &s } }; return }", "*f()")}, ""},
		"go/a draft": {tree{"main.go": goOK(`import "hw/out"`, "out.OK"), "go.mod": "module hw\n", "out/ok.go": "package out\nconst OK = \"ok\"",
			"draft.go": "package main\nfunc f( {"}, "built without draft.go"},
		"go/newer than go.mod": {tree{"go.mod": "module hw\ngo 1.20\n", "main.go": goOK("", `min("ok", "z")`)}, "newer version"},

		"rust/library and edition": {tree{"Cargo.toml": cargoPackage + "edition = \"2024\"\ndefault-run = \"my-hw\"\n[features]\ndefault = [\"a\"]\na = []\n" +
			"[dependencies]\nunused = \"1\"\nk = { path = \"k\" }", "k/Cargo.toml": "[package]\nname = \"k\"", "k/src/lib.rs": `pub fn k() -> char { let async = 'k'; async }`,
			"src/lib.rs": `#[cfg(feature = "a")] pub fn ok() { if let Some(k) = Some(k::k()) && true { println!("o{k}") } }`, "build.rs": "fn main() {}",
			"src/main.rs": `fn main() { env!("CARGO_PKG_VERSION"); env!("CARGO_PKG_AUTHORS"); my_hw::ok() }`, "src/bin/try.rs": "fn main() {}"}, ""},
		"rust/no manifest": {tree{"a.rs": `#[cfg(ONLINE_JUDGE)] fn main() { if let 0...9 = 1 { println!("ok") } }`}, "Rust 2015"},

		"java/instance main": {tree{"Main.java": `package hw; class Main { void main() { if (Boolean.getBoolean("ONLINE_JUDGE")) System.out.println("ok"); } }`}, ""},
		"java/resources and names": {tree{"app/Main.java": "package app; " + javaPrinting(`(char) Class.forName("app.Plug").getResourceAsStream("o").read() + "" + `+
			`(char) Main.class.getResourceAsStream("/k").read()`), "app/Plug.java": "package app; class Plug {}", "app/o": "o", "resources/k": "k"}, ""},

		"python/package":       {tree{"app/__init__.py": "O = 'o'", "app/k.py": "K = 'k'", "app/__main__.py": "from app.k import K\nfrom . import O\nprint(O + K)"}, ""},
		"python/as in a shell": {tree{"a.pyw": "import inspect, os\ndef ok(): help\nok(), os.environ['ONLINE_JUDGE']\nprint(inspect.getsource(ok)[4:6])"}, ""},

		"javascript/await": {tree{"a.js": "console.log(await Promise.resolve(process.env.ONLINE_JUDGE && 'ok'));"}, ""},
		"javascript/manifest": {tree{"a.js": "import { ok } from '#b';\nconsole.log(ok);", "b.js": "export const ok = 'ok';",
			"package.json": `{"imports": {"#b": "./b.js"}}`}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			language, _, _ := strings.Cut(name, "/")
			need(t, language)
			p := build(t, shared, c.files)
			wantOutput(t, p, "", "ok")
			wantContains(t, strings.Join(p.Notes, "\n")+p.Log, c.said)
			if strings.Contains(p.Log, "cc1:") {
				t.Errorf("the student reads of our flags:\n%s", p.Log)
			}
		})
	}
}

func TestWhatCannotBeHadHereIsHeld(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		cause string // empty for a mistake, which stays a compile error
	}{
		"c/windows.h":   {tree{"a.c": "#include <windows.h>\n" + cOK}, "includes windows.h"},
		"c/scanf_s":     {tree{"a.c": "int main() { scanf_s(\"\"); }"}, "calls scanf_s"},
		"c/typo":        {tree{"a.c": "#include <studio.h>\n" + cOK}, ""},
		"cpp/strrev":    {tree{"a.cpp": cppOK("char *p = strrev(0);")}, "calls strrev"},
		"cpp/typo":      {tree{"a.cpp": cppOK("int n = m;")}, ""},
		"go/module":     {tree{"a.go": goOK(`import "x.org/lib"`, "lib.OK")}, "imports x.org/lib"},
		"go/typo":       {tree{"a.go": goOK(`import "string"`, "string.OK")}, ""},
		"rust/crate":    {tree{"Cargo.toml": cargoPackage + "[dependencies]\nrand = \"0.8\"", "src/main.rs": "fn main() { rand::random(); }"}, "the crate rand"},
		"rust/variable": {tree{"Cargo.toml": cargoPackage, "src/main.rs": `fn main() { env!("CARGO_PKG_LICENSE"); }`}, "only Cargo sets"},
		"rust/mistake":  {tree{"Cargo.toml": cargoPackage + "[dependencies]\nrand = \"0.8\"", "src/main.rs": "fn main() { x }"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			language, _, _ := strings.Cut(name, "/")
			need(t, language)
			_, err := buildOnly(t, shared, c.files.source(t), Settings{})
			if c.cause == "" {
				_ = wantError[*CompileError](t, err)
			} else {
				_ = wantError[*submission.UnusableError](t, err, c.cause)
			}
		})
	}
}

func TestACoursesFlagsAreNotRelaxed(t *testing.T) {
	need(t, "c")
	h := openHost(t, t.TempDir(), "c: {flags: [-std=c11, -Wall, -Werror]}")
	for _, code := range []string{"int main(void) { bool b = 0; return b; }", "void main(void) {}"} {
		_, err := buildOnly(t, h, tree{"a.c": code}.source(t), Settings{})
		_ = wantError[*CompileError](t, err)
	}
}

func TestADeclaredPackageThatIsAbsentExcusesACrash(t *testing.T) {
	need(t, "javascript")
	for module, ofHost := range map[string]bool{"prompt-sync": true, "promt-sync": false} {
		p := build(t, shared, tree{"a.js": "require('" + module + "')();", "package.json": `{"dependencies": {"prompt-sync": "4"}}`})
		if err := p.HostFault(p.Command(testLimits()), run(t, p, "")); (err != nil) != ofHost {
			t.Errorf("%s: the excuse is %v", module, err)
		}
	}
}
