package program

import (
	"context"
	"path"
	"slices"

	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
)

// traits are the parts of a language that cannot be data. Each lang_*.go sets
// those of one language. Any but arrange may be left out.
type traits struct {
	*syntax.Language

	script       bool   // any file could be run
	headers      bool   // it has header files
	oneExtension bool   // a module is found only under the first of the extensions
	python3      bool   // files of Python 2 are not its own
	envIsForRuns bool   // the compiler must not get the language's env
	callsInto    string // another syntax, whose files it can compile as helpers

	packages string // a pattern for the folders, within an installation, in which packages are put

	repair  func(src []byte) []byte         // after the encoding and the line ends are repaired
	link    func(w *workspace)              // sets what each unit needs
	arrange func(st start, p *Plan) []*unit // fills in the recipe, and returns the units that it uses

	leniencies func(p *Plan) []leniency // to try when the compiler refuses

	forBuild func(p *Plan) *prebuiltSpec
	forRun   func(p *Plan) []*prebuiltSpec // best first

	// server gets the command that starts the program, and returns what could run it sooner. It returns nil unless the program is known to behave alike there.
	server func(p *Program, c sandbox.Command) *sandbox.Server
	// compileWarm builds a plan in its draft with a compiler that stays alive. If it is not done, the build's steps are run.
	compileWarm func(ctx context.Context, h *Host, p *Plan, d *draft) (log []byte, done bool)

	errorIn func(stderr []byte) []byte // the part in which to look for out_of_memory
	noise   func(line string) bool     // a line of standard error that tells a student nothing
}

var traitsBySyntax = map[string]traits{
	"c": cTraits, "cpp": cppTraits, "go": goTraits, "java": javaTraits,
	"python": pythonTraits, "javascript": javaScriptTraits, "rust": rustTraits,
}

func (l *language) traits() traits {
	t, known := traitsBySyntax[l.Syntax]
	if !known {
		anyFileStarts := func(string) syntax.Outline { return syntax.Outline{Entry: true} }
		return traits{Language: &syntax.Language{Outline: anyFileStarts}, arrange: arrangeUnknown, script: true}
	}
	t.Language = syntax.ByID(l.Syntax)
	return t
}

// linkByPath resolves imports against each folder from a file's own up to the top.
func linkByPath(w *workspace) {
	byPath := map[string]*unit{}
	for _, u := range w.units {
		byPath[u.Path] = u
	}
	for _, u := range w.units {
		for root := path.Dir(u.Path); ; root = path.Dir(root) {
			for _, name := range w.traits.Candidates(u.Outline, u.Path, root) {
				if needed := byPath[name]; needed != nil && needed != u && !slices.Contains(u.needs, needed) {
					u.needs = append(u.needs, needed)
				}
			}
			if root == "." {
				break
			}
		}
	}
}

// arrangeUnknown serves a course's language, of which nothing is known.
func arrangeUnknown(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	files := pathsOf(st.units)
	if st.driver != nil {
		p.addDriver(st, path.Ext(st.driver.Path))
		files = append(files, p.Main)
	}
	p.compile(files...)
	return st.units
}
