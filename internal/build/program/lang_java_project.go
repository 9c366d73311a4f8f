package program

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grader/internal/lang/syntax"
)

// mentionQuotedNames counts the classes that strings name as used, for a file that loads classes by name.
func mentionQuotedNames(u *unit) {
	tokens, _ := syntax.ByID("java").Tokenize(string(u.Data))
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
func (p *Plan) starterFor(st start) []byte {
	const newMains = 25
	major, _, _ := strings.Cut(p.tool.Version, ".")
	if version, err := strconv.Atoi(major); err != nil || version >= newMains {
		return nil
	}
	tokens, _ := st.traits.Tokenize(string(st.Data))
	for i := range tokens {
		if !tokens.Are(i, "void", "main", "(") {
			continue
		}
		if tokens[i].Depth == 0 && len(st.Types) == 0 {
			p.Obstacles = append(p.Obstacles, obstacle{"error", "a main outside any class needs Java 25; this machine has " + p.tool.Version})
		}
		modifiers := tokens[max(0, i-3):i]
		has := func(word string) bool {
			return slices.ContainsFunc(modifiers, func(t syntax.Token) bool { return t.Is(word) })
		}
		if tokens[i].Depth == 0 || has("static") && (has("public") || st.Mentions["interface"]) && !tokens.Are(i+3, ")") {
			return nil
		}
	}
	p.Notes = append(p.Notes, "main is not public static void main(String[]), and was started as Java 25 would start it")
	return bytes.Replace(embeddedFile("support/Start.java.txt"), []byte("{{binary_class}}"), []byte(p.Class), 1)
}

// addResources puts on the class path what an IDE would: the files that lie among the sources, and those of a resources folder.
func (p *Plan) addResources(w *workspace, used []*unit) {
	if !slices.ContainsFunc(used, func(u *unit) bool {
		return u.Mentions["getResource"] || u.Mentions["getResourceAsStream"] || u.Mentions["getSystemResourceAsStream"] || u.Mentions["ResourceBundle"] ||
			u.Mentions["CsvFileSource"]
	}) {
		return
	}
	p.resources = true
	// The entry file's folder stands for its package's, whatever it is called.
	inPackage := path.Join(outFolder, strings.ReplaceAll(used[0].Package, ".", "/"))
	for _, f := range w.everything() {
		relative, _ := filepath.Rel(path.Dir(used[0].Path), f.Path) // both are relative
		names := []string{path.Join(inPackage, relative)}
		if _, rest, found := strings.Cut("/"+f.Path, "/resources/"); found {
			names = append(names, path.Join(outFolder, rest))
		}
		for _, name := range names {
			if strings.HasPrefix(name, outFolder+"/") && !slices.Contains([]string{".class", ".java"}, path.Ext(name)) && !p.clashes(name) {
				p.put(name, f.Data)
			}
		}
	}
}
