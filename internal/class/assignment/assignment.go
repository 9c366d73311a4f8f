// Package assignment reads and writes assignment.yaml, shares a student's files out among its problems, and joins their results.
package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/manual"
	"grader/internal/class/results"
	"grader/problems"
)

const (
	format    = 1
	maxPoints = 1e9
)

// Assignment is one or more problems that are graded together.
type Assignment struct {
	Name   string
	Title  string
	Path   string // of its file; empty for a problem by itself
	Parts  []Part
	Manual []results.Mark // those of each problem in turn, and then the assignment's own
}

// Part is one problem of an assignment.
type Part struct {
	Problem *problems.Problem
	Where   string   // what a command takes to open it
	Points  *float64 // nil for the problem's own total
	Match   []string // patterns in lower case; when nil, the problem's name
}

// Lone reports whether it stands for a problem that was named by itself.
func (a *Assignment) Lone() bool { return a.Path == "" }

// Is reports whether a user named an assignment, though perhaps a broken one.
func Is(arg string) bool {
	path, _ := locate(arg, new(yamlfile.Errors))
	return path != ""
}

// locate returns no path for what is not an assignment.
func locate(arg string, errs *yamlfile.Errors) (path string, root yamlfile.Value) {
	path = arg
	if exists(filepath.Join(arg, FileName)) && !exists(filepath.Join(arg, "problem.yaml")) && arg != "" {
		path = filepath.Join(arg, FileName)
	}
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".yaml" && extension != ".yml" || !exists(path) || filepath.Base(path) == "problem.yaml" {
		return "", root
	}
	root, _ = yamlfile.ReadFile(path, errs)
	if strings.EqualFold(filepath.Base(path), FileName) || root.IsMap() && root.Entries().Get("problems").Present() {
		return path, root
	}
	return "", root
}

// Open loads what a user named: an assignment's file or folder, or any problem. The caller must Close it.
func Open(arg string) (*Assignment, error) {
	errs := new(yamlfile.Errors)
	if path, root := locate(arg, errs); path != "" {
		if !root.Present() && errs.Any() {
			return nil, errs.Err()
		}
		return load(path, root, errs)
	}
	problem, err := problems.Open(arg)
	if err != nil {
		return nil, err
	}
	a := &Assignment{Name: problem.Name, Title: problem.Title, Parts: []Part{{Problem: problem, Where: arg}}}
	a.addOwnMarks(a.Parts[0])
	return a, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func load(path string, root yamlfile.Value, errs *yamlfile.Errors) (*Assignment, error) {
	top := root.Map("format", "name", "title", "problems", "manual")
	if found := top.Get("format").Int(format, 1, 1<<30); found > format {
		return nil, &yamlfile.Error{File: path, Line: top.Get("format").Line, Msg: fmt.Sprintf("format %d is from a newer grader", found)}
	}
	a := &Assignment{Name: text.OneLine(cmp.Or(top.Get("name").String(), nameOf(path))), Title: top.Get("title").String(), Path: path}
	items := top.Get("problems").List()
	if len(items) == 0 && !errs.Any() {
		errs.Add(yamlfile.Error{File: path, Msg: "lists no problems", Hint: "write problems: [{problem: FOLDER, match: FILE, points: N}]"})
	}
	var faults []error
	for _, item := range items {
		faults = append(faults, a.add(item))
	}
	a.addMarks("", manual.Read(top.Get("manual")))
	a.nameMarks(top.Get("manual").Or(top.Get("problems")))
	if err := errors.Join(errs.Err(), errors.Join(faults...)); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	if a.Title == "" {
		var titles []string
		for _, part := range a.Parts {
			titles = append(titles, part.Problem.Title)
		}
		a.Title = strings.Join(titles, ", ")
	}
	return a, nil
}

// nameOf is the folder's name for assignment.yaml, and week3 for week3.yaml.
func nameOf(path string) string {
	absolute, err := filepath.Abs(path)
	if err == nil && strings.EqualFold(filepath.Base(path), FileName) {
		return filepath.Base(filepath.Dir(absolute))
	}
	return fspath.Stem(filepath.ToSlash(path))
}

// add records the faults of the item itself, and returns those of its problem.
func (a *Assignment) add(item yamlfile.Value) error {
	var part Part
	var marks yamlfile.Value
	where := item
	if item.IsMap() {
		fields := item.Map("problem", "match", "points", "manual")
		marks = fields.Get("manual")
		if where = fields.Get("problem"); !where.Present() {
			item.Fail("add problem: with its folder, or a bundled name", "this item names no problem")
		}
		if points := fields.Get("points"); points.Present() {
			part.Points = new(points.Float(0, 0, maxPoints))
		}
		for _, value := range fields.Get("match").OneOrMore() {
			part.Match = append(part.Match, readPattern(value))
		}
	}
	name, ok := where.Text()
	if !ok {
		return nil
	}
	arg := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	beside := filepath.Join(filepath.Dir(a.Path), arg)
	if !filepath.IsAbs(arg) && (exists(beside) || !slices.Contains(problems.Bundled(), name)) {
		arg = beside
		if !exists(arg) {
			where.Fail("a path starts from the folder of this file; the bundled problems are "+strings.Join(problems.Bundled(), ", "),
				"there is no problem %s", yamlfile.Quote(name))
			return nil
		}
	}
	var err error
	if part.Problem, err = problems.Open(arg); err != nil {
		return fmt.Errorf("%s:%d: %w", a.Path, where.Line, err)
	}
	if slices.ContainsFunc(a.Parts, func(other Part) bool { return other.Problem.Name == part.Problem.Name }) {
		where.Fail("list each once, and give different problems different folder names",
			"two problems are named %s", yamlfile.Quote(part.Problem.Name))
	}
	if worth := part.Worth(); worth.MaxScore == 0 && worth.Points > 0 {
		if worth.Bonus > 0 {
			where.Fail("remove points: here, and set them on its groups", "%s is all bonus, so it has no maximum to scale", worth.Name)
		} else {
			where.Fail("give its groups points", "%s is worth points in the assignment, but none of its own groups is", worth.Name)
		}
	}
	part.Where = arg
	a.Parts = append(a.Parts, part)
	if marks.Present() {
		a.addMarks(part.Problem.Name, manual.Read(marks))
	} else {
		a.addOwnMarks(part)
	}
	return nil
}

func readPattern(value yamlfile.Value) string {
	written, ok := value.Text()
	pattern := tidyPattern(written)
	if ok && (pattern == "" || !doublestar.ValidatePattern(pattern)) {
		value.Fail(`write a file or folder name, in which * stands for any text: "maze*"`, "%s is not a pattern", yamlfile.Quote(written))
	}
	return pattern
}

// Patterns lists the patterns of all parts.
func (a *Assignment) Patterns() (patterns []string) {
	for _, part := range a.Parts {
		patterns = append(patterns, part.Match...)
		if part.Match == nil && len(a.Parts) > 1 {
			patterns = append(patterns, part.Problem.Name+".*")
		}
	}
	return patterns
}

// Close releases the problems.
func (a *Assignment) Close() error {
	var errs []error
	for _, part := range a.Parts {
		errs = append(errs, part.Problem.Close())
	}
	return errors.Join(errs...)
}
