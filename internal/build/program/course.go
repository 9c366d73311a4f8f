package program

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
)

// CarriedFile is the language file that an export puts beside a problem's problem.yaml.
const CarriedFile = "grader-languages.yaml"

// LanguageFile is a course's changes to the language table.
type LanguageFile struct {
	Name string
	Data []byte
}

// Digest names what the file says, whatever its comments and layout. It is empty for a file that says nothing.
func (f LanguageFile) Digest() string {
	data, _ := text.Decode(f.Data)
	var content map[string]any
	if yaml.Unmarshal(data, &content) == nil && len(content) == 0 {
		return ""
	}
	if plain, err := json.Marshal(content); err == nil && content != nil {
		data = plain
	}
	return digest.Bytes(data)
}

// loadLanguages returns the built-in table, changed by the file that the user gave, or else by the one that came with the problem.
func loadLanguages(options Options) (t table, file LanguageFile, err error) {
	file = options.Carried
	if options.LanguageFile != "" {
		file.Name = options.LanguageFile
		if file.Data, err = os.ReadFile(file.Name); err != nil {
			return nil, file, err
		}
	}
	if file.Name == "" {
		return builtinLanguages(), file, nil
	}
	if t, err = builtinLanguages().with(file.Name, file.Data); err != nil || options.LanguageFile != "" {
		return t, file, err
	}
	for _, l := range t {
		if key := l.confine(); key != "" {
			return nil, file, fmt.Errorf("%s sets %s for %s, which reaches outside the sandbox; "+
				"read the file, and if you trust it, add --languages %[1]s", file.Name, key, l.ID)
		}
	}
	return t, file, nil
}

// confine keeps a language that came with a problem from running or reading anything of the host's.
// It returns the key that makes that impossible, or "".
func (l *Spec) confine() (key string) {
	builtin := l.builtin
	if l == builtin {
		return ""
	}
	isNew := builtin == nil
	if isNew {
		builtin = &Spec{}
	}
	l.Version = builtin.Version // it runs outside the sandbox, and only serves to notice an upgrade
	switch found := findTool(l.Tool); {
	case !slices.Equal(l.Locate, builtin.Locate):
		return "locate"
	case !slices.Equal(l.Read, builtin.Read):
		return "read"
	case l.traits().RunsToolOutside && l.Syntax != builtin.Syntax:
		return "syntax"
	case !isNew && !slices.Equal(l.Tool, builtin.Tool):
		return "tool"
	case isNew && found != "" && !fspath.Within(filepath.Dir(realPath(found)), "/usr") && filepath.Dir(realPath(found)) != "/bin":
		return "tool" // its installation would be shown to programs
	}
	return ""
}
