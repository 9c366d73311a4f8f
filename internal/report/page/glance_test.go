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

func TestAPenaltyThatWaitsForMarksIsShown(t *testing.T) {
	c := newClass(4)
	c.Manual = []results.Mark{{Name: "style", Max: 1}}
	s := c.add("s1", "AAAA")
	s.Status, s.Score, s.Late, s.Unmarked = results.NeedsLook, nil, true, []string{"style"}
	s.PenaltyDue = &results.Adjustment{Kind: results.LatePenalty, Change: -2, Summary: "2 days late: penalty of 2"}
	p := openFile(t, c.page())
	p.shows("#grid-body :is(.tag, .points)", "late −2", "4")
	p.click(ids)
	p.shows("dialog .penalty", "2 days late: penalty of 2 on the points so far. It is taken when the marks are in.")
}

func TestAnExactMatchIsFoundFirst(t *testing.T) {
	c := newClass(2)
	c.add("01", "WR").Name = "Maximiliana"
	c.add("0-1x", "CE").Name = "Na Li Wu"
	c.add("1", "AT").Name = "Li Na"
	p := openFile(t, c.page())
	for query, want := range map[string]string{
		"Li Na": "1 0-1x 01", "na, li": "1 0-1x 01", "1": "1 0-1x 01",
		"compile error": "0-1x", "crash": "01", "runtime error": "01", "timeout": "1",
	} {
		p.search(query)
		p.shows(ids, strings.Fields(want)...)
	}
	p.search("li na")
	p.press("Enter")
	p.shows("#detail-title", "1Li Na")
}

func TestThePanelOpensAtTheFirstDifference(t *testing.T) {
	for name, same := range map[string]string{"words": strings.Repeat("12 ", 30), "one word": strings.Repeat("x", 90)} {
		t.Run(name, func(t *testing.T) {
			c := newClass(2, 2, 2)
			s := c.add("s1", "AA", "AW", "MISSING")
			code := []results.Source{{Path: "a.py", Text: strings.Repeat("pass\n", 200)}}
			s.Sources = [][]results.Source{code, code, nil}
			d := s.Results[1].Cases[1].Detail
			d.Expected.Lines[1], d.Got.Lines[1] = same+"7", same+"8"
			p := openFile(t, c.page())
			for _, width := range []int{1280, 390} {
				p.resize(width, 800)
				p.click(ids)
				p.shows(".problem-lines li", "p12 / 2Accepted", "p21 / 2Wrong answer · fails 1 of 2 cases, first case-2", "p30 / 2Nothing handed in")
				p.shows("dialog mark", "7", "8")
				for _, selector := range []string{".facts b", ".problem-lines li", ".expected mark", ".got mark"} {
					p.inSight(selector, true)
				}
				p.click(".problem-lines button")
				p.inSight(".result h3", true)
				p.press("Escape")
			}
		})
	}
}

func TestACrashsOutputHasTheWholeWidth(t *testing.T) {
	c := newClass(2)
	cases := c.add("s1", "RW").Results[0].Cases
	cases[0].Detail.Got = cases[1].Detail.Got
	p := openFile(t, c.page())
	p.click(cell(0, 0))
	p.expect(`[...document.querySelectorAll('.sides .listing')].map(box => box.offsetWidth === box.closest('.sides').offsetWidth)`, []bool{true})
}

func TestADoubleClickActsOnce(t *testing.T) {
	p := openFile(t, largeClass(60, 40).page())
	doubleClick := func(selector string) {
		at := p.eval(fmt.Sprintf(`{ const box = document.querySelector(%q).getBoundingClientRect(); [box.x + 5, box.y + 5] }`, selector)).([]any)
		for count := 1; count <= 2; count++ {
			for _, kind := range []string{"mousePressed", "mouseReleased"} {
				p.call("Input.dispatchMouseEvent", params{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": count}, nil)
			}
		}
	}
	want := p.eval(`document.querySelector('#hardest button').dataset.filter`).(string)
	doubleClick("#hardest button")
	p.shows("#filter, #detail-title", want)
	doubleClick(ids) // the backdrop comes under the mouse
	p.expect(`dialog.open`, true)
}

func TestAPhoneShowsCasesBesideNamesAndMarks(t *testing.T) {
	c := twoProblems()
	c.Manual = []results.Mark{{Name: "style", Max: 1}}
	p := openFile(t, c.page())
	p.resize(390, 700)
	p.eval(`grid.scrollIntoView()`)
	p.inSight(cell(0, 4), true)
}

func TestACopiedPairComesBeforeTheUsualSolution(t *testing.T) {
	c, random := newClass(2), rand.New(rand.NewPCG(1, 1))
	usual := []results.Source{{Path: "m.py", Text: ring}}
	c.Similar = &results.Similar{Solutions: []results.Given{{Name: "the reference", Sources: usual}}}
	var students []similar.Student
	add := func(id string, files ...results.Source) {
		s := c.add(id, "AA")
		s.Sources = [][]results.Source{files}
		students = append(students, similar.NewStudent(s))
	}
	add("s1", results.Source{Path: "a.c", Text: copied})
	add("s2", results.Source{Path: "a.c", Text: strings.ReplaceAll(copied, "run", "sum")})
	add("s3", program(random, 50))
	for i := range 6 {
		add(fmt.Sprint("u", i), usual...)
	}
	var out bytes.Buffer
	must(0, Write(&out, &c.Class, c.roll(), must(similar.OfClass(t.Context(), &c.Class, students, similar.DefaultTop))))
	p := openFile(t, out.Bytes())
	p.shows(".findings > .alike > summary > :is(.who, .tag, .quiet)",
		"s1 and s2", "Rare comments", "1 passage", "A cluster of 6: u0, u1, u2, u3, u4, u5", "Like the reference")
	p.click(cell(2, 0))
	p.shows("#detail-title, .likeness", "s3")
	p.press("j")
	p.shows(".likeness > *", "Similar work: with 5 others", "Like the reference")
	p.press("k", "k")
	p.shows(".likeness > *", "Similar work: with s1", "Rare comments")
	p.click(".likeness button")
	p.inSight(".alike[open] > summary", true)
	p.shows(".alike[open] .programs > div > p", "s1", "s2")
}
