package classroom

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"grader/internal/author/spec"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/class/assignment"
	"grader/problems"
)

// exercise becomes one problem: a program with its tests, or the whole project.
type exercise struct {
	program
	languages []string // of a project
	groups    []problems.Group
	each      float64 // what each case of the last group is worth; negative if no case may join it
	limit     time.Duration
}

func (e *exercise) allow(language string) {
	if !slices.Contains(e.languages, language) {
		e.languages = append(e.languages, language)
	}
}

func (e *exercise) allowed() []string {
	all := slices.Clone(e.languages)
	for _, l := range languages() {
		if e.languages == nil && (l.ID == e.language || e.language == "" && l.knownToMake()) {
			all = append(all, l.ID)
		}
	}
	return all
}

func (e *exercise) addGroup(g problems.Group, t *test) {
	g.Name = unused(g.Name, func(name string) bool {
		return slices.ContainsFunc(e.groups, func(other problems.Group) bool { return other.Name == name })
	})
	e.groups, e.each, e.limit = append(e.groups, g), -1, max(e.limit, t.limit)
}

// addCase adds a test to the last group if they are worth the same, since points belong to groups.
func (e *exercise) addCase(one problems.Case, t *test) {
	if last := len(e.groups) - 1; last < 0 || e.each != t.points || e.groups[last].Hidden != t.hidden {
		e.addGroup(problems.Group{Name: fmt.Sprintf("group-%d", len(e.groups)+1), Hidden: t.hidden}, t)
	}
	one.Name = unused(t.name, e.hasCase)
	g := &e.groups[len(e.groups)-1]
	g.Cases = append(g.Cases, one)
	g.Points, e.each, e.limit = t.points*float64(len(g.Cases)), t.points, max(e.limit, t.limit)
}

func (e *exercise) hasCase(name string) bool {
	return slices.ContainsFunc(e.groups, func(g problems.Group) bool {
		return slices.ContainsFunc(g.Cases, func(other problems.Case) bool { return other.Name == name })
	})
}

// unused makes a name short, visible and unique.
func unused(wanted string, taken func(string) bool) string {
	const longest = 180 // bytes, which leaves room for a number
	wanted = text.OneLine(strings.Join(strings.Fields(wanted), " "))
	wanted = strings.TrimSpace(strings.ToValidUTF8(wanted[:min(len(wanted), longest)], ""))
	name := wanted
	for n := 2; name == "" || taken(name); n++ {
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
	return name
}

func (e *exercise) limits(onTrial bool) problems.Limits {
	limits := problems.Limits{Time: e.limit, Wall: e.limit, Memory: 256 << 20, Output: 8 << 20}
	if e.name == projectName { // frameworks and compilers count too
		limits.Memory = 2 << 30
	}
	if onTrial {
		limits.Time, limits.Wall = triedFor, problems.DefaultWall(triedFor)
	}
	return limits
}

// draft returns an exercise's problem, as it is written or as it is tried.
func (c *converter) draft(e *exercise, onTrial bool) *problems.Problem {
	limits := e.limits(onTrial)
	p := &problems.Problem{FS: os.DirFS(c.stage), Limits: limits, Groups: slices.Clone(e.groups), Languages: c.libraries(limits)}
	if len(e.groups) > 0 {
		p.Allow = e.allowed()
	}
	if !onTrial || !c.Unmet {
		p.Needs = c.needs
	}
	if c.repository.solution != "" && len(c.exercises) <= 1 {
		p.Reference = &problems.Program{Path: c.repository.solution}
	}
	for _, id := range p.Allow {
		keepsCommands := e == c.project && len(c.commands) > 0 // which run in whichever language a student hands in
		if e.keys == nil || !keepsCommands && e.language != "" && e.language != id {
			continue
		}
		l := problems.Language{Limits: limits, Keys: e.keys, Classpath: p.Languages[id].Classpath}
		if keepsCommands && len(c.teachersFiles()) > 0 {
			l.Include = c.courseFolder()
		}
		p.Languages[id] = l
	}
	for i, g := range p.Groups {
		if slices.ContainsFunc(g.Cases, func(one problems.Case) bool { return one.Answer.Inline && one.Match.Kind == "" }) {
			p.Compare.Mode = problems.Trimmed
		}
		if onTrial {
			p.Groups[i].GiveUpAfter = 2
		}
	}
	if len(p.Groups) == 1 && p.Groups[0].Name == "group-1" {
		p.Groups[0].Name = "cases"
	}
	return p
}

// match lists the patterns for an exercise's files.
func (e *exercise) match() []string {
	if e.keys["build"] == langfile.Make {
		return []string{"*"} // only the Makefile knows
	}
	patterns := slices.Clone(e.sources)
	for _, source := range e.sources {
		if e.headers {
			patterns = append(patterns, withoutExtension(source)+".{h,hpp}")
		}
	}
	return patterns
}

func (c *converter) write(dir string) (err error) {
	if len(c.exercises) == 1 {
		return spec.Write(c.draft(c.exercises[0], false), dir)
	}
	var whole assignment.Assignment
	defer func() {
		if err != nil {
			for _, folder := range c.Problems {
				err = errors.Join(err, os.RemoveAll(filepath.Join(dir, folder)))
			}
		}
	}()
	for _, e := range c.exercises {
		name := strings.Trim(strings.ReplaceAll(path.Clean("/"+e.name), "/", "-"), "-.")
		folder := unused(name, func(name string) bool {
			return slices.ContainsFunc(c.Problems, func(other string) bool { return strings.EqualFold(name, other) })
		})
		if err := spec.Write(c.draft(e, false), filepath.Join(dir, folder)); err != nil {
			return err
		}
		c.Problems, whole.Parts = append(c.Problems, folder), append(whole.Parts, assignment.Part{Where: folder, Match: e.match()})
	}
	c.Notes = append(c.Notes, "each problem gets only the files that its match names; "+
		"add any that its program imports to "+assignment.FileName)
	return os.WriteFile(filepath.Join(dir, assignment.FileName), whole.Text(), 0o666)
}
