package reference

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"grader/internal/base/text"
)

// grid is the input of both tasks: one digit a cell, stored row by row.
type grid struct {
	rows, cols int
	cells      []byte
}

func newGrid(rows, cols int) grid { return grid{rows, cols, make([]byte, rows*cols)} }

// steps are the row and column changes of up, right, down and left.
var steps = [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}

// neighbour returns the cell one step away in a direction, unless that is off the grid.
func (g grid) neighbour(cell, direction int) (int, bool) {
	row, col := cell/g.cols+steps[direction][0], cell%g.cols+steps[direction][1]
	return row*g.cols + col, row >= 0 && row < g.rows && col >= 0 && col < g.cols
}

// input writes the grid in the one legal layout.
func (g grid) input() []byte { return g.appendRows(fmt.Appendf(nil, "%d %d\n", g.rows, g.cols)) }

func (g grid) appendRows(head []byte) []byte {
	out := append(make([]byte, 0, len(head)+2*len(g.cells)), head...)
	for row := range g.rows {
		for _, cell := range g.cells[row*g.cols : (row+1)*g.cols] {
			out = append(out, '0'+cell, ' ')
		}
		out[len(out)-1] = '\n'
	}
	return out
}

var newline = []byte("\n")

func parseGrid(input []byte, maxSide int, maxCell byte) (grid, error) {
	if len(bytes.TrimSpace(input)) == 0 {
		return grid{}, errors.New("the input is empty")
	}
	header, rest, _ := bytes.Cut(input, newline)
	sizes := bytes.Fields(header)
	if len(sizes) != 2 {
		return grid{}, fmt.Errorf("line 1: expected the numbers of rows and columns, got %s", quote(header))
	}
	rows, cols, err := parseSize(string(sizes[0]), string(sizes[1]), maxSide)
	if err != nil {
		return grid{}, fmt.Errorf("line 1: %w", err)
	}
	g := newGrid(rows, cols)
	for row := range rows {
		if len(bytes.TrimSpace(rest)) == 0 {
			return grid{}, fmt.Errorf("expected %s, got %d", text.Count(rows, "row"), row)
		}
		var line []byte
		line, rest, _ = bytes.Cut(rest, newline)
		if err := parseRow(line, g.cells[row*cols:(row+1)*cols], maxCell); err != nil {
			return grid{}, fmt.Errorf("line %d: %w", row+2, err)
		}
	}
	for number := rows + 2; len(rest) > 0; number++ {
		var line []byte
		line, rest, _ = bytes.Cut(rest, newline)
		if len(bytes.TrimSpace(line)) > 0 {
			return grid{}, fmt.Errorf("line %d: expected the input to end after %s, got %s", number, text.Count(rows, "row"), quote(line))
		}
	}
	return g, nil
}

func parseSize(rowsWord, colsWord string, maxSide int) (rows, cols int, err error) {
	if rows, err = parseSide(rowsWord, "rows", maxSide); err != nil {
		return 0, 0, err
	}
	cols, err = parseSide(colsWord, "columns", maxSide)
	return rows, cols, err
}

func parseSide(word, what string, maxSide int) (int, error) {
	side, err := strconv.Atoi(word)
	if err != nil || side < 1 || side > maxSide || word != strconv.Itoa(side) {
		return 0, fmt.Errorf("the number of %s must be from 1 to %d, got %s", what, maxSide, quote([]byte(word)))
	}
	return side, nil
}

func parseRow(line, cells []byte, maxCell byte) error {
	count := 0
	for word := range bytes.FieldsSeq(line) {
		if len(word) != 1 || word[0] < '0' || word[0] > '0'+maxCell {
			return fmt.Errorf("cell %d must be a number from 0 to %d, got %s", count+1, maxCell, quote(word))
		}
		if count < len(cells) {
			cells[count] = word[0] - '0'
		}
		count++
	}
	if count != len(cells) {
		return fmt.Errorf("expected %s, got %d", text.Count(len(cells), "cell"), count)
	}
	return nil
}

// checkLayout compares an input with its tidy form, from which it differs in white space at most.
// A correct program may split lines at single spaces, so a stray one could cost a student a case.
func checkLayout(input, tidy []byte) error {
	if bytes.Equal(input, tidy) {
		return nil
	}
	at := 0
	for at < len(input) && at < len(tidy) && input[at] == tidy[at] {
		at++
	}
	reason := "numbers must be parted by exactly one space"
	switch {
	case at == len(input):
		reason = "the last line must end with a newline"
	case at == len(tidy):
		reason = "blank line after the last row"
	case input[at] == '\r':
		reason = "carriage return; lines must end with LF alone"
	case tidy[at] == '\n':
		reason = "white space at the end of the line"
	case at == 0 || input[at-1] == '\n':
		reason = "white space at the start of the line"
	}
	return fmt.Errorf("line %d: %s", 1+bytes.Count(input[:at], newline), reason)
}

func quote(text []byte) string {
	const longest = 24
	if len(text) > longest {
		return fmt.Sprintf("%q...", text[:longest])
	}
	return fmt.Sprintf("%q", text)
}
