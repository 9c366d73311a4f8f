package program

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"grader/internal/suggest"
	"grader/internal/syntax"
	"grader/internal/text"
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

func loadLanguages(file string) (table, error) {
	data, err := os.ReadFile(file)
	if err == nil {
		var t table
		if t, err = builtinLanguages().with(file, data); err == nil {
			return t, nil
		}
	}
	return nil, &LanguageFileError{err}
}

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

func (t table) ids() []string {
	ids := make([]string, len(t))
	for i, l := range t {
		ids[i] = l.ID
	}
	return ids
}

// with returns the table changed and extended by a YAML file.
func (t table) with(file string, data []byte) (table, error) {
	data, err := text.Normalize(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save the file as UTF-8", file, err)
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(string(data)))
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			message := strings.TrimPrefix(err.Error(), "yaml: ")
			if rest, ok := strings.CutPrefix(message, "line "); ok {
				return nil, fmt.Errorf("%s:%s", file, rest)
			}
			return nil, fmt.Errorf("%s: %s", file, message)
		}
		if next.Content[0].Tag == "!!null" {
			continue
		}
		if document.Kind != 0 {
			return nil, fmt.Errorf("%s:%d: a second YAML document; put all languages in one", file, next.Line)
		}
		document = next
	}
	if document.Kind == 0 {
		return t, nil
	}
	t = slices.Clone(t)
	err = eachPair(document.Content[0], "language ids, such as cpp:", func(key, value *yaml.Node) error {
		l, old := language{ID: key.Value, Name: key.Value}, t.byID(key.Value)
		if old != nil {
			l = *old
		}
		if err := l.decode(value); err != nil {
			return err
		}
		if err := l.check(); err != nil {
			return atLine(key, "%w%s", err, hintUnless(old != nil, l.ID, t.ids()))
		}
		if old != nil {
			t[slices.Index(t, old)] = &l
		} else {
			t = append(t, &l)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s:%w", file, err)
	}
	return t, nil
}

func hintUnless(known bool, typed string, names []string) string {
	if hint := suggest.Hint(typed, names); !known && hint != "" {
		return "; " + hint
	}
	return ""
}

func atLine(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf(strconv.Itoa(n.Line)+": "+format, args...)
}

func eachPair(n *yaml.Node, wanted string, visit func(key, value *yaml.Node) error) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n.Kind != yaml.MappingNode {
		return atLine(n, "expected %s", wanted)
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		if seen[pair[0].Value] {
			return atLine(pair[0], "%s is given twice", pair[0].Value)
		}
		seen[pair[0].Value] = true
		if err := visit(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (l *language) decode(n *yaml.Node) error {
	fields := l.fields()
	return eachPair(n, "the settings of "+l.ID+", such as flags:", func(key, value *yaml.Node) error {
		field, ok := fields[key.Value]
		if !ok {
			return atLine(key, "unknown key %q%s", key.Value, hintUnless(false, key.Value, slices.Sorted(maps.Keys(fields))))
		}
		wanted := "text"
		var words func() []string
		switch f := field.(type) {
		case *[]string:
			wanted, words = `a list of words, such as [-O2, "{tool}"], with placeholders in quotes`, func() []string { return *f }
		case *[][]string:
			wanted, words = `a list of commands, each a list of words, such as [["{tool}", "{sources}"]]`, func() []string { return slices.Concat(*f...) }
		}
		if value.Tag == "!!null" || value.Decode(field) != nil {
			return atLine(key, "%s must be %s", key.Value, wanted)
		}
		if known := placeholdersOf(key.Value); known != nil {
			for _, word := range words() {
				if name := unknownPlaceholder(word, known); name != "" {
					return atLine(key, "%s cannot use {%s}%s", key.Value, name, hintUnless(false, name, known))
				}
			}
		}
		return nil
	})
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
