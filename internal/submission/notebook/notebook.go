// Package notebook reads Jupyter notebooks, and makes Python of their cells.
package notebook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Mark starts each cell of Program. The cell's number follows it, and then its id in nbgrader.
const Mark = "#%% code cell "

// Notebook is a notebook without its outputs.
type Notebook struct {
	Cells    []Cell `json:"cells"`
	Metadata struct {
		Kernel json.RawMessage `json:"kernelspec,omitempty"`
		Info   json.RawMessage `json:"language_info,omitempty"`
	} `json:"metadata"`
}

// Cell is code or text.
type Cell struct {
	Type        string          `json:"cell_type"`
	Source      Text            `json:"source"`
	Attachments json.RawMessage `json:"attachments,omitempty"`
	Metadata    struct {
		Grading Grading `json:"nbgrader,omitzero"`
	} `json:"metadata"`
}

// Grading is what nbgrader notes of a cell.
type Grading struct {
	ID       string       `json:"grade_id"`
	Grade    bool         `json:"grade"`
	Solution bool         `json:"solution"`
	Locked   bool         `json:"locked"`
	Task     bool         `json:"task,omitempty"`
	Points   *json.Number `json:"points,omitempty"`
	Version  int          `json:"schema_version,omitempty"`
}

// UnmarshalJSON takes what it can, since damaged notes must not cost a student their code.
func (g *Grading) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(data, &fields)
	for key, to := range map[string]any{"grade_id": &g.ID, "grade": &g.Grade, "solution": &g.Solution, "locked": &g.Locked,
		"task": &g.Task, "points": &g.Points, "schema_version": &g.Version} {
		_ = json.Unmarshal(fields[key], to)
	}
	return nil
}

// Text is saved as one string, or as a list of lines.
type Text string

// UnmarshalJSON takes either form.
func (t *Text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Text(strings.Join(lines, ""))
	return nil
}

// Read says why a file is no notebook in Python.
func Read(f submission.File) (n Notebook, err error) {
	data, _ := submission.RepairText(f.Data)
	if json.Unmarshal(data, &n) != nil || n.Cells == nil {
		return n, submission.Unusable("%s is damaged, or is not a notebook of format 4", f.Path)
	}
	var kernel, info struct{ Language, Name string }
	_, _ = json.Unmarshal(n.Metadata.Kernel, &kernel), json.Unmarshal(n.Metadata.Info, &info) // either may be absent
	if language := cmp.Or(kernel.Language, info.Name); language != "" && !strings.Contains(strings.ToLower(language), syntaxOf().ID) {
		return n, submission.Unusable("%s is a notebook in %q, and only those in Python are graded", f.Path, language)
	}
	return n, nil
}

func syntaxOf() *syntax.Language { return syntax.ByExtension(".py") }

// Program returns a notebook's code cells as one Python file.
func Program(f submission.File) (code []byte, err error) {
	n, err := Read(f)
	if err != nil {
		return nil, err
	}
	number := 0
	for _, cell := range n.Cells {
		if cell.Type != "code" {
			continue
		}
		number++
		if python := cell.Code(); strings.TrimSpace(python) != "" {
			label := strings.TrimSpace(fmt.Sprint(number, " ", text.OneLine(cell.Metadata.Grading.ID)))
			code = fmt.Appendf(code, "%s%s\n%s\n", Mark, label, python)
		}
	}
	return code, nil
}

// magicLine matches what only IPython understands: %magic, !shell, x = !shell, pip install, name? for help, and its own modules.
var magicLine = text.Pattern(`^(%%?[a-zA-Z]|![^=]|\w+ *= *(![^=]|%[a-z])|(pip3?|conda) install |\?+[\w.]+$|[\w.]+\?+$)|` + importsIPython)

const importsIPython = `^(?:from IPython[\w.]* import \(?([\w, *]+)\)?|import (IPython[\w.]*(?: as \w+)?)) *(?:#.*)?$`

var ipythonNames = text.Pattern(importsIPython)

// Code returns a cell as plain Python. Each line keeps its number.
func (c Cell) Code() string {
	if words := strings.Fields(string(c.Source)); len(words) > 1 && strings.HasPrefix(words[0], "%%") {
		runsPython := slices.Contains([]string{"%%time", "%%timeit", "%%capture", "%%prun", "%%python", "%%python3"}, words[0])
		if !runsPython && !strings.HasSuffix(words[1], ".py") { // as in %%writefile main.py
			return ""
		}
	}
	lines := strings.Split(string(text.LF([]byte(c.Source))), "\n")
	// IPython takes the indentation of the first line off them all.
	first := lines[max(0, slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" }))]
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, indentOf(first))
	}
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
		if lines[i] = withoutMagic(statement); indentOf(line) != "" {
			lines[i] = indentOf(line) + cmp.Or(lines[i], "pass")
		}
	}
	return strings.Join(lines, "\n")
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// withoutMagic returns the Python in a magic line. What is imported from IPython becomes get_ipython, which takes any use and does nothing.
func withoutMagic(statement string) string {
	if timed, ok := strings.CutPrefix(statement, "%time "); ok {
		return strings.TrimSpace(timed)
	}
	imported, targets := ipythonNames().FindStringSubmatch(statement), ""
	if imported == nil {
		return ""
	}
	for item := range strings.SplitSeq(imported[1]+imported[2], ",") {
		if words := strings.Fields(item); len(words) > 0 && words[0] != "*" {
			name, _, _ := strings.Cut(words[len(words)-1], ".")
			targets += name + " = "
		}
	}
	return targets + "get_ipython"
}

// statementsEnd reports whether the next line would be outside every string and bracket.
func statementsEnd(lines []string) bool {
	code, _ := syntaxOf().Tokenize(strings.Join(lines, "\n") + "\nnext")
	last := code.Get(len(code) - 1)
	return last.Text == "next" && last.First && last.Depth == 0
}
