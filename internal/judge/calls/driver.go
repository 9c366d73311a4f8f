package calls

import (
	"embed"
	"path"
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed drivers
var drivers embed.FS

// driverText returns a file of drivers/ with each pair of placeholder and value replaced.
func driverText(name string, pairs ...string) string {
	data, err := drivers.ReadFile("drivers/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return strings.NewReplacer(pairs...).Replace(string(data))
}

// language is all that calls need to know of one.
type language struct {
	define  func(f *file) []definition         // finds the functions of a file
	drive   func(w *work) submission.Harnessed // adds the driver to a submission
	declare func(f Function) string            // writes a signature as a student would
}

func languageOf(id string) (language, bool) {
	l, ok := map[string]language{
		"c":          {defineC, driveC, declareC},
		"cpp":        {defineC, driveC, declareCPP},
		"go":         {defineGo, driveGo, declareGo},
		"java":       {defineJava, driveJava, declareJava},
		"javascript": {defineJavaScript, driveJavaScript, declareJavaScript},
		"python":     {definePython, drivePython, declarePython},
		"rust":       {defineRust, driveRust, declareRust},
	}[id]
	return l, ok
}

// work is a submission in one language, and the file of it to look in first.
type work struct {
	Rules
	syntax string
	files  []*file
	first  *file
}

// Harness makes a whole program of the files in one language. It starts from the file that has most of the
// functions, and gives several programs when drafts of that file tie.
func (r Rules) Harness(syntaxID string, sources []submission.File) []submission.Harnessed {
	l, ok := languageOf(syntaxID)
	if !ok {
		return nil
	}
	var files, best []*file
	for _, source := range sources {
		f := &file{File: source}
		f.tokens, _ = syntax.ByID(syntaxID).Tokenize(string(source.Data))
		f.definitions = l.define(f)
		files = append(files, f)
	}
	r.addVariables(syntaxID, files)
	most := 0
	for _, f := range files {
		found := r.namesIn(f)
		switch {
		case best == nil || len(found) > most || most == 0 && r.isLikelier(f, best[0]):
			best, most = []*file{f}, len(found)
		case len(found) == most && isRival(f, best[0], found):
			best = append(best, f)
		}
	}
	var programs []submission.Harnessed
	for _, first := range best {
		p := l.drive(&work{r, syntaxID, files, first})
		p.Work, p.Found = first.Path, most
		programs = append(programs, p)
	}
	return programs
}

// isLikelier compares files in which no wanted function was found. A driver may still find one as it runs.
func (r Rules) isLikelier(f, than *file) bool {
	if r.isNamedIn(f) != r.isNamedIn(than) {
		return r.isNamedIn(f)
	}
	return len(f.definitions) > len(than.definitions)
}

func (r Rules) isNamedIn(f *file) bool {
	return slices.ContainsFunc(r.names(), func(name string) bool {
		return slices.ContainsFunc(f.tokens, func(t syntax.Token) bool { return t.Kind == syntax.Word && Plain(t.Text) == Plain(name) })
	})
}

// namesIn lists the wanted functions that a file has.
func (r Rules) namesIn(f *file) []string {
	return slices.DeleteFunc(r.names(), func(name string) bool { return len(f.find(name)) == 0 })
}

// isRival reports whether a file, which has the names, is another version of best. One with other functions is its partner.
func isRival(f, best *file, names []string) bool {
	return string(f.Data) != string(best.Data) && slices.ContainsFunc(names, func(name string) bool { return len(best.find(name)) > 0 })
}

// needsFrom reports whether the files with the functions use a helper that only f defines.
func (w *work) needsFrom(f *file) bool {
	used := w.used()
	return slices.ContainsFunc(f.definitions, func(d definition) bool {
		mentions := func(u *file) bool { return has(u.tokens, d.name()) }
		defines := func(u *file) bool { return len(u.find(d.name())) > 0 }
		return d.name() != "main" && slices.ContainsFunc(used, mentions) && !slices.ContainsFunc(used, defines)
	})
}

// find lists the definitions of a name in the first file that has any.
func (w *work) find(name string) []definition {
	for _, f := range append([]*file{w.first}, w.files...) {
		if found := f.find(name); len(found) > 0 {
			return found
		}
	}
	return nil
}

// used lists the files that have the functions.
func (w *work) used() []*file {
	files := []*file{w.first}
	for _, name := range w.names() {
		if found := w.find(name); len(found) > 0 && !slices.Contains(files, found[0].file) {
			files = append(files, found[0].file)
		}
	}
	return files
}

func paths(files []*file) (list []string) {
	for _, f := range files {
		list = append(list, f.Path)
	}
	return list
}

// beside names a file of the driver's in the folder of the first file.
func (w *work) beside(name string) string { return path.Join(path.Dir(w.first.Path), name) }

// missingReply is the whole reply of a compiled driver for a function of which no definition was found.
func (w *work) missingReply(wanted Function) string {
	var names []string
	for _, f := range w.files {
		if f.mayDefine(wanted.Name) {
			return w.unservedReply(wanted)
		}
		for _, d := range f.definitions {
			names = append(names, d.name())
		}
	}
	return string(encode(nil, List{"missing", "", strings.Join(names[:min(len(names), 30)], " ")}))
}

// lastReply is for a function that no line of a driver can call.
func (w *work) lastReply(f Function, found []definition) string {
	if len(found) == 0 {
		return w.missingReply(f)
	} else if slices.ContainsFunc(found, func(d definition) bool { return len(d.arguments()) == len(f.Params) }) {
		return w.unservedReply(f)
	}
	return w.unfitReply(f)
}

// unfitReply is for a function that plainly does not take the arguments.
func (w *work) unfitReply(f Function) string { return w.refusal("unfit", f) }

// unservedReply is for a function that may be right, though the driver cannot call it.
func (w *work) unservedReply(f Function) string { return w.refusal("unserved", f) }

func (w *work) refusal(how string, f Function) string {
	return string(encode(nil, List{how, "write it as " + Declare(w.syntax, f)}))
}
