// Package node is what the frameworks for JavaScript share: npm projects, and the means to report their tests.
package node

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
)

// Family serves the frameworks that problems describe. It says how hidden tests are cut from JavaScript.
var Family = &unittest.Family{
	Languages: map[string]unittest.Support{"javascript": {Dialect: unittest.Dialect{LineEnds: true, Interpolation: "${"}}},
}

//go:embed shared
var shared embed.FS

// NewFamily is a framework that runs npm projects. Its driver finds the files of shared/ beside it.
func NewFamily(name string, files fs.FS, runtime submission.Runtime) *unittest.Family {
	runtime.Extensions, runtime.RunFlags = compiled, append([]string{"--no-warnings"}, runtime.RunFlags...)
	runtime.Install = "name it in package.json, give the problem needs: {npm: package.json}, and run grader setup"
	return &unittest.Family{Files: files, Own: &unittest.Support{
		Claims: func(p unittest.Project, f submission.File) string {
			if frameworkOf(p, f) != name {
				return ""
			}
			return name
		},
		Brings:     brings,
		Provides:   provides,
		Lacks:      lacks,
		IsSettings: isSettings,
		Take:       take,
		Arrange: func(s *unittest.Suite, h *submission.Harnessed, own []submission.File) []string {
			arrange(s, h, own, slices.Concat(filesIn(shared, "shared"), filesIn(files, "drivers")))
			return nil
		},
		Runtime: runtime,
	}}
}

func filesIn(embedded fs.FS, folder string) []submission.File {
	entries, _ := fs.ReadDir(embedded, folder) // a test runs each
	return lists.Map(entries, func(entry fs.DirEntry) submission.File {
		data, _ := fs.ReadFile(embedded, path.Join(folder, entry.Name()))
		return submission.File{Path: path.Join(unittest.DriverFolder, entry.Name()), Data: data}
	})
}

// description is what a driver knows of its suite: see shared/project.cjs.
type description struct {
	File     string           `json:"file"`
	Root     string           `json:"root"`
	Script   string           `json:"script"`
	Teachers []string         `json:"teachers"`
	Settings []string         `json:"settings"`
	SetUp    []string         `json:"setUp"`
	Students []string         `json:"students"`
	Imports  []string         `json:"imports"`
	Tricks   []unittest.Trick `json:"tricks"`
}

func arrange(s *unittest.Suite, h *submission.Harnessed, own, drivers []submission.File) {
	h.Entry, h.AsIs = path.Join(unittest.DriverFolder, s.Framework().Driver), true
	root, settings := rootOf(s.File.Path, among(s.Support))
	d := description{File: s.File.Path, Root: root, Script: settings.Scripts["test"],
		Settings: []string{}, SetUp: []string{}, Imports: []string{}, Tricks: []unittest.Trick{}}
	if !slices.ContainsFunc(s.Support, func(f submission.File) bool { return path.Base(f.Path) == manifestFile }) {
		h.Files = append(h.Files, defaultManifest(s.File))
	}
	for _, f := range h.Files {
		d.Teachers = append(d.Teachers, f.Path)
		if isSettings(f.Path) {
			d.Settings = append(d.Settings, f.Path)
		} else if setsUp(f, s.File.Path) {
			d.SetUp = append(d.SetUp, f.Path)
		}
		d.Imports = append(d.Imports, importsOf(f)...)
	}
	for _, f := range own {
		d.Students, d.Tricks = append(d.Students, f.Path), append(d.Tricks, tricksIn(f)...)
	}
	data, _ := json.Marshal(d) // it holds only strings
	h.Files = slices.Concat(h.Files, completed(own, s.Files()), lists.Filter(drivers, func(f submission.File) bool { return f.Path != h.Entry }))
	h.Files = append(h.Files, submission.File{Path: path.Join(unittest.DriverFolder, "suite.json"), Data: data})
}

// defaultManifest lets the tests say whether the files are ES modules.
func defaultManifest(tests submission.File) submission.File {
	if path.Ext(tests.Path) == ".js" && javascript().Outline(string(tests.Data)).Module {
		return submission.File{Path: manifestFile, Data: []byte(`{"type": "module"}`)}
	}
	return submission.File{Path: manifestFile, Data: []byte("{}")}
}

// tricksIn finds what makes a value that equals everything, or changes how values are compared.
func tricksIn(f submission.File) (tricks []unittest.Trick) {
	code := tokens(f)
	for i, t := range code {
		ofExpect := code.Are(i-2, "expect", ".") && t.Is("any", "anything", "extend", "not", "objectContaining", "stringMatching")
		if name := t.Unquoted(); ofExpect || slices.Contains([]string{"asymmetricMatch", "addEqualityTesters", "addSnapshotSerializer"}, name) {
			reason := fmt.Sprintf("%s:%d uses the framework's %s, which can make any value pass", f.Path, t.Line, name)
			tricks = append(tricks, unittest.Trick{Reason: reason, Kind: name})
		}
	}
	return tricks[:min(len(tricks), 10)]
}
