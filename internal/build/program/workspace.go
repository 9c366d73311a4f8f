package program

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Unit is a source file or header in the working copy.
type Unit struct {
	submission.File
	syntax.Outline
	Original string   // the path that it was handed in under
	handedIn []byte   // its content, before any repair
	written  []byte   // its content once repaired; nil for a driver of ours
	Notes    []string // its repairs
	Header   bool     // it is only included
	Given    bool     // the problem supplied it
	Driving  bool     // a harness added it
	Needs    []*Unit  // what it includes, imports or mentions
}

// Workspace is a submission seen as one language.
type Workspace struct {
	*Spec
	traits *Builtin
	Units  []*Unit
	Others []submission.File
	Assets []submission.File // not text, so copied only for a build that asks for them
}

func newWorkspace(l *Spec, s *submission.Source, languages []*Spec, settings Settings) *Workspace {
	w := &Workspace{Spec: l, traits: l.traits()}
	includes := settings.Includes[l.ID]
	taken := map[string]bool{}
	for _, f := range slices.Concat(s.Files, includes) {
		taken[f.Path] = true
	}
	var displaced []submission.File
	for i, f := range s.Files {
		switch {
		case slices.ContainsFunc(includes, func(given submission.File) bool {
			return fspath.Within(f.Path, given.Path) || fspath.Within(given.Path, f.Path)
		}):
			if languages[i] == l {
				displaced = append(displaced, f)
			}
		case languages[i] == l:
			w.add(f, taken, false)
		case w.traits.hasHeaders() && isHeader(f.Path):
			w.add(f, taken, true)
		case w.traits.CallsInto != "" && languages[i] != nil && languages[i].Syntax == w.traits.CallsInto:
			u := w.add(f, taken, true)
			u.Header = u.Entry // a second main is not compiled
		case submission.IsText(f.Data) && SafePath(f.Path) == f.Path:
			w.Others = append(w.Others, f)
		case SafePath(f.Path) == f.Path:
			w.Assets = append(w.Assets, f)
		}
	}
	for _, f := range includes {
		if header := w.traits.hasHeaders() && isHeader(f.Path); header || slices.Contains(l.Extensions, path.Ext(f.Path)) {
			w.add(f, taken, header).Given = true
		} else {
			w.Others = append(w.Others, f)
		}
	}
	w.Units = slices.DeleteFunc(w.Units, func(u *Unit) bool { return !u.Given && !s.Own && isDriver(u.Data) })
	if name := settings.Functions[l.ID]; name != "" && l.Syntax != "" {
		for _, u := range w.Units {
			u.takeForSolution(name, w.grammar())
		}
	}
	if w.traits.FindEntries != nil {
		w.traits.FindEntries(w)
	}
	if !w.Unbuilt || settings.Harness != nil { // a case's command gets the files as they are
		w.fitToIncluded(displaced, taken)
	}
	if l.Syntax == "" {
		w.linkByMention()
	}
	if len(w.Units) > 1 {
		w.link()
	}
	return w
}

func (w *Workspace) link() {
	if w.traits.Link != nil {
		w.traits.Link(w)
	}
}

// takeForSolution outlines a file as if the named function were the one called solution.
func (u *Unit) takeForSolution(name string, language *syntax.Language) {
	var swapped strings.Builder
	code, from := string(u.Data), 0
	tokens, _ := language.Tokenize(code)
	for _, t := range tokens {
		if with := map[string]string{"solution": "_solution", name: "solution"}[t.Text]; with != "" {
			swapped.WriteString(code[from:t.Offset] + with)
			from = t.Offset + len(t.Text)
		}
	}
	outline := language.Outline(swapped.String() + code[from:])
	u.Solution, u.Solutions = outline.Solution, outline.Solutions
}

// isDriver recognises a problem's driver that was left in a student's repository.
func isDriver(data []byte) bool {
	return bytes.Contains(data, []byte(`{{file}}"`)) || bytes.Contains(data, []byte(`{{binary_class}}"`)) ||
		bytes.Contains(data, []byte("new {{class}}"))
}

// add puts a repaired copy of a file in the workspace. A header keeps its extension.
func (w *Workspace) add(f submission.File, taken map[string]bool, header bool) *Unit {
	u := &Unit{File: f, Original: f.Path, handedIn: f.Data, Header: header}
	shown := text.List([]string{f.Path})
	var found []string
	u.Data, found = submission.RepairText(f.Data)
	if len(found) > 0 {
		u.Notes = append(u.Notes, shown+" was saved with "+strings.Join(found, " and ")+"; the copy is plain UTF-8")
	}
	notebook := submission.IsNotebook(f.Path) && w.traits.Notebook != nil
	if notebook {
		u.Data, _ = w.traits.Notebook(f) // languageOf has read it
		u.Notes = []string{"the code cells of " + shown + " were taken as one " + builtinLanguages().byID(w.Syntax).Name + " program"}
	}
	if w.traits.Repair != nil {
		u.Data = w.traits.Repair(u.Data)
	}
	u.Outline, u.written = w.grammar().Outline(string(u.Data)), u.Data

	extension := path.Ext(f.Path)
	base := strings.TrimSuffix(f.Path, extension)
	// In a course's own language one file may name another, as source("helpers.R") does.
	keepsName := w.Syntax == "" && len(taken) > 1 && slices.Contains(w.Extensions, strings.ToLower(extension))
	if !header && !keepsName {
		extension = strings.ToLower(extension)
		if extension == ".txt" && path.Ext(base) != "" {
			base, extension = strings.TrimSuffix(base, path.Ext(base)), strings.ToLower(path.Ext(base))
		}
		if !slices.Contains(w.Extensions, extension) || w.traits.OneExtension {
			extension = w.Extensions[0]
		}
		if extension != path.Ext(f.Path) && !notebook {
			u.Notes = append(u.Notes, shown+" was taken as "+w.Name)
		}
	}
	u.Path = SafePath(base + extension)
	for u.Path != f.Path && isAnothers(u.Path, f.Path, taken) {
		u.Path = strings.TrimSuffix(u.Path, extension) + "_" + extension
	}
	if SafePath(base+extension) != base+extension {
		u.Notes = append(u.Notes, shown+" was copied as "+u.Path)
	}
	taken[u.Path] = true
	w.Units = append(w.Units, u)
	return u
}

// isAnothers reports whether a file's new name is taken. On macOS, names that differ only in the case of letters are one.
func isAnothers(name, original string, taken map[string]bool) bool {
	for other := range taken {
		if other != original && strings.EqualFold(other, name) {
			return true
		}
	}
	return false
}

// linkByMention serves a course's language, whose imports are unknown: a file needs those that its strings name.
func (w *Workspace) linkByMention() {
	for _, u := range w.Units {
		spelled := spellingsIn(string(u.Data))
		u.Needs = lists.Filter(w.Units, func(other *Unit) bool { return other != u && spelled.has(path.Base(other.Original)) })
	}
}

// Closure returns the units and then all that they need, directly or not.
func Closure(units ...*Unit) []*Unit {
	all, seen := slices.Clone(units), map[*Unit]bool{}
	for _, u := range units {
		seen[u] = true
	}
	for i := 0; i < len(all); i++ {
		for _, needed := range all[i].Needs {
			if !seen[needed] {
				all, seen[needed] = append(all, needed), true
			}
		}
	}
	return all
}

// ClashesWith reports whether both files define solution, and so cannot be linked together.
func (u *Unit) ClashesWith(other *Unit) bool { return u.Solution && other.Solution }

func isBlank(data []byte) bool { return len(bytes.TrimSpace(data)) == 0 }

// SafePath changes the characters that a compiler's command line, a quoted
// string or a module loader would take for something else.
func SafePath(name string) string {
	const longest = 200 // bytes of one name, leaving room for what compilers append
	parts := strings.Split(name, "/")
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ._-+()", r) {
				return r
			}
			return '_'
		}, part)
		if len(part) > longest {
			part = strings.ToValidUTF8(part[len(part)-longest:], "")
		}
		if part == "" || strings.ContainsAny(part[:1], "-+. ") {
			part = "_" + part[min(1, len(part)):]
		}
		parts[i] = part
	}
	return strings.Join(parts, "/")
}

// Everything returns the files that were handed in or supplied, sources or not.
func (w *Workspace) Everything() []submission.File {
	files := slices.Concat(w.Others, w.Assets)
	for _, u := range w.Units {
		files = append(files, u.File)
	}
	return files
}
