package nbgrader

import (
	"encoding/json"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

var (
	codeStub = []string{"# YOUR CODE HERE", "raise NotImplementedError()"}
	textStub = []string{"YOUR ANSWER HERE"}
	hasStub  = text.Pattern(`# YOUR CODE HERE\n\s*raise NotImplementedError\(\)|(?m:^YOUR ANSWER HERE$)`)
)

// release returns a notebook as nbgrader hands it out, with no solution and no outputs, but for hidden tests that are not listed.
func release(f submission.File, hidden []string) submission.File {
	n, err := notebook.Read(f)
	if err != nil { // find reports it
		return f
	}
	cells := make([]map[string]any, len(n.Cells))
	for i, c := range n.Cells {
		c = withoutTests(withoutSolution(c), hidden)
		cells[i] = map[string]any{"cell_type": c.Type, "metadata": c.Metadata, "source": strings.SplitAfter(string(c.Source), "\n")}
		if c.Type == "code" {
			cells[i]["execution_count"], cells[i]["outputs"] = nil, []any{}
		} else if c.Attachments != nil && !c.Metadata.Grading.Solution && !c.Metadata.Grading.Task {
			cells[i]["attachments"] = c.Attachments
		}
	}
	f.Data, _ = text.JSON(map[string]any{"cells": cells, "metadata": n.Metadata, "nbformat": 4, "nbformat_minor": 4}, " ") // it came from JSON
	return f
}

func withoutSolution(c notebook.Cell) notebook.Cell {
	stub := textStub
	if c.Type == "code" {
		stub = codeStub
	}
	if c.Metadata.Grading.Solution && !has(c, solution) && !hasStub().MatchString(string(c.Source)) {
		c.Source = notebook.Text(strings.Join(stub, "\n"))
	}
	c.Source = without(without(c.Source, markScheme), solution, stub...)
	return c
}

// withoutTests keeps the cell and its id, so that a student's copy of it is still known.
func withoutTests(c notebook.Cell, hidden []string) notebook.Cell {
	own, g := cellOf(c), &c.Metadata.Grading
	switch {
	case own.Whole == "" || !slices.Contains(hidden, own.Whole):
	case own.Part == "" || slices.Contains(hidden, own.Part):
		c.Source, g.Grade, g.Locked, g.Points = "", false, true, nil
	default:
		c.Source, g.Points = without(c.Source, hiddenTests), new(json.Number("0"))
	}
	return c
}
