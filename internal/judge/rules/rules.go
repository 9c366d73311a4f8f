// Package rules says where source code breaks what a problem forbids or requires. It reads tokens, so the code need not compile.
package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// The entries that are more than a run of tokens.
const (
	Loop      = "loop"
	Recursion = "recursion"
)

// mostBreaches bounds what is listed for one entry.
const mostBreaches = 10

// Set is what one case asks of the source.
type Set struct {
	Forbid, Require []string
	In              string // a function or a class, with all that it calls; empty for the whole source
}

// Breach is a broken rule. What is missing is placed at the function that lacks it, or else at the top of the first file.
type Breach struct {
	File    string
	Line    int
	Message string
}

func (b Breach) String() string {
	if b.File == "" {
		return b.Message
	}
	return fmt.Sprintf("%s:%d: %s", b.File, b.Line, b.Message)
}

// Check returns the breaches in the student's files. When there are only places that may or may not be one, it returns those, and held.
func (set Set) Check(l *syntax.Language, files []submission.File, entries Entries) (breaches []Breach, held bool) {
	c := checker{source: read(l, files), Set: set}
	if len(files) > 0 {
		c.top.File, c.top.Line = files[0].Path, 1
	}
	if set.In != "" {
		roots := c.named(set.In)
		if len(roots) == 0 {
			c.top.Message = "there is no function " + set.In
			return visible([]Breach{c.top}), c.hasVariable(set.In)
		}
		c.top.File, c.top.Line, c.within = roots[0].file.path, roots[0].file.Tokens[roots[0].At].Line, reached(roots)
		entries = Entries{Names: map[string]bool{}, NoProgram: true}
		for _, fn := range roots {
			for ; fn != nil; fn = fn.parent {
				entries.Names[calls.Plain(fn.Name)] = true
			}
		}
	}
	c.tested = c.live(entries)
	entries.NoProgram = set.In != ""
	c.used = c.live(entries)
	var possible []Breach
	for _, entry := range set.Forbid {
		found, unsure := c.forbid(entry)
		found, unsure = slices.Compact(found), slices.Compact(unsure)
		breaches = append(breaches, found[:min(len(found), mostBreaches)]...)
		possible = append(possible, unsure[:min(len(unsure), mostBreaches)]...)
	}
	for _, entry := range set.Require {
		if lacks := c.require(entry); len(lacks) > 0 && c.mayMeet(entry) {
			possible = append(possible, lacks...)
		} else {
			breaches = append(breaches, lacks...)
		}
	}
	if held = len(breaches) == 0 && len(possible) > 0; held {
		breaches = possible
	}
	slices.SortStableFunc(breaches, func(a, b Breach) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return visible(breaches), held
}

// checker holds one source to one set of rules.
type checker struct {
	*source
	Set
	top    Breach             // where to place what is missing
	within map[*function]bool // what In covers; nil without it
	tested *scope
	used   *scope // by the tests, or by the student's own main
}

func (c checker) functionsOf(sc *scope) []*function {
	return slices.DeleteFunc(slices.Clone(c.functions), func(fn *function) bool { return !c.covers(sc, fn.file, fn.At) })
}

func (c checker) covers(sc *scope, f *file, at int) bool {
	return (c.within == nil || c.within[f.home[at]]) && sc.has(f, at)
}

func (c checker) forbid(entry string) (found, possible []Breach) {
	where := strings.TrimSuffix(" in "+c.In, " in ")
	if entry == Recursion {
		found = recursions(c.functionsOf(c.tested), true)
		for i := range found {
			found[i].Message += ", and recursion is not allowed" + where
		}
		return found, nil
	}
	want := c.tokensOf(entry)
	c.eachUse(entry, c.tested, func(f *file, at int, ts syntax.Tokens, i int) {
		b, means := Breach{f.path, ts[i].Line, noun(entry) + " is not allowed" + where}, forbidden
		if c.In != "" && !f.home[at].inside(c.In) {
			b.Message += ", which uses " + f.home[at].Name
		}
		if entry != Loop {
			means = c.meaningOf(want, f, at, ts, i)
		}
		if means == forbidden && len(found) < 10*mostBreaches {
			found = append(found, b)
		} else if means == uncertain && len(possible) < 10*mostBreaches {
			possible = append(possible, b)
		}
	})
	return found, possible
}

// require returns a breach, or none. A loop or recursion is a way to solve the task, and so must be in the code that is tested.
// Other entries may ask for a main or for tests of the student's own, or for a definition.
func (c checker) require(entry string) []Breach {
	has := func(sc *scope) (found bool) {
		if entry == Recursion {
			return len(recursions(c.functionsOf(sc), false)) > 0
		}
		c.eachUse(entry, sc, func(*file, int, syntax.Tokens, int) { found = true })
		return found
	}
	sc := c.used
	if entry == Loop || entry == Recursion {
		sc = c.tested
	}
	if has(sc) || c.defines(entry) {
		return nil
	}
	c.top.Message = cmp.Or(c.In, "the program") + " must use " + noun(entry) + ", and does not"
	if has(nil) {
		c.top.Message += ", except in code that the tests never run"
	}
	return []Breach{c.top}
}

// mayMeet reports whether code that In reaches by names alone has the entry.
// A call through an alias or an object is not followed otherwise.
func (c checker) mayMeet(entry string) bool {
	c.within = nil
	if c.In != "" && c.tested != nil && len(c.require(entry)) == 0 {
		return true
	}
	return entry == Recursion && c.mayRecurse()
}

// defines reports whether an entry, such as "def area", is the start of a function's definition.
func (c checker) defines(entry string) bool {
	want := c.tokensOf(entry)
	return c.In == "" && len(want) > 1 && slices.ContainsFunc(c.functions, func(fn *function) bool {
		name := slices.IndexFunc(want, func(t syntax.Token) bool { return t.Text == fn.Name })
		return name > 0 && startsWith(fn.file.Tokens, fn.At-name, want)
	})
}

func visible(breaches []Breach) []Breach {
	for i, b := range breaches {
		breaches[i].File, breaches[i].Message = text.OneLine(b.File), text.OneLine(b.Message)
	}
	return breaches
}

func noun(entry string) string {
	switch entry {
	case Loop:
		return "a loop"
	case Recursion:
		return entry
	}
	return "`" + entry + "`"
}

// Lines puts the rules in words.
func (set Set) Lines() (lines []string) {
	say := func(verb, joint string, entries []string) {
		nouns := lists.Map(entries, noun)
		if len(nouns) > 0 {
			lines = append(lines, text.OneLine(cmp.Or(set.In, "the program")+verb+strings.Join(nouns, joint)))
		}
	}
	say(" must use ", " and ", set.Require)
	say(" must not use ", " or ", set.Forbid)
	return lines
}

// named finds the functions of a name, of a CLASS.NAME, or of a class. As in a call, letter case and _ count only to tell several apart.
func (s *source) named(name string) (found []*function) {
	name = strings.ReplaceAll(name, "::", ".")
	for _, spelling := range []func(string) string{strings.TrimSpace, calls.Plain} {
		for _, fn := range s.functions {
			isNamed := func(own string) bool { return spelling(own) == spelling(name) }
			if isNamed(fn.Name) || isNamed(fn.Owner) || isNamed(fn.Owner+"."+fn.Name) {
				found = append(found, fn)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

func (fn *function) inside(name string) bool {
	name = calls.Plain(name[strings.LastIndexAny(name, ".:")+1:])
	return fn != nil && (calls.Plain(fn.Name) == name || calls.Plain(fn.Owner) == name || fn.parent.inside(name))
}

// eachUse visits the places in a scope where an entry occurs: at i of ts, which are f's tokens or lie within the one at at.
func (c checker) eachUse(entry string, sc *scope, visit func(f *file, at int, ts syntax.Tokens, i int)) {
	matches := c.matcher(entry)
	for _, f := range c.files {
		for at := range f.Tokens {
			f.visit(at, func(ts syntax.Tokens, i int) {
				if matches(ts, i) && c.covers(sc, f, at) {
					visit(f, at, ts, i)
				}
			})
		}
	}
}
