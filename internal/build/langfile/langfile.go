// Package langfile reads what a language file, or a problem, says about one language.
package langfile

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
)

// The words that build may be.
const (
	Make = "make" // a Makefile builds
	None = "none" // each case's command does
)

var (
	// Portable are the keys that a problem may state, in the order in which they are written.
	Portable = []string{"name", "extensions", "interpreters", "syntax", "tool", "install", "version", "flags", "build", "program",
		"run_flags", "run", "env", "out_of_memory", "sample"}
	// OfHost are the keys that reach outside the sandbox.
	OfHost = []string{"locate", "read"}

	textKeys = []string{"name", "syntax", "install", "sample"}
)

// Keys holds the keys that were stated. A value is a string or a []string; that of build is a [][]string, Make or None.
// An empty list is nil.
type Keys map[string]any

// Read takes a language's keys from a mapping, and passes over any others. It is nil when there are none.
func Read(m yamlfile.Map) (keys Keys) {
	for _, v := range m {
		if !slices.Contains(Portable, v.Name) && !slices.Contains(OfHost, v.Name) {
			continue
		}
		if keys == nil {
			keys = Keys{}
		}
		switch {
		case v.Name == "build":
			keys[v.Name] = readBuild(v)
		case v.Name == "program":
			keys[v.Name] = readProgram(v)
		case slices.Contains(textKeys, v.Name):
			keys[v.Name] = v.String()
		default:
			keys[v.Name] = readWords(v, v.Name, `a list of words, such as [-O2, "{tool}"], with placeholders in quotes`)
		}
	}
	return keys
}

func readBuild(v yamlfile.Value) any {
	const wanted = `a list of commands, each a list of words, such as [["{tool}", "{sources}"]]`
	var commands [][]string
	switch {
	case v.IsList():
		for _, command := range v.List() {
			commands = append(commands, readWords(command, v.Name, wanted))
		}
	case !v.IsMap() && !v.IsNull() && (v.String() == Make || v.String() == None):
		return v.String()
	default:
		v.Fail("", "build must be %s, or the word make or none", wanted)
	}
	return commands
}

func readProgram(v yamlfile.Value) string {
	name, ok := v.Text()
	file := path.Clean(name)
	if ok && (!fs.ValidPath(file) || strings.ContainsAny(file[:1], ".-") || strings.ContainsAny(file, "\\{}=\n\x00")) {
		v.Fail("write its path from the Makefile's folder, such as bin/speller",
			"program: %s cannot name a file that make leaves", yamlfile.Quote(name))
	}
	return file
}

// readWords reads a list of words, and checks that key may use their placeholders.
func readWords(v yamlfile.Value, key, wanted string) (words []string) {
	if !v.IsList() || slices.ContainsFunc(v.List(), yamlfile.Value.IsMap) { // {tool} without quotes is a mapping
		v.Fail("", "%s must be %s", key, wanted)
		return nil
	}
	known := placeholdersOf(key)
	for _, item := range slices.DeleteFunc(v.List(), yamlfile.Value.IsNull) { // a word that is commented out leaves a null
		word := item.String()
		if name := unknownPlaceholder(word, known); name != "" && known != nil {
			v.Fail(suggest.Hint(name, known), "%s cannot use {%s}", key, name)
		}
		if strings.Contains(word, "\x00") {
			v.Fail("", "%s holds a NUL, which no command can", key)
		}
		words = append(words, word)
	}
	return words
}
