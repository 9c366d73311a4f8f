package program

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func findMake() (string, error) {
	if found := FindSystemTool([]string{"make", "gmake"}); found != "" {
		return found, nil
	}
	return "", errors.New("the build needs make, which is not among this system's programs; " +
		"install it (Debian and Ubuntu: apt install make)")
}

func (h *Host) makePlan(ctx context.Context, w *Workspace, m *makefile, s *submission.Source, settings Settings) (*Plan, error) {
	if w.Unbuilt {
		return h.forCommands(ctx, w, s, settings)
	}
	tool, err := h.toolchain(ctx, w.Spec)
	if err != nil {
		return nil, err
	}
	maker, err := findMake()
	if err != nil {
		return nil, err
	}
	l := *w.Spec
	p := &Plan{Language: l.ID, Spec: &l, Tool: tool, made: m}
	p.Main = path.Join(path.Dir(m.path), l.Program)
	p.layOut(w, s, settings.Includes[l.ID])
	p.written = writtenOf(lists.Filter(w.Units, func(u *Unit) bool {
		return !u.IsTestOrTool() || len(w.Units) == 1 || strings.Contains(m.text, fspath.Stem(u.Original)+".")
	}))
	p.addJars(settings)
	p.Compile()

	l.Build, l.Sample = nil, ""
	if builtin := l.builtin; len(l.Run) == 0 || builtin != nil && slices.Equal(l.Run, builtin.Run) {
		l.Run = []string{"{main}"}
	}
	if m.path == "" {
		p.Missing = noMakefile + l.Program
	} else {
		l.Build, p.Env = p.makeCommands(maker), p.makeEnv()
	}
	own, _ := h.languages.ownData(s, w.Units, syntax.ByID(l.Syntax))
	h.languages.addData(h.keyedByHost(p.withKey()), m.path, own, settings)
	return p, nil
}

// layOut fills the working copy with the student's files under their own names, and the included ones over them.
func (p *Plan) layOut(w *Workspace, s *submission.Source, included []submission.File) {
	m := p.made
	add := func(name string, data []byte) {
		if w.hasCode([]submission.File{{Path: name}}) || slices.Contains(makefileNames, path.Base(name)) || path.Ext(name) == ".mk" {
			data, _ = submission.RepairText(data)
		}
		p.Files = append(p.Files, submission.File{Path: name, Data: data})
	}
	for _, f := range included {
		add(f.Path, f.Data)
	}
	problems := &Plan{recipe: recipe{Files: slices.Clone(p.Files)}}
	var replaced, stale []string
	folder := m.expectedFolder(s)
	for _, f := range s.Files {
		switch name := path.Join(folder, f.Path); {
		case m.given && slices.Contains(makefileNames, name):
			replaced = append(replaced, name)
		case f.Path == m.misnamed && m.wanted != "" && !p.Clashes(m.wanted):
			add(m.wanted, f.Data)
			p.Notes = append(p.Notes, text.List([]string{f.Path})+" was copied as "+m.wanted+", which the problem's Makefile uses")
		case problems.Clashes(name), m.wanted != "" && p.Clashes(name):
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
		if m.usesFolder(name) && !strings.Contains(m.text, "mkdir") && !p.Clashes(keep) && path.Dir(keep) != p.Main {
			p.Put(keep, nil)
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
	if m.hasTarget(p.Spec.Program) { // it need not be the first
		commands = append(commands, append(command, p.Spec.Program))
	}
	return commands
}

// makeEnv offers the language's compiler and the problem's flags as defaults, which a Makefile may use or replace.
func (p *Plan) makeEnv() (env []string) {
	if folder := filepath.Dir(p.Tool.Path); !slices.Contains(systemPath, folder) {
		env = append(env, "PATH="+folder+":"+strings.Join(systemPath, ":"))
	}
	traits := p.Spec.traits()
	if traits.MakeCompiler == "" {
		return env
	}
	defaults := []string{traits.MakeCompiler + "=" + p.Tool.Path}
	if l := p.Spec; l.ProblemFlags || !slices.Equal(l.Flags, l.BuiltinFlags()) {
		defaults = append(defaults, traits.MakeFlags+"="+text.ShellQuote(p.Spec.Flags...))
	}
	return append(env, notSetBy(p.Spec.Env, defaults)...)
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
		return "make left no file called " + p.Spec.Program
	}
	// The cache keeps no symbolic link.
	if target != file && errors.Join(os.Remove(file), os.Link(target, file)) != nil {
		return "make left only a link called " + p.Spec.Program
	}
	if p.Spec.Run[0] == "{main}" && !canStart(file) {
		return "make left " + p.Spec.Program + ", but that is not a program that can be started"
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
	return InterpreterOf(head) != "" || kind != "" && kind != "windows" && !objectFile
}
