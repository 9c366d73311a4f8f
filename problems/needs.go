package problems

import (
	"slices"

	"grader/internal/base/lists"
	"grader/internal/base/yamlfile"
	"grader/internal/build/needs"
)

// Needs are the packages that a problem's programs use.
type Needs struct {
	Apt   []string `digest:"Needs.Apt"`
	Setup []Need   `digest:"Needs.Setup"` // those that grader setup installs
}

// None reports whether no package is needed.
func (n Needs) None() bool { return len(n.Apt)+len(n.Setup) == 0 }

// Need is what one of needs.Tools installs.
type Need struct {
	Tool     string   `digest:"Need.Tool"`
	Packages []string `digest:"Need.Packages"` // by name; or else
	Files    []Data   `digest:"Need.Files"`    // a file that lists them, and then those that it names
}

// Paths lists the need's files.
func (n Need) Paths() []string { return lists.Map(n.Files, func(d Data) string { return d.File }) }

var needsKeys = append([]string{"apt"}, lists.Map(needs.Tools, func(t *needs.Tool) string { return t.Name })...)

func (l *loader) needs(v yamlfile.Value) (all Needs) {
	if v.Present() && !v.IsMap() {
		v.Fail("write needs: {pip: requirements.txt} or needs: {apt: [cmake]}", "needs must say which tool installs the packages")
		return all
	}
	m := v.Map(needsKeys...)
	all.Apt = packageNames(m.Get("apt"), "python3-pandas", needs.IsDebianPackage)
	for _, tool := range needs.Tools {
		need, v := Need{Tool: tool.Name}, m.Get(tool.Name)
		if !v.Present() {
			continue
		}
		if v.IsList() || !tool.IsFile(v.String()) && !l.has(v.String()) {
			need.Packages = packageNames(v, tool.Example, tool.IsPackage)
		} else if file := l.path(v, aFile); !l.errs.Any() {
			files, err := tool.Files(l.fsys, file)
			if err != nil {
				v.Fail("", "%v", err)
			}
			need.Files = lists.Map(files, func(file string) Data { return Data{File: file} })
		}
		if len(need.Packages)+len(need.Files) > 0 {
			all.Setup = append(all.Setup, need)
		}
	}
	return all
}

func packageNames(v yamlfile.Value, example string, isPackage func(string) bool) (names []string) {
	for _, item := range v.OneOrMore() {
		word, ok := item.Text()
		if ok && !isPackage(word) {
			item.Fail("write one package an item, as in ["+example+"]", "%s is not the name of a package for %s", yamlfile.Quote(word), v.Name)
		} else if ok && !slices.Contains(names, word) {
			names = append(names, word)
		}
	}
	return names
}
