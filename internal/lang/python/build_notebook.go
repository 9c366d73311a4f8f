package python

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"grader/internal/build/program"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

// placeInNotebook names a line of a notebook's program as a student can find it: "code cell 3, line 2".
func placeInNotebook(code []byte, line int) string {
	place, number := fmt.Sprintf("line %d", line), 0
	for content := range bytes.Lines(code) {
		if number++; number >= line {
			break
		}
		if cell, ok := bytes.CutPrefix(content, []byte(notebook.Mark)); ok {
			cell, _, _ = bytes.Cut(bytes.TrimSpace(cell), []byte(" "))
			place = fmt.Sprintf("code cell %s, line %d", cell, line-number)
		}
	}
	return place
}

// withCells turns the line numbers of a notebook's program into cells and their lines.
func withCells(p *program.Plan, message string) string {
	for pair := range slices.Chunk(p.Renames, 2) {
		i := p.Index(pair[0])
		if i < 0 || !submission.IsNotebook(pair[1]) {
			continue
		}
		place := regexp.MustCompile(`(` + regexp.QuoteMeta(pair[0]) + `)(?:(", )line |:)(\d+)`)
		message = place.ReplaceAllStringFunc(message, func(found string) string {
			parts := place.FindStringSubmatch(found)
			line, _ := strconv.Atoi(parts[3])
			if parts[2] == "" { // a warning
				parts[2] = ", "
			}
			return parts[1] + parts[2] + placeInNotebook(p.Files[i].Data, line)
		})
	}
	return message
}
