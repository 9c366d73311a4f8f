package program

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/build/langfile"
	"grader/internal/judge/memcheck"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// Builtin is how a built-in language is built and run. Only YAML and Installer are needed.
// A course's language that names it as its syntax gets the same treatment.
type Builtin struct {
	YAML      string // its entry, as in a course's language file
	Installer Installer
	WarmUps   []string // programs that make an export's Prebuilt files, if its sample does not
	langfile.Traits

	// LastResort keeps a newly added language from changing how any submission was graded before. It is
	// used only when a problem's allow or --language names it, or when a submission holds no other program.
	LastResort bool
	// OftenAHelper says that its files may only serve a program in any other language, known or not.
	OftenAHelper bool

	// What its files are.

	Script       bool     // any file could be run
	OneExtension bool     // a module is found only under the first of the extensions
	Headers      []string // the extensions of files that are only included
	Compiled     []string // those of its compiler's output, which is not graded
	ProjectFiles []string // the names, in lower case and without extension, of a project's settings
	ToolFiles    []string // the names of source files that are never the work
	TestImports  []string // how the imports of its test frameworks start
	CallsInto    string   // another language, whose files it can compile as helpers

	// Obsolete says why a file is in a version of the language that is not graded, or returns "".
	Obsolete func(f submission.File) string
	// Notebook returns a Jupyter notebook's code as one program, or says why it cannot.
	Notebook func(f submission.File) ([]byte, error)
	// Really returns another language that a file with this one's extension is in, or "".
	Really func(l *Spec, f submission.File, own bool, settings Settings) string
	// OrElse returns another language to try when a program does not compile as this one, or "".
	OrElse func(st Start) string
	// Repair changes a source whose encoding and line ends have been repaired.
	Repair func(src []byte) []byte

	// How they make a program.

	FindEntries func(w *Workspace)              // corrects the entry points that each file's outline shows
	Link        func(w *Workspace)              // sets what each unit needs
	Arrange     func(st Start, p *Plan) []*Unit // fills in the plan, and returns the units that it uses

	// LoadsByName reports whether code may load other code by a name that it computes, which no outline shows.
	LoadsByName func(code syntax.Tokens) bool
	// Definitions maps the names that a file defines to whether a second definition would clash. It is nil where none would.
	Definitions func(u *Unit, code syntax.Tokens) map[string]bool
	// HelpersMayClash says that a file need not have a main to clash with those that a problem includes.
	HelpersMayClash bool
	// TakesFrom reports whether entry expects of a module something that u defines. If not, the module may be a standard one.
	TakesFrom func(entry *Unit, module string, u *Unit) bool

	// How it is compiled.

	EnvIsForRuns            bool   // the compiler must not get the language's env
	RunsToolOutside         bool   // the tool is run outside the sandbox, so a problem cannot choose it
	MakeCompiler, MakeFlags string // the variables in which make looks for them
	Packages                string // a pattern for the folders, within an installation, in which packages are put

	QuickerEnv []string // variables that make a build quicker, and change nothing that it makes

	Leniencies func(p *Plan) []Leniency // to try when the compiler refuses
	ForBuild   func(p *Plan) *Prebuilt
	ForRun     func(p *Plan) []*Prebuilt // best first
	// CompileWarm does the work of a build's command with Host.AskCompiler. If it is not done, the command is run.
	CompileWarm func(ctx context.Context, h *Host, p *Plan, command []string) (log []byte, made []submission.File, done bool)
	// Watch changes a copy of a plan for a run under a tool that checks its use of memory.
	Watch func(ctx context.Context, h *Host, p *Plan, tool memcheck.Tool, flags []string) error

	// How it is run.

	// Server returns what could run a command sooner. It returns nil unless the program is known to behave alike there.
	Server func(h *Host, p *Plan, c sandbox.Command) *sandbox.Server
	// RestartsCalls says that its runtime never lets a signal interrupt a call, so a traced run is as good as any.
	RestartsCalls bool
	// Unbuffer changes a command so that the language's runtime prints at once.
	// Every program is offered to it, as one in another language may use that runtime.
	Unbuffer func(ctx context.Context, h *Host, p *Program, c sandbox.Command) (sandbox.Command, error)
	// Flush returns the edits that take the buffer out of a call, whose brackets are the tokens open and end.
	Flush func(code syntax.Tokens, open, end int) []syntax.Edit

	ErrorIn func(stderr []byte) []byte           // the part in which to look for out_of_memory
	Lacks   func(p *Plan, stderr []byte) error   // names what a failed run declared that it needs, and cannot have here
	Tidy    func(p *Plan, message string) string // drops or rewrites what would tell a student nothing

	id string
}

// Installer is how an export gets a toolchain on Debian or Ubuntu.
type Installer struct {
	Check  string // a Bash command that succeeds if it is there
	Script string // Bash that installs it, with the functions apt_install, as_root and newest

	ForScripts bool // a problem's build scripts are likely to call it
}

// builtins are in the order in which users see them.
var builtins []*Builtin

// Register adds a built-in language.
func Register(id string, b *Builtin) {
	b.id = id
	builtins = append(builtins, b)
	langfile.Register(id, b.Traits)
}

func builtinByID(id string) *Builtin {
	if i := slices.IndexFunc(builtins, func(b *Builtin) bool { return b.id == id }); i >= 0 {
		return builtins[i]
	}
	return nil
}

// InstallerOf is empty for a language that is not built in.
func InstallerOf(id string) Installer { return cmp.Or(builtinByID(id), unknownTraits).Installer }

// BuiltinIDs lists the built-in languages.
func BuiltinIDs() []string { return lists.Map(builtins, func(b *Builtin) string { return b.id }) }

// EachBuiltin yields each built-in language's entry, which must not be changed, with what else is known of it.
func EachBuiltin(yield func(*Spec, *Builtin) bool) {
	for _, l := range builtinLanguages() {
		if !yield(l, builtinByID(l.ID)) {
			return
		}
	}
}

func anyBuiltin(has func(*Builtin) bool) bool { return slices.ContainsFunc(builtins, has) }

// Of a course's own language nothing is known, so any of its files may start a program.
var (
	unknownTraits  = &Builtin{Script: true}
	unknownGrammar = &syntax.Language{Outliner: func(*syntax.Tree) syntax.Outline { return syntax.Outline{Entry: true} }}
)

func (l *Spec) traits() *Builtin {
	id := l.Syntax
	if id == "" && l.builtin != nil && l.builtin.Syntax == "" {
		id = l.ID
	}
	return cmp.Or(builtinByID(id), unknownTraits)
}

func (l *Spec) grammar() *syntax.Language { return cmp.Or(syntax.ByID(l.Syntax), unknownGrammar) }

func (b *Builtin) hasHeaders() bool { return len(b.Headers) > 0 }

func isHeader(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return anyBuiltin(func(b *Builtin) bool { return slices.Contains(b.Headers, extension) })
}

// whyObsolete is "" unless a file is in a version of some language that is not graded.
func whyObsolete(f submission.File) string {
	for _, b := range builtins {
		if b.Obsolete == nil {
			continue
		}
		if reason := b.Obsolete(f); reason != "" {
			return reason
		}
	}
	return ""
}
