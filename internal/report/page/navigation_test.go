package page

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/runner"
)

func TestTheAddressHoldsThePlace(t *testing.T) {
	p := openFile(t, smallClass().page())
	p.click(`[data-sort="score"]`)
	p.click("#hardest button")
	p.search("wa")
	p.click("#theme")
	p.click(`nav [href="#students"]`)
	p.click(cell(0, 1))
	p.press("j")
	for range 2 {
		p.shows("#detail-title, dialog h4, #filter, [aria-sort]", "Failed case-4", "Score", "s10", "Wcase-2Wrong answer · 12 ms · 9.0 MiB")
		p.expect(`[search.value, document.documentElement.dataset.theme]`, []string{"wa", "dark"})
		p.reload()
	}
	p.eval(`history.back()`)
	p.shows("#detail-title", "s2")
	for _, rows := range [][]string{{"s2", "s10"}, {"s3", "s2", "s10"}, {"s1", "s3", "s2", "s10", "s4", "s5", "s6", "s7"}} {
		p.eval(`history.back()`)
		p.shows("#detail-title")
		p.shows(ids, rows...)
	}
	p.expect(`document.documentElement.dataset.theme`, "dark")

	p.click("#adjustments .link")
	p.reload()
	p.expect(`[...document.querySelectorAll('dialog :disabled')].map(b => b.id)`, []string{"previous", "next"})
	p.eval(`location.hash = 'student=gone&sort=x&filter=x&problem=x&case=%'`)
	p.shows("#detail-title, #count", "8")
}

func TestSearchFindsWhatPeopleType(t *testing.T) {
	c := smallClass()
	for i, name := range map[int]string{0: "Søren O'Neil", 1: "Łukasz Müller-Weiß", 2: "Đặng D’Arcy"} {
		c.students[i].Name = name
	}
	p := openFile(t, c.page())
	for query, want := range map[string]string{
		"O’Neil": "s1", "oneil": "s1", "soren": "s1", "lukasz": "s10", "mueller weiss": "s10", "d'arcy dang": "s2", "ｓ２": "s2", "홍기": "s3",
		"late": "s3", "does not compile": "s4", "does not comp": "s4", "missing": "s5", "needs a look": "s6", "time limit": "s2 s10",
	} {
		p.search(query)
		p.shows(ids, strings.Fields(want)...)
	}
	p.click("#hardest button")
	p.search("s4")
	p.shows("#nobody", "The filter “Failed case-4” hides 1 student found by “s4”. Clear the filter")
	p.click("#nobody .link")
	p.shows(ids, "s4")
}

// twoProblems is too wide for the window. The first problem is the harder.
func twoProblems() *class {
	c := newClass(90, 90)
	for i := range 12 {
		first := strings.Repeat("W", 20-i) + strings.Repeat("A", 70+i)
		c.add(fmt.Sprint("s", i), first, strings.Repeat("A", 89)+map[bool]string{true: "R", false: "A"}[i < 2]).Name = "홍길동"
	}
	return c
}

func TestEachProblemCanBeLookedAt(t *testing.T) {
	p := openFile(t, twoProblems().page())
	p.shows("#hardest li:last-child", "p2: case-9017% 2/12")
	p.eval(`grid.scrollLeft = 5000`)
	p.inSight(`.span.problem[title="p2"] > span`, true)
	p.inSight(`[data-position="0"] .subtotal[data-problem="1"]`, true)

	p.click("#failures li > button")
	p.shows(".span.problem, .tabs [aria-pressed=true], #hardest .clip", "p2: case-90", "p2", "p2")
	p.inSight(cell(0, 89), true)
	p.reload()
	p.shows(".span.problem", "p2")
	p.click(".tabs button")
	p.shows(".span.problem", "p1", "p2")
}

func TestOnAPhone(t *testing.T) {
	p := openFile(t, twoProblems().page())
	p.resize(390, 700)
	p.click("#hardest li:last-child button")
	p.inSight(cell(0, 89), true)
	p.inSight(`[data-position="0"] .name`, true)
	p.expect(`document.documentElement.scrollWidth <= innerWidth`, true)
	p.click(".tabs button")
	p.click(cell(0, 3))
	p.inSight(".got .first", true)
	p.expect(`detailBody.scrollWidth <= detailBody.clientWidth`, true)
	p.expect(`Map.groupBy(document.querySelectorAll('.group:last-child .key'), key => key.offsetTop).values().next().value.length >= 10`, true)
}

func TestThePanelByKeyboard(t *testing.T) {
	c := newClass(3, 2)
	c.add("s1", "WAR", "AT").Sources = [][]results.Source{{{Path: "a.py", Text: strings.Repeat("pass\n", 300)}}, nil}
	c.add("s2", "AAA", "AA")
	p := openFile(t, c.page())
	p.press("/", "ArrowDown", "ArrowUp", "ArrowRight", "Enter")
	p.shows("#filter, "+ids, "Failed p1: case-1", "s1")
	p.press("ArrowDown", "Enter")
	p.shows("dialog .key[aria-pressed=true]", "W", "T")
	p.press("PageDown")
	p.expect(`detailBody.scrollTop > 400`, true)
	for _, name := range []string{"case-3: Run-time error", "case-2: Time limit exceeded", "case-1: Wrong answer"} {
		p.press("f")
		p.expect(`document.activeElement.ariaLabel`, name)
		p.inSight(".result:has(:focus) h4", true)
	}
}

func TestOnlyACloseCallIsCalledOne(t *testing.T) {
	c := newClass(2)
	cases := c.add("s1", "TA").Results[0].Cases
	cases[0].FirstRun, cases[1].FirstRun = &runner.Timing{CPUMillis: 1010}, &runner.Timing{CPUMillis: 1010}
	p := openFile(t, c.page())
	p.click(cell(0, 0))
	p.shows(".evidence p", "It was run again alone, and went over the limit again.")
	p.click("dialog button.A")
	p.shows(".evidence p", "A close call: it was stopped after 1.01 s at first, and was run again alone.")
}
