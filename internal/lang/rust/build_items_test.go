package rust

import (
	"strings"
	"testing"
)

func TestOnlyTheTestsAreTakenFromAFile(t *testing.T) {
	const kept = "#[cfg(test)]\nuse a::{b, c};\n#[cfg(test)] const P: Point = Point { x: 1 }.moved();\n#[test]\n#[ignore] fn t() {}"
	source := "#![allow(unused)]\nconst fn secret<const N: usize>() {}\n" + kept + "\nstatic SECRET: A = A {};\n#[cfg(test)] mod apart;\n"
	if got := string(TestsIn([]byte(source))); got != "\n\n"+kept+"\n" {
		t.Errorf("got %q", got)
	}
	if got := string(TestsIn([]byte("mod inner { #[test] fn t() {} }"))); !strings.Contains(got, "compile_error!") {
		t.Errorf("a test within other code gives %q", got)
	}
}

func FuzzItems(f *testing.F) {
	f.Add("#![a]\npub(crate) mod a;\n#[cfg(test)] mod t { #[test] fn t() {} }\nconst A: B = B {};")
	f.Fuzz(func(t *testing.T, source string) {
		if got := withoutTests([]byte(source), true); strings.Count(string(got), "\n") != strings.Count(source, "\n") {
			t.Errorf("lines moved in %q", got)
		}
		if once := TestsIn([]byte(source)); len(once) > len(source)+200 {
			t.Errorf("got %q", once)
		}
	})
}
