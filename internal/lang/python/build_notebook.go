package python

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/submission"
)

// cellMark starts each cell in a notebook's code, and is followed by the cell's number.
const cellMark = "#%% code cell "

// cellText is saved as one string, or as a list of lines.
type cellText string

func (c *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = cellText(strings.Join(lines, ""))
	return nil
}

// notebookCode returns a notebook's code cells as one Python program, or says why it is none.
func notebookCode(f submission.File) ([]byte, error) {
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellText
		}
		Metadata struct {
			Kernel struct{ Language string } `json:"kernelspec"`
			Info   struct{ Name string }     `json:"language_info"`
		}
	}
	data, _ := submission.RepairText(f.Data)
	if json.Unmarshal(data, &notebook) != nil || notebook.Cells == nil {
		return nil, submission.Unusable("%s is damaged, or is not a notebook of format 4", f.Path)
	}
	language := cmp.Or(notebook.Metadata.Kernel.Language, notebook.Metadata.Info.Name, "python")
	if !strings.Contains(strings.ToLower(language), "python") {
		return nil, submission.Unusable("%s is a notebook in %q, and only those in Python are graded", f.Path, language)
	}
	var code []byte
	number := 0
	for _, cell := range notebook.Cells {
		if cell.Type != "code" {
			continue
		}
		number++
		if python := cellCode(string(cell.Source)); strings.TrimSpace(python) != "" {
			code = fmt.Appendf(code, "%s%d\n%s\n", cellMark, number, python)
		}
	}
	return code, nil
}

// magicLine matches what only IPython understands: %magic, !shell, x = !shell, pip install, and name? for help.
var magicLine = text.Pattern(`^(%%?[a-zA-Z]|![^=]|\w+ *= *(![^=]|%[a-z])|(pip3?|conda) install |\?+[\w.]+$|[\w.]+\?+$)`)

// cellCode keeps each line's number.
func cellCode(cell string) string {
	if words := strings.Fields(cell); len(words) > 1 && strings.HasPrefix(words[0], "%%") {
		runsPython := slices.Contains([]string{"%%time", "%%timeit", "%%capture", "%%prun", "%%python", "%%python3"}, words[0])
		if !runsPython && !strings.HasSuffix(words[1], ".py") { // as in %%writefile main.py
			return ""
		}
	}
	lines := strings.Split(strings.ReplaceAll(cell, "\r\n", "\n"), "\n")
	checksLeft := 200 // each reads the cell again
	for i, line := range lines {
		statement := strings.TrimSpace(line)
		if checksLeft == 0 || !magicLine().MatchString(statement) {
			continue
		}
		checksLeft--
		if !statementsEnd(lines[:i]) {
			continue
		}
		indent := line[:strings.Index(line, statement)]
		if timed, ok := strings.CutPrefix(statement, "%time "); ok {
			lines[i] = indent + strings.TrimSpace(timed)
		} else if lines[i] = ""; indent != "" {
			lines[i] = indent + "pass"
		}
	}
	return strings.Join(lines, "\n")
}

// statementsEnd reports whether the next line would be outside every string and bracket.
func statementsEnd(lines []string) bool {
	code, _ := grammar.Tokenize(strings.Join(lines, "\n") + "\nnext")
	last := code.Get(len(code) - 1)
	return last.Text == "next" && last.First && last.Depth == 0
}

// placeInNotebook names a line of notebookCode's program as a student can find it: "code cell 3, line 2".
func placeInNotebook(code []byte, line int) string {
	place, number := fmt.Sprintf("line %d", line), 0
	for content := range bytes.Lines(code) {
		if number++; number >= line {
			break
		}
		if cell, ok := bytes.CutPrefix(content, []byte(cellMark)); ok {
			place = fmt.Sprintf("code cell %s, line %d", bytes.TrimSpace(cell), line-number)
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
