package catches

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// disguised returns a solution that behaves as one, and also has the text of the other: the lines in which that differs
// stand in their places as comments, and its own are spaced anew. A test that looks for a word finds it in both disguises,
// and one that wants a line, a length or a digest fails on the disguised right solution.
func disguised(own, other *submission.Source) *submission.Source {
	changed := *own
	changed.Files = slices.Clone(own.Files)
	for i, f := range own.Files {
		language, text, others := unittest.LanguageOf(f.Path), string(f.Data), string(other.Files[i].Data)
		if language != nil && language.LineComment != "" && text != others {
			changed.Files[i].Data = []byte(withComments(language, text, others) + asStrings(language, text, others))
		}
	}
	return &changed
}

func withComments(language *syntax.Language, own, other string) string {
	lines, others := strings.Split(own, "\n"), strings.Split(other, "\n")
	code, comments := language.Tokenize(own)
	open := openLines(lines, slices.Concat(code, comments))
	differs := lists.Map(places(others, lines), func(at int) bool { return at >= 0 })
	if hasMarkup := language.Templates && (strings.Contains(own, "</") || strings.Contains(own, "/>")); hasMarkup {
		clear(open) // in JSX, blanks and comments are text
	} else {
		lines = strings.Split(respaced(own, code, differs), "\n")
	}
	above := make([]string, len(lines)+1) // the comments before each line
	add := func(at int, line string) {
		for at > 0 && !open[at] {
			at--
		}
		if at == 0 && strings.HasPrefix(own, "#!") {
			at = len(lines)
		}
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		above[at] += indent + language.LineComment + " " + line + " .\n" // so that no backslash ends it
	}
	for i, at := range places(strings.Split(own, "\n"), others) {
		if at >= 0 {
			add(at, others[i])
		}
	}
	if first := slices.Index(differs, true); first >= 0 { // the other may only lack lines
		add(first, "")
	}
	var out strings.Builder
	for i, line := range lines {
		out.WriteString(above[i] + line + "\n")
	}
	return out.String() + above[len(lines)]
}

// asStrings repeats the other's lines as statements that do nothing, for a test that strips the comments.
// Only the source of Python and JavaScript is there to be read when the tests run.
func asStrings(language *syntax.Language, own, other string) string {
	if !language.Script {
		return ""
	}
	statements, lines := "\"\";\n", strings.Split(other, "\n") // the other may only lack lines
	for i, at := range places(strings.Split(own, "\n"), lines) {
		if at >= 0 {
			statements += strconv.Quote(lines[i]) + ";\n"
		}
	}
	return statements
}

// respaced widens the gaps between the tokens of some lines.
func respaced(source string, code syntax.Tokens, chosen []bool) string {
	var out strings.Builder
	done := 0
	for _, t := range code {
		if chosen[t.Line-1] && !t.First && strings.HasSuffix(source[:t.Offset], " ") {
			out.WriteString(source[done:t.Offset] + " ")
			done = t.Offset
		}
	}
	return out.String() + source[done:]
}

// openLines says before which lines a comment may stand: not within a string or a comment, nor after a backslash.
func openLines(lines []string, tokens syntax.Tokens) []bool {
	open := make([]bool, len(lines)+1)
	for i := range open {
		open[i] = i == 0 || !strings.HasSuffix(lines[i-1], `\`)
	}
	for _, t := range tokens {
		for more := range strings.Count(t.Text, "\n") {
			open[t.Line+more] = false
		}
	}
	return open
}

// places aligns two versions of a file. For each of the other's lines it gives the own line before which it belongs, or -1 if both have it.
func places(own, other []string) []int {
	at := slices.Repeat([]int{-1}, len(other))
	next := 0
	for i, line := range other {
		const nearby = 30 // lines; beyond them an equal line is another one
		if skipped := slices.Index(own[next:min(len(own), next+nearby)], line); skipped == 0 || skipped > 0 && len(strings.TrimSpace(line)) > 2 {
			next += skipped + 1
		} else {
			at[i] = next
		}
	}
	return at
}

// A disguise has the syntax tree and the bytecode of what it hides, so no run shows that a test reads those.
var (
	structureWords   = []string{"__code__", "__doc__", "getsource", "getsourcelines", "include_str", "include_bytes"}
	structureImports = []string{"ast", "dis", "tokenize", "marshal", "go/ast", "go/parser", "go/scanner", "acorn"}
)

// readsStructure returns the word by which some tests seem to look into the code, or "".
func readsStructure(suites []*unittest.Suite) string {
	for _, s := range suites {
		for _, f := range s.Files() {
			language := unittest.LanguageOf(f.Path)
			if language == nil {
				continue
			}
			code, _ := language.Tokenize(string(f.Data))
			if i := slices.IndexFunc(code, func(t syntax.Token) bool { return t.Is(structureWords...) }); i >= 0 {
				return code[i].Text
			}
			for _, imported := range unittest.ImportsOf(language, string(f.Data)) {
				if module, _, _ := strings.Cut(imported, "."); slices.Contains(structureImports, module) {
					return module
				}
			}
		}
	}
	return ""
}
