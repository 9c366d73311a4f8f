package program

import (
	"regexp"
	"slices"
	"strconv"

	"grader/internal/submission"
)

// notebookLanguage returns Python for a notebook that holds Python, and otherwise nil.
func (t table) notebookLanguage(f submission.File) *language {
	if _, err := submission.NotebookCode(f); err != nil {
		return nil
	}
	return t.byID("python")
}

// withCells turns the line numbers of a notebook's program into cells and their lines.
func (p *Plan) withCells(message string) string {
	for pair := range slices.Chunk(p.Renames, 2) {
		i := p.index(pair[0])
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
			return parts[1] + parts[2] + submission.PlaceInNotebook(p.files[i].Data, line)
		})
	}
	return message
}
