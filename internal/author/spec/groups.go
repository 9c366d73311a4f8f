package spec

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grader/internal/base/lists"
	"grader/problems"
)

// groups returns the top-level entries that hold the cases.
func groups(list []problems.Group) fields {
	pointed := slices.ContainsFunc(list, func(g problems.Group) bool { return g.Points != g.Weight() })
	var top fields
	var items []string
	// A value that all groups share is stated once, so that a group added later has it too.
	alike := len(list) > 0 && !slices.ContainsFunc(list, func(g problems.Group) bool { return g.GiveUpAfter != list[0].GiveUpAfter })
	if alike && list[0].GiveUpAfter > 0 {
		top.add("give_up_after", strconv.Itoa(list[0].GiveUpAfter))
	}
	for _, g := range list {
		var f fields
		f.word("name", g.Name)
		f.addIf(pointed, "points", number(g.Points))
		f.addIf(g.Bonus, "bonus", "true")
		f.addIf(g.Hidden, "hidden", "true")
		f.addIf(g.Scoring != problems.Each && g.Scoring != "", "scoring", string(g.Scoring))
		f.words("requires", g.Requires)
		f.addIf(!alike && g.GiveUpAfter > 0, "give_up_after", strconv.Itoa(g.GiveUpAfter))
		shared := sharedSettings(g.Cases)
		f = append(f, shared...)
		if len(list) == 1 && slices.Equal(f, fields{"name: cases"}) {
			top.list("cases", 2, cases(g.Cases, nil, 4))
			return top
		}
		f.list("cases", 6, cases(g.Cases, shared, 8))
		items = append(items, Block(f, 4))
	}
	top.list("groups", 2, items)
	return top
}

// settings returns the entries of a case that its group could state instead.
func settings(c problems.Case) fields {
	var f fields
	f.addIf(c.Raw, "raw", "true")
	f.addIf(c.IgnorePrompts, "prompts", "ignore")
	f.addIf(c.Transcript && c.TakesInput(), "prompts", "transcript")
	f.addIf(c.Memcheck != "", "memcheck", strings.Replace(string(c.Memcheck), "sanitizers", "true", 1))
	if c.Compare != nil {
		f.add("compare", compare(*c.Compare))
	}
	f.words("validator_args", c.ValidatorArgs)
	f.words("checker_args", c.CheckerArgs)
	var given fields
	for _, g := range c.Given {
		given.add(Word(g.Name), expectation(problems.Expectation{Data: g.Data}))
	}
	f.addIf(len(given) > 0, "given", FlowMap(given))
	return f
}

// calling returns the entries that say how a case starts the program, and what it expects besides a whole answer.
func calling(c problems.Case) fields {
	var f, stated fields
	silent := c.Input.Absent() && c.Generate == nil // it needs a key that excuses the input
	f.addIf(len(c.Args) > 0 || silent && c.Command == "", "args", wordList(c.Args))
	f.word("command", c.Command)
	f.addIf(c.Exit != "", "exit", string(c.Exit))
	if c.Stderr != nil {
		f.add("stderr", expectation(*c.Stderr))
	}
	var listed []string
	for _, w := range c.Writes {
		if w.ByReference() {
			listed = append(listed, w.Name)
		} else {
			stated.add(Word(w.Name), expectation(w.Expectation))
		}
	}
	f.words("writes", listed)
	f.addIf(len(stated) > 0, "writes", FlowMap(stated))
	f.addIf(c.Match.Kind != "" && c.TakesInput(), "answer", expectation(problems.Expectation{Data: c.Answer, Match: c.Match}))
	return f
}

// expectation renders one on a single line.
func expectation(e problems.Expectation) string {
	var f fields
	switch {
	case e.Match.Kind == problems.Any:
		f.add("any", "true")
	case e.Match.Kind != "":
		f.add(string(e.Match.Kind), oneLine(e.Data.Text))
		f.word("shown", e.Match.Shown)
	case e.Data.File != "":
		f.word("file", e.Data.File)
	default:
		return oneLine(e.Data.Text)
	}
	return FlowMap(f)
}

func oneLine(data string) string {
	if utf8.ValidString(data) {
		return strconv.Quote(data)
	}
	return Scalar(data, 0)
}

func sharedSettings(list []problems.Case) fields {
	if len(list) < 2 {
		return nil
	}
	shared := settings(list[0])
	for _, c := range list[1:] {
		own := settings(c)
		shared = slices.DeleteFunc(shared, func(entry string) bool { return !slices.Contains(own, entry) })
	}
	return shared
}

// Entry, as the Own.Data of a case, is written as it is. The loader will find the cases that it stands for.
type Entry struct {
	Fields []problems.Field
	Files  []string // that those cases need
}

// cases renders the items of a list, whose keys stand at indent.
func cases(list []problems.Case, shared fields, indent int) []string {
	var items []string
	for len(list) > 0 {
		if e, isEntry := list[0].Own.Data.(Entry); isEntry {
			items, list = append(items, FlowMap(ofKind(e.Fields))), list[1:]
			continue
		}
		own, count := list[0].Kind().Write(list)
		if list[0].Origin() != "" { // its keys name the cases
			isShared := func(entry string) bool { return slices.Contains(shared, entry) }
			f := append(ofKind(own), slices.DeleteFunc(settings(list[0]), isShared)...)
			items, list = append(items, Block(f, indent)), list[count:]
			continue
		}
		c, count := list[0], seriesLength(list)
		list = list[count:]
		var f fields
		if count > 1 {
			c.Name = strings.TrimSuffix(c.Name, "-1")
		}
		f.word("name", c.Name)
		if c.Traits().ReadsSource {
			items = append(items, FlowMap(append(f, ofKind(own)...)))
			continue
		}
		if c.Generate != nil {
			f.add("generate", generatorArgs(c.Generate.Args))
			f.add("seed", strconv.FormatInt(c.Generate.Seed, 10))
			f.addIf(count > 1, "count", strconv.Itoa(count))
		}
		f = append(f, slices.DeleteFunc(settings(c), func(entry string) bool { return slices.Contains(shared, entry) })...)
		data := func(key string, d problems.Data) {
			if d.Inline {
				f.add(key, Scalar(d.Text, indent+2))
			} else {
				f.word(key+"_file", d.File)
			}
		}
		switch {
		case own != nil:
			f = append(f, ofKind(own)...)
		case c.Match.Kind == "":
			data("input", c.Input)
			data("answer", c.Answer)
		default:
			data("input", c.Input)
		}
		f = append(f, calling(c)...)
		if c.Input.Inline || c.Answer.Inline {
			items = append(items, Block(f, indent))
		} else {
			items = append(items, FlowMap(f))
		}
	}
	return items
}

// ofKind renders a kind's own keys, but for those that are empty.
func ofKind(own []problems.Field) (f fields) {
	for _, field := range own {
		switch key := Word(field.Key); v := field.Value.(type) {
		case string:
			f.word(key, v)
		case []string:
			f.words(key, v)
		case problems.Text:
			f.add(key, oneLine(string(v)))
		case bool:
			f.addIf(v, key, "true")
		case []problems.Field:
			f.addIf(len(v) > 0, key, FlowMap(ofKind(v)))
		case [][]problems.Field:
			f.add(key, FlowList(lists.Map(v, func(item []problems.Field) string { return FlowMap(ofKind(item)) })))
		case float64:
			f.add(key, number(v))
		}
	}
	return f
}

func generatorArgs(args []string) string {
	if joined := strings.Join(args, " "); slices.Equal(strings.Fields(joined), args) {
		return strconv.Quote(joined)
	}
	return wordList(args)
}

// seriesLength counts the cases at the start of list that one entry with a count stands for. It is at least 1.
func seriesLength(list []problems.Case) int {
	first := list[0]
	stem, numbered := strings.CutSuffix(first.Name, "-1")
	if first.Generate == nil || !numbered || stem == "" || strings.TrimSpace(stem) != stem {
		return 1
	}
	for i, c := range list {
		if c.Generate == nil || !c.Answer.Absent() || c.Name != stem+"-"+strconv.Itoa(i+1) {
			return max(i, 1)
		}
		nextSeed := c.Generate.Seed >= first.Generate.Seed && c.Generate.Seed == first.Generate.Seed+int64(i)
		sameKeys := slices.Equal(settings(c), settings(first)) && slices.Equal(calling(c), calling(first))
		if !nextSeed || !sameKeys || !slices.Equal(c.Generate.Args, first.Generate.Args) {
			return max(i, 1)
		}
	}
	return len(list)
}
