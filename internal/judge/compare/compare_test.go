package compare

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"grader/internal/base/text"
	"grader/problems"
)

var (
	lines    = problems.Compare{Mode: problems.Lines}
	exact    = problems.Compare{Mode: problems.Exact}
	tokens   = problems.Compare{Mode: problems.Tokens}
	float    = problems.Compare{Mode: problems.Float, Absolute: new(1e-6), Relative: new(1e-6)}
	absolute = problems.Compare{Mode: problems.Float, Absolute: new(1e-6)}
	relative = problems.Compare{Mode: problems.Float, Relative: new(1e-6)}
	kattis   = problems.Compare{Mode: problems.Tokens, IgnoreCase: true, KeepBOM: true}
	spaced   = problems.Compare{Mode: problems.Float, Absolute: new(0.5), ExactSpace: true, IgnoreCase: true}
)

func TestVerdictsAndMessages(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	stray, shown := strings.Repeat("\x81", 40), strings.Repeat("⟨0x81⟩", tokenWidth/2)
	for _, c := range []struct {
		rule                    problems.Compare
		answer, output, message string
	}{
		{lines, "1 2\n", "1 2 \t\r\n\n \n", ""},
		{lines, "1 2\n", text.BOM + "1 2", ""},
		{lines, "1\n\n2\n", "1\r\r2\r", ""},
		{lines, "", "\n", ""},
		{lines, "[0.311]\n", "[0.311]", ""},
		{lines, "0\n", "3\n", "line 1: expected 0, got 3"},
		{lines, "4\n", "164\n", "line 1: expected 4, got 164"},
		{lines, "1 2\n", "1\n2\n", "line 1, column 2: expected 2, got a line break"},
		{lines, "1\n", "1 2\n", "line 1, column 3: expected a line break, got 2"},
		{lines, "1 25\n", "1 2 \n", "line 1, column 3: expected 25, got 2"},
		{lines, "1 2\n", "1 25\n", "line 1, column 3: expected 2, got 25"},
		{lines, "1 2\n", "1  2\n", "line 1, column 2: expected 1 space, got 2 spaces"},
		{lines, "1 2\n", "1\t2\n", "line 1, column 2: expected 1 space, got a tab"},
		{lines, "1\n", " 1\n", "line 1, column 1: expected 1, got 1 space"},
		{lines, "1\n", "", "line 1: expected 1, got no output"},
		{lines, "1\n2\n", "1", "line 2: expected 2, got the end of the output"},
		{lines, "1\n2\n", "1\n\n2\n", "line 2: expected 2, got an empty line"},
		{lines, "1\n", "1\n\ndone\n", `line 3: expected the end of the output, got "done"`},
		{lines, "YES\n", "YЕS\n", `line 1: expected "YES", got "YЕS" (U+0045 against U+0415)`},
		{lines, "café\n", "cafe\u0301\n", "line 1: expected \"café\", got \"cafe\u0301\" (U+00E9 against U+0065 U+0301)"},
		{lines, "1\n", "1\u200b\n", `line 1: expected 1, got "1⟨U+200B⟩"`},
		{lines, "\xff", "\xfe", `line 1: expected "⟨0xFF⟩", got "⟨0xFE⟩"`},
		{lines, stray + "\x81", stray + "\x82", `line 1, column 41: expected "…` + shown + `⟨0x81⟩", got "…` + shown + `⟨0x82⟩"`},
		{lines, "가\n", "각\n", `line 1: expected "가", got "각" (U+AC00 against U+AC01)`},
		{lines, long + "a", long + "b", `line 1, column 100001: expected "…xxxxxxxxxxxxxxxxa", got "…xxxxxxxxxxxxxxxxb"`},
		{exact, "1\n", "1", "line 1, column 2: expected a line break, got the end of the output"},
		{exact, "1\n", "1 \n", "line 1, column 2: expected a line break, got 1 space"},
		{exact, "1\n", "1\r\n", "line 1, column 2: expected a line break, got ⟨CR⟩"},
		{exact, "1\n", text.BOM + "1\n", `line 1: expected 1, got "⟨BOM⟩1"`},
		{tokens, "1 2\n", "\n1\n\v2", ""},
		{tokens, "2\n", "2.0\n", "line 1: expected 2, got 2.0"},
		{tokens, "1 2 3\n", "1 2\n", "line 1, column 4: expected 3, got the end of the output"},
		{tokens, "yes", "YES", `line 1: expected "yes", got "YES"`},
		{kattis, "yes", "YES", ""},
		{kattis, long + "a", strings.ToUpper(long) + "B", `line 1, column 100001: expected "…xxxxxxxxxxxxxxxxa", got "…XXXXXXXXXXXXXXXXB"`},
		{kattis, "é", "É", `line 1: expected "é", got "É" (U+00E9 against U+00C9)`},
		{kattis, "1", text.BOM + "1", `line 1: expected 1, got "⟨BOM⟩1"`},
		{spaced, "1 a\n", "1.25 A\n", ""},
		{spaced, "1 a\n", "1.25  a\n", "line 1, column 5: expected 1 space, got 2 spaces"},
		{float, "0.5 5 -0 x", ".5000001 5. +0e0 x", ""},
		{absolute, "0.1", "0.100001", ""},
		{absolute, "0.1", "0.10000101", "line 1: expected 0.1, got 0.10000101 (off by 1.01e-06, and 1e-06 is allowed)"},
		{absolute, "1000", "1000.0001", "line 1: expected 1000, got 1000.0001 (off by 0.0001, and 1e-06 is allowed)"},
		{relative, "1000", "1000.0001", ""},
		{relative, "0", "0.0000001", "line 1: expected 0, got 0.0000001 (off by 1e-07, and 0 is allowed)"},
		{float, "0.5", "nan", `line 1: expected 0.5, got "nan" (not a number)`},
		{float, "0.5", "-inf", `line 1: expected 0.5, got "-inf" (not a number)`},
		{float, "0.5", "1e999", `line 1: expected 0.5, got "1e999" (not a number)`},
		{float, "0.5", "0x1p-1", `line 1: expected 0.5, got "0x1p-1" (not a number)`},
		{float, "nan 1", "nan 1.0", ""},
	} {
		message := ""
		if d := Check(c.rule, []byte(c.answer), []byte(c.output)); d != nil {
			message = d.Message
		}
		if message != c.message {
			t.Errorf("%s %.40q against %.40q:\n got %s\nwant %s", c.rule.Mode, c.answer, c.output, message, c.message)
		}
	}
}

func TestExcerptsShowTheDifference(t *testing.T) {
	row := strings.Repeat("0 ", 5000)
	zeros := strings.Repeat("0 ", lineWidth/4)
	for _, c := range []struct {
		rule                      problems.Compare
		answer, output, want, got string
	}{
		{exact, "1 2\n", "1\t2  ", "1 2", "1⟨TAB⟩2⟨2 spaces⟩⟨no line break⟩"},
		{lines, "YES\r\n", "YЕS \r\n", "YES", "Y⟨Е U+0415⟩S"},
		{lines, "a\nb\nc\nd\n", "a\nb\nc\n", "b|c|d", "b|c"},
		{lines, "YES\n" + row + "1\n", "YES\n" + row + "2 " + row, "YES|…" + zeros + "1", "YES|…" + zeros + "2 " + zeros[2:] + "…"},
	} {
		d := Check(c.rule, []byte(c.answer), []byte(c.output))
		if want, got := strings.Join(d.Expected.Lines, "|"), strings.Join(d.Got.Lines, "|"); want != c.want || got != c.got {
			t.Errorf("got %q and %q, want %q and %q", want, got, c.want, c.got)
		}
	}
}

func TestOnlyASCIICapitalsAreLowered(t *testing.T) {
	for c := range uint64(256) {
		want := c
		if 'A' <= c && c <= 'Z' {
			want += 'a' - 'A'
		}
		const each = 0x0101010101010101
		if got := lower(c * each); got != want*each {
			t.Errorf("%#x became %#x", c, got)
		}
	}
}

func TestHeadIsBounded(t *testing.T) {
	head := Head(bytes.Repeat([]byte("\x1b"+strings.Repeat("é", 1000)+"\n"), 100))
	if want := "⟨ESC⟩" + strings.Repeat("é", lineWidth-1) + "…"; !head.More || len(head.Lines) != excerptLines || head.Lines[0] != want {
		t.Errorf("got %+v", head)
	}
	if head := Head([]byte("1\n2\n")); head.More || !slices.Equal(head.Lines, []string{"1", "2"}) {
		t.Errorf("got %+v", head)
	}
}

// plainly judges by splitting, which is slow and easy to believe.
func plainly(rule problems.Compare, answer, output string, split, decimal *regexp.Regexp) bool {
	switch rule.Mode {
	case problems.Exact:
		return answer == output
	case problems.Lines:
		clean := func(s string) string {
			all := strings.Split(string(text.LF([]byte(s))), "\n")
			for i := range all {
				all[i] = strings.TrimRight(all[i], " \t")
			}
			return strings.TrimRight(strings.Join(all, "\n"), "\n")
		}
		return clean(answer) == clean(output)
	}
	parts := func(s string) []string {
		return slices.DeleteFunc(split.FindAllString(s, -1), func(part string) bool { return !rule.ExactSpace && isSpace(part[0]) })
	}
	return slices.EqualFunc(parts(answer), parts(output), func(a, b string) bool {
		x, errA := strconv.ParseFloat(a, 64)
		y, errB := strconv.ParseFloat(b, 64)
		if rule.Absolute != nil && decimal.MatchString(a) && errA == nil {
			return decimal.MatchString(b) && errB == nil && math.Abs(x-y) <= *rule.Absolute*(1+1e-9)
		}
		return a == b || rule.IgnoreCase && strings.EqualFold(a, b)
	})
}

func TestAgreesWithAPlainComparison(t *testing.T) {
	split := regexp.MustCompile(`\s+|\S+`)
	decimal := regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	pieces := []string{"1", "0", ".", "e", "E", "-", " ", " ", "\t", "\n", "\n", "\r\n", "\ra", "é", "\u0301", "12345678"}
	random := rand.New(rand.NewPCG(1, 2))
	piece := func() string { return pieces[random.IntN(len(pieces))] }
	for range 20_000 {
		var answer, output string
		for range random.IntN(10) {
			a := piece()
			b := []string{a, a, a, a, a, "", piece(), a + piece()}[random.IntN(8)]
			answer, output = answer+a, output+b
		}
		for _, rule := range []problems.Compare{lines, exact, tokens, absolute, kattis, spaced} {
			d := Check(rule, []byte(answer), []byte(output))
			if right := plainly(rule, answer, output, split, decimal); right != (d == nil) {
				t.Fatalf("%+v: %q against %q gave %+v", rule, answer, output, d)
			}
			if d == nil {
				continue
			}
			_, sides, _ := strings.Cut(d.Message, "expected ")
			want, got, _ := strings.Cut(sides, ", got ")
			if want == got || d.Expected.FirstLine == d.Got.FirstLine && slices.Equal(d.Expected.Lines, d.Got.Lines) {
				t.Fatalf("%+v: the sides of %q against %q look alike: %+v", rule, answer, output, d)
			}
		}
	}
}

func BenchmarkCheck8MiB(b *testing.B) {
	const size = 8 << 20
	// The answer and the output print the same values in two formats.
	texts := func(answerFormat, outputFormat string, value func(*rand.Rand) any) (answer, output []byte) {
		random := rand.New(rand.NewPCG(1, 2))
		for len(output) < size {
			v := value(random)
			answer, output = fmt.Appendf(answer, answerFormat, v), fmt.Appendf(output, outputFormat, v)
		}
		return answer, output
	}
	integer := func(r *rand.Rand) any { return r.IntN(1_000_000) }
	fraction := func(r *rand.Rand) any { return r.Float64() * 1000 }
	for _, c := range []struct {
		name, answer, output string
		rule                 problems.Compare
		value                func(*rand.Rand) any
		extra                string
	}{
		{"exact/equal", "%d\n", "%d\n", exact, integer, ""},
		{"exact/wrong-at-end", "%d\n", "%d\n", exact, integer, "x"},
		{"lines/crlf", "%d\n", "%d\r\n", lines, integer, ""},
		{"lines/trailing-blanks", "%d\n", "%d \n", lines, integer, ""},
		{"lines/wrong-at-end", "%d\n", "%d\n", lines, integer, "x"},
		{"lines/wrong-in-one-line", "%d ", "%d ", lines, integer, "x"},
		{"tokens/other-space", "%d ", "%d\n", tokens, integer, ""},
		{"tokens/other-case", "%x\n", "%X\n", kattis, integer, ""},
		{"float/more-digits", "%.6f\n", "%.9f\n", float, fraction, ""},
		{"float/all-digits", "%.9f\n", "%v\n", float, fraction, ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			answer, output := texts(c.answer, c.output, c.value)
			output = append(output, c.extra...)
			b.SetBytes(size)
			for b.Loop() {
				if d := Check(c.rule, answer, output); (d == nil) != (c.extra == "") {
					b.Fatal(d)
				}
			}
		})
	}
}
