package problems

import (
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
)

// Some entries stand for the tests that a run on a solution shows. Such a problem is loaded twice:
// first to get a probe for each entry, and then, once cases.Open has run those, with their lists.

// Listed is a test that a run on a solution showed.
type Listed struct {
	ID         string
	Name       string   `json:",omitempty"` // of its case, if an export states it
	Weight     *float64 `json:",omitempty"`
	Visibility string   `json:",omitempty"` // one of Gradescope's words, if it hides itself
	Failure    string   `json:",omitempty"` // all that students read when it fails, if it hides the rest

	// These say what became of it on the solution.
	Passed  bool `json:",omitempty"`
	Skipped bool `json:",omitempty"` // so it is no case
}

// Probe is a case that stands for all the tests of an entry.
type Probe struct {
	Key  string
	Case Case
}

// List is what a probe showed.
type List struct {
	Tests   []Listed
	Fault   string // why there is no list: a line that students may read, and then more for staff
	Refused bool   // the fault holds however the tests are found
}

// Listing is what a kind's reader learns of an entry's tests.
type Listing struct {
	Tests   []Listed
	Known   bool // there are some; or else
	StandIn Case // takes their place, and is a judge error

	Pending bool // the problem will be loaded again
	Refused bool // as in List
	Empty   bool // a solution ran, and showed no test
}

var listedKeys = []string{"id", "name", "weight", "visibility", "failure"}

// List returns the tests that an entry stands for. What names the file or the command that has them.
func (l *Loader) List(e Entry, what string, probe Case) Listing {
	if stated := e.Keys.Get("listed"); stated.Present() {
		return Listing{Tests: readListed(stated), Known: true}
	}
	p, key := l.Problem, what
	if l.inner.asked[what]++; l.inner.asked[what] > 1 {
		key += "\n" + strconv.Itoa(l.inner.asked[what])
	}
	list, ran := p.lists[key]
	tests := lists.Filter(list.Tests, func(t Listed) bool { return !t.Skipped })
	listing := Listing{Tests: tests, Known: len(tests) > 0, StandIn: probe, Refused: list.Refused}
	switch {
	case listing.Known:
		return listing
	case !l.MayHaveSolution():
		list.Fault = "the problem has no solution to run them on; add reference:"
	case !ran:
		listing.Pending, list.Fault = true, "no solution has been run"
		p.probes, p.folderName, p.shownAs = append(p.probes, Probe{key, probe}), l.inner.name, l.inner.shown
	case list.Fault == "":
		listing.Empty, list.Fault = true, "a run on the problem's solution shows none"
	}
	listing.StandIn.Unlisted = "the tests of " + yamlfile.Quote(what) + " cannot be listed: " + list.Fault
	return listing
}

// MayHaveSolution is false for a problem that has no program to list tests by.
func (l *Loader) MayHaveSolution() bool {
	return l.Problem.Reference != nil || l.Top.Get("submissions").Present()
}

func readListed(v yamlfile.Value) (tests []Listed) {
	seen := map[string]bool{}
	for _, item := range v.List() {
		item.Name = "a listed test"
		m := item.Map(listedKeys...)
		t := Listed{ID: m.Get("id").String(), Name: name(m.Get("name")), Failure: m.Get("failure").String(),
			Visibility: m.Get("visibility").Choice(unittest.Visibilities...)}
		if weight := m.Get("weight"); weight.Present() {
			t.Weight = new(weight.Float(0, 0, mostPoints))
		}
		if t.ID == "" || seen[t.ID] || strings.ContainsAny(t.ID, "\n\t") {
			item.Fail("export the problem again", "a listed test needs an id of its own, on one line")
		}
		seen[t.ID], tests = true, append(tests, t)
	}
	if len(tests) == 0 {
		v.Fail("remove it", "listed has no tests")
	}
	return tests
}

// ListedField writes tests into a copy of the problem, which then needs no solution to list them.
func ListedField(tests []Listed) Field {
	items := make([][]Field, len(tests))
	for i, t := range tests {
		items[i] = []Field{{"id", t.ID}, {"name", t.Name}, {"visibility", t.Visibility}, {"failure", t.Failure}}
		if t.Weight != nil {
			items[i] = append(items[i], Field{"weight", *t.Weight})
		}
	}
	return Field{"listed", items}
}

// Probes lists what must be run before the problem's cases are known.
func (p *Problem) Probes() []Probe { return p.probes }

// Skipped lists the tests that are left out because their framework skips them.
func (p *Problem) Skipped() (ids []string) {
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(p.lists)) {
		if what, _, _ := strings.Cut(key, "\n"); !seen[what] {
			seen[what] = true
			for _, t := range p.lists[key].Tests {
				if t.Skipped {
					ids = append(ids, t.ID)
				}
			}
		}
	}
	return ids
}

// TakeLists loads the problem again, in place, with what its probes showed.
func (p *Problem) TakeLists(shown map[string]List) error {
	fresh, err := (&folder{fsys: p.FS, name: p.folderName, shown: p.shownAs, lists: shown}).loadSpec(p.Spec)
	if err == nil {
		fresh.Path, fresh.closer = p.Path, p.closer
		*p = *fresh
	}
	return err
}

// Edited loads the problem from files that an edit would leave, with the lists that it has.
func (p *Problem) Edited(fsys fs.FS) (*Problem, error) {
	return (&folder{fsys: fsys, name: p.Name, lists: p.lists}).loadSpec(p.Spec)
}
