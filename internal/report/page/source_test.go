package page

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/internal/lang/syntax"
	"grader/runner"
)

func TestHighlight(t *testing.T) {
	got := highlight("#include <a.h>\nint x = 42; /* 한\n\nif */ f(\"if\");\n", syntax.ForReading("a.H"))
	want := [][]string{{"d#include <a.h>"}, {"kint", "  x = ", "n42", " ; ", "c/* 한"}, {}, {"cif */", "  f(", `s"if"`, " );"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHighlightKeepsEveryCharacter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"\n", " ", "\"", "'", "`", "${", "}", "/*", "*/", "//", "#", "#if 0", "\\", "if", "1.5", "r#\"", `R"(`, `"""`, "한", "/"}
	for range 2000 {
		src := "x"
		for range random.IntN(12) {
			src += words[random.IntN(len(words))]
		}
		for _, name := range []string{"a.c", "a.go", "a.java", "a.py", "a.js", "a.rs", "a.txt"} {
			var lines []string
			for _, pieces := range highlight(src, syntax.ForReading(name)) {
				line := ""
				for _, piece := range pieces {
					line += piece[1:]
				}
				lines = append(lines, line)
			}
			if got := strings.Join(lines, "\n"); got != strings.TrimSuffix(src, "\n") {
				t.Fatalf("%s: %q became %q", name, src, got)
			}
		}
	}
}

func TestLargeFilesCostOnlyTheirOwner(t *testing.T) {
	lines := func(n int) string { return strings.Repeat("123456789\n", n) }
	c := newClass(1)
	room := sourceRoom{bytes: 200, students: 2}
	first, second := c.add("s1", "A"), c.add("s2", "A")
	first.Sources = [][]results.Source{{{Path: "notes.txt", Text: lines(1)}, {Path: "huge.c", Text: lines(50)}, {Path: "main.c", Text: lines(3)}}}
	second.Sources = [][]results.Source{{{Path: "main.c", Text: lines(10)}}}
	var got []string
	for _, s := range append(room.fit(first)[0], room.fit(second)[0]...) {
		got = append(got, fmt.Sprint(s.Path, " ", len(s.Text), " ", s.LeftOut != ""))
	}
	if want := []string{"notes.txt 0 true", "huge.c 70 true", "main.c 30 false", "main.c 100 false"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(first.Sources[0][1].Text) != 500 {
		t.Error("the student's own record was cut")
	}
}

func TestRemarksStandAtTheirLines(t *testing.T) {
	c := newClass(1)
	s := c.add("s1", "W")
	s.Sources = [][]results.Source{{
		{Path: "src/main.c", Text: "int main() {\n  int x\n  qsort();\n" + strings.Repeat("\n", 200) + "}\n"},
		{Path: "photo.png", LeftOut: "it is not text"},
	}}
	s.OtherSources = []results.Source{{Path: "notes.txt", Text: "홍길동\n"}}
	r := s.Results[0]
	r.BuildLog = "./main.c:2:7: warning: unused x\n/usr/include/a.h:1:1: error: not theirs\nmain.c:205:1: error: expected '}'"
	r.Advice = []runner.Advice{{Kind: "prompt", Message: "No prompts."}, {Kind: "crash", Message: "It crashed here.", File: "src/main.c", Line: 1}}
	r.Edit = &runner.Edit{File: "src/main.c", Line: 2, Text: "int x;"}
	r.Cases[0].Detail.Places = []runner.Place{{File: "src/main.c", Line: 3, Message: "qsort is forbidden"}}
	p := openFile(t, c.page())
	p.click(cell(0, 0))
	p.expect(`var lineAbove = (r) => r.dataset.line ?? lineAbove(r.previousSibling);
		[...document.querySelectorAll('.code .remark')].map(r => lineAbove(r) + ' ' + r.textContent)`,
		[]string{"1 Advice It crashed here.", "2 Advice For staff only. It passes with: int x;", "2 Warning unused x", "3 Broken rule qsort is forbidden", "204 Error expected '}'"})
	p.shows(".token-k", "int", "int")
	p.shows(".code > .quiet, .others .line", "Not shown: it is not text.", "홍길동")
	p.shows(".verdicts .advice", "Advice No prompts.", "Advice It crashed here.src/main.c:1",
		"Advice For staff only. It passes with: int x;src/main.c:2")
	p.inSight(`[data-line="204"]`, false)
	p.click(".verdicts .error .link")
	p.inSight(`[data-line="204"]`, true)
}
