// Package rules says where source code breaks what a problem forbids or requires. It reads tokens, so the code need not compile.
package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/calls"
	"grader/internal/submission"
	"grader/internal/syntax"
	"grader/internal/text"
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

// Check returns the breaches in the student's files.
func (set Set) Check(l *syntax.Language, files []submission.File) (breaches []Breach) {
	s := read(l, files)
	top, subject, covered := Breach{}, "the program", s.functions
	if len(files) > 0 {
		top.File, top.Line = files[0].Path, 1
	}
	var within map[*function]bool
	if set.In != "" {
		roots := s.named(set.In)
		if len(roots) == 0 {
			top.Message = "there is no function " + set.In
			return visible([]Breach{top})
		}
		top.File, top.Line, subject, within = roots[0].file.path, roots[0].file.tokens[roots[0].At].Line, set.In, reached(roots)
		covered = slices.DeleteFunc(slices.Clone(covered), func(fn *function) bool { return !within[fn] })
	}
	where := strings.TrimSuffix(" in "+set.In, " in ")
	for _, entry := range set.Forbid {
		var found []Breach
		if entry == Recursion {
			found = recursions(covered, true)
			for i := range found {
				found[i].Message += ", and recursion is not allowed" + where
			}
		} else {
			found = s.uses(entry, within, func(fn *function) string {
				if set.In != "" && !fn.inside(set.In) {
					return fmt.Sprintf("%s is not allowed%s, which uses %s", noun(entry), where, fn.Name)
				}
				return noun(entry) + " is not allowed" + where
			})
		}
		found = slices.Compact(found)
		breaches = append(breaches, found[:min(len(found), mostBreaches)]...)
	}
	for _, entry := range set.Require {
		if entry == Recursion && len(recursions(covered, false)) == 0 || entry != Recursion && len(s.uses(entry, within, func(*function) string { return "" })) == 0 {
			top.Message = subject + " must use " + noun(entry) + ", and does not"
			breaches = append(breaches, top)
		}
	}
	slices.SortStableFunc(breaches, func(a, b Breach) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return visible(breaches)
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
		nouns := make([]string, len(entries))
		for i, entry := range entries {
			nouns[i] = noun(entry)
		}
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
			if slices.ContainsFunc([]string{fn.Name, fn.Owner, fn.Owner + "." + fn.Name}, func(own string) bool { return spelling(own) == spelling(name) }) {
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

// uses lists where an entry occurs in some functions, or anywhere when within is nil.
func (s *source) uses(entry string, within map[*function]bool, message func(*function) string) (found []Breach) {
	matches := s.matcher(entry)
	for _, f := range s.files {
		for at := 0; at < len(f.tokens) && len(found) < 10*mostBreaches; at++ {
			if within != nil && !within[f.home[at]] {
				continue
			}
			f.visit(at, func(ts syntax.Tokens, i int) {
				if matches(ts, i) {
					found = append(found, Breach{f.path, ts[i].Line, message(f.home[at])})
				}
			})
		}
	}
	return found
}
