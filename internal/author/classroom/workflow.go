package classroom

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

// workflow is what the steps of classroom.yml run.
type workflow struct {
	graded       []*test // the steps of GitHub Classroom's graders
	plain        []*test // the other steps that run a command, which have no points
	readsListing bool    // a step runs the tests of autograding.json
	server       string  // of that step
}

func (c *converter) readWorkflow(file string) (w workflow, err error) {
	var errs yamlfile.Errors
	root, _ := yamlfile.Read(c.repository, file, c.shown(file), &errs)
	top := root.Entries()
	for _, job := range top.Get("jobs").Entries() {
		keys, server := job.Entries(), ""
		for _, step := range keys.Get("steps").List() {
			t := &test{place: fmt.Sprintf("%s:%d", c.shown(file), step.Line), server: server}
			if err := c.readStep(&w, t, step.Entries(), top.Get("env"), keys.Get("env")); err != nil {
				step.Fail("", "%v", err)
			}
			server = cmp.Or(server, serverTool(t.run))
		}
	}
	return w, errs.Err()
}

// serverTool names the tool by which a line starts or reaches a server, or is empty.
func serverTool(line string) string {
	all, _ := calls(line) // a line that is not of sh has none
	for _, s := range all {
		if tool := path.Base(s.command()[0].text); slices.Contains(needsServer, tool) {
			return tool
		}
	}
	return ""
}

// Steps with these in their names only prepare the machine, or pass on the results.
var noTest = text.Pattern(`(?i)^actions/|setup|toolchain|reporter|cache`)

func (c *converter) readStep(w *workflow, t *test, step yamlfile.Map, outerEnv ...yamlfile.Value) error {
	value := func(v yamlfile.Value) string {
		if v.IsNull() {
			return ""
		}
		return v.String()
	}
	action, _, _ := strings.Cut(value(step.Get("uses")), "@")
	t.name = cmp.Or(value(step.Get("name")), action, text.Clip(value(step.Get("run")), 40))
	grader, isGrader := strings.CutPrefix(path.Base(action), "autograding-")
	switch {
	case action == "":
		t.run, t.limit = value(step.Get("run")), 10*time.Minute
		if folder := value(step.Get("working-directory")); folder != "" {
			t.run = "cd " + text.ShellQuote(folder) + " && " + t.run
		}
		w.plain = append(w.plain, t)
		return nil
	case path.Base(action) == "autograding":
		w.readsListing, w.server = true, t.server
		return nil
	case noTest().MatchString(action):
		return nil
	case !isGrader || !slices.Contains([]string{"io-grader", "command-grader", "python-grader"}, grader):
		c.say(t, "is left out: what the action %s does is not known", action)
		return nil
	}
	s := settings{}
	for _, entry := range step.Get("with").Entries() {
		s[entry.Name] = value(entry)
	}
	t.name, t.setup = cmp.Or(s.take("test-name"), t.name), s.take("setup-command")
	switch grader {
	case "python-grader":
		t.run, t.shared = "pytest", true
	case "io-grader":
		t.input, t.output, t.comparison = strings.TrimSpace(s.take("input")), s.take("expected-output"), s.take("comparison-method")
		if t.comparison == "contains" {
			t.comparison = "included"
		}
		fallthrough
	default:
		t.run = s.take("command")
	}
	err := t.measure(s, "max-score", time.Minute, 10*time.Minute)
	c.sayUnknown(t.place, slices.Sorted(maps.Keys(s)))
	if step.Get("if").Present() && c.isNew("if") {
		c.say(t, "has a condition, which is not converted: each test always runs")
	}
	if slices.ContainsFunc(append(outerEnv, step.Get("env")), yamlfile.Value.Present) && c.isNew("env") {
		c.say(t, "has an env, which is not converted; state what it needs under languages")
	}
	w.graded = append(w.graded, t)
	return err
}
