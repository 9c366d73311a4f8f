package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/internal/fspath"
	"grader/internal/submission"
	"grader/internal/syntax"
	"grader/internal/text"
)

// makefileNames are in the order in which make tries them.
var makefileNames = []string{"GNUmakefile", "makefile", "Makefile"}

// makefile is the one that builds a submission.
type makefile struct {
	path   string // empty when there is none
	text   string
	given  bool      // the problem supplied it
	direct *language // as it builds without make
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
func makefileFor(s *submission.Source, spaces []*workspace, settings Settings) (*workspace, *makefile) {
	if spaces = filter(spaces, func(w *workspace) bool { return w.Make }); len(spaces) == 0 {
		return nil, nil
	}
	w := slices.MaxFunc(spaces, func(a, b *workspace) int { return cmp.Compare(len(a.units), len(b.units)) })
	given := makefileIn(settings.Includes[w.ID], ".")
	m := &makefile{given: given != nil, direct: w.language}
	if f := cmp.Or(given, topMakefile(s.Files)); f != nil {
		data, _ := submission.RepairText(f.Data)
		m.path, m.text = f.Path, string(data)
	}
	// A reference need not be laid out as students are told to.
	lone := s.Entry != "" || len(s.Files) == 1
	named := hasWord(m.text, fspath.Stem(cmp.Or(s.Entry, s.Files[0].Path))) || strings.Contains(m.text, "*.")
	if s.Own && len(w.Run) > 0 && (m.path == "" || lone && !named) {
		return nil, nil
	}
	return w, m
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

func findMake() (string, error) {
	if found := findSystemTool([]string{"make", "gmake"}); found != "" {
		return found, nil
	}
	return "", errors.New("the build needs make, which is not among this system's programs; install it (Debian and Ubuntu: apt install make)")
}

func (h *Host) makePlan(ctx context.Context, w *workspace, m *makefile, s *submission.Source, settings Settings) (*Plan, error) {
	tool, err := h.toolchain(ctx, w.language)
	if err != nil {
		return nil, err
	}
	maker, err := findMake()
	if err != nil {
		return nil, err
	}
	l := *w.language
	p := &Plan{Language: l.ID, language: &l, tool: tool, made: m}
	p.Main = path.Join(path.Dir(m.path), l.Program)
	p.layOut(w, s, settings.Includes[l.ID])
	p.addJars(settings)
	p.compile()

	l.Build, l.Sample = nil, ""
	if builtin := builtinLanguages().byID(l.ID); len(l.Run) == 0 || builtin != nil && slices.Equal(l.Run, builtin.Run) {
		l.Run = []string{"{main}"}
	}
	if m.path == "" {
		p.Missing = "there is no Makefile; this problem is built with make, which must leave " + l.Program
	} else {
		l.Build, p.Env = p.makeCommands(maker), p.makeEnv()
	}
	own, _ := h.languages.ownData(s, w.units, syntax.ByID(l.Syntax))
	h.languages.addData(h.keyedByIsolation(p.withKey()), m.path, own, settings)
	return p, nil
}

// layOut fills the working copy with the student's files under their own names, and the included ones over them.
func (p *Plan) layOut(w *workspace, s *submission.Source, included []submission.File) {
	m := p.made
	add := func(name string, data []byte) {
		if w.hasCode([]submission.File{{Path: name}}) || slices.Contains(makefileNames, path.Base(name)) || path.Ext(name) == ".mk" {
			data, _ = submission.RepairText(data)
		}
		p.files = append(p.files, submission.File{Path: name, Data: data})
	}
	for _, f := range included {
		add(f.Path, f.Data)
	}
	problems := &Plan{recipe: recipe{files: slices.Clone(p.files)}}
	var replaced, stale []string
	folder := m.expectedFolder(s)
	for _, f := range s.Files {
		switch name := path.Join(folder, f.Path); {
		case m.given && slices.Contains(makefileNames, name):
			replaced = append(replaced, name)
		case problems.clashes(name):
		case binaryKind(f.Data) != "" && !s.Own: // it must not pass for what make made
			stale = append(stale, name)
		default:
			add(name, f.Data)
		}
	}
	if len(replaced) > 0 {
		p.Notes = append(p.Notes, "the problem's own Makefile was used in place of "+text.List(replaced))
	}
	if len(stale) > 0 {
		p.Notes = append(p.Notes, "ignored "+text.List(stale))
	}
	// Empty folders, and those of a build's output, do not survive handing in.
	for _, name := range []string{"bin", "build", "dist", "obj", "objs", "out", "target"} {
		keep := path.Join(path.Dir(m.path), name, ".keep")
		if m.usesFolder(name) && !strings.Contains(m.text, "mkdir") && !p.clashes(keep) && path.Dir(keep) != p.Main {
			p.put(keep, nil)
		}
	}
}

func (p *Plan) makeCommands(maker string) [][]string {
	m, file := p.made, path.Base(p.made.path)
	// -o keeps a student's Makefile.sh from being made into the Makefile.
	command := []string{maker, "-s", "-C", "./" + path.Dir(m.path), "-f", file, "-o", file}
	if len(p.Jars) > 0 {
		command = append(command, "CLASSPATH=.:{classpath}")
	}
	// With -B, no file's age has a say.
	commands := [][]string{append(slices.Clone(command), "-B")}
	if m.hasTarget(p.language.Program) { // it need not be the first
		commands = append(commands, append(command, p.language.Program))
	}
	return commands
}

// makeEnv offers the language's compiler and the problem's flags as defaults, which a Makefile may use or replace.
func (p *Plan) makeEnv() (env []string) {
	if folder := filepath.Dir(p.tool.Path); !slices.Contains(systemPath, folder) {
		env = append(env, "PATH="+folder+":"+strings.Join(systemPath, ":"))
	}
	names, known := map[string][2]string{"c": {"CC", "CFLAGS"}, "cpp": {"CXX", "CXXFLAGS"}}[p.language.Syntax]
	if !known {
		return env
	}
	defaults := []string{names[0] + "=" + p.tool.Path}
	if p.language.ProblemFlags {
		defaults = append(defaults, names[1]+"="+text.ShellQuote(p.language.Flags...))
	}
	return append(env, notSetBy(p.language.Env, defaults)...)
}

// notMade says what is wrong with the program that make left in dir, or returns "".
func (p *Plan) notMade(dir string) string {
	if p.made == nil {
		return ""
	}
	dir = realPath(dir)
	file := filepath.Join(dir, p.Main)
	target := realPath(file)
	info, err := os.Lstat(target)
	if err != nil || !info.Mode().IsRegular() || !fspath.Within(target, dir) || realPath(filepath.Dir(file)) != filepath.Dir(file) {
		return "make left no file called " + p.language.Program
	}
	// The cache keeps no symbolic link.
	if target != file && errors.Join(os.Remove(file), os.Link(target, file)) != nil {
		return "make left only a link called " + p.language.Program
	}
	if p.language.Run[0] == "{main}" && !canStart(file) {
		return "make left " + p.language.Program + ", but that is not a program that can be started"
	}
	return ""
}

// canStart recognises a script and a linked program.
func canStart(file string) bool {
	_ = os.Chmod(file, 0o755) // as publish will; a failure shows below
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close() //nolint:errcheck // only read
	head, _ := io.ReadAll(io.LimitReader(f, 256))
	kind := binaryKind(head)
	objectFile := strings.HasPrefix(kind, "linux") && head[16]+head[17] == 1
	return interpreterOf(head) != "" || kind != "" && kind != "windows" && !objectFile
}

var makeComplaints = sync.OnceValue(func() (forms struct{ absent, compiler, syntax *regexp.Regexp }) {
	forms.absent = regexp.MustCompile(`(?m)^(?:g?make(?:\[\d+\])?|\S*sh)(?:: (?:line )?\d+)?: (\S+): (?:No such file or directory|(?:[Cc]ommand )?not found)$`)
	forms.compiler = regexp.MustCompile(`^(gcc|g\+\+|cc|c\+\+|c[89]9|clang|clang\+\+|javac|jar|rustc|cargo|go|python3|node|ar|ld|as|nasm|flex|bison|cmake|pkg-config)(-[\d.]+)?$`)
	forms.syntax = regexp.MustCompile(`(?m)^(?:GNUm|m|M)akefile:\d+: \*\*\* (?:missing|recipe commences|commands commence|unterminated|extraneous|Recursive variable|invalid syntax).*`)
	return forms
})

// fault returns an error when make failed for lack of a compiler, or because the problem's own Makefile is wrong.
func (m *makefile) fault(log string) error {
	forms := makeComplaints()
	if line := forms.syntax.FindString(log); line != "" && m.given {
		return errors.New("the problem's own Makefile is broken: " + text.OneLine(line))
	}
	for _, found := range forms.absent.FindAllStringSubmatch(log, -1) {
		name := found[1]
		// In a student's Makefile, any other name is likelier a slip than something that this machine should have.
		if forms.compiler.MatchString(path.Base(name)) || slices.Contains(m.direct.Tool, name) || m.given && !strings.Contains(name, "/") && hasWord(m.text, name) {
			return fmt.Errorf("the Makefile calls %s, which is not among this system's programs; install it", text.OneLine(name))
		}
	}
	return nil
}
