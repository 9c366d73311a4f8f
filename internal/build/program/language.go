package program

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/lang/syntax"
)

//go:embed languages.yaml support
var embedded embed.FS

func embeddedFile(name string) []byte {
	data, err := embedded.ReadFile(name)
	if err != nil {
		panic(err) // the names are constants
	}
	return data
}

// Executable is the language of a program that comes ready to run.
const Executable = "executable"

// language is one entry of languages.yaml.
type language struct {
	ID, Name, Syntax, Install, Sample string

	Extensions, Interpreters    []string
	Tool, Locate, Version, Read []string
	Flags, RunFlags             []string
	Build                       [][]string
	Run, Env, OutOfMemory       []string

	Make    bool   `json:",omitzero"` // a Makefile builds submissions, and Build only the sample and a lone reference
	Program string `json:",omitzero"` // what the Makefile makes

	// What a problem stated, and so is not trusted or not softened.
	ProblemTool, ProblemVersion, ProblemFlags bool `json:",omitzero"`
}

func (l *language) fields() map[string]any {
	return map[string]any{
		"name": &l.Name, "syntax": &l.Syntax, "install": &l.Install, "sample": &l.Sample, "program": &l.Program,
		"extensions": &l.Extensions, "interpreters": &l.Interpreters, "tool": &l.Tool, "locate": &l.Locate,
		"version": &l.Version, "read": &l.Read, "flags": &l.Flags, "run_flags": &l.RunFlags, "build": &l.Build,
		"run": &l.Run, "env": &l.Env, "out_of_memory": &l.OutOfMemory,
	}
}

// table lists languages in the order of their files.
type table []*language

var builtinLanguages = sync.OnceValue(func() table {
	t, err := table(nil).with("languages.yaml", embeddedFile("languages.yaml"))
	if err != nil {
		panic(err)
	}
	return t
})

func (t table) byID(id string) *language {
	if i := slices.IndexFunc(t, func(l *language) bool { return l.ID == id }); i >= 0 {
		return t[i]
	}
	return nil
}

// byExtension lets a course's language, which comes later, take over an extension.
func (t table) byExtension(name string) *language {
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
		extensions = append(extensions, filter(l.Extensions, func(e string) bool { return syntax.ByExtension(e) == nil })...)
	}
	return extensions
}

func (t table) ids() []string { return wordsOf(t, func(l *language) string { return l.ID }) }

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
	t = slices.Clone(t)
	l, old, hint := language{ID: id, Name: id}, t.byID(id), ""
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
			if l.Make = !listed; listed {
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

func (l *language) check() error {
	switch {
	case l.ID == Executable || l.ID == "" || strings.Trim(l.ID, "abcdefghijklmnopqrstuvwxyz0123456789_+-") != "":
		return fmt.Errorf("%q cannot be a language id: use lower-case letters and digits", l.ID)
	case len(l.Extensions) == 0 || len(l.Tool) == 0 || len(l.Run) == 0 && !l.Make:
		return fmt.Errorf("the new language %s needs extensions, tool and run", l.ID)
	case l.Make && l.Program == "":
		return fmt.Errorf("%s: build: make needs program, the file that the Makefile makes", l.ID)
	case !l.Make && l.Program != "":
		return fmt.Errorf("%s: program needs build: make", l.ID)
	case l.Syntax != "" && syntax.ByID(l.Syntax) == nil:
		return fmt.Errorf("%s: syntax is one of c, cpp, go, java, python, javascript and rust, or left out", l.ID)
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
