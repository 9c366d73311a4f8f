// Package export turns a problem into what students and course platforms are given.
//
// Every export is put together in a temporary folder, and only then moved to where the user wants it.
package export

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"grader/internal/build/program"
)

// RefusedError is something that the user must change before the export can be made.
type RefusedError struct{ error }

func refuse(format string, args ...any) error { return RefusedError{fmt.Errorf(format, args...)} }

// Options are those of all the kinds.
type Options struct {
	Out       string
	Publish   []string // files of the problem that students may have, though they look secret
	Binary    string   // for the platform; by default the running one
	Languages program.LanguageFile
	// Tell gets what the user should know about the export.
	Tell func(format string, args ...any)
}

//go:embed templates
var templates embed.FS

// fill returns a template with each pair of placeholder and value replaced.
func fill(name string, pairs ...string) []byte {
	data, err := templates.ReadFile("templates/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return []byte(strings.NewReplacer(pairs...).Replace(string(data)))
}

// draft is the temporary folder.
type draft string

// withDraft removes the folder after use. No problem is named like it, so a problem.yaml written there states its name.
func withDraft(use func(draft) error) error {
	dir, err := os.MkdirTemp("", "grader-export-")
	if err != nil {
		return err
	}
	return errors.Join(use(draft(dir)), os.RemoveAll(dir))
}

func (d draft) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// add writes files, of which scripts are executable.
func (d draft) add(files map[string][]byte) error {
	for name, data := range files {
		mode := os.FileMode(0o666)
		if bytes.HasPrefix(data, []byte("#!")) {
			mode = 0o777
		}
		if err := os.MkdirAll(filepath.Dir(d.path(name)), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(d.path(name), data, mode); err != nil {
			return err
		}
	}
	return nil
}

// slug is a name that is safe in a path, a shell and YAML.
func slug(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	if len(words) == 0 {
		return "problem"
	}
	runes := []rune(strings.Join(words, "-"))
	return string(runes[:min(len(runes), 50)])
}

// pathWithin returns the path from folder to file, if it lies inside. Both must exist.
func pathWithin(folder, file string) (string, bool) {
	top, err := os.Stat(folder)
	if err != nil || file == "" {
		return "", false
	}
	if file, err = filepath.EvalSymlinks(file); err != nil {
		return "", false
	}
	for dir := file; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, top) {
			relative, err := filepath.Rel(dir, file)
			return filepath.ToSlash(relative), err == nil
		}
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
}
