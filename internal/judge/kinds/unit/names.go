package unit

import (
	"path"
	"slices"
	"strconv"

	"grader/internal/base/fspath"
	"grader/internal/judge/unittest"
	"grader/problems"
)

// nameTests gives each test the shortest of its names that no other case could have.
// A hidden one whose name was made at run time stays unnamed, and so is numbered.
func (l reader) nameTests() {
	var unnamed []*problems.Case
	claims := map[string]int{}
	for _, g := range l.Problem.Groups {
		for i := range g.Cases {
			if c := &g.Cases[i]; c.Unit != nil && c.Name == "" && (!c.Unit.Hidden || !c.Unit.Found.Made) {
				unnamed = append(unnamed, c)
				for _, name := range namesOf(c.Unit) {
					claims[name]++
				}
			}
		}
	}
	for _, c := range unnamed {
		for _, name := range namesOf(c.Unit) { // if none will do, it is numbered like any unnamed case
			if claims[name] == 1 && l.TryName(c, name) {
				break
			}
		}
	}
}

// namesOf lists what a test could be called, the plainest first. The values in a row's label would give a hidden test away.
func namesOf(u *unittest.Case) (names []string) {
	t, rows := u.Found, []string{""}
	if t.Row > 0 {
		rows = []string{"[" + strconv.Itoa(t.Row) + "]"}
		if t.Label != "" && !u.Hidden {
			rows = []string{"[" + t.Label + "]", "[" + t.Label + "-" + strconv.Itoa(t.Row) + "]", rows[0]}
		}
	}
	scopes := []string{"", t.Scope, fspath.Stem(u.Suite.File.Path) + "." + t.Scope}
	inFile := scopes[2]
	if t.Scope == fspath.Stem(u.Suite.File.Path)+"." { // Java names a file after its class
		inFile = t.Scope
	}
	for folder := path.Dir(u.Suite.File.Path); folder != path.Dir(folder); folder = path.Dir(folder) {
		inFile = path.Base(folder) + "." + inFile
		scopes = append(scopes, inFile)
	}
	if u.Suite.Framework().NeedsScope() {
		scopes = scopes[1:]
	}
	scopes = slices.Compact(scopes)
	for _, row := range rows {
		for _, scope := range scopes {
			names = append(names, u.Prefix+scope+t.Name+row)
		}
	}
	return names
}
