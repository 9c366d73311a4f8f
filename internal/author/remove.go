package author

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"grader/cases"
	"grader/internal/author/spec"
	"grader/internal/base/suggest"
	"grader/problems"
)

// Removal is what Remove took away.
type Removal struct{ Cases, Files []string }

// Remove takes out cases, and deletes the data files that only they used. The name of an
// entry with a count or a pattern stands for all its cases. It is otherwise like Add.
func Remove(ctx context.Context, suite *cases.Suite, names []string) (Removal, error) {
	var removal Removal
	err := edit(ctx, suite, func(e *editor) error {
		chosen, err := e.named(names)
		if err != nil {
			return err
		}
		for _, c := range e.Cases() {
			if chosen[c.Name] && c.Origin() != "" {
				return misuse("%s is a unit test; delete it in %s, or list the others under only:", c.Name, c.Origin())
			}
		}
		if len(chosen) == len(e.Cases()) {
			return misuse("a problem needs at least one case; add another first")
		}
		for g := range e.want {
			group := &e.want[g]
			group.Cases = slices.DeleteFunc(group.Cases, func(c problems.Case) bool { return chosen[c.Name] })
			if len(group.Cases) == 0 && group.Points > 0 && e.groupKeys(g).Get("points").Present() {
				return misuse("the group %s would have points but no cases; add another case to it first, or delete the group in %s",
					group.Name, e.Problem.Spec)
			}
		}
		for _, c := range e.Cases() {
			if chosen[c.Name] {
				removal.Cases = append(removal.Cases, c.Name)
			}
		}
		e.deleted = e.unusedFiles(chosen)
		removal.Files = e.deleted
		if e.doc == nil {
			return e.requireDeleted(e.Problem.Groups[0].Cases, chosen)
		}
		for _, n := range slices.Backward(e.entries()) {
			if err := e.shrink(n, chosen); err != nil {
				return err
			}
		}
		return nil
	})
	return removal, err
}

func (e *editor) casesOf(n entry) []problems.Case {
	return e.Problem.Groups[n.group].Cases[n.first:][:n.count]
}

// named returns the set of cases that names stand for.
func (e *editor) named(names []string) (map[string]bool, error) {
	var all []string
	for _, c := range e.Cases() {
		all = append(all, c.Name)
	}
	set, entries := map[string]bool{}, e.entries()
	for _, name := range names {
		if slices.Contains(all, name) {
			set[name] = true
			continue
		}
		i := slices.IndexFunc(entries, func(n entry) bool { return name != "" && n.keys.Get("name").String() == name })
		if i < 0 {
			hint := cmp.Or(suggest.Hint(name, all), "grader show --reveal lists them")
			return nil, misuse("%s has no case %q; %s", e.Problem.Name, name, hint)
		}
		for _, c := range e.casesOf(entries[i]) {
			set[c.Name] = true
		}
	}
	return set, nil
}

// unusedFiles lists the data files of the chosen cases that nothing else reads, even through a link.
func (e *editor) unusedFiles(chosen map[string]bool) []string {
	left := *e.Problem
	left.Groups = e.want
	programs, others := spec.NamedPaths(&left)
	for g := range e.want { // a group keeps what it gives, though no case is left to get it
		others = append(others, filesOf(e.blankCase(target{index: g}))...)
	}
	reached := map[string]bool{}
	inFolder := func(name string) bool {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if reached[e.hops(dir)[0]] {
				return true
			}
		}
		return false
	}
	for _, name := range slices.Concat(programs, others, []string{left.Statement, left.Spec}, e.neighboursFiles()) {
		for _, hop := range e.hops(name) {
			reached[hop] = true
		}
	}
	var unused []string
	for _, c := range e.Cases() {
		for _, name := range filesOf(*c.Case) {
			if own := e.hops(name)[0]; chosen[c.Name] && !reached[own] && !inFolder(name) {
				unused, reached[own] = append(unused, name), true
			}
		}
	}
	return unused
}

// neighboursFiles lists the files, other than their own programs, that the other problems in this one's folder name.
func (e *editor) neighboursFiles() (files []string) {
	names, _ := doublestar.Glob(e.Problem.FS, "*.{yaml,yml,json}") // the pattern is valid
	for _, name := range names {
		if name == e.Problem.Spec {
			continue
		}
		if other, err := problems.Load(e.Problem.FS, name); err == nil {
			_, named := spec.NamedPaths(other)
			files = append(files, named...)
		}
	}
	return files
}

// hops lists the real paths that opening a file passes: each link, and last the file itself.
func (e *editor) hops(name string) (hops []string) {
	const mostLinks = 40
	for at := e.onDisk(name); len(hops) < mostLinks; {
		dir, _ := filepath.EvalSymlinks(filepath.Dir(at)) // the loader has opened it
		at = filepath.Join(dir, filepath.Base(at))
		hops = append(hops, at)
		link, err := os.Readlink(at)
		if err != nil {
			break
		}
		at = filepath.Join(dir, link)
	}
	return hops
}

// requireDeleted is for cases that exist only because their files do.
func (e *editor) requireDeleted(list []problems.Case, chosen map[string]bool) error {
	for _, c := range list {
		if chosen[c.Name] && !slices.Contains(e.deleted, c.Input.File) {
			return misuse("removing %s means deleting %s, which another case or problem reads too", c.Name, c.Input.File)
		}
	}
	return nil
}

// shrink takes an entry's chosen cases out of it.
func (e *editor) shrink(n entry, chosen map[string]bool) error {
	list := e.casesOf(n)
	isChosen := func(c problems.Case) bool { return chosen[c.Name] }
	left := len(slices.DeleteFunc(slices.Clone(list), isChosen))
	switch {
	case left == len(list):
		return nil
	case left == 0:
		return e.spliced(e.doc.Remove(e.listPath(n.group), n.index))
	case n.pattern() != "":
		return e.requireDeleted(list, chosen)
	case slices.ContainsFunc(list[:left], isChosen):
		return misuse("%s is one of %d cases from the count on line %d of %s, "+
			"and only the last of those can go without renaming the rest; to remove them all, name %s",
			list[slices.IndexFunc(list, isChosen)].Name, len(list), list[0].Line, e.Problem.Spec,
			cmp.Or(n.keys.Get("name").String(), "each"))
	}
	return e.spliced(e.doc.Set(append(e.listPath(n.group), n.index), field("count", integer(int64(left)))))
}
