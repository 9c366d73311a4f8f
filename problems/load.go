package problems

import (
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/class/manual"
)

const (
	specFile    = "problem.yaml"
	format      = 1
	maxCases    = 100_000
	longestName = 200
)

// The keys of each mapping. A test checks that problem.schema.json lists the same.
var (
	limitKeys   = []string{"time", "wall", "memory", "output"}
	deriveKeys  = []string{"multiplier", "resolution"}
	programKeys = []string{"path", "protocol", "args"}
	compareKeys = []string{"mode", "float", "absolute", "relative", "ignore_case", "exact_space",
		"keep_bom", "checker", "protocol", "args", "answer_is_data"}
	languageKeys = append([]string{"driver", "function", "include", "limits", "classpath"}, langfile.Portable...)
	groupKeys    = []string{"name", "points", "bonus", "hidden", "scoring", "requires", "give_up_after", "cases", "raw",
		"prompts", "memcheck", "compare", "validator_args", "checker_args", "given"}
	submissionKeys = []string{"path", "expect", "permit", "language", "hint"}

	verdicts = []string{"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"}
)

// Load reads the specification at file. The problem's FS is the folder of fsys that holds it.
// The error lists every fault, each as "file:line: cause" with a hint.
func Load(fsys fs.FS, file string) (*Problem, error) {
	dir, base := path.Dir(file), path.Base(file)
	sub, err := fs.Sub(fsys, dir)
	if err != nil {
		return nil, err
	}
	f := &folder{fsys: sub, name: path.Base(dir), shown: dir}
	if dir == "." {
		f.name = "problem"
	}
	return f.loadSpec(base)
}

// loadSpec reads a YAML file of ours or of a Kattis package.
func (f *folder) loadSpec(file string) (*Problem, error) {
	root, ok := yamlfile.Read(f.fsys, file, f.show(file), &f.errs)
	if !ok {
		return nil, f.errs.Err()
	}
	if file == specFile && f.isKattis(root) {
		return f.loadKattis(root)
	}
	if !root.Present() {
		f.fail(file, `the least that works is: cases: [{input: "1 2", answer: "3"}]`, "is empty")
		return nil, f.errs.Err()
	}
	if foreignName(file) != "" && root.IsMap() && !root.Entries().Get("cases").Or(root.Entries().Get("groups")).Present() {
		return nil, foreignProblem(f.show(file), foreignName(file), file)
	}
	l := &loader{folder: f, p: &Problem{Name: f.name, FS: f.fsys, Spec: file}, names: map[string]int{}, asked: map[string]int{}}
	l.p.lists = f.lists
	if stem := fspath.Stem(file); stem != "problem" {
		l.p.Name = stem
	}
	l.problem(root)
	return f.finish(l.p)
}

// loader reads our own format.
type loader struct {
	*folder
	p     *Problem
	top   yamlfile.Map
	names map[string]int // the line of each case name
	count int            // of the cases so far
	asked map[string]int // how many entries have asked for the tests of each file or command

	inHiddenGroup bool

	readers    []kindReader
	caseKeys   []string
	sourceKeys []string // of which a case has one
}

func (l *loader) problem(root yamlfile.Value) {
	if l.isNewer(root.Entries().Get("format")) || !root.IsMap() {
		return
	}
	p, top := l.p, root.Map(problemKeys()...)
	l.top = top
	if v := top.Get("name"); v.Present() {
		p.Name = name(v)
		if strings.ContainsAny(p.Name, `/\`) || p.Name == "." || p.Name == ".." {
			v.Fail("it is used in file names; put free text in title", "the problem's name cannot be a path")
		}
	}
	p.Title = top.Get("title").String()
	p.Statement = l.path(top.Get("statement"), aFile)
	p.Withheld = int(top.Get("withheld").Int(0, 0, maxCases))

	p.Limits = limits(top.Get("limits"), defaultLimits, 0)
	l.programs(top)
	p.Compare = Compare{Mode: Lines}
	if c := l.compare(top.Get("compare")); c != nil {
		p.Compare = *c
	}
	l.languages(top)
	p.Needs = l.needs(top.Get("needs"))
	l.startKinds()
	l.groups(root)
	for _, v := range top.Get("submissions").List() {
		p.Submissions = append(p.Submissions, l.submission(v))
	}
	for _, m := range manual.Read(top.Get("manual")) {
		p.Manual = append(p.Manual, Mark(m))
	}
	l.deriveTime(top.Get("derive_time"))
}

// isNewer reports a newer format as a fault of its own, so that its new keys are not called mistakes.
func (l *loader) isNewer(v yamlfile.Value) bool {
	n := v.Int(format, 1, math.MaxInt32)
	if n > format {
		v.Fail("install a newer grader", "this problem is in format %d, and this grader reads format %d", n, format)
	}
	return n > format
}

// name reads the name of a problem, group, case or language.
func name(v yamlfile.Value) string {
	s, ok := v.Text()
	if fault := nameFault(s); ok && fault != "" {
		v.Fail("use a short name on one line", "the name %s %s", yamlfile.Quote(s), fault)
	}
	return s
}

func nameFault(s string) string {
	switch {
	case s == "":
		return "is empty"
	case len(s) > longestName:
		return fmt.Sprintf("is longer than %d bytes", longestName)
	case text.OneLine(s) != s:
		return "holds a line break or an invisible character"
	case strings.TrimSpace(s) != s:
		return "starts or ends with a space"
	}
	return ""
}

func (l *loader) submission(v yamlfile.Value) Submission {
	v.Name = "a submission"
	m := v.Map(submissionKeys...)
	s := Submission{
		Path:     l.path(m.Get("path"), aProgram),
		Language: m.Get("language").String(),
		Hint:     m.Get("hint").String(),
		Expect:   choices(m.Get("expect"), verdicts),
		Permit:   choices(m.Get("permit"), verdicts),
	}
	if v.IsMap() && (!m.Get("path").Present() || len(s.Expect) == 0) {
		v.Fail("write {path: submissions/ok.py, expect: AC}", "a submission needs path and expect")
	}
	return s
}

// choices reads one or more of names.
func choices(v yamlfile.Value, names []string) (chosen []string) {
	for _, item := range v.OneOrMore() {
		chosen = append(chosen, item.Choice(names...))
	}
	return chosen
}

func isAccepted(s Submission) bool {
	return slices.Equal(s.Expect, []string{"AC"}) && len(s.Permit) == 0
}
