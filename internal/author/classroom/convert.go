package classroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/assignment"
	"grader/problems"
)

// Summary says what a conversion did.
type Summary struct {
	Problems          []string // the folders of an assignment's problems; none for a lone problem
	Tests, AllTests   int      // as the course lists them
	Points, AllPoints float64
	Cases             int
	Unmet             bool     // it needs packages that are not installed
	Notes             []string // what was left out or changed, and what trying it showed
}

// Opener readies a problem on this machine.
type Opener func(problem string) (work *assignment.Work, closeWork func(), err error)

type converter struct {
	Summary
	top        string // the repository, as the user named it
	repository *repository
	stage      string // a copy of it, in which drafts are tried
	open       Opener
	said       map[string]bool

	pointed   bool // the course states points
	needs     problems.Needs
	builds    builds
	exercises []*exercise

	project  *exercise // has the tests that do not just start a program
	listed   map[string]fileOfTests
	commands []string          // the names of those that keep their own command
	lines    []string          // those commands
	named    []string          // the files that these name
	scripts  map[string]string // the shell's scripts that they run, as the sandbox needs them

	reporting []reporting
}

const projectName = "project"

func (c *converter) note(format string, args ...any) {
	c.Notes = append(c.Notes, text.OneLine(fmt.Sprintf(format, args...)))
}

func (c *converter) say(t *test, format string, args ...any) {
	c.note("%s: %s %s", t.place, yamlfile.Quote(t.name), fmt.Sprintf(format, args...))
}

// isNew is true once for each topic.
func (c *converter) isNew(topic string) bool {
	before := c.said[topic]
	c.said[topic] = true
	return !before
}

func (c *converter) shown(file string) string { return filepath.Join(c.top, file) }

// Convert writes the tests of a repository, or of one file that lists them, to dir: as a problem, or as an assignment if they run
// several programs. The summary's notes are of use with an error too.
func Convert(ctx context.Context, from, dir string, open Opener) (Summary, error) {
	top, file := split(from)
	root, err := os.OpenRoot(top)
	if err != nil {
		return Summary{}, err
	}
	defer root.Close() //nolint:errcheck // only read
	stage, err := os.MkdirTemp("", "grader-new-")
	if err != nil {
		return Summary{}, err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // it is temporary
	c := newConverter(top, root.FS(), stage, open)
	err = c.convert(ctx, file)
	if err == nil {
		err = c.needPytest(ctx)
	}
	for i := 0; err == nil && i < len(c.reporting); i++ {
		c.divide(ctx, c.reporting[i])
	}
	for i := 0; err == nil && i < len(c.exercises); i++ {
		err = c.try(ctx, c.exercises[i])
	}
	if err == nil {
		err = c.write(dir)
	}
	return c.Summary, err
}

func newConverter(top string, files fs.FS, stage string, open Opener) *converter {
	return &converter{top: top, repository: &repository{FS: files}, stage: stage, open: open, said: map[string]bool{},
		scripts: map[string]string{},
		builds:  builds{made: map[string]program{}}, listed: map[string]fileOfTests{}, project: &exercise{program: program{name: projectName}}}
}

func (c *converter) convert(ctx context.Context, file string) error {
	r := c.repository
	if err := r.survey(); err != nil {
		return err
	}
	tests, others, err := c.read(file)
	if err != nil {
		return err
	}
	c.dropBuiltWork()
	installed := installs{}
	for _, t := range slices.Concat(others, tests) {
		installed.note(r, t.setup+"\n"+t.run, mostScripts)
		r.addHidden(t.setup + "\n" + t.run)
	}
	c.needs = c.findNeeds(installed)
	err = cmp.Or(r.copyTo(c.stage, ".", slices.Concat(r.files, r.hidden, r.answers), nil),
		r.copyTo(filepath.Join(c.stage, starterCopy), r.starter, r.starterFiles(), nil))
	if err = cmp.Or(err, c.checkNeeds(ctx)); err != nil {
		return err
	}
	if tests = c.withPlainSteps(tests, others); len(tests) == 0 {
		err = c.foundSuite(ctx)
	} else if c.addAll(ctx, tests); c.Tests == 0 {
		err = fmt.Errorf("no test of %s could be converted, so nothing is written", c.shown(file))
	}
	if err != nil {
		return err
	}
	if len(c.project.groups) > 0 {
		c.exercises = []*exercise{c.project}
	}
	return c.noteLayout()
}

// read returns the tests that a file lists, or that any of the repository's do, and the other steps of its workflow.
func (c *converter) read(file string) (tests, others []*test, err error) {
	r := c.repository
	if file != "" && !isWorkflow(file) {
		tests, err = c.readListing(file)
		return tests, nil, err
	}
	var w workflow
	if name := cmp.Or(file, r.workflow()); name != "" {
		if w, err = c.readWorkflow(name); err != nil {
			if file != "" || !r.has(usualListing) && len(r.suite()) == 0 {
				return nil, nil, err
			}
			c.passOver(err)
			w = workflow{}
		}
	}
	for _, name := range []string{usualListing, fiftyListing} {
		isData := name == fiftyListing && !strings.Contains(r.text(name), `"run"`)
		switch {
		case !r.has(name) || isData:
		case len(tests) > 0 || len(w.graded) > 0 && !w.readsListing:
			c.note("%s is not read, as another file lists the tests; name it with --from to convert it instead", c.shown(name))
		default:
			if tests, err = c.readListing(name); err != nil {
				if len(r.suite()) == 0 {
					return nil, nil, err
				}
				c.passOver(err)
			}
		}
	}
	for _, t := range tests {
		t.server = w.server
	}
	return append(tests, w.graded...), w.plain, nil
}

// passOver says why a file is not read.
func (c *converter) passOver(err error) {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	c.note("%s; so the tests are taken from the other files", cause)
}

// withPlainSteps takes a workflow's steps that run a framework, if it has no others for grading. It names those that are left.
func (c *converter) withPlainSteps(tests, others []*test) []*test {
	graded := len(tests) > 0
	for _, t := range others {
		all, _ := calls(t.run)
		acts := func(s step) bool {
			words := texts(s.command())
			return !c.repository.installs(".", words) && !slices.Contains([]string{"chmod", "cd", "mkdir", "["}, words[0])
		}
		switch {
		case !graded && len(c.frameworkRun(".", t.run, mostScripts)) > 0:
			tests = append(tests, t)
		case len(all) > 0 && !slices.ContainsFunc(all, func(s step) bool { return acts(s) && !c.builds.note(texts(s.command())) }):
			if slices.ContainsFunc(all, acts) {
				c.builds.line = t.run
			}
		default:
			c.say(t, "is no graded step, and is not run")
		}
	}
	return tests
}

// start is a test that starts a program of the student's.
type start struct {
	program
	one problems.Case
	err error
}

var errFramework = errors.New("it runs a framework")

// addAll converts each test. If one needs the whole project, they all run in it, as they did before.
func (c *converter) addAll(ctx context.Context, tests []*test) {
	c.pointed = slices.ContainsFunc(tests, func(t *test) bool { return t.points > 0 })
	starts := lists.Map(tests, func(t *test) (s start) {
		s.program, s.one, s.err = c.call(t)
		if len(c.frameworkRun(".", t.run, mostScripts)) > 0 {
			s.err = errFramework
		}
		return s
	})
	for i, s := range starts { // a test that only builds is passed by building the nearest program
		for _, other := range slices.Concat(starts[i:], starts[:i]) {
			if errors.Is(s.err, errOnlyBuilds) && other.err == nil {
				starts[i] = start{other.program, problems.Case{Command: "true"}, nil}
				break
			}
		}
	}
	inProject := false
	for i, t := range tests {
		_, unusable := c.localLine(".", t.setup+"\n"+t.run, mostScripts)
		local, _ := c.localLine(".", t.run, mostScripts)
		keepsCommand := starts[i].err != nil && unusable == nil && local != ""
		inProject = inProject || keepsCommand || errors.Is(starts[i].err, errFramework)
	}
	earlierBuild, _ := c.localLine(".", c.builds.line, mostScripts)
	for i, t := range tests {
		if !c.pointed {
			t.points = 1
		}
		c.AllTests, c.AllPoints = c.AllTests+1, c.AllPoints+t.points
		var err error
		if inProject || starts[i].err != nil {
			err = c.addToProject(ctx, t, earlierBuild)
		} else {
			err = c.addStart(t, starts[i])
		}
		if err != nil {
			c.say(t, "is left out: %v", err)
			continue
		}
		c.Tests, c.Points = c.Tests+1, c.Points+t.points
		for _, line := range []string{t.setup, t.run} { // the tests of a course share a folder, so one's build serves the next
			if local, _ := c.localLine(".", line, mostScripts); local != "" && c.onlyBuilds(line) {
				earlierBuild = local
			}
		}
	}
}

func (c *converter) onlyBuilds(line string) bool {
	all, _ := calls(line)
	return !slices.ContainsFunc(all, func(s step) bool {
		words := texts(s.command())
		return !c.repository.installs(".", words) && !isBuild(words) && !slices.Contains([]string{"cd", "mkdir", "chmod"}, words[0])
	})
}

func (c *converter) addToProject(ctx context.Context, t *test, earlierBuild string) error {
	chosen := c.frameworkRun(".", t.run, mostScripts)
	if err := c.checkBrowser(t, chosen); err != nil {
		return err
	} else if len(chosen) == 0 || t.exit != "" {
		return c.addCommand(t, earlierBuild)
	}
	// A setup that does some work may make what the tests check. Where they must all pass, one case gives the same grade.
	setupWorks := !c.onlyPrepares(t.setup, mostScripts)
	if setupWorks && !t.shared && c.addCommand(t, earlierBuild) == nil {
		c.sayWhole(t, errors.New("its setup does more than install and build"))
		return nil
	}
	err := c.addSuite(ctx, t, chosen)
	if err == nil {
		if setupWorks && c.isNew("setup "+t.setup) {
			c.say(t, "has a setup that is not run: %s", yamlfile.Quote(t.setup))
		}
		return nil
	}
	if c.addCommand(t, earlierBuild) != nil {
		return err
	}
	if !c.Unmet {
		c.sayWhole(t, err)
	} else if !c.canReport(t) && c.isNew("unlisted") {
		c.say(t, "is one case for now, since its tests cannot be listed without the packages")
	}
	return nil
}

// sayWhole says why a framework's command is kept, unless its report may yet divide it.
func (c *converter) sayWhole(t *test, why error) {
	if !c.canReport(t) {
		c.say(t, "is one case, which passes or fails whole, since %v", why)
	}
}

func (c *converter) addStart(t *test, s start) error {
	if err := c.expect(t, &s.one); err != nil {
		return err
	}
	i := slices.IndexFunc(c.exercises, func(e *exercise) bool { return e.name == s.name && e.language == s.language })
	if i < 0 {
		i, c.exercises = len(c.exercises), append(c.exercises, &exercise{program: s.program})
	}
	if fmt.Sprint(c.exercises[i].keys) != fmt.Sprint(s.keys) {
		c.say(t, "builds %s in another way than the first test of it, whose way is kept", s.name)
	}
	c.exercises[i].addCase(s.one, t)
	return nil
}

// courseFolder holds the files that replace a student's.
func (c *converter) courseFolder() string {
	return unused("course", func(name string) bool {
		return slices.ContainsFunc(c.repository.files, func(file string) bool { return strings.HasPrefix(file+"/", name+"/") })
	})
}

// noteLayout says what was taken for what, and lays out the teacher's files.
func (c *converter) noteLayout() error {
	r := c.repository
	if r.solution != "" && len(c.exercises) == 1 {
		c.note("the folder %s is taken for the solution", r.solution)
	}
	if longest := slices.Max(lists.Map(c.exercises, func(e *exercise) time.Duration { return e.limit })); longest >= time.Minute {
		c.note("the timeouts became time limits of up to %s a case; lower them, or an endless loop will take that long", longest)
	}
	if len(c.commands) == 0 {
		return nil
	}
	c.note("the course's own command is kept for %s, and runs in a fresh copy of the student's files", text.List(c.commands))
	files := c.teachersFiles()
	if len(files) > 0 {
		c.note("the files in %s replace the student's: %s; remove any that students write, and add any that they must not change",
			c.courseFolder(), text.List(files))
	}
	return r.copyTo(filepath.Join(c.stage, c.courseFolder()), r.starter, files, c.scripts)
}
