package program

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/sandbox"
)

// Each of these reads a word and a number. "deep" recurses that far, "hold" keeps that
// many MiB in use, "churn" makes that much garbage beside 100 MiB, and "crash" fails on line 3.
var exercises = map[string]tree{
	"c": {"my work.c": `#include <stdio.h>
#include <stdlib.h>
void crash(void) { abort(); }
int deep(int n) { volatile int local = 1; return n ? deep(n - 1) + local : 0; }
int main(void) {
	char mode[9]; int n;
	if (scanf("%s %d", mode, &n) != 2) return 1;
	if (mode[0] == 'd') n = deep(n);
	if (mode[0] == 'h') { volatile char *p = malloc((size_t)n << 20); for (size_t i = 0; i < (size_t)n << 20; i += 4096) p[i] = 1; }
	if (mode[1] == 'r') crash();
	printf("%d\n", n);
}`},
	"cpp": {"my work.cpp": `#include <cstdio>
#include <vector>
void crash() { throw 1; }
int deep(int n) { volatile int local = 1; return n ? deep(n - 1) + local : 0; }
std::vector<char> held;
int main() {
	char mode[9]; int n;
	if (scanf("%s %d", mode, &n) != 2) return 1;
	if (mode[0] == 'd') n = deep(n);
	if (mode[0] == 'h') held.assign((size_t)n << 20, 1);
	if (mode[1] == 'r') crash();
	printf("%d\n", n);
}`},
	"go": {"my work.go": `package main
import "fmt"
func crash() { panic("no") }
func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) + 1 }
var held, garbage []byte
func fill(n int) []byte { b := make([]byte, n<<20); for i := 0; i < len(b); i += 4096 { b[i] = 1 }; return b }
func main() {
	var mode string; var n int
	fmt.Scan(&mode, &n)
	switch mode {
	case "deep": n = deep(n)
	case "hold": held = fill(n)
	case "churn": held = fill(150); for range n { garbage = fill(1) }
	case "crash": crash()
	}
	fmt.Println(n)
}`},
	"java": {"my work.java": `import java.util.*;
public class Main {
	static void crash() { throw new IllegalStateException(); }
	static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
	static byte[] held;
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		String mode = in.next(); int n = in.nextInt();
		if (mode.equals("deep")) n = deep(n);
		if (mode.equals("hold")) held = new byte[n << 20];
		if (mode.equals("churn")) { byte[][] ring = new byte[1500][]; for (int i = 0; i < n * 10; i++) ring[i % 1500] = new byte[100000]; }
		if (mode.equals("crash")) crash();
		System.out.println(n);
	}
}`},
	"python": {"my work.py": `import sys
def crash():
    raise ValueError("MemoryError is not the matter")
sys.setrecursionlimit(2000)
def deep(n): return deep(n - 1) + 1 if n else 0
mode, n = input().split()
n = int(n)
if mode == "deep": n = deep(n)
if mode == "hold": held = b"x" * (n << 20)
if mode == "crash": crash()
print(n)
exit()
`},
	"javascript": {"my work.js": `let [mode, n] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ");
n = Number(n);
function crash() { throw new Error("no"); }
function deep(n) { return n ? deep(n - 1) + 1 : 0; }
const held = [];
if (mode === "deep") n = deep(n);
if (mode === "hold") for (let i = 0; i < n * 128; i++) held.push(new Array(1024).fill(i));
if (mode === "churn") for (let i = 0; i < n * 128; i++) held[i % 16000] = new Array(1024).fill(i);
if (mode === "crash") crash();
console.log(n);
`},
	"rust": {"my work.rs": `use std::hint::black_box;
fn deep(n: usize) -> usize { if n == 0 { 0 } else { black_box(deep(n - 1)) + 1 } }
fn crash() { panic!("no") }
fn main() {
	let line = std::io::stdin().lines().next().unwrap().unwrap();
	let (mode, n) = line.split_once(' ').unwrap();
	let mut n: usize = n.parse().unwrap();
	match mode { "deep" => n = deep(n), "hold" => { black_box(vec![1u8; n << 20]); } "crash" => crash(), _ => {} }
	println!("{n}");
}`},
}

func TestRuntimesFitTheMemoryLimit(t *testing.T) {
	crashSites := map[string]string{"go": "my work.go:3", "java": "(my work.java:3)", "python": `File "my work.py", line 3`,
		"javascript": "(my work.js:3:", "rust": "my work.rs:3:"}
	for language, files := range exercises {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			need(t, language)
			p := build(t, shared, files)
			if p.Language != language {
				t.Errorf("the language is %s", p.Language)
			}
			depth := 1000000
			if language == "python" {
				depth = 250000
			}
			for mode, n := range map[string]int{"deep": depth, "hold": 170, "churn": 1000} {
				t.Run(mode, func(t *testing.T) { wantOutput(t, p, fmt.Sprint(mode, " ", n), fmt.Sprint(n)) })
			}
			if u := run(t, p, "hold 1024"); u.Stop != sandbox.MemoryLimit && !p.OutOfMemory(u) {
				t.Errorf("holding 1 GiB: %s\n%s", u.Failure(testLimits()), u.Stderr.Head)
			}
			u := run(t, p, "crash 0")
			message := string(p.Tidy(u.Stderr.Head))
			if u.OK() || p.OutOfMemory(u) || strings.Contains(message, shared.CacheDir) || strings.Contains(message, OutFolder) {
				t.Errorf("a crash gave %q, out of memory %v:\n%s", u.Failure(testLimits()), p.OutOfMemory(u), message)
			}
			wantContains(t, message, crashSites[language])
		})
	}
}

func TestCompileErrorsNameTheStudentsFileAndLine(t *testing.T) {
	for language, c := range map[string]struct{ name, code, want string }{
		"c":          {"-a.c", "int main(void) {\n\treturn x;\n}\n", "-a.c:2:"},
		"cpp":        {"it's.CPP", "int main() {\n\treturn x;\n}\n", "it's.CPP:2:"},
		"go":         {"a_test.go", "package main\nfunc main() { x() }\n", "a_test.go:2:"},
		"java":       {"fast io.java", "public class Main {\npublic static void main(String[] a) { x(); } }\n", "fast io.java:2:"},
		"python":     {"숙제.py", "print(1)\nprint(2 +)\n", `File "숙제.py", line 2`},
		"javascript": {"a#1.js", "console.log(1);\nconsole.log(2 +);\n", "a#1.js:2"},
		"rust":       {"a b.rs", "fn main() {\n\tx();\n}\n", "a b.rs:2:"},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			need(t, language)
			_, err := buildOnly(t, shared, tree{c.name: c.code}.source(t), Settings{})
			log := wantError[*CompileError](t, err, c.want).Log
			if strings.Contains(log, shared.CacheDir) || strings.Contains(log, OutFolder) || strings.Contains(log, "node:internal") {
				t.Errorf("the log shows our own files:\n%s", log)
			}
		})
	}
}

func TestPythonBehavesAsWhenRunPlainly(t *testing.T) {
	need(t, "python")
	p := build(t, shared, tree{"a.py": `import dataclasses, pickle, sys
@dataclasses.dataclass
class Point:
    x: int
try:
    import no_such_module
except ImportError:
    pass
print(__name__, pickle.loads(pickle.dumps(Point(1))), sys.argv[1:], any("-packages" in p for p in sys.path))
print(hash("a") if sys.flags.hash_randomization else "fixed")
quit()
`})
	wantOutput(t, p, "", "__main__ Point(x=1) ['-x', 'y z'] True\nfixed", "-x", "y z")
	if u := run(t, build(t, shared, tree{"a.py": "x = [0] * 10**17\nprint(x)"}), ""); !p.OutOfMemory(u) {
		t.Errorf("a MemoryError is not out of memory:\n%s", u.Stderr.Head)
	}
}

func TestCompilerCannotReadTheCache(t *testing.T) {
	need(t, "c")
	if shared.Pool.Level() == sandbox.None {
		t.Skip("no isolation here")
	}
	other := build(t, shared, tree{"other.c": "int main(void) { return 0; }"})
	_, err := buildOnly(t, shared, tree{"a.c": `#include "` + other.built.dir + `/other.c"`}.source(t), Settings{})
	wantContains(t, wantError[*CompileError](t, err).Log, "other.c")
}
