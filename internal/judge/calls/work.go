package calls

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Work is a submission in one language, and the file of it to look in first.
type Work struct {
	Rules
	Files []*File
	First *File
}

// Harness makes a whole program of the files in one language. It starts from the file that has most of the
// functions, and gives several programs when drafts of that file tie.
func (r Rules) Harness(syntaxID string, sources []submission.File) []submission.Harnessed {
	l := languages[syntaxID]
	if l == nil {
		return nil
	}
	var files, best []*File
	for _, source := range sources {
		files = append(files, readFile(syntaxID, source))
	}
	if l.SetsVariable != nil {
		r.addVariables(files)
	}
	most := 0
	for _, f := range files {
		found := r.namesIn(f)
		switch {
		case best == nil || len(found) > most || most == 0 && r.isLikelier(f, best[0]):
			best, most = []*File{f}, len(found)
		case len(found) == most && isRival(f, best[0], found):
			best = append(best, f)
		}
	}
	var programs []submission.Harnessed
	for _, first := range best {
		p := l.Drive(&Work{r, files, first})
		p.Work, p.Found = first.Path, most
		programs = append(programs, p)
	}
	return programs
}

// addVariables takes a top-level variable for a function that no file defines, as in fib = memoised(slow_fib).
func (r Rules) addVariables(files []*File) {
	for _, name := range r.Wanted() {
		if slices.ContainsFunc(files, func(f *File) bool { return len(f.Find(name)) > 0 }) {
			continue
		}
		for _, f := range files {
			for i := range f.Tokens {
				isConstant := f.Tokens.Are(i+1, "=") && f.Tokens.Get(i+2).Kind == syntax.Literal
				if f.Names(i, name) && !isConstant && f.calling.SetsVariable(f, i) {
					f.Definitions = append(f.Definitions, Definition{File: f, At: i})
					break
				}
			}
		}
	}
}

// isLikelier compares files in which no wanted function was found. A driver may still find one as it runs.
func (r Rules) isLikelier(f, than *File) bool {
	if r.isNamedIn(f) != r.isNamedIn(than) {
		return r.isNamedIn(f)
	}
	return len(f.Definitions) > len(than.Definitions)
}

func (r Rules) isNamedIn(f *File) bool {
	for _, name := range r.Wanted() {
		for i := range f.Tokens {
			if f.Names(i, name) {
				return true
			}
		}
	}
	return false
}

// namesIn lists the wanted functions that a file has.
func (r Rules) namesIn(f *File) []string {
	return slices.DeleteFunc(r.Wanted(), func(name string) bool { return len(f.Find(name)) == 0 })
}

// isRival reports whether a file, which has the names, is another version of best. One with other functions is its partner.
func isRival(f, best *File, names []string) bool {
	return string(f.Data) != string(best.Data) && slices.ContainsFunc(names, func(name string) bool { return len(best.Find(name)) > 0 })
}

// IsDraft reports whether a file is another version of the first.
func (w *Work) IsDraft(f *File) bool { return isRival(f, w.First, w.namesIn(f)) }

// NeedsFrom reports whether the files with the functions use a helper that only f defines.
func (w *Work) NeedsFrom(f *File) bool {
	used := w.Used()
	return slices.ContainsFunc(f.Definitions, func(d Definition) bool {
		mentions := func(u *File) bool { return Has(u.Tokens, d.Name()) }
		defines := func(u *File) bool { return len(u.Find(d.Name())) > 0 }
		return d.Name() != "main" && slices.ContainsFunc(used, mentions) && !slices.ContainsFunc(used, defines)
	})
}

// Find lists the definitions of a name in the first file that has any.
func (w *Work) Find(name string) []Definition {
	for _, f := range append([]*File{w.First}, w.Files...) {
		if found := f.Find(name); len(found) > 0 {
			return found
		}
	}
	return nil
}

// Used lists the files that have the functions.
func (w *Work) Used() []*File {
	files := []*File{w.First}
	for _, name := range w.Wanted() {
		if found := w.Find(name); len(found) > 0 && !slices.Contains(files, found[0].File) {
			files = append(files, found[0].File)
		}
	}
	return files
}

// Paths lists where the files are.
func Paths(files []*File) []string {
	return lists.Map(files, func(f *File) string { return f.Path })
}

// Beside names a file of the driver's in the folder of the first file.
func (w *Work) Beside(name string) string { return path.Join(path.Dir(w.First.Path), name) }

// MissingReply is the whole reply of a compiled driver for a function of which no definition was found.
func (w *Work) MissingReply(wanted Function) string {
	var names []string
	for _, f := range w.Files {
		if f.mayDefine(wanted.Name) {
			return w.UnservedReply(wanted)
		}
		for _, d := range f.Definitions {
			names = append(names, d.Name())
		}
	}
	return string(encode(nil, List{"missing", "", strings.Join(names[:min(len(names), 30)], " ")}))
}

// LastReply is for a function that no line of a driver can call.
func (w *Work) LastReply(f Function, parameters func(Definition) []syntax.Tokens) string {
	found := w.Find(f.Name)
	if len(found) == 0 {
		return w.MissingReply(f)
	} else if slices.ContainsFunc(found, func(d Definition) bool { return len(parameters(d)) == len(f.Params) }) {
		return w.UnservedReply(f)
	}
	return w.UnfitReply(f)
}

// UnfitReply is for a function that plainly does not take the arguments.
func (w *Work) UnfitReply(f Function) string { return w.refusal("unfit", f) }

// UnservedReply is for a function that may be right, though the driver cannot call it.
func (w *Work) UnservedReply(f Function) string { return w.refusal("unserved", f) }

func (w *Work) refusal(how string, f Function) string {
	return string(encode(nil, List{how, "write it as " + w.First.calling.Declare(f)}))
}

// LengthsReply asks for the lengths of a result that the function does not tell.
func LengthsReply() string { return string(encode(nil, List{"lengths", ""})) }
