// Package classroom converts the autograding.json of GitHub Classroom into problems.
package classroom

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

const (
	fileName = "autograding.json"
	usualDir = ".github/classroom"
)

// Find returns the autograding file that a user named, directly or by its repository, or "".
func Find(arg string) string {
	if fspath.IsFolder(arg) {
		file := filepath.Join(arg, usualDir, fileName)
		if isFile(file) && !isFile(filepath.Join(arg, "problem.yaml")) {
			return file
		}
		return ""
	}
	if strings.EqualFold(filepath.Base(arg), fileName) {
		return arg
	}
	if strings.EqualFold(filepath.Ext(arg), ".json") { // a problem may be written in JSON too
		if _, err := read(arg); err == nil {
			return arg
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// test is one entry of the file. Its fields are loose, as files that people edit quote numbers and leave text unquoted.
type test struct {
	Name, Setup, Run, Input, Output, Comparison loose
	Timeout, Points                             loose

	line    int
	minutes float64
	points  float64
}

// loose is a string, or any other single value as it is written. Null is empty.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(l))
	case '{', '[':
		return errors.New("a test holds a list or an object where text or a number belongs")
	case 'n':
		*l = ""
	default:
		*l = loose(data)
	}
	return nil
}

func read(path string) ([]*test, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = text.Normalize(data)
	}
	if err != nil {
		return nil, &yamlfile.Error{File: path, Msg: yamlfile.Cause(err)}
	}
	lineAt := func(offset int) int { return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n")) }
	var file struct{ Tests []json.RawMessage }
	err = json.Unmarshal(data, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, &yamlfile.Error{File: path, Line: lineAt(max(0, int(syntax.Offset)-1)), Msg: "this is not JSON: " + err.Error()}
	}
	if err != nil || len(file.Tests) == 0 {
		return nil, &yamlfile.Error{File: path, Msg: "lists no tests", Hint: `the file should read {"tests": [{"name": ..., "run": ...}]}`}
	}
	var tests []*test
	offset := 0
	for i, raw := range file.Tests {
		offset += bytes.Index(data[offset:], raw)
		t := &test{line: lineAt(offset)}
		offset += len(raw)
		if raw[0] != '{' {
			return nil, &yamlfile.Error{File: path, Line: t.line, Msg: "a test must be an object"}
		}
		err := json.Unmarshal(raw, t)
		if err == nil {
			t.points, err = number("points", t.Points)
		}
		if err == nil {
			t.minutes, err = number("timeout", t.Timeout)
		}
		if err != nil {
			return nil, &yamlfile.Error{File: path, Line: t.line, Msg: err.Error()}
		}
		t.Name, t.minutes = cmp.Or(t.Name, loose(strconv.Itoa(i+1))), cmp.Or(t.minutes, 1)
		tests = append(tests, t)
	}
	return tests, nil
}

func number(key string, written loose) (float64, error) {
	if written == "" {
		return 0, nil
	}
	n, ok := yamlfile.Number(strings.TrimSpace(string(written)))
	if !ok || n < 0 {
		return 0, fmt.Errorf("%s must be a number that is not negative, and is %s", key, yamlfile.Quote(string(written)))
	}
	return n, nil
}
