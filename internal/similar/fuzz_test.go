package similar

import (
	"slices"
	"strings"
	"testing"
)

var fileNames = []string{"a.c", "a.cpp", "a.go", "a.java", "a.js", "a.py", "a.rs"}

// checkAnySource takes a source through the tokeniser and all that follows it.
func checkAnySource(t *testing.T, name, source string) {
	class := []Work{work("a", name, source), work("b", name, source+"\n"+source)}
	newStarter(class[0].Sources) // Find would survive a panic
	found, pairs := find(t, Input{Class: class})
	lines := strings.Count(source, "\n")
	outside := func(p Passage) bool { return p.A.First < 1 || p.A.Last < p.A.First || p.A.Last > lines+1 }
	for _, p := range pairs {
		if inRange := p.Score >= 0 && p.Score <= 1; !inRange || slices.ContainsFunc(p.Passages, outside) {
			t.Errorf("%s with %q: got %+v", name, source, p)
		}
	}
	Report{found}.HideNames()
	if hidden := found.Works(); len(hidden) == 2 && strings.Count(textOf(hidden[0]), "\n") != lines {
		t.Errorf("%s with %q: hiding names moved the lines", name, source)
	}
	for _, left := range found.LeftOut {
		if strings.Contains(left.Reason, "bug") {
			t.Errorf("%s with %q: %s", name, source, left.Reason)
		}
	}
}

func TestAnyTokensInAnyOrder(t *testing.T) {
	m := seeded(1, "c")
	pieces := strings.Split("a b f( ( ) { } [ ] ; ; , = = + ++ * < > : :: . @ => 0 1 'x' \"\" \n \n \n\t if for while do else let var int "+
		"def fn func function class static this. self. std:: return case throws main( new //author: /* */ \n#if\t0 \n#x", " ")
	for i := range 700 {
		var source strings.Builder
		for range m.IntN(60) {
			source.WriteString(pieces[m.IntN(len(pieces))] + " ")
		}
		checkAnySource(t, fileNames[i%len(fileNames)], source.String())
	}
}

func FuzzCompare(f *testing.F) {
	for i, seed := range []string{"int main() { for (int i = 0; i < n; i++) f(i); }", "void f() { do { t = 1; g(t); } while (x); }", "func (a A) f() { x := 1\ng(x) }",
		"class A { @B void f() throws E { this.x = 1; } }", "const f = () => { g(`${x}`) }\nf()", "def f(a):\n  if a: return 1 # note\nf(2)", "fn main() { let v: [i32; 2] = [0; 2]; }"} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, language uint8, source string) {
		checkAnySource(t, fileNames[int(language)%len(fileNames)], source)
	})
}
