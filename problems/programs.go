package problems

import (
	"cmp"
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
	"grader/reference"
)

const (
	builtinPrefix    = "builtin:"
	largestTolerance = 1e18
	protocolHint     = "add protocol: testlib or protocol: kattis; they give opposite meanings to exit status 0"
)

func (l *loader) programs(top yamlfile.Map) {
	if v := top.Get("reference"); v.Present() {
		l.p.Reference = new(l.pathOrBuiltin(v))
	}
	if v := top.Get("generator"); v.Present() {
		l.p.Generator = new(l.pathOrBuiltin(v))
	}
	for _, v := range top.Get("validator").OneOrMore() {
		l.p.Validators = append(l.p.Validators, l.programWithArgs(v, Program{}, l.pathOrBuiltin))
	}
	if v := top.Get("interactor"); v.Present() {
		l.p.Interactor = new(l.programWithArgs(v, Program{}, l.ownProgram))
		if !v.IsMap() || !v.Entries().Get("protocol").Present() {
			v.Fail("write interactor: {path: FILE, protocol: testlib}, or protocol: kattis", "the interactor needs a protocol")
		}
	}
}

func (l *loader) pathOrBuiltin(v yamlfile.Value) Program {
	builtin, ok := strings.CutPrefix(v.String(), builtinPrefix)
	if !ok {
		return l.ownProgram(v)
	}
	if names := reference.Names(); !slices.Contains(names, builtin) {
		v.Fail(yamlfile.Choices(builtin, names), "there is no builtin %s", yamlfile.Quote(builtin))
	}
	return Program{Builtin: builtin}
}

func (l *loader) ownProgram(v yamlfile.Value) Program { return Program{Path: l.path(v, aProgram)} }

// programWithArgs reads a path or {path, protocol, args}. What is not stated comes from shared.
func (l *loader) programWithArgs(v yamlfile.Value, shared Program, find func(yamlfile.Value) Program) Program {
	var m yamlfile.Map
	where := v
	if v.IsMap() {
		m = v.Map(programKeys...)
		if where = m.Get("path"); !where.Present() {
			v.Fail("add path: FILE", "%s has no path", v.Name)
		}
	}
	p := find(where)
	p.Protocol, p.Args = cmp.Or(protocol(m.Get("protocol")), shared.Protocol), shared.Args
	if args := m.Get("args"); args.Present() {
		p.Args = words(args)
	}
	if p.Builtin != "" && (p.Protocol != "" || p.Args != nil) {
		v.Fail("remove them", "a builtin takes no protocol and no args")
	}
	return p
}

func protocol(v yamlfile.Value) Protocol { return Protocol(v.Choice(string(Testlib), string(Kattis))) }

// words reads a program's arguments.
func words(v yamlfile.Value) []string {
	list := v.Words()
	if slices.ContainsFunc(list, func(word string) bool { return strings.Contains(word, "\x00") }) {
		v.Fail("", "%s holds a NUL, which no argument can", v.Name)
	}
	return list
}

// compare returns nil when no rule is stated.
func (l *loader) compare(v yamlfile.Value) *Compare {
	if !v.Present() {
		return nil
	}
	m := yamlfile.Map{}
	mode := v
	if v.IsMap() {
		m = v.Map(compareKeys...)
		mode = m.Get("mode")
	}
	c := &Compare{Mode: Mode(mode.Choice(string(Lines), string(Tokens), string(Exact), string(Float), string(Checker),
		string(Contains), string(Trimmed)))}
	if m.Get("checker").Present() {
		return l.checkers(m, c.Mode)
	}
	refuseKeys(m, "%s needs a checker", "protocol", "args", "answer_is_data")
	if m.Get("float").Present() {
		refuseKeys(m, "float sets both tolerances, so %s cannot be given too", "absolute", "relative")
	}
	c.Absolute = tolerance(m.Get("absolute").Or(m.Get("float")))
	c.Relative = tolerance(m.Get("relative").Or(m.Get("float")))
	c.IgnoreCase, c.ExactSpace, c.KeepBOM = m.Get("ignore_case").Bool(false), m.Get("exact_space").Bool(false), m.Get("keep_bom").Bool(false)
	switch {
	case c.Mode == Lines || c.Mode == Exact || c.Mode == Trimmed:
		refuseKeys(m, "%s needs mode tokens or float", "float", "absolute", "relative", "ignore_case", "exact_space", "keep_bom")
	case c.Mode == Contains:
		refuseKeys(m, "%s needs mode tokens or float", "float", "absolute", "relative", "exact_space", "keep_bom")
	case c.Mode == Checker:
		v.Fail("write compare: {checker: FILE, protocol: testlib}", "compare names no checker")
	case c.Absolute != nil || c.Relative != nil:
		c.Mode = Float
	case c.Mode == Float:
		v.Fail("write compare: {float: 1e-6}", "float needs a tolerance")
	case !mode.Present():
		v.Fail("add mode: tokens, or write compare: {float: 1e-6}", "compare has no mode")
	}
	return c
}

func tolerance(v yamlfile.Value) *float64 {
	if !v.Present() {
		return nil
	}
	return new(v.Float(0, 0, largestTolerance))
}

func (l *loader) checkers(m yamlfile.Map, mode Mode) *Compare {
	refuseKeys(m, "%s has no effect with a checker", "float", "absolute", "relative", "ignore_case", "exact_space", "keep_bom")
	if mode != Checker {
		refuseKeys(m, "%s has no effect with a checker", "mode")
	}
	c := &Compare{Mode: Checker, AnswerIsData: m.Get("answer_is_data").Bool(false)}
	shared := Program{Protocol: protocol(m.Get("protocol")), Args: words(m.Get("args"))}
	for _, v := range m.Get("checker").OneOrMore() {
		checker := l.programWithArgs(v, shared, l.ownProgram)
		if checker.Protocol == "" && !m.Get("protocol").Present() {
			v.Fail(protocolHint, "the checker needs a protocol")
		}
		c.Checkers = append(c.Checkers, checker)
	}
	if len(c.Checkers) == 0 {
		m.Get("checker").Fail("name a file", "checker is empty")
	}
	return c
}

// refuseKeys reports each of keys that m has. The key fills in format.
func refuseKeys(m yamlfile.Map, format string, keys ...string) {
	for _, key := range keys {
		if v := m.Get(key); v.Present() {
			v.Fail("remove "+key, format, key)
		}
	}
}
