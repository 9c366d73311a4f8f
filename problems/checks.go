package problems

import (
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
)

// Rules are what a case asks of the source. An entry is a run of tokens, or else loop or recursion.
type Rules struct {
	Forbid  []string `digest:"Rules.Forbid"`
	Require []string `digest:"Rules.Require"`
	In      string   `digest:"Rules.In"` // a function, with all that it calls; empty for the whole source
}

// Memcheck is the tool that checks a C or C++ program's use of memory: sanitizers or valgrind. The zero value is none.
type Memcheck string

// Runs reports whether the case starts the submission, which a rule or a linter does not.
func (c *Case) Runs() bool {
	return c.Rules == nil && (c.Command == "" || strings.Contains(c.Command, "PROGRAM"))
}

var ruleKeys = []string{"forbid", "require", "in"}

func memcheck(v yamlfile.Value, inherited Memcheck) Memcheck {
	if !v.Present() {
		return inherited
	}
	word, ok := v.Text()
	switch {
	case strings.EqualFold(word, "true"):
		return "sanitizers"
	case strings.EqualFold(word, "false") || !ok:
		return ""
	}
	return Memcheck(v.Choice("true", "false", "valgrind"))
}

// ruleCase reads a case that looks at the source. It takes nothing from its group, as it runs nothing.
func ruleCase(v yamlfile.Value, m yamlfile.Map) Case {
	for _, entry := range m {
		if entry.Name != "name" && !slices.Contains(ruleKeys, entry.Name) && slices.Contains(caseKeys, entry.Name) {
			entry.Fail(`make the rule a case of its own, starting with "- "`, "%s cannot go with forbid, require or in, which run nothing", entry.Name)
		}
	}
	r := &Rules{Forbid: ruleEntries(m.Get("forbid")), Require: ruleEntries(m.Get("require"))}
	if in := m.Get("in"); in.Present() {
		r.In = strings.TrimSuffix(name(in), "()")
		if strings.ContainsAny(r.In, " ,()") {
			in.Fail("write one name; give each function a case of its own", "%s is not the name of a function", yamlfile.Quote(r.In))
		}
	}
	if len(r.Forbid)+len(r.Require) == 0 {
		v.Fail("add forbid: [...] or require: [...]", "this case forbids and requires nothing")
	}
	for _, entry := range r.Require {
		if slices.Contains(r.Forbid, entry) {
			v.Fail("remove one", "%s is both forbidden and required", yamlfile.Quote(entry))
		}
	}
	return Case{Name: name(m.Get("name")), Line: v.Line, Rules: r, Match: Match{Kind: Any}}
}

func ruleEntries(list yamlfile.Value) (entries []string) {
	for _, item := range list.OneOrMore() {
		entry, ok := item.Text()
		entry = strings.TrimSpace(entry)
		switch fault := nameFault(entry); {
		case !ok:
		case fault != "":
			item.Fail(`write a run of tokens, such as sorted or "#include <algorithm>"`, "the entry %s %s", yamlfile.Quote(entry), fault)
		case strings.HasPrefix(entry, "/*"):
			item.Fail("rules read only code", "%s is a comment, and would match nothing", yamlfile.Quote(entry))
		case entry == "loops" || entry == "recursive":
			item.Fail("write loop or recursion", "%s would match only a name that is spelled so", yamlfile.Quote(entry))
		default:
			entries = append(entries, entry)
		}
	}
	return entries
}
