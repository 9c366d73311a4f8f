//go:build linux && (amd64 || arm64) && !portable

package cli

import (
	"testing"

	"grader/internal/e2e/testkit"
)

const areaProblem = `limits: {time: 2s}
prompts: ignore
cases:
  - {input: "3\n4", answer: "Area is 12"}
  - {input: "3\n4", answer: "Area is 13"}
  - {input: "3\n4", answer: "12"}
`

func TestPausesQuestionsAndBuffersCostNothing(t *testing.T) {
	const (
		java = "import java.io.*;\npublic class A { public static void main(String[] x) throws Exception {\n" +
			"java.util.Scanner s = new java.util.Scanner(System.in);\n"
		c    = "#include <stdio.h>\nint main(void) { int a, b;\n"
		rust = "use std::io::*;\n" +
			"fn read() -> i32 { let mut s = String::new(); stdin().read_line(&mut s).unwrap(); s.trim().parse().unwrap() }\n"
	)
	for _, c := range []struct{ name, tool, file, source string }{
		{"pause", "python3", "a.py", "a = int(input('w: ')) * int(input('h: '))\nprint('Area is', a)\ninput('Press Enter to exit')"},
		{"bare pause", "python3", "a.py", "print('Area is', int(input()) * int(input()))\ninput()"},
		{"pause in Korean", "python3", "a.py", "print('Area is', int(input()) * int(input()))\nprint('\\n엔터를 누르세요')\ninput()"},
		{"question", "python3", "a.py", "print('Width?')\na = int(input('> '))\nprint('And height')\nprint('Area is', a * int(input('> ')))"},
		{"spinning pause", "gcc", "a.c", c + `scanf("%d %d", &a, &b); getchar(); printf("Area is %d\nFin...", a * b); while (getchar() != '\n'); }`},
		{"pause with no wait", "gcc", "a.c", c + `scanf("%d %d", &a, &b); printf("Area is %d\nPress any key", a * b); getchar(); }`},
		{"setvbuf", "gcc", "a.c", c + `static char kept[999]; setvbuf(stdout, kept, _IOFBF, 999);
printf("W: "); scanf("%d", &a); printf("H: "); scanf("%d", &b); printf("Area is %d", a * b); }`},
		{"no sync", "g++", "a.cpp", `#include <iostream>
using namespace std;
int main() { ios::sync_with_stdio(false); cin.tie(0); int a, b; cout << "W: "; cin >> a; cout << "H: "; cin >> b; cout << "Area is " << a * b; }`},
		{"print", "rustc", "a.rs", rust + `fn main() { print!("W: "); let a = read(); print!("H: "); println!("Area is {}", a * read()); }`},
		{"BufWriter", "rustc", "a.rs", rust + `fn main() { let mut w = BufWriter::new(stdout().lock());
write!(w, "W: ").unwrap(); let a = read(); writeln!(w, "H:").unwrap(); let b = read(); writeln!(w, "Area is {}", a * b).unwrap(); }`},
		{"bufio", "go", "a.go", `package main
import ("bufio"; "fmt"; "os")
func main() { var a, b int; w := bufio.NewWriter(os.Stdout); defer w.Flush()
fmt.Fprint(w, "W: "); fmt.Scan(&a); fmt.Fprint(w, "H: "); fmt.Scan(&b); fmt.Fprintln(w, "Area is", a*b) }`},
		{"PrintWriter", "javac", "A.java", java + `PrintWriter w = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
w.print("W: "); int a = s.nextInt(); w.println("H:"); int b = s.nextInt(); w.printf("Area is %d%n", a * b); w.close(); } }`},
		{"Scanner's pause", "javac", "A.java", java + `System.out.println("Area is " + s.nextInt() * s.nextInt());
System.out.println("Hit Enter to quit."); s.nextLine(); s.nextLine(); } }`},
		{"readline's pause", "node", "a.mjs", `import readline from "readline/promises";
const rl = readline.createInterface({input: process.stdin, output: process.stdout});
const a = await rl.question("W: "), b = await rl.question("H: "); console.log("Area is", a * b); await rl.question("Hit Enter"); rl.close();`},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Need(t, c.tool)
			t.Parallel()
			wantVerdicts(t, testkit.Folder(t, testkit.Files{"p/problem.yaml": areaProblem, c.file: c.source}), c.file, "AC WA WA")
		})
	}
}

func TestAMistakeIsNoPause(t *testing.T) {
	for _, c := range []struct{ name, tool, file, source, verdict string }{
		{"misses the end", "python3", "a.py", "while True:\n    if input() == '4': print('Area is 12')", "RE"},
		{"wants an empty line", "python3", "a.py", "while line := input():\n    if line == '3': print('Area is 12')", "RE"},
		{"wants a third number", "python3", "a.py", "print('Area is', int(input()) * int(input()))\nint(input())", "RE"},
		{"answers too late", "python3", "a.py", "a = int(input()) * int(input())\ninput()\nprint('Area is', a)", "RE"},
		{"a wrong last line", "python3", "a.py", "import sys\nfor n in sys.stdin: print('Area is 12' if int(n) == 3 else 'no area')", "WA"},
		{"never flushes", "go", "a.go", `package main
import ("bufio"; "fmt"; "os")
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Fprintln(bufio.NewWriter(os.Stdout), "Area is", a*b) }`, "WA"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Need(t, c.tool)
			t.Parallel()
			const problem = "limits: {time: 5s}\nprompts: ignore\ncases: [{input: \"3\\n4\", answer: Area is 12}]"
			wantVerdicts(t, testkit.Folder(t, testkit.Files{"p/problem.yaml": problem, c.file: c.source}), c.file, c.verdict)
		})
	}
}
