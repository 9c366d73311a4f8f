package experiment

import (
	"os"
	"slices"
	"strings"
	"testing"

	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

func TestEdits(t *testing.T) {
	for _, test := range []struct {
		language, source, text string
		made                   bool
	}{
		{"c", "for (i = 0; i < n; i++); f(i);", "i++) f(i);", true},
		{"c", "while (n) n--; f(n);", "{ n--; f(n); }", true},
		{"c", "while (n) { n--; f(n); }", "{ n--; } f(n);", true},
		{"c", "if (n) f(n); f(i);", "else f(i);", true},
		{"c", "if (n = 1) f(n);", "n == 1", true},
		{"c", "f(i, n);", "f(n, i)", true},
		{"c", "int sum; f(sum);", "int sum = 0;", true},
		{"c", "char *p = g(); f(n);", "f(p)", false},
		{"c", "{ int k = 1; } f(n);", "f(k)", false},
		{"cpp", "vector<int> xs(n); cin >> n;", "vector<=", false},
		{"java", `f("n is " + n);`, `" - n`, false},
		{"python", "for x in xs:\n  n += x\n  return n\n", "n += x\nreturn n", true},
		{"python", "while n:\n  f(n)\nn -= 1\n", "\n  n -= 1", true},
		{"python", "for x in xs:\n  f(x)\n  break\n", "\nbreak", false},
	} {
		l, source := syntax.ByID(test.language), test.source
		if !l.Script {
			source = "void main(int n, int i) { " + source + " }"
		}
		isWanted := func(e edit) bool {
			return strings.Contains(string(syntax.Edited([]byte(source), e.changes...)), test.text)
		}
		if made := slices.ContainsFunc(editsOf(l.Parse(source)), isWanted); made != test.made {
			t.Errorf("%q: an edit with %q is made: %t", test.source, test.text, made)
		}
	}
}

// FuzzCopies takes any text through every step up to the build.
func FuzzCopies(f *testing.F) {
	names := []string{"a.c", "a.cpp", "a.py", "Main.java"}
	for i, name := range names {
		source, err := os.ReadFile("testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), string(source))
	}
	f.Fuzz(func(t *testing.T, pick uint8, source string) {
		l := syntax.ByExtension(names[pick%4])
		tree := l.Parse(source)
		edits := affordable(tree, editsOf(tree))
		for _, e := range edits {
			if changedLines(source, e.changes); e.line < 1 || e.line > strings.Count(source, "\n")+1 {
				t.Errorf("an edit is at line %d", e.line)
			}
		}
		advice.ReadCode(l.ID, nil).Language.Copies(withTicks(l.Parse(withCopies(tree, edits))), true)
	})
}
