package program

import (
	"embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"grader/internal/suggest"
	"grader/internal/syntax"
	"grader/internal/yamlfile"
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
}

func (l *language) fields() map[string]any {
	return map[string]any{
		"name": &l.Name, "syntax": &l.Syntax, "install": &l.Install, "sample": &l.Sample,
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
	t = slices.Clone(t)
	for _, entry := range root.Entries() {
		l, old, hint := language{ID: entry.Name, Name: entry.Name}, t.byID(entry.Name), ""
		if old != nil {
			l = *old
			t[slices.Index(t, old)] = &l
		} else {
			hint = suggest.Hint(l.ID, t.ids())
			t = append(t, &l)
		}
		l.read(entry)
		// After a fault in a key, what seems to be missing may only be misspelt.
		if err := l.check(); err != nil && !errs.Any() {
			entry.Fail(hint, "%v", err)
		}
	}
	return t, errs.Err()
}

// read applies the keys that an entry states.
func (l *language) read(entry yamlfile.Value) {
	fields := l.fields()
	for _, v := range entry.Map(slices.Sorted(maps.Keys(fields))...) {
		switch field := fields[v.Name].(type) {
		case *string:
			*field = v.String()
		case *[]string:
			*field = readWords(v, v.Name, `a list of words, such as [-O2, "{tool}"], with placeholders in quotes`)
		case *[][]string:
			*field = [][]string{}
			for _, command := range v.List() {
				*field = append(*field, readWords(command, v.Name, `a list of commands, each a list of words, such as [["{tool}", "{sources}"]]`))
			}
		}
	}
}

// readWords reads a list of words, and checks that key may use their placeholders.
func readWords(v yamlfile.Value, key, wanted string) []string {
	if !v.IsList() || slices.ContainsFunc(v.List(), yamlfile.Value.IsMap) { // {tool} without quotes is a mapping
		v.Fail("", "%s must be %s", key, wanted)
		return nil
	}
	items := slices.DeleteFunc(v.List(), yamlfile.Value.IsNull) // a word that is commented out leaves a null
	words, known := wordsOf(items, yamlfile.Value.String), placeholdersOf(key)
	for _, word := range words {
		if name := unknownPlaceholder(word, known); name != "" && known != nil {
			v.Fail(suggest.Hint(name, known), "%s cannot use {%s}", key, name)
		}
	}
	return words
}

func (l *language) check() error {
	switch {
	case l.ID == Executable || l.ID == "" || strings.Trim(l.ID, "abcdefghijklmnopqrstuvwxyz0123456789_+-") != "":
		return fmt.Errorf("%q cannot be a language id: use lower-case letters and digits", l.ID)
	case len(l.Extensions) == 0 || len(l.Tool) == 0 || len(l.Run) == 0:
		return fmt.Errorf("the new language %s needs extensions, tool and run", l.ID)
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
