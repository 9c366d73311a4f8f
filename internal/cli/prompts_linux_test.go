//go:build linux && (amd64 || arm64) && !portable

package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func wantVerdicts(t *testing.T, dir testkit.Dir, submission, want string) runner.Result {
	t.Helper()
	var result runner.Result
	outcome := dir.Grader("run", "p", submission, "--format", "json")
	outcome.JSON(&result)
	var got []string
	for _, c := range result.Cases {
		got = append(got, string(c.Verdict))
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("got %s, want %s: %s", got, want, outcome)
	}
	return result
}

func TestPromptsAreIgnoredInEveryLanguage(t *testing.T) {
	const problem = `limits: {time: 5s}
prompts: ignore
cases:
  - {input: "1\n2", answer: "3"}
  - {input: "1\n3", answer: {contains: "4"}}
  - {input: "1\n2", answer: {contains: "4"}}
  - {input: "1\n2", answer: "4"}
  - {input: "1\n2", answer: "3", prompts: keep}
`
	for _, c := range []struct{ tool, file, source string }{
		{"python3", "a.py", "a = int(input('1 of 4: '))\nprint('\\nAnd 4 more?')\nprint(a + int(input()))"},
		{"gcc", "a.c", `#include <stdio.h>
int main(void) { int a, b; printf("1 of 4: "); scanf("%d", &a); puts("And 4 more?"); scanf("%d", &b); printf("\n%d\n", a + b); }`},
		{"g++", "a.cpp", `#include <iostream>
int main() { std::ios::sync_with_stdio(false); int a, b; std::cout << "1 of 4: "; std::cin >> a; std::cout << "More> "; std::cin >> b; std::cout << a + b; }`},
		{"javac", "A.java", `public class A { public static void main(String[] x) { java.util.Scanner s = new java.util.Scanner(System.in);
System.out.print("1 of 4: "); int a = s.nextInt(); System.out.println("Enter 4 more"); System.out.println(a + s.nextInt()); } }`},
		{"go", "a.go", `package main
import "fmt"
func main() { var a, b int; fmt.Print("1 of 4: "); fmt.Scan(&a); fmt.Print("More: "); fmt.Scan(&b); fmt.Println(a + b) }`},
		{"rustc", "a.rs", `use std::io::*;
fn ask(p: &str) -> i32 { print!("{p}"); stdout().flush().unwrap(); let mut s = String::new(); stdin().read_line(&mut s).unwrap(); s.trim().parse().unwrap() }
fn main() { println!("{}", ask("1 of 4: ") + ask("More:\n")); }`},
		{"node", "a.js", `const rl = require("readline/promises").createInterface({input: process.stdin, output: process.stdout});
(async () => { const a = +await rl.question("1 of 4: "); console.log(a + +await rl.question("More: ")); rl.close(); })();`},
	} {
		t.Run(c.file, func(t *testing.T) {
			testkit.Need(t, c.tool)
			t.Parallel()
			result := wantVerdicts(t, testkit.Folder(t, testkit.Files{"p/problem.yaml": problem, c.file: c.source}), c.file, "AC AC WA WA WA")
			if got := result.Cases[3].Message; !strings.Contains(got, "expected 4, got 3") {
				t.Errorf("the difference is %s", got)
			}
		})
	}
}

func TestPromptsHideNoWrongAnswer(t *testing.T) {
	testkit.Slow(t)
	const (
		twoValues = `printf 'a: '; dd bs=2 count=1 2>/dev/null >a; printf 'b: '; read b; echo $(($(cat a) + b))`
		evens     = `printf 'n: '; while read n; do [ $((n % 2)) = 1 ] || echo "$n is even"; printf 'n: '; done`
	)
	for _, c := range []struct{ entry, program, verdict string }{
		{`input: "1 2", answer: 3`, twoValues, "AC"},
		{`input: "1\n2", command: '$PROGRAM | cat', answer: "2 is even"`, evens, "AC"},
		{`input: "1\n2\n4"`, `echo Numbers; while read n; do [ $n = 1 ] || echo "$n is even"; done`, "AC"},
		{`input: "1\n2\n4"`, `echo Numbers; while read n; do echo "$n is even"; done`, "WA"},
		{`input: "1\n2\n4"`, `echo Numbers; read n; read n; read n; echo "$n is even"`, "WA"},
		{`input: "a\nb", answer: b`, `cat`, "WA"},
		{`input: 1, answer: {regex: '\b4\b'}`, `echo Enter 4 numbers; read n; echo 5`, "WA"},
		{`input: 1, answer: 1`, `echo 7; sleep 0.05; printf 'n: '; read n; echo 1`, "WA"},
		{`input: 1, answer: 1`, `printf 'n: '; read n; echo 1; exit 3`, "RE"},
		{`input: 1, writes: [out]`, `printf 'n: '; read n; touch out`, "AC"},
		{`input: 2, compare: {checker: same, protocol: testlib}`, `echo Number; read n; echo $n is even`, "AC"},
		{`input: 2, compare: {checker: same, protocol: testlib}`, `echo 2 is even; read n; echo 3 is even`, "WA"},
		{`input_file: long, answer: ""`, `printf 'n: '; while read n; do printf 'n: '; done`, "JE"},
	} {
		t.Run(c.entry, func(t *testing.T) {
			t.Parallel()
			reference := "reference: evens\n"
			if strings.Contains(c.entry, "answer:") { // which the reference would contradict
				reference = ""
			}
			wantVerdicts(t, testkit.Folder(t, testkit.Files{
				"p/problem.yaml": reference + "limits: {time: 5s}\ngroups: [{prompts: ignore, cases: [{" + c.entry + "}]}]",
				"p/evens":        testkit.Script("touch out; " + evens), "p/same": testkit.Script(`cmp -s "$2" "$3"`),
				"p/long": strings.Repeat("1\n", 1100), "main": testkit.Script(c.program)}), "main", c.verdict)
		})
	}
}

func TestPromptsKeyIsChecked(t *testing.T) {
	for spec, fault := range map[string]string{
		"prompts: skip": "problem.yaml:1: prompts cannot be",
		"prompts: ignore\ninteractor: {path: main, protocol: kattis}": "problem.yaml:1: prompts: ignore cannot go with an interactor",
	} {
		dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": spec + "\ncases: [{input: 1, answer: 1}]", "p/main": testkit.Script("")})
		dir.Grader("show", "p").WantError(2, fault)
	}
}
