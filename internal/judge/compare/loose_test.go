package compare

import (
	"testing"

	"grader/problems"
)

func TestContainsWantsWholeWordsInARow(t *testing.T) {
	for _, c := range []struct {
		want, output string
		found        bool
	}{
		{"4", "Change: 4.", true}, {"4", "164", false}, {"4", "-4", false}, {"4", "4.5", false}, {"4", "0.4", false}, {"4", ".4", false},
		{"4", "4th", false}, {"4", "x4", false}, {"4", "3,4,5", true}, {"4", "n=4;", true}, {"4", "1e-4", false}, {"4", "$4", true},
		{"-4", "is -4", true}, {"-4", "4", false}, {"-4", "5-4", false}, {"01", "2024-01-05", true}, {"4.5", "4.50", false},
		{"4 coins", "4\n  coins!", true}, {"4 coins", "4 gold coins", false}, {"cat", "concatenate", false}, {"cat", "Cat", false},
		{"Usage:", "Usage: ./caesar key", true}, {"a, b", "a,b", true}, {"a b", "ab", false}, {"né", "née", false},
		{"200", "Total: 1,200", false}, {"1", "$1,200.50", false}, {"200.50", "$1,200.50", false}, {"1,200", "41,200", false},
		{"1,200", "1,200,000.", false}, {"1,200", "Total: 1,200.", true}, {"200", "1,200, 200", true}, {"200", "[100,200]", true},
		{"200", "ann,100,200", true}, {"200", "1,200,35", true}, {"200", "1, 200", true}, {"100, 200", "100,200", true},
		{"4", "동전 4개", true}, {"4", "答えは4です", true}, {"", "", true}, {"x", "", false}, {"x", "\xffx\xff", true},
	} {
		if found := Contains(problems.Compare{}, []byte(c.want), []byte(c.output)); found != c.found {
			t.Errorf("%q in %q: got %v", c.want, c.output, found)
		}
	}
	near := problems.Compare{Mode: problems.Float, Absolute: new(0.01), IgnoreCase: true}
	if !Contains(near, []byte("area 3.14"), []byte("The AREA 3.1416.")) || Contains(near, []byte("area 3.14"), []byte("area 3.2")) ||
		Contains(near, []byte("200"), []byte("a 1,200.001")) || !Contains(near, []byte("200"), []byte("1,200 200.001")) {
		t.Error("the rule's tolerance or letter case is not followed")
	}
}

func TestBinaryNamesTheFirstDifference(t *testing.T) {
	for got, want := range map[string]string{
		"a\x00c":  "",
		"a\x01c":  "first differs at offset 1: expected 0x00, got 0x01",
		"a":       "ends early, at offset 1: 1 byte where 3 were expected",
		"a\x00cd": "goes on past its end, at offset 3: 4 bytes where 3 were expected",
	} {
		if said := Binary([]byte("a\x00c"), []byte(got)); said != want {
			t.Errorf("%q: got %q, want %q", got, said, want)
		}
	}
}
