package author

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/author/splice"
	"grader/problems"
)

// fitsInline keeps the specification readable.
func fitsInline(data []byte) bool {
	return len(data) <= 2048 && bytes.Count(data, []byte{'\n'}) <= 40 && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
}

// store writes what must go to files, and returns the case's entry.
func (e *editor) store(c *problems.Case, t target, keys splice.Entry, answer []byte) (splice.Entry, error) {
	if e.doc == nil && c.Raw {
		return nil, misuse("a plain folder holds only text; give it a problem.yaml with: grader new DIR --from %s", e.Problem.Path)
	}
	stem, answerExtension := e.freeStem(c.Name)
	item := splice.Entry{field("name", splice.Word(c.Name))}
	if c.Raw && !t.inherits.Raw {
		item = append(item, field("raw", splice.Literal("true")))
	}
	if e.doc == nil {
		c.Name = path.Base(stem)
	}
	var files []dataFile
	put := func(key, extension string, data []byte) problems.Data {
		if e.doc != nil && fitsInline(data) {
			item = append(item, field(key, splice.Data(data)))
			return problems.Data{Inline: true, Text: string(data)}
		}
		files = append(files, dataFile{stem + extension, data})
		item = append(item, field(key+"_file", splice.Word(stem+extension)))
		return problems.Data{File: stem + extension}
	}
	if c.Input.Inline {
		c.Input = put("input", ".in", []byte(c.Input.Text))
	}
	item = append(item, keys...)
	if answer != nil {
		c.Answer = put("answer", answerExtension, answer)
	}
	for _, f := range slices.Backward(files) { // in a plain folder, an input without its answer is a fault
		if err := e.create(f.name, f.data); err != nil {
			return nil, err
		}
	}
	writes, err := e.storeWrites(c)
	return append(item, writes...), err
}

// filePatterns lists the files patterns of the specification as it was.
func (e *editor) filePatterns() []string {
	if e.patterns == nil {
		e.patterns = []string{}
		for _, n := range e.entries() {
			if pattern := n.pattern(); pattern != "" {
				e.patterns = append(e.patterns, pattern)
			}
		}
	}
	return e.patterns
}

// freeStem returns a path, less its extension, that no file has and no files pattern would match.
func (e *editor) freeStem(name string) (stem, answerExtension string) {
	taken := func(stem string) bool { return e.exists(stem+".in") || e.exists(stem+".ans") || e.exists(stem+".out") }
	if e.doc == nil {
		model := e.Problem.Groups[0].Cases[0]
		return firstFree(path.Join(path.Dir(model.Input.File), fileStem(name)), taken), strings.ToLower(path.Ext(model.Answer.File))
	}
	for _, dir := range []string{"data", "data/added", "added"} {
		stem = firstFree(dir+"/"+fileStem(name), taken)
		if !slices.ContainsFunc(e.filePatterns(), func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, stem+".in") || doublestar.MatchUnvalidated(pattern, stem+".ans")
		}) {
			return stem, ".ans"
		}
	}
	return firstFree(".added/"+fileStem(name), taken), ".ans" // patterns pass over hidden folders
}

func fileStem(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, name)
}
