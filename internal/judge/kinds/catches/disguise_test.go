package catches

import (
	"slices"
	"strings"
	"testing"

	"grader/internal/base/lists"
	"grader/internal/lang/syntax"
)

func TestADisguiseChangesNoToken(t *testing.T) {
	for file, own := range map[string]string{
		"a.py": "#!/usr/bin/python3\ntext = '''a  b\nLINE c\n'''\nx = 1 + \\\n  LINE\ndef f():\n    return LINE + 'a b'",
		"a.c":  "#define TWICE(x) \\\n  (LINE + x)\n/* a\nLINE */\nint f(void) { return LINE; } // \\\nLINE\n",
		"a.js": "const s = `a\n${LINE} b\n`;\nconst r = LINE / 2;\n",
		"a.go": "package a\n\nvar s = `a\nLINE b`\nvar n = 1 +\n\tLINE\n",
	} {
		language := syntax.ByExtension(file)
		tokens := func(source string) []string {
			code, _ := language.Tokenize(source)
			return lists.Map(code, func(t syntax.Token) string { return t.Text })
		}
		got := withComments(language, own, strings.ReplaceAll(own, "LINE", `OTHER */ \`))
		if !slices.Equal(tokens(got), tokens(own)) || !strings.Contains(got, "OTHER") || got[0] != own[0] && own[1] == '!' {
			t.Errorf("%s became\n%s", file, got)
		}
	}
}
