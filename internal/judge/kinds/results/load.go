package results

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/internal/submission/junk"
	"grader/problems"
)

type reader struct {
	*problems.Loader
	entries []entry
}

// entry is the first place that states a suite.
type entry struct {
	*suite
	at yamlfile.Value
}

// Read returns a case for each test in the solution's report.
func (l *reader) Read(e problems.Entry) (cases []problems.Case) {
	e.Refuse("%s cannot go with results, whose command makes its own calls and checks",
		"answer", "answer_file", "validator_args", "checker_args", "args", "writes", "exit", "stderr", "compare", "prompts", "memcheck")
	c, at := e.Case, e.Keys.Get(name)
	if c.Command == "" && !e.Mistyped {
		at.Fail("add one, such as command: bats --tap tests", "results needs the command that writes them")
	} else if !l.MayHaveSolution() && !e.Keys.Get("listed").Present() {
		at.Fail("add reference: with its file or folder", "results needs a solution, whose report lists the tests")
	}
	t := test{Suite: l.suite(e), prefix: strings.TrimPrefix(c.Name+"-", "-"), inHiddenGroup: e.Hidden}
	// The kind runs the command. Here it would mark a case that does not run the submission.
	c.Name, c.Command, c.Match, c.IgnorePrompts, c.Compare, c.Memcheck = "", "", problems.Match{Kind: problems.Any}, false, nil, ""
	c.Own = problems.Own{Kind: name, Data: t}
	listing := l.List(e, t.Suite.Command, c)
	if !listing.Known {
		return []problems.Case{listing.StandIn}
	}
	for _, listed := range listing.Tests {
		t.ID, t.Points, t.visibility = listed.ID, listed.Weight, listed.Visibility
		t.Suite.ids, t.Suite.hidesTests = append(t.Suite.ids, t.ID), t.Suite.hidesTests || t.visibility != ""
		c.Name, c.Weight, c.Own.Data = listed.Name, listed.Weight, t
		cases = append(cases, c)
	}
	return cases
}

func (l *reader) suite(e problems.Entry) *suite {
	s, v := &suite{Command: e.Case.Command, Folder: "."}, e.Keys.Get(name)
	formats := slices.Sorted(maps.Keys(readers))
	if !v.IsMap() && v.String() == "tap" {
		s.Format = "tap"
	} else if !v.IsMap() || len(v.Map(formats...)) != 1 {
		v.Fail("write tap for standard output, or one of {junit: FILE}, {tap: FILE} and {gradescope: FILE}", "results needs one format")
	} else {
		file := v.Entries()[0]
		s.Format, s.Report = file.Name, path.Clean(file.String())
		if inside := strings.TrimPrefix(s.Report, gradescopeRoot+"/"); !fs.ValidPath(inside) || inside == "." || strings.Contains(inside, "*") {
			file.Fail("use a name such as report.xml", "%s is not one file in the working folder", yamlfile.Quote(file.String()))
		}
	}
	if folder := e.Keys.Get("folder"); folder.Present() && path.Clean(folder.String()) != "." {
		s.Folder = l.Path(folder)
		if info, err := fs.Stat(l.Problem.FS, s.Folder); s.Folder != "" && (err != nil || !info.IsDir()) {
			folder.Fail("", "the problem has no folder %s", yamlfile.Quote(s.Folder))
		}
	}
	s.Submit = lists.Map(e.Keys.Get("submit").OneOrMore(), l.Path)
	for _, known := range l.entries {
		if digest.Of(known.suite) == digest.Of(s) {
			return known.suite
		}
	}
	l.entries = append(l.entries, entry{s, v})
	return s
}

// Finish reads the files, since only now is it known which of them are another case's secrets.
func (l *reader) Finish() {
	if len(l.entries) == 0 || l.Errors.Any() {
		return
	}
	withheld := l.withheld()
	for _, e := range l.entries {
		if err := l.readFiles(e.suite, withheld); err != nil {
			e.at.Fail("name the folder that it needs with folder:", "the command's files cannot be read: %v", err)
		}
		slices.Sort(e.ids)
		e.Content = digest.Of(jury.FilesKey(e.files), e.ids)
	}
	secret := map[string]bool{}
	for _, g := range l.Problem.Groups {
		for i := range g.Cases {
			if c := &g.Cases[i]; Kind.Owns(c) {
				l.finishCase(c, secret)
			}
		}
	}
	for _, e := range l.entries {
		e.secrets = lists.Filter(e.paths, func(file string) bool { return secret[file] && !within(file, l.Problem.Public) })
	}
}

// finishCase names a case, or notes the files of a hidden one. That stays unnamed, as a test's name may give it away.
func (l *reader) finishCase(c *problems.Case, secret map[string]bool) {
	t := testOf(c.Own)
	if t.inHiddenGroup && t.visibility == "" {
		for _, file := range t.Suite.paths {
			secret[file] = true
		}
	} else if c.Name == "" && t.ID != "" {
		l.TryName(c, text.Clip(t.prefix+t.ID, 100))
	}
}

func within(file string, places []string) bool {
	return slices.ContainsFunc(places, func(place string) bool { return place != "" && fspath.Within(file, place) })
}

// solutions lists the problem's own programs that do the students' work, rightly or not. The reference is first, if there is one.
func (l *reader) solutions() (paths []string) {
	if r := l.Problem.Reference; r != nil && r.Path != "" {
		paths = append(paths, r.Path)
	}
	var wrong []string
	for _, listed := range l.Top.Get("submissions").List() {
		m := listed.Entries()
		if file := path.Clean(m.Get("path").String()); slices.Equal(m.Get("expect").Words(), []string{"AC"}) {
			paths = append(paths, file)
		} else {
			wrong = append(wrong, file)
		}
	}
	return append(paths, wrong...)
}

// withheld lists the files and folders that no command gets.
func (l *reader) withheld() []string {
	p := l.Problem
	paths := append(l.solutions(), p.Spec, "hints.json", cmp.Or(p.Generator, &problems.Program{}).Path)
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if Kind.Owns(&c) {
				continue
			}
			paths = append(paths, c.Secrets().Files...)
			if g.Hidden || c.Secrets().Visibility != "" {
				paths = append(paths, lists.Map(c.AllData(), func(d *problems.Data) string { return d.File })...)
			}
		}
	}
	return lists.Filter(paths, func(file string) bool { return !within(file, p.Public) })
}

// usesProgram finds the variable, unless it is a script's own.
var usesProgram, setsProgram = text.Pattern(`\$\{?PROGRAM\b|["']PROGRAM["']|env\.PROGRAM\b`), text.Pattern(`\bPROGRAM=`)

func (l *reader) readFiles(s *suite, withheld []string) error {
	files, err := l.filesIn(s.Folder, withheld)
	if err != nil {
		return err
	}
	if solutions := l.solutions(); len(s.Submit) == 0 && len(solutions) > 0 {
		solution, err := l.filesIn(solutions[0], nil)
		if err != nil {
			return err
		}
		s.Submit = toSubmit(solution, files)
	}
	s.files = slices.DeleteFunc(files, func(f submission.File) bool {
		isAnothers := s.isNamedAsWork(f.Path) && !within(path.Join(s.Folder, f.Path), l.Problem.Public)
		return slices.Contains(s.Submit, f.Path) || s.isReport(f.Path) || isAnothers
	})
	s.paths = lists.Map(s.files, func(f submission.File) string { return path.Join(s.Folder, f.Path) })
	s.usesProgram = usesProgram().MatchString(s.Command) || slices.ContainsFunc(s.files, func(f submission.File) bool {
		return path.Ext(f.Path) != ".md" && submission.IsText(f.Data) && usesProgram().Match(f.Data) && !setsProgram().Match(f.Data)
	})
	return nil
}

// isNamedAsWork reports a source file in another folder that may be a solution, or some student's work.
func (s *suite) isNamedAsWork(file string) bool {
	isSource := syntax.ByExtension(file) != nil && !strings.HasPrefix(path.Base(file), "_") && !unittest.Layout{}.ForTesting(file)
	return isSource && slices.ContainsFunc(s.Submit, func(work string) bool { return path.Base(work) == path.Base(file) })
}

// toSubmit lists the solution's files that are the student's to write. Where the teacher has another version, that is starter code.
func toSubmit(solution, teachers []submission.File) []string {
	copyOf := func(f submission.File) int {
		return slices.IndexFunc(teachers, func(own submission.File) bool { return own.Path == f.Path })
	}
	work := lists.Filter(solution, func(f submission.File) bool {
		return !junk.Leftover(f.Path, false) && (copyOf(f) < 0 || !unittest.Layout{}.ForTesting(f.Path))
	})
	changed := lists.Filter(work, func(f submission.File) bool {
		return copyOf(f) < 0 || !slices.Equal(text.LF(teachers[copyOf(f)].Data), text.LF(f.Data))
	})
	if len(changed) > 0 {
		work = changed
	}
	return lists.Map(work, func(f submission.File) string { return f.Path })
}
