package plain_test

import (
	"flag"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var heavy = flag.Bool("heavy", false, "also test the languages that CI does not install")

// programs are in one language. Each right one adds two numbers.
type programs struct {
	tool          string
	heavy         bool
	right         []testkit.Files
	crash, broken string // broken is empty where nothing is compiled
}

var languages = map[string]programs{
	"typescript.ts": {tool: "esbuild", crash: `throw new Error("no");`, broken: "const = ;", right: []testkit.Files{
		{"my sum.ts": `const [a, b]: number[] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
			if (require.main === module) console.log(a + b);`},
		{"sum.ts": `import { fileURLToPath } from "url"; if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(3);`},
		{"tsconfig.json": "{}", "package.json": `{"type": "commonjs"}`, "src/add.ts": "export const add = (a: number, b: number) => a + b;",
			"src/index.ts": `import { add } from "./add"; import * as readline from "node:readline";
			for await (const line of readline.createInterface({input: process.stdin})) console.log(add(+line[0], +line[2]));`},
	}},
	"ruby.rb": {tool: "ruby", crash: "raise 'no'", broken: "def", right: []testkit.Files{
		{"my sum.rb": "def deep(n) = n == 0 ? 0 : deep(n - 1)\ndeep(100_000)\nputs gets.split.sum(&:to_i)"},
		{"sum.rb": "require_relative 'add'\nputs add(gets)", "add.rb": "def add(s) = s.split.sum(&:to_i)", "run.sh": "ruby sum.rb", "a.csv": "1"},
	}},
	"sql.sql": {tool: "sqlite3", crash: "select nothing;", right: []testkit.Files{{"my sum.sql": "select a + b from t"}}},
	"r.R": {tool: "Rscript", heavy: true, crash: "stop('no')", right: []testkit.Files{
		{"my sum.R": `cat(sum(scan("stdin", quiet = TRUE)))`},
		{"sum.R": "source('add.R')\nadd()", "add.R": `add <- function() cat(sum(scan("stdin", quiet = TRUE)))`},
	}},
	"ocaml.ml": {tool: "ocamlopt", heavy: true, crash: `let () = failwith "no"`, broken: "let (", right: []testkit.Files{
		{"my sum.ml": `Scanf.scanf " %d %d" (fun a b -> print_int (a + b))`},
		{"list.ml": `Scanf.scanf " %d %d" (fun a b -> print_int (List.fold_left (+) a [b]))`},
		{"bin/a.ml": `let () = Scanf.scanf " %d %d" (fun a b -> print_int (Sum.add a b))`, "bin/dune": "(executable (name a))",
			"bin/sum.ml": `let add a b = a + b + List.length (Str.split (Str.regexp " ") "")`, "bin/sum.mli": "val add : int -> int -> int"},
	}},
	"haskell.hs": {tool: "ghc", heavy: true, crash: `main = error "no"`, broken: "main = (", right: []testkit.Files{
		{"my sum.hs": "main = interact (show . sum . map read . words)"},
		{"app/Main.hs": "import Add\nmain = interact add", "src/Add.hs": "module Add where\nadd = show . sum . map read . words", "a.cabal": "name: a"},
	}},
	"csharp.cs": {tool: "dotnet", heavy: true, crash: "throw new Exception();", broken: "class {", right: []testkit.Files{
		{"my sum.cs": "Console.WriteLine(Console.ReadLine()!.Split().Sum(int.Parse));"},
		{"App.csproj": "<Project/>", "Adder.cs": "record Adder(string Line) { public int Sum => Line.Split().Sum(int.Parse); }",
			"Program.cs": "using System; class P { static void Main() { Console.WriteLine(new Adder(Console.ReadLine()).Sum); } }"},
	}},
	"kotlin.kt": {tool: "kotlinc", heavy: true, crash: `fun main() { error("no") }`, broken: "fun main( {", right: []testkit.Files{
		{"src/App.kt": "package app\nfun main() = println(add(readln()))",
			"src/Add.kt": "package app\n" + `fun add(s: String) = s.split(" ").sumOf { it.toInt() }`},
	}},
}

func TestEachRunsPrograms(t *testing.T) {
	for name, l := range languages {
		id, _, _ := strings.Cut(name, ".")
		t.Run(id, func(t *testing.T) {
			if l.heavy && !*heavy {
				t.Skip("it needs -heavy")
			}
			testkit.Need(t, l.tool)
			input := "1 2"
			if id == "sql" {
				input = "create table t(a, b); insert into t values (1, 2);"
			}
			dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": `cases: [{input: "` + input + `", answer: "3"}]`,
				"rules/problem.yaml": `cases: [{input: "1 2", answer: "3"}, {forbid: [loop]}]`,
				"crash/" + name:      l.crash, "broken/" + name: l.broken})
			for _, files := range l.right {
				dir.Grader("run", "sum", testkit.Folder(t, files).Path).Want(0, "("+id+")", "Accepted")
			}
			dir.Grader("run", "sum", "crash", "--format", "json").Want(1, `"RE"`)
			if l.broken != "" {
				dir.Grader("run", "sum", "broken", "--format", "json").Want(1, `"CE"`)
			}
			dir.Grader("run", "rules", "crash").Want(3, "cannot read the language "+id)
		})
	}
}

func TestNoneTakesThePlaceOfAnotherProgram(t *testing.T) {
	testkit.Need(t, "python3")
	files := testkit.Files{"sum/problem.yaml": `cases: [{input: "1 2", answer: "3"}]`, "work/sum.py": "print(3)",
		"two/a.rb": "puts 3", "two/b.hs": "main = print 3", "helper/schema.sql": "select 3;", "helper/main.zig": "pub fn main() void {}"}
	for name, l := range languages {
		files["work/main-"+name] = l.crash
	}
	dir := testkit.Folder(t, files)
	dir.Grader("run", "sum", "work").Want(0, "(python)")
	dir.Grader("run", "sum", "two").WantError(2, "known language")
	dir.Grader("run", "sum", "helper").WantError(2, "known language")
}
