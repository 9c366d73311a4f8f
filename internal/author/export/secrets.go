package export

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/explain/hint"
	"grader/internal/submission"
	"grader/problems"
)

// secret is a file of the full problem that students must not get, under any name.
type secret struct {
	path, role string
	// imported marks what a secret program only uses. The problem may well give it to submissions too.
	imported bool
	// ofCase marks a given or expected file, which a visible case may share.
	ofCase bool
}

// secrets are indexed by size, so that few need to be read.
type secrets struct {
	fsys   fs.FS
	bySize map[int64][]secret
	seen   map[secret]bool
	shown  map[string]bool // the files that visible cases are given or expect
}

func secretsOf(p *problems.Problem) *secrets {
	s := &secrets{fsys: p.FS, bySize: map[int64][]secret{}, seen: map[secret]bool{}, shown: map[string]bool{}}
	s.add(secret{path: p.Spec, role: "the full specification"})
	if p.Spec != "" {
		s.add(secret{path: hint.File(p), role: "the record of hints"})
	}
	for role, own := range map[string]*problems.Program{"the reference": p.Reference, "the generator": p.Generator} {
		if own != nil && own.Path != "" {
			s.add(secret{path: own.Path, role: role})
			_, _ = submission.ReadProgram(imports{s, own.Path, role}, own.Path) // only what it opens matters
		}
	}
	for _, listed := range p.Submissions {
		s.add(secret{path: listed.Path, role: "a listed submission"})
	}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			data := c.AllData()
			data = data[2 : len(data)-len(c.Kind().Files(&c))] // the kind says which of its own are secret
			for _, file := range c.Secrets().Files {
				s.add(secret{path: file, role: "a file of a hidden test"})
			}
			if !g.Hidden {
				for _, d := range data {
					s.shown[d.File] = true
				}
				continue
			}
			s.add(secret{path: c.Input.File, role: "the input of a hidden case"})
			s.add(secret{path: c.Answer.File, role: "the answer of a hidden case"})
			for _, d := range data {
				s.add(secret{path: d.File, role: "a file of a hidden case", ofCase: true})
			}
		}
	}
	return s
}

// add takes a file, or all that a folder holds.
func (s *secrets) add(one secret) {
	const publicLibrary = "testlib.h"
	if one.path == "" || s.seen[one] || path.Base(one.path) == publicLibrary {
		return
	}
	s.seen[one] = true
	switch info, err := fs.Stat(s.fsys, one.path); {
	case err != nil: // what cannot be read cannot be copied
	case info.IsDir():
		entries, _ := fs.ReadDir(s.fsys, one.path)
		for _, entry := range entries {
			s.add(secret{path: path.Join(one.path, entry.Name()), role: one.role, imported: one.imported})
		}
	case info.Size() > 0:
		s.bySize[info.Size()] = append(s.bySize[info.Size()], one)
	}
}

// imports adds each file that reading a program opens.
type imports struct {
	*secrets
	main, role string
}

func (i imports) Stat(name string) (fs.FileInfo, error) { return fs.Stat(i.fsys, name) }

func (i imports) Open(name string) (fs.File, error) {
	if name != i.main {
		i.add(secret{path: name, role: "used by " + i.role, imported: true})
	}
	return i.fsys.Open(name)
}

// checkNoSecrets compares each file that was copied to dir with the secrets. A checker
// brings along what it imports, and a folder all that it holds.
// Unless dir is p's own copy, what problems may well share is passed over.
func checkNoSecrets(p *problems.Problem, own bool, dir string, made map[string]bool, publish []string) error {
	all, copied := secretsOf(p), os.DirFS(dir)
	return fs.WalkDir(copied, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || made[name] || name == "problem.yaml" {
			return err
		}
		info, err := entry.Info()
		if err != nil || slices.ContainsFunc(publish, func(allowed string) bool { return path.Clean(allowed) == name }) {
			return err
		}
		for _, one := range all.bySize[info.Size()] {
			mayBeShared := one.imported || one.ofCase
			if one.imported && givenToSubmissions(p, name) || mayBeShared && (all.shown[name] || !own) {
				continue
			}
			copiedSum, copiedErr := digestOf(copied, name)
			secretSum, err := digestOf(p.FS, one.path)
			if err := cmp.Or(copiedErr, err); err != nil {
				return err
			}
			if copiedSum != secretSum {
				continue
			}
			if one.path != name {
				one.role = "the same as " + one.path + ", " + one.role
			}
			if !own {
				one.role += " of " + p.Name
			}
			return refuse("the students' copy needs %s, which is %s; "+
				"make the checker, interactor, or given or included folder do without it, or allow it with --publish %s",
				name, one.role, name)
		}
		return nil
	})
}

func givenToSubmissions(p *problems.Problem, name string) bool {
	for _, l := range p.Languages {
		if name == l.Driver || l.Include != "" && strings.HasPrefix(name, l.Include+"/") {
			return true
		}
	}
	return false
}

func digestOf(fsys fs.FS, name string) (string, error) {
	return digest.Stream(func() (io.ReadCloser, error) { return fsys.Open(name) })
}
