package program

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// Every run pays for the copy of a data file, so those that the code does not name are bounded.
const (
	unnamedFiles = 64
	unnamedBytes = 512 << 10
	sharedSize   = 1 << 20 // a larger file is not copied for each run: see sandbox.Given
)

// dataFiles are what each run of a program finds in its working folder.
type dataFiles struct {
	given []sandbox.Given // the program's own, and then the included ones
	own   int

	folder string // of the entry point
}

// OwnData counts the files at the start of Command's Given that came with the program. The problem's included files follow them.
func (p *Program) OwnData() int { return p.plan.data.own }

// ownData picks the data files of a program whose code is in units. tooMany names those over the bounds.
func (t table) ownData(s *submission.Source, units []*Unit, l *syntax.Language) (files []submission.File, tooMany []string) {
	others := lists.Filter(slices.Concat(s.Files, s.Aside), func(f submission.File) bool {
		isUnit := slices.ContainsFunc(units, func(u *Unit) bool { return u.Original == f.Path })
		return !isUnit && t.byExtension(f.Path) == nil && !isHeader(f.Path)
	})
	if len(others) == 0 {
		return nil, nil
	}
	words, literals := wordsAndLiterals(units, l)
	opensFiles := s.Own || l == nil || text.ContainsAny(words, "open", "file", "fstream", "path", "read_", "load", "glob", "dir", "fs")
	spelled := spellingsIn(literals)
	slices.SortStableFunc(others, func(a, b submission.File) int { return cmp.Compare(len(a.Data), len(b.Data)) })
	filesLeft, bytesLeft := unnamedFiles, unnamedBytes
	for _, f := range others {
		folder := path.Base(path.Dir(f.Path))
		copied := len(f.Data)
		if copied > sharedSize {
			copied = 0
		}
		for _, name := range spelled.of(f.Path) {
			if !slices.ContainsFunc(slices.Concat(others, files), func(other submission.File) bool { return other.Path == name }) {
				files = append(files, submission.File{Path: name, Data: f.Data})
			}
		}
		switch extension := path.Ext(f.Path); {
		case strings.Contains(literals, path.Base(f.Path)):
			files = append(files, f)
		case spelled.renames(f.Path): // one file, as on the student's machine
		case isNotData(f), !opensFiles && (extension == "" || !text.ContainsAny(literals, extension+`"`, extension+`'`)):
		case s.Own, folder != "." && text.ContainsAny(literals, folder+"/", `"`+folder+`"`, `'`+folder+`'`):
			files = append(files, f)
		case filesLeft > 0 && copied <= bytesLeft:
			files, filesLeft, bytesLeft = append(files, f), filesLeft-1, bytesLeft-copied
		default:
			tooMany = append(tooMany, f.Path)
		}
	}
	return files, tooMany
}

// openedScripts returns the student's scripts that no import reaches, but that the code may look for in the
// working folder: by name, as exec(open("a.py").read()) does, or in a folder that it adds to sys.path.
func (st Start) openedScripts() (files []submission.File) {
	used := Closure(st.Unit)
	if st.Syntax == "" { // R, Lua and shells load other files from the working folder
		_, code := wordsAndLiterals(used, nil)
		spelled := spellingsIn(code)
		for _, u := range lists.Filter(st.Units, func(u *Unit) bool { return u != st.Unit }) {
			for _, name := range append(spelled.of(u.Original), u.Original) {
				files = append(files, submission.File{Path: name, Data: u.Data})
			}
		}
		return files
	}
	if !st.traits.Script || len(used) == len(st.Units) || !slices.ContainsFunc(used, st.loadsByName) {
		return nil
	}
	_, literals := wordsAndLiterals(used, syntax.ByID(st.Syntax))
	named := func(name string) bool { return text.ContainsAny(literals, name+`"`, name+`'`, name+`/"`, name+`/'`) }
	for _, u := range st.Units {
		folder := path.Base(path.Dir(u.Original))
		isNamed := named(path.Base(u.Original)) || folder != "." && named(folder)
		if isNamed && !u.Given && !slices.Contains(used, u) {
			files = append(files, submission.File{Path: u.Original, Data: u.Data})
		}
	}
	return files
}

// wordsAndLiterals returns the code's names in lower case, and its strings. Code that cannot be tokenised is both.
func wordsAndLiterals(units []*Unit, l *syntax.Language) (string, string) {
	var words, literals bytes.Buffer
	for _, u := range units {
		if l == nil {
			words.Write(u.Data)
			literals.Write(u.Data)
			continue
		}
		code, _ := l.Tokenize(string(u.Data))
		for i, t := range code {
			switch {
			case t.Kind == syntax.Literal || t.Kind == syntax.Directive:
				literals.WriteString(t.Text + " ")
			case t.Kind == syntax.Word && code.Get(i+1).Is(".", "[") && !code.Are(i+2, "]"):
				words.WriteString(" " + t.Text + ".") // a use of args, unlike its declaration
			case t.Kind == syntax.Word:
				words.WriteString(" " + t.Text + " ")
			}
		}
	}
	return strings.ToLower(words.String()), literals.String()
}

// isNotData recognises documents, a project's settings, archives and programs.
func isNotData(f submission.File) bool {
	name := strings.ToLower(path.Base(f.Path))
	stem, extension := fspath.Stem(name), path.Ext(name)
	ofProject := func(b *Builtin) bool {
		return slices.Contains(b.ProjectFiles, stem) || slices.Contains(b.Compiled, extension)
	}
	isDocument := slices.Contains([]string{"readme", "license", "makefile"}, stem) ||
		slices.Contains([]string{".md", ".pdf", ".doc", ".docx", ".hwp", ".pptx", ".ipynb", ".zip", ".tar", ".tgz", ".gz"}, extension)
	return isDocument || anyBuiltin(ofProject) || binaryKind(f.Data) != "" || isScript(f)
}

// addData gives a finished plan its data files. entry is the path of the file that it starts from.
func (t table) addData(p *Plan, entry string, own []submission.File, settings Settings) {
	d := dataFiles{folder: path.Dir(entry)}
	add := func(name string, data []byte) {
		d.given = append(d.given, sandbox.Given{Name: name, Input: sandbox.Input{Data: data}, Key: digest.Bytes(data)})
	}
	for _, f := range own {
		add(f.Path, f.Data)
	}
	for _, f := range own { // the student may as well have run it from its own folder
		if beside, ok := strings.CutPrefix(f.Path, path.Dir(entry)+"/"); ok {
			add(beside, f.Data)
		}
	}
	d.own = len(d.given)
	for _, f := range settings.Includes[p.Language] {
		if t.byExtension(f.Path) == nil && !isHeader(f.Path) && !p.Spec.links(f) {
			add(f.Path, f.Data)
		}
	}
	p.setData(d)
}

// setData changes the plan's key, on which stored outcomes depend, but not that of its build.
func (p *Plan) setData(d dataFiles) {
	p.builtAs = cmp.Or(p.builtAs, p.Key)
	p.data, p.Key = d, p.builtAs
	if len(d.given) > 0 {
		p.Key = digest.Of(p.builtAs, d.own, lists.Map(d.given, func(g sandbox.Given) string { return g.Name + " " + g.Key }))
	}
	if p.fallback != nil {
		p.fallback = new(*p.fallback)
		p.fallback.setData(d)
	}
}

// WithoutOwnData returns the plan with none of the student's data files, and their names. It is nil if there are none.
func (p *Plan) WithoutOwnData() (*Plan, string) {
	if p.data.own == 0 {
		return nil, ""
	}
	bare := *p
	bare.setData(dataFiles{given: p.data.given[p.data.own:], folder: p.data.folder})
	names := lists.Map(p.data.given[:p.data.own], func(g sandbox.Given) string { return path.Base(g.Name) })
	slices.Sort(names)
	return &bare, text.List(slices.Compact(names))
}

// HasCopyOf reports whether one of the student's data files has the same words as an input.
func (p *Plan) HasCopyOf(input []byte) bool {
	words := bytes.Fields(input)
	return len(words) > 0 && slices.ContainsFunc(p.data.given[:p.data.own], func(g sandbox.Given) bool {
		return len(g.Data) <= 2*len(input)+16 && slices.EqualFunc(bytes.Fields(g.Data), words, bytes.Equal)
	})
}
