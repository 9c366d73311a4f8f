package program

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/submission"
)

// makefileNames are in the order in which make tries them.
var makefileNames = []string{"GNUmakefile", "makefile", "Makefile"}

const noMakefile = "there is no Makefile; this problem is built with make, which must leave "

// LackedMakefiles returns the Makefiles among some files, if a build failed for want of one.
func LackedMakefiles(buildLog string, files []submission.File) []submission.File {
	if !strings.HasPrefix(buildLog, noMakefile) {
		return nil
	}
	return lists.Filter(files, func(f submission.File) bool { return slices.Contains(makefileNames, path.Base(f.Path)) })
}

// makefile is the one that builds a submission.
type makefile struct {
	path   string // empty when there is none
	text   string
	given  bool  // the problem supplied it
	direct *Spec // as it builds without make

	misnamed, wanted string // the only source handed in, and the name under which the Makefile wants it
}

func makefileIn(files []submission.File, folder string) *submission.File {
	for _, name := range makefileNames {
		if i := slices.IndexFunc(files, func(f submission.File) bool { return f.Path == path.Join(folder, name) }); i >= 0 {
			return &files[i]
		}
	}
	return nil
}

// topMakefile returns the Makefile that lies least deep.
func topMakefile(files []submission.File) (top *submission.File) {
	for _, f := range files {
		if slices.Contains(makefileNames, path.Base(f.Path)) && (top == nil || strings.Count(f.Path, "/") < strings.Count(top.Path, "/")) {
			top = makefileIn(files, path.Dir(f.Path))
		}
	}
	return top
}

// makefileFor returns nil unless make is to build the source. The Makefile then chooses the entry point, whatever else was handed in.
func makefileFor(s *submission.Source, spaces []*Workspace, settings Settings) (*Workspace, *makefile) {
	if spaces = lists.Filter(spaces, func(w *Workspace) bool { return w.Make || w.Unbuilt }); len(spaces) == 0 {
		return nil, nil
	}
	w := slices.MaxFunc(spaces, func(a, b *Workspace) int { return cmp.Compare(len(a.Units), len(b.Units)) })
	if w.Unbuilt {
		return w, &makefile{}
	}
	given := makefileIn(settings.Includes[w.ID], ".")
	m := &makefile{given: given != nil, direct: w.withoutMake()}
	if f := cmp.Or(given, topMakefile(s.Files)); f != nil {
		data, _ := submission.RepairText(f.Data)
		m.path, m.text = f.Path, string(data)
	}
	// A class of single files names each after its student.
	own := lists.Filter(w.Units, func(u *Unit) bool { return !u.Given && !u.Header })
	if m.given && len(own) == 1 && !m.mayUse(own[0].Original) {
		m.misnamed, m.wanted = own[0].Original, m.onlyMissing(settings.Includes[w.ID])
	}
	// A reference need not be laid out as students are told to.
	lone := s.Entry != "" || len(s.Files) == 1
	unknownToMake := lone && m.wanted == "" && !m.mayUse(cmp.Or(s.Entry, s.Files[0].Path))
	if s.Own && len(w.Run) > 0 && (m.path == "" || unknownToMake) {
		w.Spec = m.direct
		return nil, nil
	}
	return w, m
}

// withoutMake returns the language with its usual run, since a stated one is meant for what make leaves.
func (l *Spec) withoutMake() *Spec {
	direct := *l
	if builtin := l.builtin; builtin != nil {
		direct.Run = builtin.Run
	}
	return &direct
}

func (m *makefile) mayUse(file string) bool {
	return hasWord(m.text, fspath.Stem(file)) || strings.Contains(m.text, "*.")
}

// onlyMissing returns the source that the Makefile spells out and the problem does not include, if there is just one.
func (m *makefile) onlyMissing(included []submission.File) (missing string) {
	for word := range strings.FieldsFuncSeq(m.text, func(r rune) bool { return strings.ContainsRune(" \t\n:=;", r) }) {
		isIncluded := func(f submission.File) bool { return f.Path == word }
		switch {
		case !slices.Contains(m.direct.Extensions, path.Ext(word)) || SafePath(word) != word || slices.ContainsFunc(included, isIncluded):
		case missing != "" && missing != word:
			return ""
		default:
			missing = word
		}
	}
	return missing
}

func hasWord(s, word string) bool {
	return regexp.MustCompile(`(^|[^\w-])` + regexp.QuoteMeta(strings.ToValidUTF8(word, "?")) + `($|[^\w-])`).MatchString(s)
}

// usesFolder reports whether the Makefile has a path in a folder, or a variable that is set to it.
func (m *makefile) usesFolder(name string) bool {
	quoted := `(\./)?` + regexp.QuoteMeta(strings.ToValidUTF8(name, "?"))
	return regexp.MustCompile(`(?m)(^|[\s=,:]|-I)`+quoted+`/`).MatchString(m.text) ||
		name != m.direct.Program && regexp.MustCompile(`(?m)=\s*`+quoted+`\s*$`).MatchString(m.text)
}

// hasTarget reports whether a rule spells out a target.
func (m *makefile) hasTarget(name string) bool {
	return regexp.MustCompile(`(?m)^([^\t#:=\n]* )?` + regexp.QuoteMeta(name) + `( [^#:=\n]*)?:($|[^=])`).MatchString(m.text)
}

// expectedFolder returns the part of the folder that reading took off a submission, such as src, in which the problem's Makefile will look.
func (m *makefile) expectedFolder(s *submission.Source) string {
	if !m.given || s.Folder == "" {
		return ""
	}
	names := strings.Split(s.Folder, "/")
	for i, name := range names {
		stillThere := slices.ContainsFunc(s.Files, func(f submission.File) bool { return strings.HasPrefix(f.Path, name+"/") })
		if !stillThere && m.usesFolder(name) {
			return path.Join(names[i:]...)
		}
	}
	return ""
}

var (
	absentProgram = text.Pattern(`(?m)^(?:g?make(?:\[\d+\])?|\S*sh)(?:: (?:line )?\d+)?: (\S+): ` +
		`(?:No such file or directory|(?:[Cc]ommand )?not found)$`)
	compilerName = text.Pattern(`^(gcc|g\+\+|cc|c\+\+|c[89]9|clang|clang\+\+|javac|jar|rustc|cargo|go|python3|node|` +
		`ar|ld|as|nasm|flex|bison|cmake|pkg-config)(-[\d.]+)?$`)
	brokenMakefile = text.Pattern(`(?m)^(?:GNUm|m|M)akefile:\d+: \*\*\* ` +
		`(?:missing|recipe commences|commands commence|unterminated|extraneous|Recursive variable|invalid syntax).*`)
)

// fault returns an error when make failed for lack of a compiler, or because the problem's own Makefile is wrong.
func (m *makefile) fault(log string) error {
	if line := brokenMakefile().FindString(log); line != "" && m.given {
		return errors.New("the problem's own Makefile is broken: " + text.OneLine(line))
	}
	for _, found := range absentProgram().FindAllStringSubmatch(log, -1) {
		name := found[1]
		// In a student's Makefile, any other name is likelier a mistake than something that this machine should have.
		isCompiler := compilerName().MatchString(path.Base(name)) || slices.Contains(m.direct.Tool, name)
		if isCompiler || m.given && !strings.Contains(name, "/") && hasWord(m.text, name) {
			return fmt.Errorf("the Makefile calls %s, which is not among this system's programs; install it", text.OneLine(name))
		}
	}
	return nil
}
