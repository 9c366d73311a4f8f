package bench

import (
	"fmt"
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkCalls sets calls of a function against the same sums as plain cases, in each language.
func BenchmarkCalls(b *testing.B) {
	for _, l := range []struct {
		file, code string
		count      int
	}{
		{"sum.c", "#include <stdio.h>\nint add(int a, int b) { return a + b; }\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }", 2000},
		{"sum.cpp", "#include <iostream>\nint add(int a, int b) { return a + b; }\nint main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }", 500},
		{"sum.rs", "fn add(a: i32, b: i32) -> i32 { a + b }\nfn main() { let s = std::io::read_to_string(std::io::stdin()).unwrap(); let mut n = s.split_whitespace().map(|w| w.parse().unwrap()); println!(\"{}\", add(n.next().unwrap(), n.next().unwrap())); }", 500},
		{"sum.go", "package main\nimport \"fmt\"\nfunc add(a, b int) int { return a + b }\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(add(a, b)) }", 500},
		{"sum.py", "def add(a, b):\n    return a + b\nprint(add(*map(int, input().split())))\n", 100},
		{"Sum.java", "class Sum { static int add(int a, int b) { return a + b; } public static void main(String[] args) { var in = new java.util.Scanner(System.in); System.out.println(add(in.nextInt(), in.nextInt())); } }", 20},
		{"sum.js", "function add(a, b) { return a + b; }\nconsole.log(add(...require('fs').readFileSync(0, 'utf8').split(' ').map(Number)));", 20},
	} {
		b.Run(l.file, func(b *testing.B) {
			spec := "functions: \"add(a: int, b: int) -> int\"\ncases:\n"
			for i := range l.count {
				spec += fmt.Sprintf("  - {call: \"add(%d, 1)\", returns: %d}\n", i, i+1)
			}
			dir := folder(b, testkit.Files{"plain.yaml": sums(l.count), "calls.yaml": spec, l.file: l.code})
			plain, calls := run(b, "plain.yaml", l.file, "--jobs", "1"), run(b, "calls.yaml", l.file, "--jobs", "1")
			t := race(b, dir, plain, calls)
			cpu := func(words []string) float64 {
				command := dir.Command(words[0], words[1:]...)
				dir.Run(command).Want(0)
				return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
			}
			b.ReportMetric(cpu(calls)/cpu(plain), "x-plain-cpu")
			b.ReportMetric(t[1]/t[0], "x-plain")
		})
	}
}
