package assignment

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"grader/internal/submission"
)

func open(t *testing.T, content string) (*Assignment, error) {
	path := filepath.Join(t.TempDir(), "assignment.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(path)
}

func TestFilesGoToTheNearestMatch(t *testing.T) {
	a, err := open(t, `problems: [two-cart, {problem: maze-path, match: ["Maze*", 'src\q2\']}]`)
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{ // the counts of each part and of the unclaimed
		"TwoCart.java": "1 0 0", "hw/two_cart/util.h": "1 0 0", "two-cart-old.py": "0 0 1", "hw/MAZE2.c": "0 1 0", "hw/src/Q2/a/b.c": "0 1 0",
		"maze-homework/two-cart.py": "1 0 0", "report.pdf": "0 0 0", "__MACOSX/._maze.py": "0 0 0", "two-cart/.DS_Store": "0 0 0",
	} {
		shares, err := a.Split([]submission.File{{Path: file}})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(len(shares.Parts[0]), len(shares.Parts[1]), len(shares.Unclaimed)); got != want {
			t.Errorf("%s is shared out as %s, want %s", file, got, want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "lists no problems",
		"problem: [two-cart]":                 `"problems"`,
		"problems:\n- {points: 1}":            ":2: this item names no problem",
		"problems:\n- two-cart\n- two-cart\n": ":3: two problems are named",
		"problems:\n- {problem: two-cart, points: -1}":                    ":2: points must be",
		"problems:\n- {problem: two-cart, match: '[a'}":                   "is not a pattern",
		"problems: [two-cart]\nmanual: [style]":                           ":2: manual must give each mark a name",
		"problems: [two-cart]\nmanual: {style: 0}":                        ":2: style must be a number",
		"problems: [two-cart]\nmanual: {style: 1.234}":                    "at most two decimals",
		"problems: [two-cart]\nmanual: {Comment: 1}":                      `cannot be named "Comment"`,
		"problems: [two-cart]\nmanual: {=a: 1}":                           "cannot be the name of a mark",
		"problems: [two-cart]\nmanual: {a b: 1, A_B: 2}":                  "too like the name",
		"problems: [{problem: two-cart, manual: {a: 1}}]\nmanual: {a: 2}": ":2: two marks have the column",
		"problems:\n- assignment.yaml":                                    `unknown key "problems"`,
	} {
		if _, err := open(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", content, err, want)
		}
	}
}
