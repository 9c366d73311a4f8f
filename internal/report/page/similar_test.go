package page

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/internal/similar"
)

const copied = `// </script><img src=x onerror=alert(1)> is what they wrote
int walk(int *cells, int count) {
    int best = cells[0], run = 0;
    for (int i = 0; i < count; i++) {
        run = run > 0 ? run + cells[i] : cells[i];
        if (run > best) best = run;
        printf("%d %d\n", i, run);
    }
    return best * count - run;
}
`

const ring = `def merge(left, right):
    out = []
    while left and right:
        out.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    for rest in (left, right):
        out.extend(sorted(rest, key=abs, reverse=True))
    return [value for value in out if value is not None]
`

func TestSimilarWorkOpensSideBySide(t *testing.T) {
	c, random := newClass(2), rand.New(rand.NewPCG(1, 1))
	var students []similar.Student
	own := program(random, 200)
	for _, s := range []struct {
		id    string
		files []results.Source
	}{
		{"ann", []results.Source{{Path: "a.c", Text: copied}}},
		{"__proto__", []results.Source{{Path: "b.c", Text: strings.Repeat("\n", 200) + strings.ReplaceAll(copied, "run", "sum")}}},
		{"cy", []results.Source{{Path: "m.py", Text: ring}}},
		{"dee", []results.Source{{Path: "m.py", Text: ring}}},
		{"eve", []results.Source{{Path: "m.py", Text: ring}}},
		{"fay", []results.Source{own, {Path: "big.c", LeftOut: "it has 9 MiB"}}},
	} {
		student := c.add(s.id, "AA")
		student.Sources = [][]results.Source{s.files}
		students = append(students, similar.NewStudent(student))
	}
	alike := must(similar.OfClass(t.Context(), &c.Class, students, similar.DefaultTop))
	var whole, alone bytes.Buffer
	must(0, Write(&whole, &c.Class, c.roll(), alike))
	must(0, WriteSimilar(&alone, "Homework", alike))
	for name, content := range map[string][]byte{"report": whole.Bytes(), "alone": alone.Bytes()} {
		t.Run(name, func(t *testing.T) {
			p := openFile(t, content)
			holds := func(selector string, texts ...string) {
				for _, text := range texts {
					p.expect(fmt.Sprintf(`document.querySelector(%q).textContent.includes(%q)`, selector, text), true)
				}
			}
			holds("#similar", "6 submissions, 15 pairs", "A cluster of 3: cy, dee, eve", "ann", "Left out of the comparison: 1")
			const pair = "#similar .findings > .alike:nth-of-type(1)"
			p.click(pair + " > summary")
			holds(pair, "the middle one of 15 pairs", "onerror=alert(1)", "2–10 ↔ 202–210", "int best = cells[0], sum = 0;")
			p.expect(`document.querySelectorAll('#similar .chosen').length`, 18)
			p.expect(`document.querySelectorAll('#similar .pane')[1].scrollTop > 1000`, true)
			p.click("#similar .findings > .alike:nth-of-type(2) > summary")
			p.expect(`document.querySelectorAll('#similar .cluster > .alike').length`, 2)
			p.resize(390, 800)
			p.expect(`document.documentElement.scrollWidth <= innerWidth`, true)
		})
	}
}
