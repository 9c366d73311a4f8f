// Package pyfork decides which Python programs behave in a forked interpreter as they do in a new one.
//
// The two differ in what they know of their process, and in the addresses of their objects. This is a
// list for honest programs. One that gets around it is still shut in by the sandbox.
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

// modules may be used freely. Importing one prints nothing and starts nothing, and random seeds itself again after a fork.
var modules = strings.Fields(`__future__ abc argparse array base64 binascii bisect calendar cmath codecs collections contextlib
	copy csv dataclasses datetime decimal difflib enum errno fileinput fractions functools graphlib heapq io itertools json keyword math
	numbers operator pathlib pprint queue random re statistics string struct textwrap threading time traceback typing unicodedata`)

var osNames = strings.Fields(`EX_OK O_APPEND O_CREAT O_RDONLY O_RDWR O_TRUNC O_WRONLY PathLike _exit chdir close dup dup2 environ
	fdopen fstat getcwd getenv linesep listdir makedirs mkdir name open path read remove rename replace rmdir scandir sep stat
	unlink walk write`)

// inPart are the modules of which only some names may be used.
var inPart = map[string][]string{"os": osNames, "posix": osNames,
	"sys": strings.Fields(`__stderr__ __stdin__ __stdout__ argv byteorder exc_info excepthook exit float_info get_int_max_str_digits
		getrecursionlimit getsizeof intern maxsize path platform set_int_max_str_digits setrecursionlimit stderr stdin stdout
		version version_info`)}

// revealing are the names, built in or of those modules, that could show the difference.
var revealing = strings.Fields(`__del__ __import__ __subclasses__ clock_gettime clock_gettime_ns get_ident get_native_id native_id
	process_time process_time_ns thread_time thread_time_ns`)

// callsDriver is ours, and known to behave.
const callsDriver = "grader_calls.py"

// Admit takes a program's files by path. It returns the modules to import before the fork, or why the program needs a new process.
// With hashing, the program has sets, whose order would differ if they held a library's objects that hash by address.
func Admit(files map[string][]byte) (preload []string, hashing bool, err error) {
	all := uses{sets: sets{values: map[string]bool{}}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name == callsDriver {
			all.preload = append(all.preload, "_ast")
			continue
		}
		own := func(module string) bool { return module == "" || provided(files, name, module) }
		if err := all.read(string(files[name]), own); err != nil {
			return nil, false, fmt.Errorf("%s %w", name, err)
		}
	}
	if all.sets.mayFollowAddresses() {
		return nil, false, errors.New("the order of a set may depend on where objects lie")
	}
	return all.preload, all.sets.hashing, nil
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
	preload []string
	sets    sets
}

func (u *uses) read(src string, own func(module string) bool) error {
	tree := parse(src)
	imports := tree.Language.Outliner(tree).Imports
	for _, imported := range imports {
		module, rest, _ := strings.Cut(imported, ".")
		name, _, _ := strings.Cut(rest, ".")
		names, partly := inPart[module]
		listed := slices.Contains(modules, module) || partly && (name == "" || slices.Contains(names, name))
		if !listed && !own(module) {
			return fmt.Errorf("imports %s", imported)
		}
	}
	for n, s := range tree.Statements { // what is imported only in a function or under a condition may never be
		if !tree.Tokens[s.First].Is("import", "from") {
			continue
		}
		for _, imported := range tree.Language.Outliner(&syntax.Tree{Tokens: tree.Tokens, Statements: tree.Statements[n : n+1]}).Imports {
			if module, _, _ := strings.Cut(imported, "."); !own(module) && !slices.Contains(u.preload, module) {
				u.preload = append(u.preload, module)
			}
		}
	}
	for i := range tree.Tokens {
		if tree.Tokens.Are(i, "collections", ".", "abc") && !slices.Contains(imports, "collections.abc") {
			return errors.New("counts on another module to import collections.abc")
		}
	}
	return u.readCode(tree)
}

func parse(src string) *syntax.Tree { return syntax.ByID("python").Parse(src) }

// field is what may be code in an f-string.
var field = text.Pattern(`\{([^{}]+)`)

func (u *uses) readCode(tree *syntax.Tree) error {
	ts, importing := tree.Tokens, false
	for i, t := range ts {
		importing = t.Is("import") || importing && tree.At(i).First != i
		if !importing {
			u.sets.note(ts, i)
		}
		switch {
		case t.Kind == syntax.Literal:
			for _, match := range field().FindAllStringSubmatch(t.Text, -1) {
				if err := u.readCode(parse(match[1])); err != nil {
					return err
				}
			}
		case t.Kind != syntax.Word:
		case t.Is(revealing...), t.Is("id") && !ts.Are(i-1, ".") && isUsedAsFunction(ts, i):
			return fmt.Errorf("uses %s", t.Text)
		case inPart[t.Text] != nil && !ts.Are(i-1, ".") && !usesListedName(ts, i, importing):
			return fmt.Errorf("uses more of %s than is listed, on line %d", t.Text, t.Line)
		}
	}
	return nil
}

func isUsedAsFunction(ts syntax.Tokens, i int) bool {
	return ts.Are(i+1, "(") || ts.Are(i-2, "key", "=") || ts.Are(i-2, "map", "(")
}

// usesListedName looks at a module that is allowed in part. Under another name, or after import *, its use cannot be followed.
func usesListedName(ts syntax.Tokens, i int, importing bool) bool {
	if ts.Are(i+1, ".") {
		return ts.Get(i+2).Is(inPart[ts[i].Text]...) || ts.Are(i, "sys", ".", "modules", "[")
	}
	isImported := importing && !ts.Are(i+1, "as") || ts.Are(i-1, "from") && !ts.Are(i+2, "*")
	return isImported || ts.Are(i-2, "type", "(")
}
