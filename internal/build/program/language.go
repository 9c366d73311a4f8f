package program

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"grader/internal/base/lists"
	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/lang/syntax"
)

// Executable is the language of a program that comes ready to run.
const Executable = "executable"

// Spec is one language of the table, with a course's and a problem's changes. docs/languages.md explains the keys.
type Spec struct {
	ID, Name, Syntax, Install, Sample string

	Extensions, Interpreters    []string
	Tool, Locate, Version, Read []string
	Flags, RunFlags             []string
	Build                       [][]string
	Run, Env, OutOfMemory       []string

	Make    bool   `json:",omitzero"` // a Makefile builds submissions, and Build only the sample and a lone reference
	Unbuilt bool   `json:",omitzero"` // nothing builds them but a case's command
	Program string `json:",omitzero"` // what the Makefile makes

	// What a problem stated, and so is not trusted or not softened.
	ProblemTool, ProblemVersion, ProblemFlags bool `json:",omitzero"`

	suiteFlags []string // those of RunFlags that a test framework added
	builtin    *Spec    // the language before any change; nil for a course's own
}

// BuiltinFlags returns the flags that the language has before any change.
func (l *Spec) BuiltinFlags() []string { return builtinLanguages().byID(l.Syntax).Flags }

func (l *Spec) fields() map[string]any {
	return map[string]any{
		"name": &l.Name, "syntax": &l.Syntax, "install": &l.Install, "sample": &l.Sample, "program": &l.Program,
		"extensions": &l.Extensions, "interpreters": &l.Interpreters, "tool": &l.Tool, "locate": &l.Locate,
		"version": &l.Version, "read": &l.Read, "flags": &l.Flags, "run_flags": &l.RunFlags, "build": &l.Build,
		"run": &l.Run, "env": &l.Env, "out_of_memory": &l.OutOfMemory,
	}
}

// table lists languages in the order of their files.
type table []*Spec

var builtinLanguages = sync.OnceValue(readBuiltins)

func readBuiltins() table {
	entries := lists.Map(builtins, func(b *Builtin) string { return b.YAML })
	t, err := table(nil).with("the built-in languages", []byte(strings.Join(entries, "\n")))
	if err != nil {
		panic(err)
	}
	for _, l := range t {
		l.builtin = l
	}
	return t
}

func (t table) byID(id string) *Spec {
	if i := slices.IndexFunc(t, func(l *Spec) bool { return l.ID == id }); i >= 0 {
		return t[i]
	}
	return nil
}

func (t table) without(l *Spec) table {
	return lists.Filter(t, func(other *Spec) bool { return other != l })
}

// byExtension lets a course's language, which comes later, take over an extension.
func (t table) byExtension(name string) *Spec {
	extension := strings.ToLower(path.Ext(name))
	for _, l := range slices.Backward(t) {
		if slices.Contains(l.Extensions, extension) {
			return l
		}
	}
	return nil
}

// courseExtensions returns the extensions that no built-in language has.
func (t table) courseExtensions() (extensions []string) {
	for _, l := range t {
		extensions = append(extensions, lists.Filter(l.Extensions, func(e string) bool { return syntax.ByExtension(e) == nil })...)
	}
	return extensions
}

func (t table) ids() []string { return lists.Map(t, func(l *Spec) string { return l.ID }) }

// with returns the table changed and extended by a YAML file.
func (t table) with(file string, data []byte) (table, error) {
	var errs yamlfile.Errors
	root, _ := yamlfile.Parse(data, file, &errs)
	if root.IsNull() {
		return t, errs.Err()
	}
	for _, entry := range root.Entries() {
		var fault *KeysError
		t, fault = t.changed(entry.Name, langfile.Read(entry.Map(slices.Concat(langfile.Portable, langfile.OfHost)...)))
		// After a fault in a key, what seems to be missing may only be misspelt.
		if fault != nil && !errs.Any() {
			entry.Fail(fault.Hint, "%v", fault)
		}
	}
	return t, errs.Err()
}

// KeysError says that the keys given for a language do not make a whole one.
type KeysError struct {
	error
	Language, Hint string
}

// changed returns the table with a language changed or added, even if that leaves it faulty.
func (t table) changed(id string, keys langfile.Keys) (table, *KeysError) {
	// A course that defined such a language before it was built in keeps its own, whole.
	if old := t.byID(id); old != nil && old.isLastResort() {
		if replaced, fault := t.without(old).changed(id, keys); fault == nil {
			return replaced, nil
		}
	}
	t = slices.Clone(t)
	l, old, hint := Spec{ID: id, Name: id}, t.byID(id), ""
	if old != nil {
		l = *old
		t[slices.Index(t, old)] = &l
	} else {
		hint = suggest.Hint(id, t.ids())
		t = append(t, &l)
	}
	fields := l.fields()
	for key, value := range keys {
		switch field := fields[key].(type) {
		case *string:
			*field, _ = value.(string)
		case *[]string:
			*field, _ = value.([]string)
		case *[][]string:
			commands, listed := value.([][]string)
			if l.Make, l.Unbuilt = value == langfile.Make, value == langfile.None; listed {
				*field = commands
			}
		}
	}
	if !l.Make && keys["program"] == nil {
		l.Program = ""
	}
	if err := l.check(); err != nil {
		return t, &KeysError{err, id, hint}
	}
	return t, nil
}

func (l *Spec) check() error {
	switch {
	case l.ID == Executable || l.ID == "" || strings.Trim(l.ID, "abcdefghijklmnopqrstuvwxyz0123456789_+-") != "":
		return fmt.Errorf("%q cannot be a language id: use lower-case letters and digits", l.ID)
	case len(l.Extensions) == 0 || len(l.Tool) == 0 || len(l.Run) == 0 && !l.Make && !l.Unbuilt:
		return fmt.Errorf("the new language %s needs extensions, tool and run", l.ID)
	case l.Make && l.Program == "":
		return fmt.Errorf("%s: build: make needs program, the file that the Makefile makes", l.ID)
	case !l.Make && l.Program != "":
		return fmt.Errorf("%s: program needs build: make", l.ID)
	case l.Syntax != "" && syntax.ByID(l.Syntax) == nil:
		ids := lists.Filter(BuiltinIDs(), func(id string) bool { return syntax.ByID(id) != nil })
		return fmt.Errorf("%s: syntax is one of %s and %s, or left out", l.ID, strings.Join(ids[:len(ids)-1], ", "), ids[len(ids)-1])
	case slices.ContainsFunc(l.Build, func(c []string) bool { return len(c) == 0 }):
		return fmt.Errorf("%s: a build command is empty", l.ID)
	case slices.ContainsFunc(l.Env, func(e string) bool { return strings.Index(e, "=") < 1 }):
		return fmt.Errorf("%s: each word of env is NAME=value", l.ID)
	}
	for _, e := range l.Extensions {
		if len(e) < 2 || e != path.Ext(e) || e != strings.ToLower(e) {
			return fmt.Errorf("%s: write the extension %q in lower case after one dot, as in .rb", l.ID, e)
		}
	}
	return nil
}
