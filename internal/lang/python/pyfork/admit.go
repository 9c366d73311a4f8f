// Package pyfork decides which Python programs may run in a forked interpreter, and what that imports first.
//
// A fork differs from a new process in what it knows of itself, and in the addresses of its objects. The first shows
// alike in every case, so one run in a new process settles it. The second differs from case to case, so a program
// that may depend on it is refused. That is for honest programs. One that gets around it is still shut in by the sandbox.
package pyfork

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// light and heavy are the modules that are known to work after a fork as they do in a new process. Any other is taken to be heavy.
var (
	light = strings.Fields(`__future__ abc argparse array base64 binascii bisect calendar cmath codecs collections contextlib copy csv
		dataclasses datetime decimal difflib enum errno fileinput fractions functools gradescope_utils graphlib heapq io itertools json
		keyword logging math numbers operator os pathlib posix pprint queue random re statistics string struct sys textwrap threading
		time traceback typing unicodedata`)
	heavy = strings.Fields(`doctest numpy pandas pytest unittest`)
)

// revealing are the names, built in or of those modules, by which a program can learn of its process.
var revealing = strings.Fields(`__import__ __subclasses__ _getframe clock_gettime clock_gettime_ns fork get_ident get_native_id getpid
	getppid getrefcount modules native_id orig_argv process_time process_time_ns thread_time thread_time_ns times`)

// Needs is what a program asks of a forked interpreter.
type Needs struct {
	Light, Heavy []string // to import before the fork; the heavy ones are worth sharing between programs
	Unsure       bool     // only a run in a new process can show that it behaves alike
}

// Admit takes a program's files by path, and returns what it needs, or why it must have a new process.
// Of the drivers, which are ours and known to behave, it takes only the imports, as heavy ones.
func Admit(files map[string][]byte, isDriver func(file string) bool) (Needs, error) {
	all := uses{sets: sets{values: map[string]bool{}}}
	var ofDrivers []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		own := func(module string) bool { return module == "" || provided(files, name, module) }
		tree := parse(string(files[name]))
		if isDriver(name) {
			ofDrivers = append(ofDrivers, certainImports(tree, own)...)
			continue
		}
		all.readImports(tree, own)
		if err := all.readCode(tree); err != nil {
			return Needs{}, fmt.Errorf("%s %w", name, err)
		}
	}
	if all.sets.mayFollowAddresses() {
		return Needs{}, errors.New("the order of a set may depend on where objects lie")
	}
	all.Unsure = all.Unsure || all.sets.hashing // a set may hold a library's objects that hash by address
	if all.environment {                        // a library may read its settings as it is imported, so that must wait for the program
		all.Light, all.Heavy = nil, nil
	}
	all.Heavy = append(all.Heavy, ofDrivers...)
	slices.Sort(all.Light)
	slices.Sort(all.Heavy)
	all.Light, all.Heavy = slices.Compact(all.Light), slices.Compact(all.Heavy)
	return all.Needs, nil
}

// provided reports whether a module is a folder of the program, or a file other than the one that asks.
func provided(files map[string][]byte, asking, module string) bool {
	for name := range files {
		if slices.Contains(strings.Split(path.Dir(name), "/"), module) || name != asking && path.Base(name) == module+".py" {
			return true
		}
	}
	return false
}

// uses is what the files read so far do.
type uses struct {
	Needs
	sets        sets
	environment bool // they may change it
}

func topOf(imported string) string {
	module, _, _ := strings.Cut(imported, ".")
	return module
}

// certainImports lists the libraries that a file imports at its top level. One in a function or under a condition may never be.
func certainImports(tree *syntax.Tree, own func(module string) bool) (found []string) {
	for n, s := range tree.Statements {
		if tree.Tokens[s.First].Is("import", "from") {
			found = append(found, tree.Language.Outliner(&syntax.Tree{Tokens: tree.Tokens, Statements: tree.Statements[n : n+1]}).Imports...)
		}
	}
	return slices.DeleteFunc(found, func(imported string) bool { return own(topOf(imported)) })
}

func (u *uses) readImports(tree *syntax.Tree, own func(module string) bool) {
	imports := tree.Language.Outliner(tree).Imports
	for _, imported := range imports {
		module := topOf(imported)
		u.Unsure = u.Unsure || !slices.Contains(light, module) && !slices.Contains(heavy, module) && !own(module)
	}
	for _, imported := range certainImports(tree, own) {
		if module := topOf(imported); slices.Contains(light, module) {
			u.Light = append(u.Light, module)
		} else {
			u.Heavy = append(u.Heavy, imported)
		}
	}
	for i := range tree.Tokens { // it counts on another module's import, which a server may have made too early
		u.Unsure = u.Unsure || tree.Tokens.Are(i, "collections", ".", "abc") && !slices.Contains(imports, "collections.abc")
	}
}

func parse(src string) *syntax.Tree { return syntax.ByID("python").ParseShared(src) }

// field is what may be code in an f-string.
var field = text.Pattern(`\{([^{}]+)`)

func (u *uses) readCode(tree *syntax.Tree) error {
	ts, importing := tree.Tokens, false
	for i, t := range ts {
		importing = t.Is("import") || importing && tree.At(i).First != i
		if !importing {
			u.sets.note(tree, i)
		}
		switch {
		case t.Kind == syntax.Literal:
			for _, match := range field().FindAllStringSubmatch(t.Text, -1) {
				if err := u.readCode(parse(match[1])); err != nil {
					return err
				}
			}
		case t.Kind != syntax.Word:
		case t.Is("__del__"), t.Is("id") && !ts.Are(i-1, ".") && isUsedAsFunction(ts, i):
			return fmt.Errorf("uses %s", t.Text)
		case t.Is("empty", "empty_like", "ndarray") && ts.Are(i+1, "(") && !ts.Are(i+2, ")") && !ts.Are(i-1, "def"):
			return errors.New("makes an array of whatever lay in memory")
		case t.Is("environ", "environb", "putenv", "unsetenv", "load_dotenv"):
			u.environment = true
		case t.Is(revealing...) && !ts.Are(i, "modules", "["):
			u.Unsure = true
		}
	}
	return nil
}

func isUsedAsFunction(ts syntax.Tokens, i int) bool {
	return ts.Are(i+1, "(") || ts.Are(i-2, "key", "=") || ts.Are(i-2, "map", "(")
}
