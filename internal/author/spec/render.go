package spec

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"grader/internal/build/langfile"
	"grader/problems"
)

// fields is the "key: value" entries of a mapping.
type fields []string

func (f *fields) add(key, value string) { *f = append(*f, key+": "+value) }

func (f *fields) addIf(wanted bool, key, value string) {
	if wanted {
		f.add(key, value)
	}
}

func (f *fields) word(key, s string)              { f.addIf(s != "", key, Word(s)) }
func (f *fields) words(key string, list []string) { f.addIf(len(list) > 0, key, wordList(list)) }

// list adds a block sequence, at the given indent, of items that are already rendered.
func (f *fields) list(key string, indent int, items []string) {
	if len(items) == 0 {
		f.add(key, "[]")
		return
	}
	dash := "\n" + strings.Repeat(" ", indent) + "- "
	*f = append(*f, key+":"+dash+strings.Join(items, dash))
}

func wordList(list []string) string {
	items := make([]string, len(list))
	for i, s := range list {
		items[i] = Word(s)
	}
	return FlowList(items)
}

func oneOrList(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return FlowList(items)
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// Text returns a problem.yaml for p, to lie among its files.
func Text(p *problems.Problem) []byte { return []byte(render(p, p.Name)) }

// render returns the problem.yaml of p in a folder of the given name.
func render(p *problems.Problem, folder string) string {
	f := fields{"format: 1"}
	f.addIf(p.Name != folder && p.Name != "", "name", Word(p.Name))
	f.addIf(p.Title != p.Name && p.Title != "", "title", Word(p.Title))
	f.word("statement", p.Statement)
	f.add("limits", FlowMap(limits(p.Limits, problems.Limits{Wall: problems.DefaultWall(0)})))
	if d := p.DeriveTime; d != nil {
		f.add("derive_time", fmt.Sprintf("{multiplier: %s, resolution: %s}", number(d.Multiplier), d.Resolution))
	}
	single := func(key string, program *problems.Program) {
		if program != nil {
			f.add(key, programs(*program))
		}
	}
	single("reference", p.Reference)
	single("generator", p.Generator)
	single("interactor", p.Interactor)
	f.addIf(len(p.Validators) > 0, "validator", programs(p.Validators...))
	f.addIf(p.Compare.Mode != problems.Lines && p.Compare.Mode != "", "compare", compare(p.Compare))
	f.words("allow", p.Allow)
	f.words("functions", p.Functions)
	f.words("public", p.Public)
	f.addIf(!p.Needs.None(), "needs", FlowMap(needs(p.Needs)))
	if len(p.Languages) > 0 {
		f = append(f, "languages:\n  "+Block(languages(p), 2))
	}
	var marks fields
	for _, m := range p.Manual {
		marks.add(Word(m.Name), mark(m))
	}
	f.addIf(len(marks) > 0, "manual", FlowMap(marks))
	f.addIf(p.Withheld > 0, "withheld", strconv.Itoa(p.Withheld))
	f = append(f, groups(p.Groups)...)
	if len(p.Submissions) > 0 {
		f.list("submissions", 2, submissions(p.Submissions))
	}
	return Block(f, 0) + "\n"
}

func needs(all problems.Needs) (f fields) {
	f.words("apt", all.Apt)
	for _, need := range all.Setup {
		f.words(need.Tool, need.Packages)
		if len(need.Files) > 0 {
			f.word(need.Tool, need.Files[0].File)
		}
	}
	return f
}

// limits lists what differs from base.
func limits(l, base problems.Limits) fields {
	var f fields
	f.addIf(l.Time != base.Time, "time", l.Time.String())
	if l.Time == base.Time {
		f.addIf(l.Wall != base.Wall, "wall", l.Wall.String())
	} else {
		f.addIf(l.Wall != problems.DefaultWall(l.Time) || base.Wall != problems.DefaultWall(base.Time), "wall", l.Wall.String())
	}
	f.addIf(l.Memory != base.Memory, "memory", size(l.Memory))
	f.addIf(l.Output != base.Output, "output", size(l.Output))
	return f
}

func size(n int64) string {
	unit := "B"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if n%1024 != 0 {
			break
		}
		n, unit = n/1024, larger
	}
	return strconv.FormatInt(n, 10) + unit
}

func languages(p *problems.Problem) fields {
	var all fields
	for _, id := range slices.Sorted(maps.Keys(p.Languages)) {
		l := p.Languages[id]
		var f fields
		f.word("driver", l.Driver)
		f.word("function", l.Function)
		f.word("include", l.Include)
		own := limits(l.Limits, p.Limits)
		f.addIf(len(own) > 0, "limits", FlowMap(own))
		var jars []string
		for _, jar := range l.Classpath {
			jars = append(jars, jar.File)
		}
		f.words("classpath", jars)
		for _, key := range langfile.Portable {
			switch value := l.Keys[key].(type) {
			case string:
				f.add(key, Word(value))
			case []string:
				f.add(key, wordList(value))
			case [][]string:
				commands := make([]string, len(value))
				for i, command := range value {
					commands[i] = wordList(command)
				}
				f.add(key, FlowList(commands))
			}
		}
		all.add(Word(id), FlowMap(f))
	}
	return all
}

func programs(list ...problems.Program) string {
	items := make([]string, len(list))
	for i, p := range list {
		switch {
		case p.Builtin != "":
			items[i] = Word("builtin:" + p.Builtin)
		case p.Protocol == "" && len(p.Args) == 0:
			items[i] = programPath(p)
		default:
			items[i] = FlowMap(call("path", p))
		}
	}
	return oneOrList(items)
}

// programPath keeps a file whose name starts with "builtin:" from being read as one.
func programPath(p problems.Program) string {
	if strings.HasPrefix(p.Path, "builtin:") {
		return Word("./" + p.Path)
	}
	return Word(p.Path)
}

func call(key string, p problems.Program) fields {
	var f fields
	f.add(key, programPath(p))
	f.word("protocol", string(p.Protocol))
	f.words("args", p.Args)
	return f
}

func compare(c problems.Compare) string {
	var f fields
	if c.Mode == problems.Checker {
		if len(c.Checkers) == 1 {
			f = call("checker", c.Checkers[0])
		} else {
			f.add("checker", programs(c.Checkers...))
		}
		f.addIf(c.AnswerIsData, "answer_is_data", "true")
		return FlowMap(f)
	}
	tolerance := func(key string, e *float64) {
		if e != nil {
			f.add(key, strconv.FormatFloat(*e, 'g', -1, 64))
		}
	}
	switch {
	case c.Mode != problems.Float:
		if !c.IgnoreCase && !c.ExactSpace && !c.KeepBOM {
			return string(c.Mode)
		}
		f.add("mode", string(c.Mode))
	case reflect.DeepEqual(c.Absolute, c.Relative):
		tolerance("float", c.Absolute)
	default:
		tolerance("absolute", c.Absolute)
		tolerance("relative", c.Relative)
	}
	f.addIf(c.IgnoreCase, "ignore_case", "true")
	f.addIf(c.ExactSpace, "exact_space", "true")
	f.addIf(c.KeepBOM, "keep_bom", "true")
	return FlowMap(f)
}

func submissions(list []problems.Submission) []string {
	items := make([]string, len(list))
	for i, s := range list {
		var f fields
		f.word("path", s.Path)
		f.add("expect", oneOrList(s.Expect))
		f.words("permit", s.Permit)
		f.word("language", s.Language)
		f.word("hint", s.Hint)
		items[i] = FlowMap(f)
	}
	return items
}

// mark renders a manual mark, as its maximum where that says all.
func mark(m problems.Mark) string {
	if !m.Bonus && m.Min == 0 {
		return number(m.Points)
	}
	var f fields
	f.add("max", number(m.Points))
	f.addIf(m.Min < 0, "min", number(m.Min))
	f.addIf(m.Bonus, "bonus", "true")
	return FlowMap(f)
}
