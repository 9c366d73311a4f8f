// Package assignment reads assignment.yaml, and shares a student's files out among its problems.
package assignment

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/manual"
	"grader/internal/results"
	"grader/internal/yamlfile"
	"grader/problems"
)

const (
	fileName  = "assignment.yaml"
	format    = 1
	maxPoints = 1e9
)

// Assignment is one or more problems that are graded together.
type Assignment struct {
	Title  string
	Path   string // of its file; empty for a problem by itself
	Parts  []Part
	Manual []results.Mark // those of each problem in turn, and then the assignment's own
}

// Part is one problem of an assignment.
type Part struct {
	Problem *problems.Problem
	Points  *float64 // nil for the problem's own total
	Match   []string // patterns in lower case; when nil, the problem's name
}

// Open loads what a user named: an assignment's file or folder, or any problem. The caller must Close it.
func Open(arg string) (*Assignment, error) {
	path, errs := arg, new(yamlfile.Errors)
	if exists(filepath.Join(arg, fileName)) && !exists(filepath.Join(arg, "problem.yaml")) && arg != "" {
		path = filepath.Join(arg, fileName)
	}
	if extension := strings.ToLower(filepath.Ext(path)); (extension == ".yaml" || extension == ".yml") && exists(path) {
		root, ok := yamlfile.ReadFile(path, errs)
		if !ok {
			return nil, errs.Err()
		}
		if strings.EqualFold(filepath.Base(path), fileName) || root.IsMap() && root.Entries().Get("problems").Present() {
			return load(path, root, errs)
		}
	}
	problem, err := problems.Open(arg)
	if err != nil {
		return nil, err
	}
	a := &Assignment{Title: problem.Title, Parts: []Part{{Problem: problem}}}
	a.addOwnMarks(a.Parts[0])
	return a, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func load(path string, root yamlfile.Value, errs *yamlfile.Errors) (*Assignment, error) {
	top := root.Map("format", "title", "problems", "manual")
	if found := top.Get("format").Int(format, 1, 1<<30); found > format {
		return nil, &yamlfile.Error{File: path, Line: top.Get("format").Line, Msg: fmt.Sprintf("format %d is from a newer grader", found)}
	}
	a := &Assignment{Title: top.Get("title").String(), Path: path}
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
	if beside := filepath.Join(filepath.Dir(a.Path), arg); !filepath.IsAbs(arg) && (exists(beside) || !slices.Contains(problems.Bundled(), name)) {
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
		where.Fail("list each once, and give different problems different folder names", "two problems are named %s", yamlfile.Quote(part.Problem.Name))
	}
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
