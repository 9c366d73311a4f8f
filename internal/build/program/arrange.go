package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/submission"
)

// This file is what a language has to fill in a Plan with.

// Record keeps what messages and rules need of the files that a plan builds.
func (p *Plan) Record(used []*Unit) {
	p.written = writtenOf(used)
	for _, u := range used {
		p.Notes = append(p.Notes, u.Notes...)
		if u.Path != u.Original {
			p.Renames = append(p.Renames, u.Path, u.Original)
		}
	}
}

// CopyAll puts every file of the workspace in the working copy.
func (p *Plan) CopyAll(w *Workspace) {
	p.Files = append(p.Files, w.Others...)
	for _, u := range w.Units {
		p.Files = append(p.Files, u.File)
	}
}

// Put adds a file to the working copy, or replaces one.
func (p *Plan) Put(name string, data []byte) {
	if i := p.Index(name); i >= 0 {
		p.Files[i].Data = data
	} else {
		p.Files = append(p.Files, submission.File{Path: name, Data: data})
	}
}

// Index returns the place of a file among Files, or -1.
func (p *Plan) Index(name string) int {
	return slices.IndexFunc(p.Files, func(f submission.File) bool { return f.Path == name })
}

// AddDriver puts the driver beside the student's file, under a name that is free, and starts from it.
func (p *Plan) AddDriver(st Start, extension string) {
	base := strings.TrimSuffix(path.Join(path.Dir(st.Path), SafePath(fspath.Stem(st.Driver.Path)+".")), ".")
	for slices.ContainsFunc(p.Files, func(f submission.File) bool { return strings.EqualFold(f.Path, base+extension) }) { // as on macOS
		base += "_"
	}
	p.Main = base + extension
	p.Put(p.Main, st.FilledDriver())
}

// FilledDriver returns the driver's text with {{file}} and further pairs of placeholder and value replaced.
func (st Start) FilledDriver(pairs ...string) []byte {
	data, _ := submission.RepairText(st.Driver.Data)
	return []byte(strings.NewReplacer(append(pairs, "{{file}}", path.Base(st.Path))...).Replace(string(data)))
}

// Compile names the files that the compiler gets.
func (p *Plan) Compile(files ...string) {
	p.Packages = append(p.Packages, Package{Package: "main", Files: files})
}

// PathsOf returns the units' paths in the working copy.
func PathsOf(units []*Unit) []string { return lists.Map(units, func(u *Unit) string { return u.Path }) }

// Clashes reports whether a new file would take the place of a file or folder of the working copy.
func (p *Plan) Clashes(name string) bool {
	return slices.ContainsFunc(p.Files, func(f submission.File) bool { return fspath.Within(name, f.Path) || fspath.Within(f.Path, name) })
}

// FallBackOn has another plan built when this one does not compile.
func (p *Plan) FallBackOn(other *Plan) { p.fallback = other.withKey() }

// LinkByPath resolves imports against each folder from a file's own up to the top.
func LinkByPath(w *Workspace) {
	byPath := map[string]*Unit{}
	for _, u := range w.Units {
		byPath[u.Path] = u
	}
	for _, u := range w.Units {
		for root := path.Dir(u.Path); ; root = path.Dir(root) {
			for _, name := range w.grammar().Candidates(u.Outline, u.Path, root) {
				if needed := byPath[name]; needed != nil && needed != u && !slices.Contains(u.Needs, needed) {
					u.Needs = append(u.Needs, needed)
				}
			}
			if root == "." {
				break
			}
		}
	}
}

// arrangeAll serves a language whose imports are not known.
func arrangeAll(st Start, p *Plan) []*Unit {
	p.CopyAll(st.Workspace)
	units := st.Units
	if st.traits.FindEntries != nil { // a second entry point is another program
		units = lists.Filter(units, func(u *Unit) bool { return u == st.Unit || !u.Entry })
	}
	files := PathsOf(units)
	if st.Driver != nil {
		p.AddDriver(st, path.Ext(st.Driver.Path))
		files = append(files, p.Main)
	}
	p.Compile(files...)
	return units
}
