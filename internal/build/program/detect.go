package program

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// unit is a source file or header in the working copy.
type unit struct {
	submission.File
	syntax.Outline
	original string   // the path that it was handed in under
	handedIn []byte   // its content, before any repair
	written  []byte   // its content once repaired; nil for a driver of ours
	notes    []string // its repairs
	header   bool     // it is only included
	given    bool     // the problem supplied it
	driving  bool     // a harness added it
	needs    []*unit  // what it includes, imports or mentions
}

// workspace is a submission seen as one language.
type workspace struct {
	*language
	traits traits
	units  []*unit
	others []submission.File
	assets []submission.File  // not text, so copied only for a build that asks for them
	byName map[string][]*unit // C and C++: by file name in lower case
}

// languageOf returns the language of a file, or nil. When some file has a source
// extension (anySource), no file is judged by its #! line or a .txt ending alone.
func (t table) languageOf(f submission.File, s *submission.Source, anySource bool, settings Settings) *language {
	if submission.IsNotebook(f.Path) && t.byExtension(f.Path) == nil {
		return t.notebookLanguage(f)
	}
	interpreter := path.Base(interpreterOf(f.Data))
	name := f.Path
	if strings.EqualFold(path.Ext(name), ".txt") && !anySource { // as Notepad saves Main.java
		name = name[:len(name)-len(".txt")]
	}
	l := t.byExtension(name)
	if l == nil && anySource {
		return nil // a script beside source files is one of the project's tools
	}
	if python2 := isPython2(f); l == nil || python2 {
		family := strings.TrimRight(interpreter, "0123456789.")
		for _, other := range slices.Backward(t) {
			if slices.Contains(other.Interpreters, interpreter) || !python2 && slices.Contains(other.Interpreters, family) {
				return other
			}
		}
		if l == nil || l.traits().python3 {
			return nil
		}
	}
	if !submission.IsText(f.Data) && binaryKind(f.Data) != "" {
		return nil
	}
	return t.correctToCPP(l, name, f.Data, s, settings)
}

// workspaces returns the submission as each language that it has files in.
func (t table) workspaces(s *submission.Source, settings Settings) ([]*workspace, error) {
	anySource := slices.ContainsFunc(s.Files, func(f submission.File) bool { return t.byExtension(f.Path) != nil })
	languages := make([]*language, len(s.Files))
	for i, f := range s.Files {
		languages[i] = t.languageOf(f, s, anySource, settings)
	}
	if settings.Language != "" {
		t.force(t.byID(settings.Language), s, languages)
	}
	var spaces []*workspace
	var forbidden *language
	for _, l := range t {
		switch {
		case !slices.Contains(languages, l):
		case !settings.allows(l.ID):
			forbidden = l
		default:
			spaces = append(spaces, newWorkspace(l, s, languages, settings))
		}
	}
	if len(spaces) == 0 && forbidden != nil {
		return nil, notAllowed(s, forbidden.Name, settings)
	}
	return spaces, nil
}

// force keeps the files of one language. When there are none, any source file is taken for it.
func (t table) force(l *language, s *submission.Source, languages []*language) {
	named := func(f submission.File) bool { return t.byExtension(f.Path) == l }
	found := slices.Contains(languages, l) || slices.ContainsFunc(s.Files, named)
	for i, f := range s.Files {
		only := len(s.Files) == 1 || f.Path == s.Entry
		if languages[i] == l || named(f) || !found && (languages[i] != nil || only && submission.IsText(f.Data)) {
			languages[i] = l
		} else {
			languages[i] = nil
		}
	}
}

func notAllowed(s *submission.Source, kind string, settings Settings) error {
	return submission.Unusable("%s is %s, and this problem allows only %s", s.Name, kind, strings.Join(settings.Allow, ", "))
}

func newWorkspace(l *language, s *submission.Source, languages []*language, settings Settings) *workspace {
	w := &workspace{language: l, traits: l.traits()}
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
		case w.traits.headers && isHeader(f.Path):
			w.add(f, taken, true)
		case w.traits.callsInto != "" && languages[i] != nil && languages[i].Syntax == w.traits.callsInto:
			u := w.add(f, taken, true)
			u.header = u.Entry // a second main is not compiled
		case submission.IsText(f.Data) && safePath(f.Path) == f.Path:
			w.others = append(w.others, f)
		case safePath(f.Path) == f.Path:
			w.assets = append(w.assets, f)
		}
	}
	for _, f := range includes {
		if header := w.traits.headers && isHeader(f.Path); header || slices.Contains(l.Extensions, path.Ext(f.Path)) {
			w.add(f, taken, header).given = true
		} else {
			w.others = append(w.others, f)
		}
	}
	w.units = slices.DeleteFunc(w.units, func(u *unit) bool { return !u.given && !s.Own && isDriver(u.Data) })
	if name := settings.Functions[l.ID]; name != "" && l.Syntax != "" {
		for _, u := range w.units {
			u.takeForSolution(name, w.traits.Language)
		}
	}
	if l.Syntax == "java" {
		w.inheritMains()
	}
	w.fitToIncluded(displaced, taken)
	if l.Syntax == "" {
		w.linkByMention()
	}
	if len(w.units) > 1 && w.traits.link != nil {
		w.traits.link(w)
		w.linkByName()
	}
	return w
}

// takeForSolution outlines a file as if the named function were the one called solution.
func (u *unit) takeForSolution(name string, language *syntax.Language) {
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
func (w *workspace) add(f submission.File, taken map[string]bool, header bool) *unit {
	u := &unit{File: f, original: f.Path, handedIn: f.Data, header: header}
	shown := text.List([]string{f.Path})
	var found []string
	u.Data, found = submission.RepairText(f.Data)
	if len(found) > 0 {
		u.notes = append(u.notes, shown+" was saved with "+strings.Join(found, " and ")+"; the copy is plain UTF-8")
	}
	notebook := submission.IsNotebook(f.Path) && w.traits.python3
	if notebook {
		u.Data, _ = submission.NotebookCode(f) // languageOf has read it
		u.notes = []string{"the code cells of " + shown + " were taken as one Python program"}
	}
	if w.traits.repair != nil {
		u.Data = w.traits.repair(u.Data)
	}
	u.Outline, u.written = w.traits.Outline(string(u.Data)), u.Data

	extension := path.Ext(f.Path)
	base := strings.TrimSuffix(f.Path, extension)
	// In a course's own language one file may name another, as source("helpers.R") does.
	keepsName := w.Syntax == "" && len(taken) > 1 && slices.Contains(w.Extensions, strings.ToLower(extension))
	if !header && !keepsName {
		extension = strings.ToLower(extension)
		if extension == ".txt" && path.Ext(base) != "" {
			base, extension = strings.TrimSuffix(base, path.Ext(base)), strings.ToLower(path.Ext(base))
		}
		if !slices.Contains(w.Extensions, extension) || w.traits.oneExtension {
			extension = w.Extensions[0]
		}
		if extension != path.Ext(f.Path) && !notebook {
			u.notes = append(u.notes, shown+" was taken as "+w.Name)
		}
	}
	u.Path = safePath(base + extension)
	for u.Path != f.Path && isAnothers(u.Path, f.Path, taken) {
		u.Path = strings.TrimSuffix(u.Path, extension) + "_" + extension
	}
	if safePath(base+extension) != base+extension {
		u.notes = append(u.notes, shown+" was copied as "+u.Path)
	}
	taken[u.Path] = true
	w.units = append(w.units, u)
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
func (w *workspace) linkByMention() {
	for _, u := range w.units {
		spelled := spellingsIn(string(u.Data))
		u.needs = filter(w.units, func(other *unit) bool { return other != u && spelled.has(path.Base(other.original)) })
	}
}

// closure returns the units and then all that they need, directly or not.
func closure(units ...*unit) []*unit {
	all, seen := slices.Clone(units), map[*unit]bool{}
	for _, u := range units {
		seen[u] = true
	}
	for i := 0; i < len(all); i++ {
		for _, needed := range all[i].needs {
			if !seen[needed] {
				all, seen[needed] = append(all, needed), true
			}
		}
	}
	return all
}

// clashesWith reports whether both files define solution, and so cannot be linked together.
func (u *unit) clashesWith(other *unit) bool { return u.Solution && other.Solution }

func isBlank(data []byte) bool { return len(bytes.TrimSpace(data)) == 0 }

// safePath changes the characters that a compiler's command line, a quoted
// string or a module loader would take for something else.
func safePath(name string) string {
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

// everything returns the files that were handed in or supplied, sources or not.
func (w *workspace) everything() []submission.File {
	files := slices.Concat(w.others, w.assets)
	for _, u := range w.units {
		files = append(files, u.File)
	}
	return files
}
