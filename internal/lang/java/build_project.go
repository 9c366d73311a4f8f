package java

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
)

func loadsClasses(code syntax.Tokens) bool {
	return slices.ContainsFunc(code, func(t syntax.Token) bool { return t.Is("forName", "loadClass", "exec") })
}

// linkByName compiles the classes that an included file loads by name: those that it spells out, or else all.
func linkByName(w *program.Workspace) {
	for _, u := range lists.Filter(w.Units, func(u *program.Unit) bool { return u.Given && loadsClasses(w.Tokens(u)) }) {
		byType := map[string]*program.Unit{}
		for _, other := range w.Units {
			if other.Given || other.IsTestOrTool() || len(other.Types) == 0 {
				continue
			}
			if name := other.Types[0]; byType[name] == nil || fspath.Stem(other.Path) == name {
				byType[name] = other
			}
		}
		names := slices.Sorted(maps.Keys(byType))
		if spelled := lists.Filter(names, func(name string) bool { return strings.Contains(string(u.Data), name+`"`) }); len(spelled) > 0 {
			names = spelled
		}
		for _, name := range names {
			u.Needs = append(u.Needs, byType[name])
		}
	}
}

// mentionQuotedNames counts the classes that strings name as used, for a file that loads classes by name.
func mentionQuotedNames(u *program.Unit) {
	tokens, _ := grammar.Tokenize(string(u.Data))
	for _, t := range tokens {
		if t.Kind != syntax.Literal {
			continue
		}
		for name := range strings.SplitSeq(t.Unquoted(), ".") {
			u.Mentions[name] = u.Mentions[name] || !slices.Contains(u.Types, name)
		}
	}
	maps.DeleteFunc(u.Mentions, func(_ string, used bool) bool { return !used })
}

// starterFor returns a class that calls the new forms of main, such as void main(), for a JDK that would not. It is nil if none is needed.
func starterFor(p *program.Plan, st program.Start) []byte {
	const newMains = 25
	major, _, _ := strings.Cut(p.Tool.Version, ".")
	if version, err := strconv.Atoi(major); err != nil || version >= newMains {
		return nil
	}
	tokens, _ := grammar.Tokenize(string(st.Data))
	for i := range tokens {
		if !tokens.Are(i, "void", "main", "(") {
			continue
		}
		if tokens[i].Depth == 0 && len(st.Types) == 0 {
			p.HoldIf("error", "a main outside any class needs Java 25; this machine has "+p.Tool.Version)
		}
		modifiers := tokens[max(0, i-3):i]
		has := func(word string) bool {
			return slices.ContainsFunc(modifiers, func(t syntax.Token) bool { return t.Is(word) })
		}
		usual := has("static") && (has("public") || st.Mentions["interface"]) && !tokens.Are(i+3, ")")
		if tokens[i].Depth == 0 || usual {
			return nil
		}
	}
	p.Notes = append(p.Notes, "main is not public static void main(String[]), and was started as Java 25 would start it")
	return []byte(strings.Replace(starterSource, "{{binary_class}}", p.Class, 1))
}

// addResources puts on the class path what an IDE would: the files that lie among the sources, and those of a resources folder.
func addResources(p *program.Plan, w *program.Workspace, used []*program.Unit) {
	if !slices.ContainsFunc(used, func(u *program.Unit) bool {
		loaders := []string{"getResource", "getResourceAsStream", "getSystemResourceAsStream", "ResourceBundle", "CsvFileSource"}
		return slices.ContainsFunc(loaders, func(name string) bool { return u.Mentions[name] })
	}) {
		return
	}
	p.Resources = true
	// The entry file's folder stands for its package's, whatever it is called.
	inPackage := path.Join(program.OutFolder, strings.ReplaceAll(used[0].Package, ".", "/"))
	teachersFirst := slices.Clone(w.Others)
	slices.Reverse(teachersFirst)
	for _, f := range append(teachersFirst, w.Everything()...) {
		relative, _ := filepath.Rel(path.Dir(used[0].Path), f.Path) // both are relative
		names := []string{path.Join(inPackage, relative)}
		if _, rest, found := strings.Cut("/"+f.Path, "/resources/"); found {
			names = append(names, path.Join(program.OutFolder, rest))
		}
		for _, name := range names {
			if strings.HasPrefix(name, program.OutFolder+"/") && !slices.Contains([]string{".class", ".java"}, path.Ext(name)) &&
				!p.Clashes(name) {
				p.Put(name, f.Data)
			}
		}
	}
}
