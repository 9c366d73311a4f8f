package problems

import (
	"slices"

	"grader/internal/base/yamlfile"
)

// Loader is what a kind's reader may use of a problem that is being loaded.
type Loader struct {
	Problem *Problem
	Top     yamlfile.Map
	Errors  *yamlfile.Errors

	inner *loader
}

// kindReader is a kind at work on one problem.
type kindReader struct {
	Reader
	Keys
	Traits
}

func (l *loader) startKinds() {
	shared := &Loader{Problem: l.p, Top: l.top, Errors: &l.errs, inner: l}
	l.caseKeys, l.sourceKeys = caseKeys(), []string{"input", "input_file", "generate", "files"}
	for _, k := range kinds {
		l.readers = append(l.readers, kindReader{k.Reader(shared), k.Keys(), k.Traits()})
		l.sourceKeys = append(l.sourceKeys, k.Keys().Marks...)
	}
}

// IsCaseKey reports whether a case of any kind may have a key.
func (l *Loader) IsCaseKey(key string) bool { return slices.Contains(l.inner.caseKeys, key) }

// File reads the path of a file that must exist.
func (l *Loader) File(v yamlfile.Value) string { return l.inner.path(v, aFile) }

// Path reads a path or a pattern inside the problem. It is "" for one that has been reported.
func (l *Loader) Path(v yamlfile.Value) string { return localPath(v) }

// Has reports whether there is an entry at a path, even a broken link.
func (l *Loader) Has(file string) bool { return l.inner.has(file) }

// Shown is a file's path in messages.
func (l *Loader) Shown(file string) string { return l.inner.show(file) }

// Name reads the name of a case.
func (l *Loader) Name(v yamlfile.Value) string { return name(v) }

// NameFault says what keeps a text from being a name, or returns "".
func (l *Loader) NameFault(s string) string { return nameFault(s) }

// TryName gives a case a name, unless another has it or it cannot be one.
func (l *Loader) TryName(c *Case, name string) bool {
	if l.inner.names[name] != 0 || nameFault(name) != "" {
		return false
	}
	c.Name, l.inner.names[name] = name, c.Line
	return true
}

// NeedsAnswer reports whether nothing but a stored answer could judge a case.
func (l *Loader) NeedsAnswer(c Case) bool { return l.inner.needsAnswer(c) }

// SortPaths orders files as the cases from a pattern are ordered.
func (l *Loader) SortPaths(files []string) { slices.SortFunc(files, compareNumerically) }

// Refuse reports each of some keys that the entry has. The format gets the key.
func (e Entry) Refuse(format string, keys ...string) { refuseKeys(e.Keys, format, keys...) }
