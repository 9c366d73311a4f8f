// Package nbgrader takes a teacher's notebook for a file of tests. Its test cells run among the student's cells.
package nbgrader

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

const name = "nbgrader"

// Family is nbgrader.
var Family = &unittest.Family{Files: embedded, Finders: []unittest.Finder{{Name: name, Find: find}}, Own: &unittest.Support{
	Claims:   claims,
	Brings:   brings,
	HandsOut: true, // what lies beside a notebook
	Reduce:   release,
	Take:     take,
	Arrange:  arrange,
}}

func claims(_ unittest.Project, f submission.File) string {
	if submission.IsNotebook(f.Path) {
		return name
	}
	return ""
}

func importsOf(code string) []string { return unittest.ImportsOf(syntax.ByID("python"), code) }

// brings lists the data and the modules beside a notebook that its code names, or that of its solution.
func brings(p unittest.Project, tests submission.File) []string {
	released, _ := notebook.Read(tests) // find reports one that cannot be read
	whole, _ := notebook.Read(p.Read(tests.Path))
	var code string
	for _, c := range slices.Concat(released.Cells, lists.Filter(whole.Cells, func(c notebook.Cell) bool { return !isTest(c) })) {
		if c.Type == "code" {
			code += c.Code() + "\n"
		}
	}
	modules, folder := importsOf(code), path.Dir(tests.Path)
	return lists.Filter(p.Below(folder), func(file string) bool {
		top, _, inFolder := strings.Cut(strings.TrimPrefix(file, folder+"/"), "/")
		isImported := (inFolder || path.Ext(top) == ".py") && slices.ContainsFunc(modules, func(module string) bool {
			return strings.Split(module, ".")[0] == fspath.Stem(top)
		})
		namesFolder := inFolder && text.ContainsAny(strings.ReplaceAll(code, `"`, "'"), "'"+top+"/", "'./"+top+"/", "'"+top+"'")
		isNamed := namesFolder || strings.Contains(code, path.Base(file))
		return (isImported || isNamed) && !submission.IsNotebook(file) && p.Offers(file, tests.Path)
	})
}

// importer is an empty file of unit tests, by which the driver of unittest is laid out.
// It starts as a notebook's code does, which brings Jupyter's names to a submission that is plain Python.
func importer(s *unittest.Suite) *unittest.Suite {
	helpers := lists.Map(s.Support, func(f submission.File) submission.File {
		return submission.File{Path: strings.TrimPrefix(f.Path, path.Dir(s.File.Path)+"/"), Data: f.Data}
	})
	file := submission.File{Path: "grader_cells.py", Data: []byte(notebook.Mark + "1\npass\n")}
	return &unittest.Suite{Builtin: "unittest", File: file, Support: helpers}
}

// take keeps one notebook: that of the same name, or else that with most of the cells to fill in.
func take(s *unittest.Suite, source *submission.Source) []submission.File {
	files := importer(s).Take(source)
	cells, _ := cellsOf(s.File) // the driver reports it
	shared := func(f submission.File) int {
		n, _ := notebook.Read(f)
		return len(lists.Filter(n.Cells, func(c notebook.Cell) bool {
			return slices.ContainsFunc(cells, func(own cell) bool { return own.Solution && own.ID == c.Metadata.Grading.ID })
		}))
	}
	notebooks := lists.Filter(files, func(f submission.File) bool { return submission.IsNotebook(f.Path) })
	if named := lists.Filter(notebooks, func(f submission.File) bool { return isNamesake(f, s.File) }); len(named) > 0 {
		notebooks = named
	}
	if len(notebooks) == 0 {
		return files
	}
	work := slices.MaxFunc(notebooks, func(a, b submission.File) int { return cmp.Compare(shared(a), shared(b)) })
	return slices.DeleteFunc(files, func(f submission.File) bool { return submission.IsNotebook(f.Path) && f.Path != work.Path })
}

func isNamesake(a, b submission.File) bool {
	return strings.EqualFold(fspath.Stem(a.Path), fspath.Stem(b.Path))
}

// arrange has the driver of unittest beside ours, which imports it.
func arrange(s *unittest.Suite, h *submission.Harnessed, own []submission.File) []string {
	*h = importer(s).Harness("", own)[0]
	driver := &h.Files[len(h.Files)-1]
	driver.Path, driver.Data = path.Join(unittest.DriverFolder, "python.py"), bytes.TrimSuffix(driver.Data, []byte("main()\n"))
	work := slices.IndexFunc(own, func(f submission.File) bool { return bytes.HasPrefix(f.Data, []byte(notebook.Mark)) })
	if work < 0 {
		work = max(0, slices.IndexFunc(own, func(f submission.File) bool { return isNamesake(f, s.File) }))
	}
	h.Entry, h.Work, h.Uses = path.Join(unittest.DriverFolder, s.Framework().Driver), own[work].Path, append(h.Uses, own[work].Path)
	cells, err := cellsOf(s.File)
	data, _ := json.Marshal(map[string]any{"cells": cells, "work": h.Work, "readable": err == nil}) // cellsOf has checked the numbers
	h.Files = append(h.Files, submission.File{Path: path.Join(unittest.DriverFolder, "cells.json"), Data: data})
	return nil
}
