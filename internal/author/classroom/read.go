// Package classroom converts a teacher's repository into problems: its suite of tests, and the files in which
// GitHub Classroom and Classroom 50 list what to run.
package classroom

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/problems"
)

// test is one entry of a course's list, in any of the formats.
type test struct {
	name, setup, run          string
	input, output, comparison string
	exit                      problems.Exit
	limit                     time.Duration
	points                    float64

	fifty  bool // Classroom 50's, whose patterns are Python's
	shared bool // its framework's tests share the points, and need not all pass
	hidden bool

	server string // the tool by which an earlier step of its job reaches one
	place  string // its file and line
}

// settings are the keys of one test, as text. Files that people edit quote numbers and leave text unquoted.
type settings map[string]string

// take removes a key, so that those which are left are the unknown ones.
func (s settings) take(key string) string {
	value := s[key]
	delete(s, key)
	return value
}

func (s settings) number(key string) (float64, error) {
	written := s.take(key)
	if written == "" {
		return 0, nil
	}
	n, ok := yamlfile.Number(strings.TrimSpace(written))
	if !ok || n < 0 {
		return 0, fmt.Errorf("%s must be a number that is not negative, and is %s", key, yamlfile.Quote(written))
	}
	return n, nil
}

// measure takes a test's points, and its timeout in some unit.
func (t *test) measure(s settings, pointsKey string, unit, usual time.Duration) error {
	points, badPoints := s.number(pointsKey)
	timeout, badTimeout := s.number("timeout")
	t.points, t.limit = points, usual
	if timeout > 0 {
		t.limit = max(time.Duration(min(timeout*float64(unit), float64(time.Hour))).Round(time.Millisecond), time.Millisecond)
	}
	return cmp.Or(badPoints, badTimeout)
}

// sayUnknown names each key that was not taken, once.
func (c *converter) sayUnknown(place string, keys []string) {
	for _, key := range keys {
		if c.isNew("key " + key) {
			c.note("%s: the key %s is not known, and has no effect here or further on", place, yamlfile.Quote(key))
		}
	}
}

// listing is the JSON of either platform.
type listing struct {
	data  []byte
	top   map[string]json.RawMessage // nil for a bare list
	tests []json.RawMessage
}

func (l listing) lineAt(offset int) int {
	return 1 + bytes.Count(l.data[:min(offset, len(l.data))], []byte("\n"))
}

func parseListing(data []byte, shown string) (l listing, err error) {
	if l.data, err = text.Normalize(data); err != nil {
		return l, &yamlfile.Error{File: shown, Msg: yamlfile.Cause(err)}
	}
	list := l.data
	if err = json.Unmarshal(l.data, &l.top); err == nil {
		for key, value := range l.top {
			if strings.EqualFold(key, "tests") {
				list = value
				delete(l.top, key)
			}
		}
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return l, &yamlfile.Error{File: shown, Line: l.lineAt(max(0, int(syntax.Offset)-1)), Msg: "this is not JSON: " + err.Error()}
	}
	if json.Unmarshal(list, &l.tests) != nil || len(l.tests) == 0 {
		return l, &yamlfile.Error{File: shown, Msg: "lists no tests", Hint: `the file should read {"tests": [{"name": ..., "run": ...}]}`}
	}
	return l, nil
}

var knownKeys = strings.Fields("name setup run input output comparison timeout points type expected input-file expected-file exit-code")

func settingsOf(raw json.RawMessage) (settings, error) {
	var values map[string]json.RawMessage
	if json.Unmarshal(raw, &values) != nil || values == nil {
		return nil, errors.New("a test must be an object")
	}
	s := settings{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value, key := string(values[key]), strings.ToLower(key)
		if strings.ContainsAny(value[:1], "{[") && slices.Contains(knownKeys, key) {
			return nil, errors.New("a test holds a list or an object where text or a number belongs")
		}
		if value != "null" {
			_ = json.Unmarshal([]byte(value), &value) // what is no string stays as it is written
			s[key] = value
		}
	}
	return s, nil
}

const fiftySchema = `"classroom50/tests/v1"`

// readListing reads autograding.json, or Classroom 50's tests.json, which may be a bare list.
func (c *converter) readListing(file string) (tests []*test, err error) {
	shown := c.shown(file)
	data, err := fs.ReadFile(c.repository, file)
	if err != nil {
		return nil, &yamlfile.Error{File: shown, Msg: yamlfile.Cause(err)}
	}
	l, err := parseListing(data, shown)
	if err != nil {
		return nil, err
	}
	schema, defaults := string(l.top["schema"]), settings{}
	if schema != "" && schema != fiftySchema {
		return nil, &yamlfile.Error{File: shown, Msg: "its schema is not " + fiftySchema + ", the only one that is known"}
	}
	if stated := l.top["defaults"]; stated != nil && schema != "" {
		if defaults, err = settingsOf(stated); err != nil {
			return nil, &yamlfile.Error{File: shown, Msg: "defaults must be an object of single values"}
		}
		delete(l.top, "defaults")
	}
	delete(l.top, "schema")
	c.sayUnknown(shown, slices.Sorted(maps.Keys(l.top)))
	offset := 0
	for i, raw := range l.tests {
		offset += bytes.Index(l.data[offset:], raw)
		line := l.lineAt(offset)
		offset += len(raw)
		t := &test{place: fmt.Sprintf("%s:%d", shown, line)}
		s, err := settingsOf(raw)
		switch {
		case err != nil:
		case schema != "" || slices.Contains(fiftyTypes, s["type"]) && s["output"] == "":
			own := s
			s = maps.Clone(defaults)
			maps.Copy(s, own)
			err = c.readFifty(t, s, path.Dir(file))
		default:
			t.output = s.take("output")
			err = t.measure(s, "points", time.Minute, time.Minute)
		}
		if err != nil {
			return nil, &yamlfile.Error{File: shown, Line: line, Msg: err.Error()}
		}
		t.name, t.setup, t.run = cmp.Or(s.take("name"), strconv.Itoa(i+1)), s.take("setup"), s.take("run")
		t.input, t.comparison = cmp.Or(t.input, s.take("input")), s.take("comparison")
		c.sayUnknown(t.place, slices.Sorted(maps.Keys(s)))
		tests = append(tests, t)
	}
	return tests, nil
}

var fiftyTypes = []string{"io", "run", "python"}

// readFifty takes the keys that only Classroom 50 has. Its files of input and output lie in a folder.
func (c *converter) readFifty(t *test, s settings, folder string) error {
	kind := s.take("type")
	if !slices.Contains(fiftyTypes, kind) {
		return fmt.Errorf("type must be io, run or python, and is %s", yamlfile.Quote(kind))
	}
	t.fifty, t.shared, t.output = true, kind == "python", s.take("expected")
	for key, into := range map[string]*string{"input-file": &t.input, "expected-file": &t.output} {
		if name := s.take(key); name != "" {
			data, err := fs.ReadFile(c.repository, path.Join(folder, name))
			if err != nil {
				return fmt.Errorf("%s: %s %s", key, yamlfile.Quote(name), yamlfile.Cause(err))
			}
			data, _ = text.AsText(data)
			*into = string(data)
		}
	}
	if status := s.take("exit-code"); kind == "io" {
		t.exit = problems.AnyExit
	} else if status != "0" {
		t.exit = problems.Exit(status)
	}
	if t.hidden = !slices.Contains([]string{"", "full"}, s.take("failure-details")); t.hidden && c.isNew("hidden") {
		c.note("%s: tests that limit their failure-details are hidden, so students see only the verdict", t.place)
	}
	if s.take("show-output") == "true" && c.isNew("show-output") {
		c.note("%s: show-output has no effect; what a program printed is shown only when it fails", t.place)
	}
	return t.measure(s, "points", time.Second, 10*time.Second)
}
