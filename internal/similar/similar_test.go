package similar

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
	"grader/internal/lang/syntax"
)

func seeded(seed uint64, language string) mutator {
	return mutator{rand.New(rand.NewPCG(seed, 1)), syntax.ByID(language)}
}

func work(id, name, source string) Work {
	return Work{ID: id, Sources: []results.Source{{Path: name, Text: source}}}
}

// madeUp returns a class in which nobody copied.
func madeUp(students, methods int) (class []Work) {
	m := seeded(1, "java")
	for i := range students {
		class = append(class, work(fmt.Sprintf("s%04d", i), "Main.java", m.program(methods)))
	}
	return class
}

func textOf(w Work) string { return w.Sources[0].Text }

func find(t testing.TB, in Input) (*Findings, []Pair) {
	t.Helper()
	f, err := Find(t.Context(), in)
	testkit.Must(t, err)
	return f, slices.Collect(Report{f}.Pairs())
}

func between(pairs []Pair, a, b string) Pair {
	if i := slices.IndexFunc(pairs, func(p Pair) bool { return p.A == a && p.B == b }); i >= 0 {
		return pairs[i]
	}
	return Pair{}
}

// samples are the bundled problems' solutions, in all seven languages.
func samples(t testing.TB) (class []Work) {
	names, _ := filepath.Glob(filepath.Join(testkit.Root(t), "problems/*/_submissions/accepted/*"))
	for _, name := range names {
		data, err := os.ReadFile(name)
		testkit.Must(t, err)
		problem := filepath.Base(filepath.Join(name, "../../.."))
		class = append(class, work(problem+filepath.Ext(name), filepath.Base(name), string(data)))
	}
	if len(class) < 14 {
		t.Fatalf("found only %d samples", len(class))
	}
	return class
}

func TestNoDisguiseHidesACopy(t *testing.T) {
	class := samples(t)
	for seed, original := range class {
		name := original.Sources[0].Path
		m := seeded(uint64(seed), syntax.ByExtension(name).ID)
		check := func(disguise string, least float64, files []results.Source) {
			_, pairs := find(t, Input{Class: append(slices.Clip(class), Work{ID: "copy", Sources: files}), Top: 10})
			best := pairs[max(0, slices.IndexFunc(pairs, func(p Pair) bool { return p.B == "copy" }))]
			if best.A != original.ID || best.B != "copy" || best.Score < least || len(best.Passages) == 0 {
				t.Errorf("%s, %s: got %+v, want the original, with a score of %v and passages", original.ID, disguise, best, least)
			}
		}
		all := textOf(original)
		for _, d := range disguises {
			check(d.name, 0.55, []results.Source{{Path: name, Text: d.apply(m, textOf(original))}})
		}
		for _, d := range slices.Backward(disguises[:len(disguises)-1]) {
			all = d.apply(m, all)
		}
		check("split", 0.8, m.splitFiles(name, textOf(original)))
		check("all at once", 0.4, m.splitFiles(name, all))
	}
}

func TestCodeIsFoundInsideAnyWrapping(t *testing.T) {
	const body = "\nif (a > b) { a = f(a, b, 2); g(a, b); }\nwhile (a < n) { a = h(a, b + n); g(n, a); }\nreturn a;\n"
	for _, row := range [][3]string{
		{"a.js", "function go(a, b) {", "module.exports = function (a, b) {"},
		{"a.js", "function go(a, b) {", "module.exports.go = (a, b) => {"},
		{"a.js", "function go(a, b) {", "module.exports = { size: 2, go(a, b) {"},
		{"a.rs", "fn go() {", "mod inner { pub fn go() {"},
		{"a.rs", "fn go() {", "fn go() -> [i32; 2] {"},
		{"a.go", "func run() {", "func run() { switch s[i] { default:"},
	} {
		wrap := func(id, head string) Work {
			return work(id, row[0], head+body+strings.Repeat("}", strings.Count(head, "{")))
		}
		_, pairs := find(t, Input{Class: []Work{wrap("a", row[1]), wrap("b", row[2])}})
		if p := between(pairs, "a", "b"); len(p.Passages) != 1 || p.Passages[0].B.First > 2 || p.Passages[0].B.Last < 4 {
			t.Errorf("%s: got %+v, want the body as one passage", row[2], p)
		}
	}
}

func TestSpellingsOfOneProgramAreTheSame(t *testing.T) {
	for _, row := range [][3]string{
		{"a.c", "int main(){ for (int i=0;i<n;i++) f(i); }", "int main(){ long k; k=0; while (n>k) { f(k); k = 1 + k; } }"},
		{"a.c", "int main(){ int a=1, b=2; f(a,b); f(a,b); }", "static int g(int x);\nint main(){ int a=1; int b=2; a+=0; f(a,b); f(a,b); }"},
		{"a.c", "int main(){ while (x) f(); }", "int main(){ do { f(); } while (x); }"},
		{"a.cpp", "int main(){ std::cout << a*b; }", "using namespace std;\nint main(){ const auto t = b*a; cout << t; }"},
		{"A.java", "class A { void f() { g(x); } }", "import a.b;\npublic class B { @Override public void f() throws E { int u = 3; u++; g(this.x); } }"},
		{"a.py", "if a: f(1)\nelif b: f(2)", "import os\nif a:\n  pass\n  f(1)\nif b:\n  junk: int = 3\n  f(2)\ndef unused(): g()"},
		{"a.go", "func main() { for i := 0; i < n; i++ { f(i) } }", "package main\nfunc main() {\nvar i int = 0\nfor i < n {\nf(i)\ni += 1\n}\n}"},
		{"a.rs", "fn main() { let v = [0; 3]; f(v); f(v); }", "use std::io;\npub fn main() { let mut w: [i32; 3] = [0; 3]; f(w); f(w); }"},
		{"a.js", "let a = 1; f(a); f(a);", "const fs = require('fs')\nvar b = 1\nf(b)\nif (false) g()\nf(b)"},
	} {
		shapes := func(source string) (all []uint64) {
			for _, u := range read(work("", row[0], source).Sources, nil).units {
				if !u.idle {
					all = append(all, u.shape)
				}
			}
			return all
		}
		if a, b := shapes(row[1]), shapes(row[2]); len(a) == 0 || !slices.Equal(a, b) {
			t.Errorf("%q and %q differ:\n%x\n%x", row[1], row[2], a, b)
		}
	}
}

func TestPassagesNameTheCopiedLines(t *testing.T) {
	class := madeUp(10, 4)
	lines := strings.SplitAfter(textOf(class[0]), "\n")
	first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "step1") })
	end := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "step2") })
	class[5].Sources = append(class[5].Sources, results.Source{Path: "Help.java", Text: "class Help {\n" + strings.Join(lines[first:end], "") + "}\n"})
	_, pairs := find(t, Input{Class: class, Top: 1})
	want := Passage{Lines{"Main.java", first + 1, end}, Lines{"Help.java", 2, 1 + end - first}}
	if len(pairs) != 1 || pairs[0].B != "s0005" || pairs[0].Rank != 1 || !slices.Contains(pairs[0].Passages, want) {
		t.Errorf("got %+v, want the passage %+v", pairs, want)
	}
}

func TestGivenAndCommonCodeCountForNothing(t *testing.T) {
	given := results.Source{Path: "Given.java", Text: "// read the board before anything else\n" + seeded(9, "java").program(12)}
	for _, holders := range []int{2, 9} {
		class := madeUp(12, 2)
		for i := range holders {
			class[i].Sources = append(class[i].Sources, given)
		}
		in := Input{Class: class}
		if holders == 2 {
			if _, pairs := find(t, in); pairs[0].Score < 0.7 {
				t.Fatalf("with no starter, got %+v", pairs[0])
			}
			in.Starter = []results.Source{given}
		}
		_, pairs := find(t, in)
		for _, p := range pairs {
			if p.Score > 0.3 || p.Comments != nil || slices.ContainsFunc(p.Passages, func(p Passage) bool { return p.A.File == given.Path && p.B.File == given.Path }) {
				t.Errorf("%d students have the code, and got %+v", holders, p)
			}
		}
	}
}

func TestAPassageStopsAtStarterCode(t *testing.T) {
	class, given := madeUp(8, 1), seeded(9, "java").program(1)
	own := textOf(class[0])
	class[0].Sources[0].Text = own + given + seeded(8, "java").program(1)
	class[1].Sources = class[0].Sources
	_, pairs := find(t, Input{Class: class, Starter: []results.Source{{Path: "Given.java", Text: given}}, Top: 1})
	inGiven := strings.Count(own, "\n") + strings.Count(given, "\n")/2
	if p := pairs[0].Passages; len(p) != 2 || p[0].A.Last > inGiven || p[1].A.First < inGiven {
		t.Errorf("got %+v, want a passage on each side of line %d", p, inGiven)
	}
}

func TestKnownSourcesAreNotComparedWithEachOther(t *testing.T) {
	all := madeUp(9, 3)
	known := []Work{work("old 1", "A.java", textOf(all[8])), work("old 2", "A.java", textOf(all[8])), work("web", "A.java", textOf(all[3]))}
	f, pairs := find(t, Input{Class: all[:8], Known: known})
	if p := pairs[0]; p.A != "s0003" || p.B != "web" || !p.Known || p.Score < 0.99 || f.AllPairs != 28+3*8 {
		t.Errorf("got %+v among %d pairs", p, f.AllPairs)
	}
	if p := between(pairs, "old 1", "old 2"); p.A != "" {
		t.Errorf("got %+v", p)
	}
}

func TestARingIsOneClusterAndHidesNobody(t *testing.T) {
	class, m := madeUp(120, 3), seeded(2, "java")
	for i := range 60 {
		class[i].Sources[0].Text = m.rename(textOf(class[0]))
	}
	class[101].Sources[0].Text = m.insertDead(textOf(class[100]))
	f, pairs := find(t, Input{Class: class, Top: 5})
	groups := f.Groups()
	if len(pairs) != 5 || len(groups) < 3 || len(f.Clusters) != 1 || len(groups[1].Members) != 60 || !slices.Equal(groups[0].Members, []string{"s0100", "s0101"}) {
		t.Fatalf("got %d pairs, and the clusters %+v, then %v", len(pairs), f.Clusters, groups[0].Members)
	}
	if rank := groups[0].Pairs[0].Rank; rank != 60*59/2+1 || groups[2].Pairs[0].Score >= f.StandsOut {
		t.Errorf("got the rank %d, and then %+v", rank, groups[2])
	}
	whole, all := find(t, Input{Class: class})
	if !reflect.DeepEqual(all[:5], pairs) || !reflect.DeepEqual(whole.Clusters, f.Clusters) || len(all) < 7000 {
		t.Errorf("the top is not the start of all %d pairs", len(all))
	}
}

func TestRareCluesRaiseAPairAndCommonOnesDoNot(t *testing.T) {
	class := madeUp(12, 3)
	_, before := find(t, Input{Class: class})
	for i := range class {
		class[i].Sources[0].Text += "// Homework 3: count the neighbours of a cell\n"
		class[i].Wrong = []WrongOutput{{"easy", "same"}, {"hard", fmt.Sprint(i)}}
	}
	class[1].Wrong[1] = class[0].Wrong[1]
	class[2].Sources[0].Text += "// No idea why this works, but it does!\n"
	class[3].Sources[0].Text += "/* no idea why this works but it does */\n"
	_, after := find(t, Input{Class: class})
	for _, want := range []Pair{
		{A: "s0000", B: "s0001", WrongOutputs: []string{"hard"}},
		{A: "s0002", B: "s0003", Comments: []string{"No idea why this works, but it does!"}},
		{A: "s0006", B: "s0007"},
	} {
		got := between(after, want.A, want.B)
		raised := got.Score > between(before, want.A, want.B).Score
		got.Score, got.Rank, got.Passages = 0, 0, nil
		if !reflect.DeepEqual(got, want) || raised != (want.A != "s0006") {
			t.Errorf("got %+v, raised: %v; want %+v", got, raised, want)
		}
	}
}

func TestATinyTaskIsNotRanked(t *testing.T) {
	var class []Work
	for i := range 12 {
		forms := []string{"a, b = map(int, input().split())\nprint(a + b)\n", "print(sum(map(int, input().split())))\n", "x = input().split()\nprint(int(x[0]) + int(x[1]))\n"}
		class = append(class, work(fmt.Sprint(i), "sum.py", forms[i%3]))
	}
	if f, pairs := find(t, Input{Class: class, Top: DefaultTop}); !f.TooAlike || !strings.Contains(f.Note, "too small") || len(pairs)+len(f.Groups()) > 0 {
		t.Errorf("got the note %q and the pairs %+v", f.Note, pairs)
	}
	if f, pairs := find(t, Input{Class: class}); !f.TooAlike || len(pairs) == 0 {
		t.Errorf("all pairs were asked for, and got %d with the note %q", len(pairs), f.Note)
	}
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	class := append(madeUp(2, 2), work("shell", "a.sh", "echo 1"))
	class[0].Sources = append(class[0].Sources, results.Source{Path: "big.c", Text: strings.Repeat("x++;\n", 30000)},
		results.Source{Path: "min.js", Text: strings.Repeat("f(1);", 5000)})
	f, _ := find(t, Input{Class: class})
	if got := fmt.Sprint(f.LeftOut); f.Compared != 2 || len(f.LeftOut) != 3 || !strings.Contains(got, "big.c it has more than 128 KiB") {
		t.Errorf("compared %d, and left out %s", f.Compared, got)
	}
}
