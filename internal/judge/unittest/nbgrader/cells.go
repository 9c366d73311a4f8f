package nbgrader

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

// The regions of a cell lie between lines with BEGIN and END before these words.
const (
	solution    = "SOLUTION"
	hiddenTests = "HIDDEN TESTS"
	markScheme  = "MARK SCHEME"
)

// without replaces each region of a text by some lines, at its indentation. One with no end takes the rest.
func without(source notebook.Text, region string, stub ...string) notebook.Text {
	var kept []string
	inside := false
	for line := range strings.SplitSeq(string(source), "\n") {
		if !inside && strings.Contains(line, "BEGIN "+region) {
			indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			for _, each := range stub {
				kept = append(kept, indent+each)
			}
			inside = true
		} else if inside {
			inside = !strings.Contains(line, "END "+region)
		} else {
			kept = append(kept, line)
		}
	}
	return notebook.Text(strings.Join(kept, "\n"))
}

func has(c notebook.Cell, region string) bool {
	return strings.Contains(string(c.Source), "BEGIN "+region)
}

func isTest(c notebook.Cell) bool {
	g := c.Metadata.Grading
	return c.Type == "code" && g.Grade && !g.Solution && !g.Task
}

// cell is a code cell of the teacher's, as the driver gets it.
type cell struct {
	ID       string  `json:"id"`
	Solution bool    `json:"solution"`
	Fixed    bool    `json:"fixed"` // it runs in place of the student's copy
	Code     string  `json:"code"`
	Visible  string  `json:"visible"` // Code without its hidden tests
	Points   float64 `json:"points"`
	// The tests that run Code and Visible. Only the first has the points, since nbgrader wants all of a cell to pass.
	Whole string `json:"whole"`
	Part  string `json:"part"`
}

func cellOf(c notebook.Cell) cell {
	g, shown := c.Metadata.Grading, c
	shown.Source = without(c.Source, hiddenTests)
	own := cell{ID: text.OneLine(g.ID), Solution: g.Solution, Fixed: isTest(c) || g.Locked && !g.Solution,
		Code: c.Code(), Visible: shown.Code()}
	if !isTest(c) {
		return own
	}
	own.Whole, own.Points = own.ID, -1
	if g.Points != nil {
		own.Points, _ = g.Points.Float64() // one that is out of range is refused as infinite
	}
	if has(c, hiddenTests) {
		own.Whole += "-hidden"
		if slices.ContainsFunc(unittest.Tokenize("python", own.Visible), func(t syntax.Token) bool { return t.Kind == syntax.Word }) {
			own.Part = own.ID
		}
	}
	return own
}

var autotest = text.Pattern(`(?m)^\s*#+ *(HASHED )?AUTOTEST\b`)

// cellsOf returns a *unittest.Fault for a notebook that nbgrader would not release as it is.
func cellsOf(f submission.File) (cells []cell, _ error) {
	n, err := notebook.Read(f)
	if err != nil {
		return nil, &unittest.Fault{Line: 1, Cause: err.Error()}
	}
	taken := map[string]bool{"": true}
	for i, c := range n.Cells {
		own, fault := cellOf(c), ""
		switch {
		case has(c, hiddenTests) && !isTest(c):
			fault = "has hidden tests, but is no test cell"
		case !isTest(c):
		case taken[own.ID] || taken[own.Whole]:
			fault = "needs a grade_id of its own"
		case own.Points < 0 || own.Points > 1e9:
			fault = "needs its points, from 0 up"
		case autotest().MatchString(own.Code):
			fault = "has AUTOTEST lines; name the notebook that nbgrader makes of them, in source_with_tests"
		}
		if fault != "" {
			return nil, &unittest.Fault{Line: 1, Cause: fmt.Sprintf("cell %d %s", i+1, fault)}
		}
		if taken[own.ID], taken[own.Whole] = true, true; c.Type == "code" {
			cells = append(cells, own)
		}
	}
	return cells, nil
}

// find reads the tests from the cells' metadata, which is where nbgrader has them too.
func find(src string, _ []string) (tests []unittest.Test, _ error) {
	cells, err := cellsOf(submission.File{Path: "the file", Data: []byte(src)})
	for _, c := range cells {
		if c.Part != "" {
			tests = append(tests, unittest.Test{ID: c.Part, Name: c.Part, Weight: new(0.0)})
		}
		whole := unittest.Test{ID: c.Whole, Name: c.Whole, Weight: new(c.Points)}
		if c.Whole != c.ID {
			whole.Visibility = unittest.Visibilities[0]
		}
		if c.Whole != "" {
			tests = append(tests, whole)
		}
	}
	return tests, err
}
