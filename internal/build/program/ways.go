package program

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// maxCandidates bounds the files of one submission that are tried.
const maxCandidates = 8

// Choice is the ways in which a submission could be run. Only running them can tell which is the work.
type Choice struct {
	Ways      []Way // the likeliest first; never empty
	Ambiguous bool  // the favoured ways are different programs

	untried   []string
	source    *submission.Source
	spaces    []*Workspace
	settings  Settings
	languages table
}

// Way is a plan, with what the source alone says for and against it.
type Way struct {
	*Plan
	File     string // what it starts from, by the student's name for it
	Favoured bool   // by the rules for entry points
	Unlikely bool   // it looks like a test, a tool or an editor's sample

	start Start
}

// SameWork reports whether two ways share the student's code: one uses the other's file, or a copy of it.
func (w Way) SameWork(other Way) bool {
	a, b := w.start, other.start
	copies := string(a.Data) == string(b.Data) && len(a.Needs)+len(b.Needs) == 0
	return a.Unit == b.Unit || a.uses(b) || b.uses(a) || copies
}

// Ways is Plan for a student's work: it returns the other candidates too, and does not refuse a few that look alike.
func (h *Host) Ways(ctx context.Context, s *submission.Source, settings Settings) (*Choice, error) {
	return h.ways(ctx, s, settings, true)
}

// rank orders the candidates, and leaves out those not worth a try.
func rank(favoured, rest []Start) []Way {
	var ways []Way
	for i, st := range slices.Concat(favoured, rest) {
		ways = append(ways, Way{File: st.Original, Favoured: i < len(favoured), start: st})
	}
	if len(ways) == 1 {
		return ways
	}
	// An editor's sample greets the world, and reads nothing.
	idle := make([]bool, len(ways))
	var anyWork, anyReads bool
	for i, w := range ways {
		driven := slices.ContainsFunc(ways, func(other Way) bool { return other.start.Unit == w.start.Unit && other.start.Driver != nil })
		idle[i], ways[i].Unlikely = !driven && !w.start.readsInput(), w.start.IsTestOrTool() || hasToolName(w.File)
		anyWork, anyReads = anyWork || !ways[i].Unlikely, anyReads || !ways[i].Unlikely && !idle[i]
	}
	for i, w := range ways {
		isTool := w.Unlikely && anyWork && (anyReads || idle[i])
		isSample := idle[i] && (anyReads || w.start.greets())
		ways[i].Unlikely = isTool || isSample
	}
	// An old copy must not stand in for work that fails.
	ways = lists.Filter(ways, func(w Way) bool { return w.Favoured || !anyReads || !w.start.IsTestOrTool() })
	order := func(w Way) int {
		return slices.Index([]bool{w.Favoured, !w.Unlikely, true}, true)
	}
	slices.SortStableFunc(ways, func(a, b Way) int { return cmp.Compare(order(a), order(b)) })
	return ways
}

// The lists of words below do not find work that passes: trying the candidates does that. They decide what
// trying cannot, whether work that fails is graded or held because another file may be the real work.

// readsInput errs towards yes.
func (st Start) readsInput() bool {
	units := Closure(st.Unit)
	if st.traits.Link == nil || st.traits.hasHeaders() { // the other files are compiled with it
		units = append(units, lists.Filter(st.Units, func(u *Unit) bool { return !u.Entry })...)
	}
	words, _ := wordsAndLiterals(units, syntax.ByID(st.Syntax))
	return st.Driver != nil || st.Syntax == "" ||
		text.ContainsAny(words, "input", "stdin", "scan", " cin", "read", "getc", "gets", "getline",
			"open", "argv", "args.", "env args", "parse_args", "system. in")
}

func (st Start) greets() bool {
	return !st.Given && len(st.Data) < 2000 &&
		text.ContainsAny(strings.ToLower(string(st.Data)), "hello world", "hello, world", "hello and welcome", "pycharm")
}

// hasToolName recognises what a course hands out beside the file to write.
func hasToolName(file string) bool {
	words := strings.FieldsFunc(strings.ToLower(file), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"starter", "skeleton", "template", "handout", "provided", "example", "sample", "demo"}, word)
	}) || slices.Contains([]string{"test", "tests", "tester", "check", "checker", "grade", "grader", "autograder", "judge", "submit",
		"run", "build", "compile", "gen", "generator", "gradlew", "mvnw"}, strings.ToLower(fspath.Stem(file)))
}

// otherLanguages are the extensions of programs that a course might be handed by mistake.
var otherLanguages = []string{".kt", ".cs", ".rb", ".ts", ".swift", ".scala", ".hs", ".php", ".pl", ".r", ".m", ".lua", ".dart", ".jl",
	".pas", ".ml", ".rkt"}

// mayHoldCode are the extensions of files that could not be read, and may hold work in any language.
var mayHoldCode = append([]string{".py2", ".ipynb"}, closedArchives...)

// looksLikeCode tells a program that was saved as plain text, or with no extension, from notes and data.
func looksLikeCode(data []byte) bool {
	starts := []string{"#include", "print(", "console.log(", "func main(", "fn main(", "public static void main("}
	for line := range strings.Lines(string(data)) {
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(strings.TrimSpace(line), start) }) {
			return true
		}
	}
	return false
}

// Untried names the files that could be the work, and that no way runs. It may open archives, so ask only after a failure.
// passing is the language of a way that passed some case, or "". That way is then at work on the problem,
// and a file in another language is taken for a stray.
func (c *Choice) Untried(passing string) []string {
	if len(c.spaces) == 0 {
		return nil
	}
	var units []*Unit
	for _, w := range c.spaces {
		units = append(units, w.Units...)
	}
	idle := !slices.ContainsFunc(c.Ways, func(w Way) bool { return w.start.readsInput() })
	couldBeWork := func(f submission.File) bool {
		code, _ := submission.RepairText(f.Data)
		if isBlank(code) || hasToolName(f.Path) || (&Unit{Original: f.Path}).IsTestOrTool() ||
			slices.ContainsFunc(units, func(u *Unit) bool {
				return string(u.Data) == string(code) || string(u.handedIn) == string(f.Data)
			}) {
			return false
		}
		name := strings.TrimSuffix(strings.ToLower(f.Path), ".txt")
		l := c.languages.byExtension(name)
		foreign := l != nil && l.ID != passing || l == nil && slices.Contains(otherLanguages, path.Ext(name))
		if foreign && passing != "" && !idle {
			return false
		}
		unnamedCode := path.Ext(name) == "" && !isNotData(f) && looksLikeCode(code)
		isCode := l != nil || foreign || unnamedCode || slices.Contains(mayHoldCode, path.Ext(name))
		return isCode || idle && isScript(f)
	}
	names := slices.Clone(c.untried)
	if idle && !slices.ContainsFunc(c.Ways, func(w Way) bool { return !w.start.greets() }) {
		// Only an editor's sample could be started, so the work may be a file that lacks an entry point.
		for _, u := range units {
			used := slices.ContainsFunc(c.Ways, func(w Way) bool { return slices.Contains(Closure(w.start.Unit), u) })
			isOwnSource := !u.Given && !u.Header && !isBlank(u.Data)
			if isOwnSource && !used && !u.IsTestOrTool() && !hasToolName(u.Original) {
				names = append(names, u.Original)
			}
		}
	}
	for _, f := range c.source.Files {
		displaced := Provided(c.settings.Includes[c.Ways[0].Language]).named(f.Path) != nil
		alone := !slices.ContainsFunc(units, func(u *Unit) bool { return !u.Given })
		isUnit := slices.ContainsFunc(units, func(u *Unit) bool { return !u.Given && u.Original == f.Path })
		passedOver := !isUnit && (!displaced || alone)
		if c.settings.Language == "" && passedOver && couldBeWork(f) {
			names = append(names, f.Path)
		}
	}
	for _, f := range c.source.Aside {
		inner, err := submission.Unpack(f.Path, []submission.File{f})
		if !hasToolName(f.Path) && (err != nil || slices.ContainsFunc(inner, couldBeWork)) {
			names = append(names, f.Path)
		}
	}
	return names
}
