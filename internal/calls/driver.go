package calls

import (
	"embed"
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
	"grader/internal/syntax"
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
	define  func(f *file) []definition
	drive   func(w *work) submission.Harnessed
	declare func(f Function) string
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

// Declare writes a signature as a student would in a language, or returns "" for one that has no driver.
func Declare(id string, f Function) string {
	if l, ok := languageOf(id); ok {
		return l.declare(f)
	}
	return ""
}

// file is a source file of the student's.
type file struct {
	submission.File
	tokens      syntax.Tokens
	definitions []definition
}

// definition is a function that a file defines.
type definition struct {
	file  *file
	at    int      // the index of its name
	scope []string // the classes, namespaces or modules around it
}

func (d definition) name() string { return d.file.tokens[d.at].Text }

// work is a submission in one language, and the file of it to look in first.
type work struct {
	Rules
	syntax string
	files  []*file
	first  *file
}

// Harness makes a whole program of the files in one language. It gives several when files tie in having most of the functions.
func (r Rules) Harness(syntaxID string, sources []submission.File) []submission.Harnessed {
	l, ok := languageOf(syntaxID)
	if !ok {
		return nil
	}
	var files, best []*file
	most := 0
	for _, source := range sources {
		f := &file{File: source}
		f.tokens, _ = syntax.ByID(syntaxID).Tokenize(string(source.Data))
		f.definitions = l.define(f)
		files = append(files, f)
		found := len(slices.DeleteFunc(r.names(), func(name string) bool { return len(f.find(name)) == 0 }))
		switch {
		case best == nil || found > most || most == 0 && len(f.definitions) > len(best[0].definitions):
			best, most = []*file{f}, found
		case found == most && found > 0 && string(f.Data) != string(best[0].Data):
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

// find lists the definitions of a name, those spelled exactly so first.
func (f *file) find(name string) (found []definition) {
	for _, d := range f.definitions {
		if d.name() == name {
			found = slices.Insert(found, 0, d)
		} else if Plain(d.name()) == Plain(name) {
			found = append(found, d)
		}
	}
	return found
}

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

// missingReply is the whole reply of a compiled driver for a function that no file has.
func (w *work) missingReply() string {
	var names []string
	for _, f := range w.files {
		for _, d := range f.definitions {
			names = append(names, d.name())
		}
	}
	return string(encode(nil, List{"missing", "", strings.Join(names[:min(len(names), 30)], " ")}))
}

func (w *work) unfitReply(f Function) string {
	l, _ := languageOf(w.syntax)
	return string(encode(nil, List{"unfit", "write it as " + l.declare(f)}))
}

// blank overwrites the tokens from first to last with spaces, so that every line keeps its number.
func (f *file) blank(code []byte, first, last int) {
	end := f.tokens[min(last, len(f.tokens)-1)]
	for i := f.tokens[first].Offset; i < end.Offset+len(end.Text); i++ {
		if code[i] != '\n' {
			code[i] = ' '
		}
	}
}

// start finds the first token of the declaration that a name is in.
func (d definition) start() int {
	ts, i := d.file.tokens, d.at
	for i > 0 && (ts[i-1].Depth > ts[d.at].Depth || !ts[i-1].Is(";", "{", "}", ":") && ts[i-1].Kind != syntax.Directive) {
		i--
	}
	return i
}

// body returns the index of the brace that opens a definition's body, or -1.
func (d definition) body() int {
	ts := d.file.tokens
	for i := d.at; i < len(ts) && ts[i].Depth >= ts[d.at].Depth; i++ {
		if ts[i].Depth == ts[d.at].Depth && ts[i].Text == ";" {
			break
		} else if ts[i].Depth == ts[d.at].Depth && ts[i].Text == "{" {
			return i
		}
	}
	return -1
}

// withoutMain returns a file's code with its scratch main taken out.
func (f *file) withoutMain() []byte {
	code := slices.Clone(f.Data)
	for _, d := range f.definitions {
		if d.name() == "main" && len(d.scope) == 0 && d.body() >= 0 && f.tokens[d.body()].Close < len(f.tokens) {
			f.blank(code, d.start(), f.tokens[d.body()].Close)
		}
	}
	return code
}

// split parts the tokens between the bracket at open and its partner at their commas, but not those inside <>.
func split(ts syntax.Tokens, open int) (parts []syntax.Tokens) {
	if !ts.Are(open, "(") {
		return nil
	}
	from, angles := open+1, 0
	for i := from; i <= ts[open].Close && i < len(ts); i++ {
		angles += strings.Count("<", ts[i].Text) - strings.Count(">", ts[i].Text)
		if i == ts[open].Close || ts[i].Text == "," && ts[i].Depth == ts[open].Depth+1 && angles <= 0 {
			if i > from {
				parts = append(parts, ts[from:i])
			}
			from = i + 1
		}
	}
	return parts
}

func join(ts syntax.Tokens) string {
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = t.Text
	}
	return strings.Join(words, " ")
}

func has(ts syntax.Tokens, texts ...string) bool {
	return slices.ContainsFunc(ts, func(t syntax.Token) bool { return t.Is(texts...) })
}

// scopes follows the named blocks that a walk over tokens is in. A block without a name hides what is inside it.
type scopes struct {
	names   []string
	pending string
	named   bool
}

// step takes the next token, and reports whether only named blocks are around it.
func (s *scopes) step(t syntax.Token) bool {
	s.names = s.names[:min(len(s.names), t.Depth)]
	open := len(s.names) == t.Depth
	if open && t.Is("{", ";", "(", "=") {
		if t.Text == "{" && s.named {
			s.names = append(s.names, s.pending)
		}
		s.named = false
	}
	return open
}

func (s *scopes) expect(name string) { s.pending, s.named = name, true }

func (s *scopes) list() []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return name == "" })
}

func camel(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		if word != "" {
			words[i+1] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

func snake(name string) string {
	var out strings.Builder
	for i, r := range name {
		if r >= 'A' && r <= 'Z' {
			if r += 'a' - 'A'; i > 0 && name[i-1] != '_' {
				out.WriteByte('_')
			}
		}
		out.WriteRune(r)
	}
	return out.String()
}

// params writes each parameter of a function, with commas between.
func (f Function) params(write func(p Param) string) string {
	words := make([]string, len(f.Params))
	for i, p := range f.Params {
		words[i] = write(p)
	}
	return strings.Join(words, ", ")
}

// spell writes a type from the words for bool, int, long, float, string and void, and the text around an array's item.
func (t Type) spell(words, before, after string) string {
	base := strings.Split(words, ",")[slices.Index([]string{"bool", "int", "long", "float", "string", "void"}, t.Base)]
	return strings.Repeat(before, t.Dims) + base + strings.Repeat(after, t.Dims)
}
