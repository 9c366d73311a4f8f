package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
	"grader/internal/text"
)

// unit is a source file or header in the working copy.
type unit struct {
	submission.File
	syntax.Outline
	original string   // the path that it was handed in under
	notes    []string // its repairs
	header   bool     // it is only included
	given    bool     // the problem supplied it
	needs    []*unit
}

// workspace is a submission seen as one language.
type workspace struct {
	*language
	syntax traits
	units  []*unit
	others []submission.File
	byName map[string][]*unit // C and C++: by file name in lower case
}

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp"}, strings.ToLower(path.Ext(name)))
}

func isPython2(f submission.File) bool {
	return strings.EqualFold(path.Ext(f.Path), ".py2") || strings.HasPrefix(path.Base(interpreterOf(f.Data)), "python2")
}

// languageOf returns the language of a file, or nil. When some file is plainly source code, only extensions count.
func (t table) languageOf(f submission.File, s *submission.Source, plainly bool, settings Settings) *language {
	interpreter := path.Base(interpreterOf(f.Data))
	name := f.Path
	if strings.EqualFold(path.Ext(name), ".txt") && !plainly { // as Notepad saves Main.java
		name = name[:len(name)-len(".txt")]
	}
	l := t.byExtension(name)
	if l == nil && plainly {
		return nil // a script beside source files is one of the project's tools
	}
	if l == nil || isPython2(f) {
		python2, family := isPython2(f), strings.TrimRight(interpreter, "0123456789.")
		for _, other := range slices.Backward(t) {
			if slices.Contains(other.Interpreters, interpreter) || !python2 && slices.Contains(other.Interpreters, family) {
				return other
			}
		}
		if l == nil || l.Syntax == "python" {
			return nil
		}
	}
	if !isText(f.Data) && binaryKind(f.Data) != "" {
		return nil
	}
	if l.ID == "c" && settings.allows("cpp") {
		data, _ := submission.RepairText(f.Data)
		capital := path.Ext(name) == ".C"
		if capital && (s.Own || !settings.allows("c")) || syntax.C(string(data)).CPlusPlus && !bytes.Contains(data, []byte("__cplusplus")) {
			return t.byID("cpp")
		}
	}
	return l
}

// workspaces returns the submission as each language that it has files in.
func (t table) workspaces(s *submission.Source, settings Settings) ([]*workspace, error) {
	plainly := submission.HasSource(s.Files)
	languages := make([]*language, len(s.Files))
	for i, f := range s.Files {
		languages[i] = t.languageOf(f, s, plainly, settings)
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
	fits := func(i int) bool { return languages[i] == l || t.byExtension(s.Files[i].Path) == l }
	found := false
	for i := range s.Files {
		found = found || fits(i)
	}
	for i, f := range s.Files {
		only := len(s.Files) == 1 || f.Path == s.Entry
		if fits(i) || !found && (languages[i] != nil || only && isText(f.Data)) {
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
	w := &workspace{language: l}
	w.syntax, _ = syntaxOf(l.Syntax)
	includes := settings.Includes[l.ID]
	taken := map[string]bool{}
	for _, f := range slices.Concat(s.Files, includes) {
		taken[f.Path] = true
	}
	for i, f := range s.Files {
		switch {
		case slices.ContainsFunc(includes, func(given submission.File) bool { return within(f.Path, given.Path) || within(given.Path, f.Path) }):
		case languages[i] == l:
			w.add(f, taken, false)
		case w.syntax.headers && isHeader(f.Path):
			w.add(f, taken, true)
		case l.Syntax == "cpp" && languages[i] != nil && languages[i].Syntax == "c": // C++ may call helpers written in C
			if u := w.add(f, taken, true); !u.Entry {
				u.header = false
			}
		case isText(f.Data) && safePath(f.Path) == f.Path:
			w.others = append(w.others, f)
		}
	}
	for _, f := range includes {
		if header := w.syntax.headers && isHeader(f.Path); header || slices.Contains(l.Extensions, path.Ext(f.Path)) {
			w.add(f, taken, header).given = true
		} else {
			w.others = append(w.others, f)
		}
	}
	w.units = slices.DeleteFunc(w.units, func(u *unit) bool { return !u.given && !s.Own && isDriver(u.Data) })
	if len(w.units) > 1 && w.syntax.link != nil {
		w.syntax.link(w)
	}
	return w
}

// isDriver recognises a problem's driver that was left in a student's repository.
func isDriver(data []byte) bool {
	return bytes.Contains(data, []byte(`{{file}}"`)) || bytes.Contains(data, []byte(`{{binary_class}}"`)) ||
		bytes.Contains(data, []byte("new {{class}}"))
}

// add puts a repaired copy of a file in the workspace. A header keeps its extension.
func (w *workspace) add(f submission.File, taken map[string]bool, header bool) *unit {
	u := &unit{File: f, original: f.Path, header: header}
	shown := text.List([]string{f.Path})
	var found []string
	if u.Data, found = submission.RepairText(f.Data); len(found) > 0 {
		u.notes = append(u.notes, shown+" was saved with "+strings.Join(found, " and ")+"; the copy is plain UTF-8")
	}
	if w.Syntax == "python" {
		u.Data = withoutCodingComment(u.Data)
	}
	u.Outline = w.syntax.outline(string(u.Data))

	extension := path.Ext(f.Path)
	base := strings.TrimSuffix(f.Path, extension)
	if !header {
		if extension = strings.ToLower(extension); extension == ".txt" && path.Ext(base) != "" {
			base, extension = strings.TrimSuffix(base, path.Ext(base)), strings.ToLower(path.Ext(base))
		}
		if !slices.Contains(w.Extensions, extension) || w.Syntax == "python" {
			extension = w.Extensions[0]
		}
		if extension != path.Ext(f.Path) {
			u.notes = append(u.notes, shown+" was taken as "+w.Name)
		}
	}
	for u.Path = safePath(base + extension); u.Path != f.Path && taken[u.Path]; {
		u.Path = strings.TrimSuffix(u.Path, extension) + "_" + extension
	}
	if safePath(base+extension) != base+extension {
		u.notes = append(u.notes, shown+" was copied as "+u.Path)
	}
	taken[u.Path] = true
	w.units = append(w.units, u)
	return u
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

// rivals reports whether both files define solution, and so cannot be linked together.
func (u *unit) rivals(other *unit) bool { return u.Solution && other.Solution }
