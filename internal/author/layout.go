package author

import (
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/author/splice"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/problems"
)

// listPath leads to a group's list of cases.
func (e *editor) listPath(group int) splice.Path {
	if e.top.Get("groups").Present() {
		return splice.Path{"groups", e.written(group), "cases"}
	}
	return splice.Path{"cases"}
}

// groupKeys returns the mapping that holds a group's cases. A new group has none.
func (e *editor) groupKeys(group int) yamlfile.Map {
	groups := e.top.Get("groups")
	switch list, i := groups.List(), e.written(group); {
	case i < 0:
	case !groups.Present():
		return e.top
	case i < len(list):
		return list[i].Entries()
	}
	return nil
}

// written returns a group's place in the specification, or -1 for the group of the tests that @visibility hides.
func (e *editor) written(group int) int {
	list := e.top.Get("groups").List()
	if group >= len(e.Problem.Groups) {
		return len(list) + group - len(e.Problem.Groups)
	}
	g := e.Problem.Groups[group]
	for i, item := range list {
		if cmp.Or(item.Entries().Get("name").String(), "group-"+strconv.Itoa(i+1)) == g.Name {
			return i
		}
	}
	if g.Hidden && len(g.Cases) > 0 && g.Cases[0].Origin() != "" {
		return -1
	}
	return group
}

// entry is an item of a list of cases. With a count or a pattern it stands for several.
type entry struct {
	group, index int
	keys         yamlfile.Map
	first, count int // within the group's cases
}

func (n entry) pattern() string {
	if files := n.keys.Get("files"); files.Present() {
		return path.Clean(files.String())
	}
	return ""
}

// entries lists the items of the specification as it was, in order.
func (e *editor) entries() []entry {
	var all []entry
	for g, group := range e.Problem.Groups {
		first := 0
		for i, item := range e.groupKeys(g).Get("cases").List() {
			n := entry{group: g, index: i, keys: item.Entries(), first: first}
			n.count = int(n.keys.Get("count").Int(1, 1, math.MaxInt32))
			for pattern := n.pattern(); pattern != "" && first+n.count < len(group.Cases); n.count++ {
				if c := group.Cases[first+n.count]; c.Line != item.Line || !doublestar.MatchUnvalidated(pattern, c.Input.File) {
					break
				}
			}
			if n.keys.Get("tests").Present() { // its tests may all be in another group
				n.count = 0
				for first+n.count < len(group.Cases) && group.Cases[first+n.count].Origin() != "" {
					n.count++
				}
			}
			all, first = append(all, n), first+n.count
		}
	}
	return all
}

// Placement says where new cases go.
type Placement struct {
	Group string // the last one by default; an unknown one is made
	// These describe a new group. Without any of them, a name close to another group's is taken for a typing mistake.
	NewGroup, Hidden bool
	Points           *float64
}

// target is the group that new cases join.
type target struct {
	index    int
	inherits problems.Case
	made     splice.Entry // the keys of a group that is not written yet
}

func (e *editor) target(where Placement) (target, error) {
	t := target{index: len(e.want) - 1}
	var names []string
	for _, g := range e.want {
		names = append(names, g.Name)
	}
	if where.Group != "" {
		t.index = slices.Index(names, where.Group)
	} else if t.index > 0 && e.written(t.index) < 0 {
		t.index--
	}
	if t.index >= 0 && e.written(t.index) < 0 {
		return t, misuse("the group %s holds only the tests that @visibility hides; name another with --group", names[t.index])
	}
	describesGroup := where.NewGroup || where.Hidden || where.Points != nil
	switch hint := suggest.Hint(where.Group, names); {
	case t.index >= 0 && describesGroup:
		return t, misuse("the group %s exists already; --new-group, --points and --hidden are for a new one, named by --group",
			names[t.index])
	case t.index >= 0:
	case e.doc == nil:
		return t, misuse("a plain folder has no groups; give it a problem.yaml with: grader new DIR --from %s", e.Problem.Path)
	case !e.top.Get("groups").Present():
		return t, misuse("%s has one list of cases and no groups; leave out --group, or first move that list into an item of groups:",
			e.Problem.Spec)
	case hint != "" && !describesGroup:
		return t, misuse("there is no group %q; %s To make it, add --new-group", where.Group, hint)
	default:
		if err := e.makeGroup(&t, where); err != nil {
			return t, err
		}
	}
	name := e.want[t.index].Name
	if _, known := e.inherited[name]; !known {
		e.inherited[name] = e.blankCase(t)
	}
	t.inherits = e.inherited[name]
	return t, nil
}

// blankCase learns from the loader what a case inherits, by trying an entry that states nothing.
// When that fails the real edit will too, and say why.
func (e *editor) blankCase(t target) problems.Case {
	if e.doc == nil {
		return problems.Case{}
	}
	c, _ := e.loadedAs(t, splice.Entry{field("input", splice.Data("")), field("answer", splice.Data(""))})
	c = c.WithInput(nil)
	c.Input = problems.Data{}
	return c
}

// loadedAs returns the case that an entry would be.
func (e *editor) loadedAs(t target, item splice.Entry) (c problems.Case, err error) {
	doc, err := splice.Open(e.doc.Bytes())
	if err == nil {
		err = e.appendTo(doc, t, item)
	}
	if err != nil {
		return c, err
	}
	p, err := e.load(doc)
	if err != nil {
		return c, err
	}
	if t.index >= len(p.Groups) {
		return c, errors.New("the group would be missing")
	}
	list := p.Groups[t.index].Cases
	return list[len(list)-1], nil
}

func field(key string, value splice.Value) splice.Field { return splice.Field{Key: key, Value: value} }

func integer(n int64) splice.Value { return splice.Literal(strconv.FormatInt(n, 10)) }

func (e *editor) makeGroup(t *target, where Placement) error {
	if err := checkName(where.Group); err != nil {
		return err
	}
	t.index, t.made = len(e.want), splice.Entry{field("name", splice.Word(where.Group))}
	switch hasPoints := e.top.Get("groups").List()[0].Entries().Get("points").Present(); {
	case hasPoints && where.Points == nil:
		t.made = append(t.made, field("points", splice.Literal("0")))
		e.note("the new group %s is worth 0 points until you change that in %s", where.Group, e.Problem.Spec)
	case hasPoints:
		t.made = append(t.made, field("points", splice.Literal(strconv.FormatFloat(*where.Points, 'f', -1, 64))))
	case where.Points != nil:
		return misuse("the other groups state no points, so each case is worth 1; leave out --points")
	}
	if where.Hidden {
		t.made = append(t.made, field("hidden", splice.Literal("true")))
	}
	e.want = append(e.want, problems.Group{Name: where.Group, Hidden: where.Hidden})
	return nil
}

// append writes an entry that stands for the given cases.
func (e *editor) append(t target, item splice.Entry, list ...problems.Case) error {
	e.want[t.index].Cases = append(e.want[t.index].Cases, list...)
	if e.doc == nil {
		return nil
	}
	if t.made == nil {
		e.queued[t.index] = append(e.queued[t.index], item)
		return nil
	}
	return e.spliced(e.appendTo(e.doc, t, item))
}

func (e *editor) writeQueued() error {
	for group := range e.want {
		if items := e.queued[group]; items != nil {
			if err := e.doc.Append(e.listPath(group), items...); err != nil {
				return e.spliced(err)
			}
		}
	}
	return nil
}

func (e *editor) appendTo(doc *splice.Document, t target, item splice.Entry) error {
	if t.made != nil {
		return doc.Append(splice.Path{"groups"}, append(slices.Clip(t.made), field("cases", splice.List{item})))
	}
	return doc.Append(e.listPath(t.index), item)
}

func checkName(name string) error {
	if len(name) > 200 || text.OneLine(name) != name || strings.TrimSpace(name) != name {
		return misuse("%s cannot be a name: use short, visible text on one line", yamlfile.Quote(name))
	}
	return nil
}

func (e *editor) isTaken(name string) bool {
	return slices.ContainsFunc(e.want, func(g problems.Group) bool {
		return slices.ContainsFunc(g.Cases, func(c problems.Case) bool { return c.Name == name })
	})
}

// firstFree returns stem, or else the first of stem-2, stem-3 and so on that is not taken.
func firstFree(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}
