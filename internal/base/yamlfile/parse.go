// Package yamlfile reads YAML that people write. Scalars keep their characters, and
// every fault is collected with its file, its line and a hint.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
)

// The limits of one file. The last two count every alias as a copy of its anchor.
const (
	MaxSize         = 16 << 20
	maxValues       = 2_000_000
	maxExpandedText = 256 << 20
)

// longestSearch is the size up to which a syntax error's line is found by parsing again.
const longestSearch = 1 << 20

type file struct {
	name   string
	source string
	starts []int // the offset of each line; filled on first use
	errs   *Errors
}

// Read parses a file of fsys, called name in messages. When that fails it adds the fault to errs
// and returns false. An empty file gives an absent Value.
func Read(fsys fs.FS, path, name string, errs *Errors) (Value, bool) {
	data, err := readBounded(fsys, path)
	if err != nil {
		errs.Add(Error{File: name, Msg: Cause(err)})
		return Value{}, false
	}
	return Parse(data, name, errs)
}

// ReadFile is Read for a path on disk.
func ReadFile(path string, errs *Errors) (Value, bool) {
	return Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), path, errs)
}

func readBounded(fsys fs.FS, path string) ([]byte, error) {
	// Opening a named pipe would block.
	if info, err := fs.Stat(fsys, path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("is not a regular file")
	}
	return fspath.ReadAtMost(fsys.Open, path, MaxSize+1)
}

// Cause words a file error as the end of a sentence that begins with the file's name.
func Cause(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return "does not exist"
		case fspath.Escapes(err):
			return "is a link that is absolute or leaves the problem's folder (put a copy in its place; or, within one Git " +
				"repository, git add the link and its target)"
		}
		return "cannot be read: " + pathErr.Err.Error()
	}
	return err.Error()
}

// Parse is Read for data in memory.
func Parse(data []byte, name string, errs *Errors) (Value, bool) {
	fail := func(line int, msg, hint string) (Value, bool) {
		errs.Add(Error{File: name, Line: line, Msg: msg, Hint: hint})
		return Value{}, false
	}
	if len(data) > MaxSize {
		return fail(0, "is larger than "+text.Size(MaxSize), "keep large test data in files of its own")
	}
	data, _ = text.Decode(data)
	data = text.LF(data)
	if line := text.FirstInvalidLine(data); line > 0 {
		return fail(line, "this line is not UTF-8 text",
			"the file may be in CP949 or another local encoding; save it as UTF-8, or give --encoding")
	}
	f := &file{name: name, source: string(data), errs: errs}
	root, second, err := Tree(f.source)
	switch {
	case err != nil:
		return fail(f.syntaxFault(err))
	case second > 0:
		return fail(second, "a second YAML document starts here", `remove the "---" line, or indent it if it is test data`)
	case root == nil:
		return Value{}, true
	}
	sizes := expansion{}
	if _, at := sizes.measure(root); at != nil {
		if at.Kind == yaml.AliasNode && sizes[at.Alias] == unfinished {
			return fail(at.Line, "the alias *"+at.Value+" is inside its own anchor", "")
		}
		return fail(at.Line, fmt.Sprintf("with aliases expanded, the file holds more than %d values or %s of text",
			maxValues, text.Size(maxExpandedText)), "use fewer aliases, and keep large test data in files of its own")
	}
	return f.value("the file", root, root.Line), true
}

// Tree returns the first document that is not empty, and the line of a second one. It is for
// editing a file in place; to read one, use Parse.
func Tree(source string) (root *yaml.Node, second int, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	for {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, 0, nil
		case err != nil:
			return nil, 0, err
		case len(doc.Content) == 0 || isEmpty(doc.Content[0]):
		case root != nil:
			return root, doc.Line, nil
		default:
			root = doc.Content[0]
		}
	}
}

// syntaxFault finds the line of a parser's error. The library names the line of the enclosing block, or none,
// so look for the shortest start of the file that fails in the same way.
func (f *file) syntaxFault(err error) (line int, msg, hint string) {
	msg = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(msg, "line "); ok {
		var number string
		number, msg, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	if len(f.source) <= longestSearch {
		line = 1 + sort.Search(len(f.lineStarts())-1, func(i int) bool {
			_, _, again := Tree(f.source[:f.starts[i+1]])
			return again != nil && again.Error() == err.Error()
		})
	}
	here, _, _ := strings.Cut(f.from(line), "\n")
	above, _, _ := strings.Cut(f.from(line-1), "\n")
	indent := here[:len(here)-len(strings.TrimLeft(here, " \t\u00a0\u3000"))]
	switch {
	case strings.Contains(indent, "\t") || strings.Contains(msg, "tab character"):
		hint = "indent with spaces, not tabs"
	case strings.ContainsAny(here, "\u00a0\u3000"):
		hint = "this line holds no-break or wide spaces; type plain ones"
	case strings.Contains(above, ":\u00a0"), strings.Contains(above, ":\u3000"):
		hint = "the line above has a no-break or wide space after a colon; type a plain one"
	case strings.HasPrefix(here, "```"):
		hint = "remove the ``` lines, which are Markdown"
	case strings.Contains(msg, "control characters"):
		hint = `remove the character, or write it as an escape such as "\e" in double quotes`
	case strings.Contains(msg, "escape"), strings.Contains(msg, "hexdecimal"):
		hint = `a backslash in double quotes starts an escape; write \\ or use single quotes`
	case strings.Contains(msg, "end of stream"):
		hint = "close the quotes"
	case strings.Contains(msg, "expected ','"):
		hint = "close the bracket, and quote text that holds commas, colons, brackets or question marks"
	default:
		hint = `check the indentation; quote text that holds ": " or starts with a sign such as * & @ % [ or {`
	}
	return line, "not valid YAML: " + msg, hint
}

// LineStarts returns the offset of each line as the parser counts them: it also breaks at NEL, LS and PS.
func LineStarts(source string) []int {
	starts := []int{0}
	for i, r := range source {
		if r == '\n' || r == 0x85 || r == 0x2028 || r == 0x2029 {
			starts = append(starts, i+len(string(r)))
		}
	}
	return starts
}

func (f *file) lineStarts() []int {
	if f.starts == nil {
		f.starts = LineStarts(f.source)
	}
	return f.starts
}

// from returns the source from the start of a line.
func (f *file) from(line int) string {
	starts := f.lineStarts()
	return f.source[starts[min(max(line, 1), len(starts))-1]:]
}

type extent struct{ values, text int }

var unfinished = extent{values: -1}

// expansion remembers the size of each anchor, so that measuring takes linear time.
type expansion map[*yaml.Node]extent

// measure returns the size of n with aliases expanded, or the node at which it passes a limit or loops.
func (e expansion) measure(n *yaml.Node) (extent, *yaml.Node) {
	if n.Kind == yaml.AliasNode {
		if e[n.Alias] == unfinished {
			return extent{}, n
		}
		return e[n.Alias], nil
	}
	if n.Anchor != "" {
		e[n] = unfinished
	}
	total := extent{1, len(n.Value)}
	for _, child := range n.Content {
		size, at := e.measure(child)
		if at != nil {
			return total, at
		}
		total = extent{total.values + size.values, total.text + size.text}
		if total.values > maxValues || total.text > maxExpandedText {
			return total, child
		}
	}
	if n.Anchor != "" {
		e[n] = total
	}
	return total, nil
}
