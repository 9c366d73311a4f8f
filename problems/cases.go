package problems

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/submission/junk"
)

func (l *loader) cases(list yamlfile.Value, shared Case) []Case {
	entries := list.List()
	cases := slices.Grow([]Case(nil), len(entries))
	for _, v := range entries {
		if l.count > maxCases {
			break
		}
		before := len(cases)
		v.Name = "a case"
		cases = l.appendEntry(cases, v, shared)
		l.count += len(cases) - before
		if l.count > maxCases {
			v.Fail("split the problem, or lower a count", "the problem has more than %d cases", maxCases)
		}
		l.claimNames(v, cases[before:])
	}
	return cases
}

func (l *loader) claimNames(v yamlfile.Value, cases []Case) {
	for _, c := range cases {
		if line := l.names[c.Name]; line != 0 {
			v.Fail("rename one; with files, a name is put before each stem",
				"two cases are named %s; the first is on line %d", yamlfile.Quote(c.Name), line)
			return
		}
		if c.Name != "" {
			l.names[c.Name] = v.Line
		}
	}
}

// appendEntry appends the cases that one item of a list stands for.
func (l *loader) appendEntry(cases []Case, v yamlfile.Value, shared Case) []Case {
	m := v.Map(l.caseKeys...)
	if !v.IsMap() {
		return cases
	}
	for _, r := range l.readers {
		if r.ReadsSource && slices.ContainsFunc(r.Marks, func(key string) bool { return m.Get(key).Present() }) {
			return append(cases, r.Read(Entry{Value: v, Keys: m, Case: Case{Line: v.Line}, Hidden: l.inHiddenGroup})...)
		}
	}
	c := l.settings(m, shared)
	c.Name, c.Line = name(m.Get("name")), v.Line
	c.Input = l.data(m.Get("input"), m.Get("input_file"))
	c.Answer = Data{File: l.path(m.Get("answer_file"), aFile)}
	if stated := m.Get("answer"); stated.Present() {
		e := l.expectation(stated)
		c.Answer, c.Match = e.Data, e.Match
		if c.Match.Kind != "" && l.p.Interactor != nil {
			stated.Fail("write the answer as text", "an interactor alone judges the run, so the answer cannot be matched")
		}
	}
	l.call(m, &c)
	// A mistyped key is reported already; a key that seems missing because of it needs no second report.
	mistyped := slices.ContainsFunc(m, func(entry yamlfile.Value) bool { return !slices.Contains(l.caseKeys, entry.Name) })

	source := onlyOne(m, l.sourceKeys...)
	answer := onlyOne(m, "answer", "answer_file")
	if !answer.Present() && m.Get("exit").Or(m.Get("stderr")).Or(m.Get("writes")).Present() {
		c.Match.Kind = Any
	}
	called := len(c.Given) > 0 || slices.ContainsFunc(callKeys, func(key string) bool { return m.Get(key).Present() })
	if source.Name != "generate" && !mistyped {
		refuseKeys(m, "%s is only for a case with generate", "seed", "count")
	}
	var own kindReader
	for _, r := range l.readers {
		if slices.Contains(r.Marks, source.Name) {
			own = r
		}
	}
	for _, r := range l.readers {
		for _, option := range r.Options {
			if m.Get(option).Present() && !mistyped && !slices.Contains(own.Options, option) {
				refuseKeys(m, "%s is only for a case with "+r.Marks[0], option)
			}
		}
	}
	switch {
	case own.Reader != nil:
		return append(cases, own.Read(Entry{v, m, c, l.inHiddenGroup, mistyped})...)
	case source.Name == "files":
		refuseKeys(m, "%s cannot go with files, whose answers are the .ans or .out files beside them", "answer", "answer_file")
		return l.appendFiles(cases, source, c)
	case mistyped:
	case !source.Present() && !called:
		v.Fail(`add input, input_file, generate or files; write input: "" for none`, "this case has no input")
	case !answer.Present() && l.needsAnswer(c):
		v.Fail("add answer or answer_file, or give the problem a reference", "this case has no answer")
	}
	if source.Name == "generate" {
		return l.appendGenerated(cases, m, c)
	}
	return append(cases, c)
}

// onlyOne returns the entry that has one of keys, which exclude each other.
func onlyOne(m yamlfile.Map, keys ...string) yamlfile.Value {
	var first yamlfile.Value
	for _, v := range m {
		if slices.Contains(keys, v.Name) {
			if first.Present() {
				v.Fail(`remove one, or start a new case with "- "`, "a case cannot have both %s and %s", first.Name, v.Name)
			}
			first = first.Or(v)
		}
	}
	return first
}

func (l *loader) data(inline, file yamlfile.Value) Data {
	if inline.Present() {
		return Data{Inline: true, Text: inline.Data()}
	}
	return Data{File: l.path(file, aFile)}
}

func (l *loader) needsAnswer(c Case) bool {
	return c.Match.Kind != Any && l.p.Reference == nil && l.p.Interactor == nil && cmp.Or(c.Compare, &l.p.Compare).Mode != Checker
}

func (l *loader) appendGenerated(cases []Case, m yamlfile.Map, c Case) []Case {
	if l.p.Generator == nil {
		m.Get("generate").Fail("add generator: FILE at the top", "generate needs a generator")
	}
	args := words(m.Get("generate"))
	seed := m.Get("seed").Int(1, math.MinInt64, math.MaxInt64)
	count := m.Get("count").Int(1, 1, maxCases)
	if seed > math.MaxInt64-(count-1) {
		m.Get("seed").Fail("use a smaller seed", "seed plus count does not fit in 64 bits")
	}
	if count > 1 && c.Match.Kind == "" {
		refuseKeys(m, "one %s cannot serve several generated cases", "answer", "answer_file")
	}
	stem, numbered := c.Name, c.Name != "" && m.Get("count").Present()
	for i := range count {
		c.Generate = &Generate{Args: args, Seed: seed + i}
		if numbered {
			c.Name = stem + "-" + strconv.FormatInt(i+1, 10)
		}
		cases = append(cases, c)
	}
	return cases
}

func (l *loader) appendFiles(cases []Case, v yamlfile.Value, c Case) []Case {
	pattern := localPath(v)
	if pattern == "" {
		return cases
	}
	inputs, err := doublestar.Glob(l.fsys, pattern, doublestar.WithNoFollow())
	if err != nil {
		v.Fail("close every [ and {", "files is not a valid pattern: %s", yamlfile.Quote(pattern))
		return cases
	}
	base, _ := doublestar.SplitPattern(pattern)
	below := func(file string) string { return strings.TrimPrefix(file, base+"/") }
	inputs = slices.DeleteFunc(inputs, func(file string) bool { return junk.Hidden(below(file)) })
	if len(inputs) == 0 {
		hint := "the pattern starts from the folder of this file"
		if _, err := fs.Stat(l.fsys, base); err != nil {
			hint = base + " " + yamlfile.Cause(err)
		}
		v.Fail(hint, "files matches nothing: %s", yamlfile.Quote(pattern))
	}
	slices.SortFunc(inputs, compareNumerically)
	inputs = slices.Compact(inputs)
	stems := map[string]int{}
	for _, input := range inputs {
		stems[fspath.Stem(input)]++
	}
	prefix := c.Name
	if prefix != "" {
		prefix += "-"
	}
	unanswered := c.Match
	for _, input := range inputs {
		if isAnswerFile(input) {
			v.Fail(`match only inputs, as in "data/*.in"`, "files matches the answer file %s", yamlfile.Quote(input))
			break
		}
		c.Name = prefix + fspath.Stem(input)
		if stems[fspath.Stem(input)] > 1 {
			c.Name = prefix + strings.TrimSuffix(below(input), path.Ext(input))
		}
		c.Input, c.Answer = Data{File: input}, Data{File: l.answerBeside(input)}
		if fault := nameFault(c.Name); fault != "" {
			v.Fail("rename the file", "the case name %s %s", yamlfile.Quote(c.Name), fault)
		}
		l.check(v, input, aFile)
		c.Match = unanswered
		if !c.Answer.Absent() {
			c.Match = Match{}
			l.check(v, c.Answer.File, aFile)
		} else if l.needsAnswer(c) {
			v.Fail("add it, or give the problem a reference", "%s has no .ans or .out file beside it", yamlfile.Quote(input))
		}
		cases = append(cases, c)
	}
	return cases
}
