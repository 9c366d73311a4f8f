package rule

import (
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
	"grader/problems"
)

type reader struct{ *problems.Loader }

func (reader) Finish() {}

// Read reads a case that looks at the source. It takes nothing from its group, as it runs nothing.
func (l reader) Read(e problems.Entry) []problems.Case {
	m := e.Keys
	for _, entry := range m {
		if entry.Name != "name" && !slices.Contains(keys, entry.Name) && l.IsCaseKey(entry.Name) {
			entry.Fail(`make the rule a case of its own, starting with "- "`,
				"%s cannot go with forbid, require or in, which run nothing", entry.Name)
		}
	}
	r := &problems.Rules{Forbid: l.entries(m.Get("forbid")), Require: l.entries(m.Get("require"))}
	if in := m.Get("in"); in.Present() {
		r.In = strings.TrimSuffix(l.Name(in), "()")
		if strings.ContainsAny(r.In, " ,()") {
			in.Fail("write one name; give each function a case of its own", "%s is not the name of a function", yamlfile.Quote(r.In))
		}
	}
	if len(r.Forbid)+len(r.Require) == 0 {
		e.Fail("add forbid: [...] or require: [...]", "this case forbids and requires nothing")
	}
	for _, entry := range r.Require {
		if slices.Contains(r.Forbid, entry) {
			e.Fail("remove one", "%s is both forbidden and required", yamlfile.Quote(entry))
		}
	}
	return []problems.Case{{Name: l.Name(m.Get("name")), Line: e.Line, Rules: r, Match: problems.Match{Kind: problems.Any}}}
}

func (l reader) entries(list yamlfile.Value) (entries []string) {
	for _, item := range list.OneOrMore() {
		entry, ok := item.Text()
		entry = strings.TrimSpace(entry)
		switch fault := l.NameFault(entry); {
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
