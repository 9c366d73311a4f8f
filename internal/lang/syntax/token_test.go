package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func inOrder(l *Language, src string) Tokens {
	all := slices.Concat(l.Tokenize(src))
	slices.SortFunc(all, func(a, b Token) int { return a.Offset - b.Offset })
	return all
}

func TestTokensHaveLinesAndKinds(t *testing.T) {
	kinds := map[Kind]string{Word: "w", Literal: "l", Number: "n", Mark: "m", Directive: "d", Comment: "c"}
	for _, c := range [][3]string{
		{"a.c", "# include <a> // it's\n#if 0 /**/\nx\n#endif\np->y", "1d:# include <a>|1c:// it's|2d:#if 0|2c: /**/\nx\n#endif|5w:p|5m:->|5w:y"},
		{"a.CPP", "R\"(\n)\" /*\n*/ 1'0", "1l:R\"(\n)\"|2c:/*\n*/|3n:1'0"},
		{"a.go", "`\n//` // b\nc", "1l:`\n//`|2c:// b|3w:c"},
		{"a.java", "\"\"\"\n\" \"\"\";", "1l:\"\"\"\n\" \"\"\"|2m:;"},
		{"a.py", "a \\\n// '#' # b", "1w:a|2m:/|2m:/|2l:'#'|2c:# b"},
		{"a.js", "/[/]/ / 2\n`${'`'}`", "1l:/[/]/|1m:/|1n:2|2l:`${'`'}`"},
		{"a.rs", "/* /*\n*/ */ 'a 'b'", "1c:/* /*\n*/ */|2m:'|2w:a|2l:'b'"},
	} {
		var got []string
		for _, token := range inOrder(ByExtension(c[0]), c[1]) {
			got = append(got, fmt.Sprint(token.Line, kinds[token.Kind], ":", token.Text))
		}
		if strings.Join(got, "|") != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestAnUnclosedStringEndsWithItsLine(t *testing.T) {
	for _, l := range languages {
		for _, quote := range []string{`"`, "'"} {
			src := "a = " + quote + " b\nc"
			want := []string{"a", "=", quote + " b", "c"}
			if l.ID == "rust" { // whose strings may hold line ends
				want = []string{"a", "=", quote + " b\nc"}
			}
			var got []string
			for _, token := range inOrder(l, src) {
				got = append(got, token.Text)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: got %q, want %q", l.ID, got, want)
			}
		}
	}
}

// checkTokens checks that tokens lie where they say, and cover all of the source but its blanks.
func checkTokens(t *testing.T, src string) {
	for _, l := range languages {
		l.Outline(src)
		checkTree(t, l.Parse(src))
		end := 0
		for _, token := range append(inOrder(l, src), Token{Offset: len(src), Line: 1 + strings.Count(src, "\n")}) {
			if token.Offset < end || !strings.HasPrefix(src[token.Offset:], token.Text) || token.Line != 1+strings.Count(src[:token.Offset], "\n") {
				t.Fatalf("%s %q: misplaced %+v", l.ID, src, token)
			}
			if gap := strings.ReplaceAll(src[end:token.Offset], "\\\n", ""); strings.ContainsFunc(gap, func(r rune) bool { return r > ' ' }) {
				t.Fatalf("%s %q: %q is in no token", l.ID, src, gap)
			}
			end = token.Offset + len(token.Text)
		}
	}
}

func TestTokensCoverAnyBytes(t *testing.T) {
	pieces := strings.Split("\n|\r| |\\|\"|'|`|\"\"\"|/|/*|*/|//|#|#if 0|#endif|#include|R|r|(|)|[|]|{|}|${|=>|.|1|\xff|\x00"+
		"|main|void|class|import|from|mod|;|\n  |:|,|=|f|if|else|do|def|fn|func|impl|function", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var src strings.Builder
		for range random.IntN(20) {
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkTokens(t, src.String())
	}
}

func FuzzTokens(f *testing.F) {
	for _, s := range shapes {
		f.Add(s.src)
	}
	for _, e := range examples {
		f.Add(e.src)
	}
	f.Fuzz(checkTokens)
}

func BenchmarkParse(b *testing.B) {
	src := strings.Repeat("int sum(int *a, int n) { // adds\n    int s = 0;\n"+
		"    for (int i = 0; i < n; i++) s += a[i];\n    return s;\n}\n", 40)
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		ByID("c").Parse(src)
	}
}
