package classroom

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"grader/internal/author/spec"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/class/assignment"
	"grader/problems"
)

// Summary says what a conversion did.
type Summary struct {
	Problems          []string // the folders of an assignment's problems; none for a lone problem
	Tests, AllTests   int
	Points, AllPoints float64
	Notes             []string // what was left out or changed
}

type converter struct {
	Summary
	file       string
	repository fs.FS
	builds     builds
	saidSetups map[loose]bool
	exercises  []*exercise
}

// exercise is a program with its tests.
type exercise struct {
	program
	cases   []problems.Case
	points  []float64
	minutes float64
}

func (c *converter) say(t *test, format string, args ...any) {
	c.Notes = append(c.Notes, text.OneLine(fmt.Sprintf("%s:%d: %s %s", c.file, t.line,
		yamlfile.Quote(string(t.Name)), fmt.Sprintf(format, args...))))
}

// Convert writes the tests of an autograding file to dir: as a problem, or as an assignment if they run
// several programs. The summary's notes are of use with an error too.
func Convert(file, dir string) (Summary, error) {
	tests, err := read(file)
	if err != nil {
		return Summary{}, err
	}
	top, err := filepath.Abs(filepath.Dir(file))
	if err != nil {
		return Summary{}, err
	}
	root, err := os.OpenRoot(strings.TrimSuffix(top, filepath.FromSlash(usualDir)))
	if err != nil {
		return Summary{}, err
	}
	defer root.Close() //nolint:errcheck // only read
	c := &converter{file: file, repository: root.FS(), builds: builds{made: map[string]program{}}, saidSetups: map[loose]bool{}}
	pointed := slices.ContainsFunc(tests, func(t *test) bool { return t.points > 0 })
	for _, t := range tests {
		if !pointed {
			t.points = 1
		}
		c.AllTests, c.AllPoints = c.AllTests+1, c.AllPoints+t.points
		if err := c.add(t); err != nil {
			c.say(t, "is left out: %v", err)
		}
	}
	if c.Tests == 0 {
		return c.Summary, fmt.Errorf("no test of %s could be converted, so nothing is written", file)
	}
	c.noteDifferences()
	err = c.write(dir)
	return c.Summary, err
}

func (c *converter) add(t *test) error {
	p, one, err := c.call(t)
	if err == nil {
		err = expect(t, &one)
	}
	if err != nil {
		return err
	}
	if !slices.Contains([]loose{"", "exact", "included", "regex"}, t.Comparison) {
		c.say(t, "has the comparison %s, which GitHub Classroom takes for included", yamlfile.Quote(string(t.Comparison)))
	}
	i := slices.IndexFunc(c.exercises, func(e *exercise) bool { return e.name == p.name && e.language == p.language })
	if i < 0 {
		i, c.exercises = len(c.exercises), append(c.exercises, &exercise{program: p})
	}
	e := c.exercises[i]
	if fmt.Sprint(e.keys) != fmt.Sprint(p.keys) {
		c.say(t, "builds %s in another way than the first test of it, whose way is kept", p.name)
	}
	one.Name = unused(string(t.Name), func(name string) bool {
		return slices.ContainsFunc(e.cases, func(other problems.Case) bool { return other.Name == name })
	})
	e.cases, e.points, e.minutes = append(e.cases, one), append(e.points, t.points), max(e.minutes, t.minutes)
	c.Tests, c.Points = c.Tests+1, c.Points+t.points
	return nil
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

func (c *converter) noteDifferences() {
	var longest time.Duration
	contains := false
	for _, e := range c.exercises {
		longest = max(longest, e.timeLimit())
		contains = contains || slices.ContainsFunc(e.cases, func(one problems.Case) bool { return one.Match.Kind == problems.Contained })
	}
	if contains {
		c.Notes = append(c.Notes, `"included" became contains, which wants whole words and numbers: 164 does not contain 4`)
	}
	if longest >= time.Minute {
		c.Notes = append(c.Notes, fmt.Sprintf("the timeouts became time limits of up to %s a case; "+
			"lower them, or an endless loop will take that long", longest))
	}
}

func (e *exercise) timeLimit() time.Duration {
	return max(time.Duration(min(e.minutes, 60)*60_000), 1) * time.Millisecond
}

func (e *exercise) problem(repository fs.FS) *problems.Problem {
	limits := problems.Limits{Time: e.timeLimit(), Wall: e.timeLimit(), Memory: 256 << 20, Output: 8 << 20}
	p := &problems.Problem{FS: repository, Limits: limits}
	for _, l := range languages() {
		if l.ID == e.language || e.language == "" && l.knownToMake() {
			p.Allow = append(p.Allow, l.ID)
		}
	}
	if e.keys != nil {
		p.Languages = map[string]problems.Language{}
		for _, id := range p.Allow {
			p.Languages[id] = problems.Language{Limits: limits, Keys: e.keys}
		}
	}
	// Points belong to groups, so each run of tests that are worth the same becomes one.
	for i, one := range e.cases {
		if i == 0 || e.points[i] != e.points[i-1] {
			p.Groups = append(p.Groups, problems.Group{Name: fmt.Sprintf("group-%d", len(p.Groups)+1)})
		}
		g := &p.Groups[len(p.Groups)-1]
		g.Cases = append(g.Cases, one)
		g.Points = e.points[i] * float64(len(g.Cases))
	}
	if len(p.Groups) == 1 {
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
		return spec.Write(c.exercises[0].problem(c.repository), dir)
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
		if err := spec.Write(e.problem(c.repository), filepath.Join(dir, folder)); err != nil {
			return err
		}
		c.Problems, whole.Parts = append(c.Problems, folder), append(whole.Parts, assignment.Part{Where: folder, Match: e.match()})
	}
	c.Notes = append(c.Notes, "each problem gets only the files that its match names; "+
		"add any that its program imports to "+assignment.FileName)
	return os.WriteFile(filepath.Join(dir, assignment.FileName), whole.Text(), 0o666)
}
