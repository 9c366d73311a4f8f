package syntax

import (
	"path"
	"slices"
	"strings"
)

// Language is one of the seven whose source this package reads.
type Language struct {
	ID         string // as in the key syntax of a language file
	Extensions []string
	Outline    func(src string) Outline
	// Candidates lists the paths that a file's imports may mean, when the program
	// starts in the folder root. It is nil where imports do not name files.
	Candidates func(o Outline, file, root string) []string
}

var languages = []Language{
	{"c", []string{".c"}, C, includeCandidates},
	{"cpp", []string{".cpp", ".cc", ".cxx", ".c++"}, C, includeCandidates},
	{"go", []string{".go"}, Go, nil},
	{"java", []string{".java"}, Java, nil},
	{"python", []string{".py", ".py3"}, Python, pythonCandidates},
	{"javascript", []string{".js", ".mjs", ".cjs"}, JavaScript, nodeCandidates},
	{"rust", []string{".rs"}, Rust, rustCandidates},
}

// ByID returns a language, or nil.
func ByID(id string) *Language {
	return find(func(l Language) bool { return l.ID == id })
}

// ByExtension returns the language of a source file, or nil. A header has none.
func ByExtension(name string) *Language {
	extension := strings.ToLower(path.Ext(name))
	return find(func(l Language) bool { return slices.Contains(l.Extensions, extension) })
}

func find(matches func(Language) bool) *Language {
	if i := slices.IndexFunc(languages, matches); i >= 0 {
		return &languages[i]
	}
	return nil
}

func pythonCandidates(o Outline, file, root string) []string {
	var names []string
	for _, module := range o.Imports {
		name, folder := strings.TrimLeft(module, "."), root
		if dots := len(module) - len(name); dots > 0 {
			folder = path.Join(path.Dir(file), strings.Repeat("../", dots-1))
		}
		for part := range strings.SplitSeq(name, ".") {
			folder = path.Join(folder, part)
			names = append(names, folder+".py", path.Join(folder, "__init__.py"))
		}
	}
	return names
}

func nodeCandidates(o Outline, file, _ string) []string {
	var names []string
	for _, module := range o.Imports {
		if strings.HasPrefix(module, ".") {
			name := path.Join(path.Dir(file), module)
			names = append(names, name, name+".js", name+"/index.js")
		}
	}
	return names
}

func rustCandidates(o Outline, file, _ string) []string {
	var names []string
	for _, module := range o.Imports {
		for _, folder := range []string{path.Dir(file), strings.TrimSuffix(file, ".rs")} {
			names = append(names, path.Join(folder, module+".rs"), path.Join(folder, module, "mod.rs"))
		}
	}
	return names
}

func includeCandidates(o Outline, file, root string) []string {
	var names []string
	for _, name := range slices.Concat(o.Imports, o.Headers) {
		names = append(names, path.Join(path.Dir(file), name), path.Join(root, name))
	}
	return names
}
