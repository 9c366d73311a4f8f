package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/submission"
)

// languageOf returns the language of a file, or nil. When some file has a source
// extension (anySource), no file is judged by its #! line or a .txt ending alone.
func (t table) languageOf(f submission.File, s *submission.Source, anySource bool, settings Settings) *Spec {
	if submission.IsNotebook(f.Path) && t.byExtension(f.Path) == nil {
		l, _ := t.notebookLanguage(f)
		return l
	}
	interpreter := path.Base(InterpreterOf(f.Data))
	name := f.Path
	if strings.EqualFold(path.Ext(name), ".txt") && !anySource { // as Notepad saves Main.java
		name = name[:len(name)-len(".txt")]
	}
	l := t.byExtension(name)
	if l == nil && anySource {
		return nil // a script beside source files is one of the project's tools
	}
	if obsolete := whyObsolete(f) != ""; l == nil || obsolete {
		family := strings.TrimRight(interpreter, "0123456789.")
		for _, other := range slices.Backward(t) {
			if slices.Contains(other.Interpreters, interpreter) || !obsolete && slices.Contains(other.Interpreters, family) {
				return other
			}
		}
		if l == nil || l.traits().Obsolete != nil {
			return nil
		}
	}
	if !submission.IsText(f.Data) && binaryKind(f.Data) != "" {
		return nil
	}
	if really := l.traits().Really; really != nil {
		return cmp.Or(t.byID(really(l, submission.File{Path: name, Data: f.Data}, s.Own, settings)), l)
	}
	return l
}

// notebookLanguage returns the language whose code a notebook holds, or says why there is none.
func (t table) notebookLanguage(f submission.File) (l *Spec, err error) {
	for _, b := range builtins {
		if b.Notebook == nil {
			continue
		}
		if _, err = b.Notebook(f); err == nil {
			return t.byID(b.id), nil
		}
	}
	return nil, err
}

// workspaces returns the submission as each language that it has files in.
func (t table) workspaces(s *submission.Source, settings Settings) ([]*Workspace, error) {
	anySource := slices.ContainsFunc(s.Files, func(f submission.File) bool { return t.byExtension(f.Path) != nil })
	languages := lists.Map(s.Files, func(f submission.File) *Spec { return t.languageOf(f, s, anySource, settings) })
	if settings.Language != "" {
		t.force(t.byID(settings.Language), s, languages)
	}
	var spaces []*Workspace
	var forbidden *Spec
	for _, l := range t {
		switch {
		case !slices.Contains(languages, l):
		case !settings.Allows(l.ID):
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
func (t table) force(l *Spec, s *submission.Source, languages []*Spec) {
	named := func(f submission.File) bool { return t.byExtension(f.Path) == l }
	found := slices.Contains(languages, l) || slices.ContainsFunc(s.Files, named)
	for i, f := range s.Files {
		only := len(s.Files) == 1 || f.Path == s.Entry
		couldBeSource := languages[i] != nil || only && submission.IsText(f.Data)
		if languages[i] == l || named(f) || !found && couldBeSource {
			languages[i] = l
		} else {
			languages[i] = nil
		}
	}
}

func notAllowed(s *submission.Source, kind string, settings Settings) error {
	return submission.Unusable("%s is %s, and this problem allows only %s", s.Name, kind, strings.Join(settings.Allow, ", "))
}
