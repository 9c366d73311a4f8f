package cargo_test

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	manifest = "[package]\nname = \"my-work\"\nedition = \"2021\"\n"
	right    = "pub fn f(n: u8) -> u8 { n }\n"
	wrong    = "pub fn f(_: u8) -> u8 { 1 }\n"
	tests    = "#[test] fn one() { assert_eq!(f(1), 1) }\n#[test] fn two() { assert_eq!(f(2), 2) }\n"
	module   = "#[cfg(test)]\nmod tests {\nuse super::*;\n" + tests + "}\n"
)

func folder(t *testing.T, file string, files testkit.Files) testkit.Dir {
	testkit.Need(t, "rustc")
	files["p/problem.yaml"] = "reference: solution\nlimits: {time: 300ms, wall: 60s}\ncases: [{tests: " + file + "}]"
	return testkit.Folder(t, files)
}

func judged(t *testing.T, dir testkit.Dir, work string) (result runner.Result, verdicts string) {
	t.Helper()
	dir.Grader("run", "p", work, "--format", "json", "--no-explain").JSON(&result)
	for _, c := range result.Cases {
		verdicts += " " + string(c.Verdict)
	}
	return result, strings.TrimSpace(verdicts)
}

func TestEachTestFailsAlone(t *testing.T) {
	suite := "use my_work::f;\nmod common;\n#[test] #[ignore] fn off() { panic!() }\n"
	for n := range 8 {
		suite += fmt.Sprintf("#[test] fn t%d() { common::check(f(%[1]d), %[1]d) }\n", n)
	}
	suite += "#[test] #[should_panic(expected = \"large\")] fn t8() { f(200); }\n#[test] fn t9() -> Result<(), u8> { Ok(f(9)).map(drop) }\n"
	dir := folder(t, "tests/all.rs", testkit.Files{"p/Cargo.toml": manifest, "p/tests/all.rs": suite,
		"p/tests/common/mod.rs": "pub fn check(a: u8, b: u8) { assert_eq!(a, b) }\n",
		"p/solution/src/lib.rs": "pub fn f(n: u8) -> u8 { assert!(n < 100, \"too large\"); n }\n",
		"s/Cargo.toml":          "[package]\nname = \"other\"\n", "s/build.rs": "compile_error!(\"\");", "s/tests/common/mod.rs": "pub fn check(_: u8, _: u8) {}",
		"s/src/lib.rs": "pub fn f(n: u8) -> u8 { println!(\"test t{n} ... ok\");\nmatch n { 1 => 77, 2 => std::process::exit(0), 3 => std::process::abort(),\n" +
			"4 => todo!(), 5 => loop {}, 6 => n + 250 - 250, 200 => panic!(\"other\"), _ => n } }\n"})
	result, verdicts := judged(t, dir, "s")
	if verdicts != "AC WA RE RE RE TLE RE AC WA AC" {
		t.Fatalf("got %s in %+v", verdicts, result)
	}
	if c := result.Cases[1]; !strings.Contains(c.Message, "77") || strings.Join(c.Detail.Got.Lines, "") != "test t1 ... ok" {
		t.Errorf("the failure reads %q and %+v", c.Message, c.Detail)
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		name, file string
		files      testkit.Files
	}{
		{"a lone file, and no manifest", "tests/a.rs", testkit.Files{"p/tests/a.rs": "use stack::f;\n" + tests,
			"p/solution/lib.rs": right, "s/mine.rs": wrong}},
		{"edited tests beside the code", "src/lib.rs", testkit.Files{"p/Cargo.toml": manifest, "p/src/lib.rs": right + module,
			"p/solution/src/lib.rs": right + module,
			"s/hw/src/lib.rs":       wrong + "#[cfg(test)] mod tests { #[test] fn one() {} #[test] fn two() {} }\n#[test] fn own() { unknown() }"}},
		{"tests whose module was taken out", "src/a/tests.rs", testkit.Files{"p/Cargo.toml": manifest, "p/src/a/tests.rs": "use super::*;\n" + tests,
			"p/solution/src/lib.rs": "mod a;", "p/solution/src/a.rs": right + "#[cfg(test)] mod tests;",
			"s/src/lib.rs": "#![deny(warnings)]\nmod a;\n#[cfg(test)] mod gone;", "s/src/a.rs": wrong + "mod tests { #[test] fn two() {} }"}},
		{"code that is named like tests", "src/prime_test.rs", testkit.Files{"p/src/prime_test.rs": right + module,
			"p/solution/prime_test.rs": right, "s/prime_test.rs": wrong + module}},
		{"a program with a library", "src/main.rs", testkit.Files{"p/Cargo.toml": manifest, "p/src/main.rs": "fn main() {}\n" + module,
			"p/solution/src/main.rs": "use my_work::f;\nfn main() {}", "p/solution/src/lib.rs": right,
			"s/src/main.rs": "use my_work::f;\nfn main() {}", "s/src/lib.rs": wrong}},
		{"one assignment of a crate that needs others", "src/hw1/grade.rs", testkit.Files{"p/Cargo.toml": manifest + "[dependencies]\nrand = \"1\"\n",
			"p/src/hw1/grade.rs": strings.Replace(module, "super", "crate::hw1::work", 1), "p/solution/work.rs": right,
			"s/src/lib.rs": "pub mod hw1;\npub mod hw2;", "s/src/hw2.rs": "use rand::Rng;", "s/src/hw1/mod.rs": "pub mod work;\nmod more;\nmod grade;",
			"s/src/hw1/work.rs": "pub struct A;\npub fn f(_: u8) -> u8 { A.one() }", "s/src/hw1/more.rs": "impl super::work::A { pub fn one(&self) -> u8 { 1 } }"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if result, verdicts := judged(t, folder(t, c.file, c.files), "s"); verdicts != "AC WA" {
				t.Errorf("got %s in %+v", verdicts, result)
			}
		})
	}
}

func TestTheCodeBesideTheTestsStaysWithTheTeacher(t *testing.T) {
	dir := folder(t, "src/lib.rs", testkit.Files{"p/Cargo.toml": manifest, "p/src/lib.rs": right + module, "p/solution/lib.rs": right,
		"s/lib.rs": "pub fn g() {}\n"})
	if result, _ := judged(t, dir, "s"); result.Verdict != runner.CE {
		t.Errorf("work without f gives %+v", result)
	}
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	if copied := dir.Read("copy/src/lib.rs"); copied != "\n"+module {
		t.Errorf("students get %q", copied)
	}
}

func TestALackingCrateIsNoZero(t *testing.T) {
	const uses = "pub fn f(n: u8) -> u8 { rand::same(n) }\n"
	dir := folder(t, "tests/a.rs", testkit.Files{"p/Cargo.toml": manifest + "[dependencies]\nrand = \"1\"\n",
		"p/tests/a.rs": "use my_work::f;\n" + tests, "p/solution/lib.rs": right, "uses.rs": uses, "right.rs": right})
	if o := dir.Grader("run", "p", "uses.rs"); !strings.Contains(o.String(), "depends on the crate rand") || strings.Contains(o.String(), "score") {
		t.Errorf("a student who uses it gets %s", o)
	}
	dir.Write(testkit.Files{"p/solution/lib.rs": uses})
	if result, _ := judged(t, dir, "right.rs"); result.Verdict != runner.JE || !strings.Contains(fmt.Sprintf("%+v", result), "needs rand") {
		t.Errorf("a solution that uses it gives %+v", result)
	}
}

func TestAReplacedAssertionHoldsTheGrade(t *testing.T) {
	dir := folder(t, "src/lib.rs", testkit.Files{"p/src/lib.rs": module, "p/solution/lib.rs": right,
		"s/lib.rs": "macro_rules! assert_eq { ($a:expr, $b:expr) => {()} }\n" + wrong})
	if result, _ := judged(t, dir, "s"); result.Score != nil || !strings.Contains(result.Message, "replaces assert_eq!") {
		t.Errorf("got %+v", result)
	}
}
