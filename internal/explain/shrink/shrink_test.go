package shrink

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// reader is a strict parser, for the validators of the tests.
type reader struct {
	lines []string
	bad   bool
}

func (r *reader) line() string {
	if r.bad = r.bad || len(r.lines) == 0; r.bad {
		return ""
	}
	line := r.lines[0]
	r.lines = r.lines[1:]
	return line
}

// ints reads a line of count numbers in a range; of any count when that is negative.
func (r *reader) ints(count, least, most int) []int {
	var list []int
	for word := range strings.FieldsSeq(r.line()) {
		n, err := strconv.Atoi(word)
		r.bad, list = r.bad || err != nil || n < least || n > most, append(list, n)
	}
	if r.bad = r.bad || count >= 0 && len(list) != count || len(list) == 0; r.bad {
		return make([]int, max(count, 1))
	}
	return list
}

func (r *reader) count() int { return r.ints(1, 1, 1000)[0] }

func (r *reader) rows(n, m, least, most int) (all []int) {
	for range n {
		all = append(all, r.ints(m, least, most)...)
	}
	return all
}

func table(r *rand.Rand, rows, columns, least, most int) string {
	var out strings.Builder
	for range rows {
		words := make([]string, columns)
		for i := range words {
			words[i] = strconv.Itoa(least + r.IntN(most-least+1))
		}
		fmt.Fprintln(&out, strings.Join(words, " "))
	}
	return out.String()
}

// format is a kind of input. read parses one, and says whether it fails.
type format struct {
	name  string
	input func(*rand.Rand) string
	read  func(*reader) bool
	want  string
}

func overflows(list []int) bool { return len(list) > 1 && slices.Max(list) >= 500 }

func formats() []format {
	repeat := func(n int, part func() string) (all string) {
		for range n {
			all += part()
		}
		return all
	}
	digits := func(r *rand.Rand, n, m int) string { return strings.ReplaceAll(table(r, n, m, 0, 1), " ", "") }
	grid := func(r *reader, n, m int) (twice bool) {
		for range n {
			row := r.line()
			r.bad, twice = r.bad || len(row) != m, twice || strings.Contains(row, "##") || strings.Contains(row, "11")
		}
		return twice
	}
	array := func(r *reader) bool { return overflows(r.ints(r.count(), 0, 999)) }
	tests := func(one func(*reader) bool) func(*reader) bool {
		return func(r *reader) (fails bool) {
			for range r.count() {
				fails = one(r) || fails
			}
			return fails
		}
	}
	return []format{
		{"two numbers", func(*rand.Rand) string { return "-1999999999 -999999999\n" },
			func(r *reader) bool { v := r.ints(2, -2e9, 2e9); return v[0]+v[1] < -1<<31 }, "-1147483650 -999999999\n"},
		{"array", func(r *rand.Rand) string { return "500\n" + table(r, 1, 500, 0, 999) }, array, "2\n0 500\n"},
		{"array ended by a space", func(r *rand.Rand) string { return "50\n" + strings.ReplaceAll(table(r, 1, 50, 0, 999), "\n", " \n") }, array, "2\n0 500\n"},
		{"count on the same line", func(r *rand.Rand) string { return "90 " + table(r, 1, 90, 0, 999) },
			func(r *reader) bool {
				v := r.ints(-1, 0, 999)
				r.bad = r.bad || v[0] != len(v)-1
				return overflows(v[1:])
			}, "2 0 500\n"},
		{"a number a line", func(r *rand.Rand) string { return "200\n" + table(r, 200, 1, 0, 999) },
			func(r *reader) bool { return overflows(r.rows(r.count(), 1, 0, 999)) }, "2\n0\n500\n"},
		{"two arrays of one length", func(r *rand.Rand) string { return "80\n" + table(r, 2, 80, 0, 999) },
			func(r *reader) bool { return overflows(r.rows(2, r.count(), 0, 999)) }, "1\n0\n500\n"},
		{"two arrays of two lengths", func(r *rand.Rand) string { return "40 40\n" + table(r, 2, 40, 0, 999) },
			func(r *reader) bool {
				n := r.ints(2, 1, 99)
				r.ints(n[0], 0, 999)
				return overflows(r.ints(n[1], 0, 999))
			}, "1 2\n0\n0 500\n"},
		{"array and queries", func(r *rand.Rand) string { return "60 70\n" + table(r, 1, 60, 0, 999) + table(r, 70, 2, 1, 60) },
			func(r *reader) bool {
				n := r.ints(2, 1, 99)
				fails := overflows(r.ints(n[0], 0, 999))
				r.rows(n[1], 2, 1, n[0])
				return fails
			}, "2 1\n0 500\n1 1\n"},
		{"matrix", func(r *rand.Rand) string { return "300 300\n" + table(r, 300, 300, 0, 999) },
			func(r *reader) bool { n := r.ints(2, 1, 300); return overflows(r.rows(n[0], n[1], 0, 999)) && n[0] > 1 }, "2 1\n0\n500\n"},
		{"columns first", func(r *rand.Rand) string { return "2 30\n" + table(r, 30, 2, 0, 999) },
			func(r *reader) bool { n := r.ints(2, 1, 300); return overflows(r.rows(n[1], n[0], 0, 999)) && n[1] > 1 }, "1 2\n0\n500\n"},
		{"square", func(r *rand.Rand) string { return "40\n" + table(r, 40, 40, 0, 999) },
			func(r *reader) bool { n := r.count(); return overflows(r.rows(n, n, 0, 999)) }, "2\n0 0\n0 500\n"},
		{"characters", func(r *rand.Rand) string {
			return "50 70\n" + strings.NewReplacer("0", ".", "1", "#").Replace(digits(r, 50, 70))
		},
			func(r *reader) bool { n := r.ints(2, 1, 99); return grid(r, n[0], n[1]) }, "1 2\n##\n"},
		{"digits as characters", func(r *rand.Rand) string { return "12 12\n" + digits(r, 12, 12) },
			func(r *reader) bool { n := r.ints(2, 1, 99); return grid(r, n[0], n[1]) }, "1 2\n11\n"},
		{"graph", func(r *rand.Rand) string { return "50 200\n" + table(r, 200, 2, 1, 50) },
			func(r *reader) bool {
				n := r.ints(2, 1, 200)
				v := r.rows(n[1], 2, 1, n[0])
				return len(slices.Compact(v)) > 1
			}, "2 1\n1 2\n"},
		{"tree", func(r *rand.Rand) string { return "100\n" + table(r, 99, 2, 0, 999) },
			func(r *reader) bool { return overflows(r.rows(r.count()-1, 2, 0, 999)) }, "2\n0 500\n"},
		{"tests of two lines", func(r *rand.Rand) string {
			return "30\n" + repeat(30, func() string { n := 1 + r.IntN(9); return fmt.Sprintln(n) + table(r, 1, n, 0, 999) })
		}, tests(array), "1\n2\n0 500\n"},
		{"tests of many lines", func(r *rand.Rand) string {
			return "30\n" + repeat(30, func() string { n := 1 + r.IntN(9); return fmt.Sprintln(n) + table(r, n, 1, 0, 999) })
		}, tests(func(r *reader) bool { return overflows(r.rows(r.count(), 1, 0, 999)) }), "1\n2\n0\n500\n"},
		{"lines to the end", func(r *rand.Rand) string { return table(r, 100, 2, 0, 999) },
			func(r *reader) bool { return overflows(r.rows(max(len(r.lines), 1), 2, 0, 999)) }, "0 500\n"},
		{"a string", func(*rand.Rand) string { return "52\n" + strings.Repeat("añb", 16) + "aéé.\n" },
			func(r *reader) bool {
				n, s := r.count(), r.line()
				r.bad = r.bad || len([]rune(s)) != n
				return strings.Contains(s, "éé")
			}, "2\néé\n"},
		{"a fraction", func(*rand.Rand) string { return "2.718281828\n" },
			func(r *reader) bool {
				x, err := strconv.ParseFloat(r.line(), 64)
				r.bad = r.bad || err != nil
				return x > 2 && x < 3
			}, "2.7\n"},
	}
}

func (f format) judge(input []byte) (legal, fails bool) {
	body, ended := strings.CutSuffix(string(input), "\n")
	r := &reader{lines: strings.Split(body, "\n")}
	fails = f.read(r)
	return ended && !r.bad && len(r.lines) == 0, fails
}

func (f format) shrink(t *testing.T, input string, jobs int) (best string, questions int64) {
	var asked atomic.Int64
	s := New([]byte(input), Options{Jobs: jobs,
		Legal: func(_ context.Context, input []byte) bool { asked.Add(1); legal, _ := f.judge(input); return legal },
		Fails: func(_ context.Context, input []byte) bool {
			legal, fails := f.judge(input)
			if !legal {
				t.Errorf("asked whether the illegal %q fails", input)
			}
			return fails
		}})
	s.Edit(t.Context())
	return string(s.Best()), asked.Load()
}

func TestFormats(t *testing.T) {
	for _, f := range formats() {
		t.Run(f.name, func(t *testing.T) {
			for seed := range uint64(3) {
				input := f.input(rand.New(rand.NewPCG(seed, 0)))
				if legal, fails := f.judge([]byte(input)); !legal || !fails {
					t.Fatalf("seed %d: the start is legal: %v, and fails: %v", seed, legal, fails)
				}
				got, questions := f.shrink(t, input, 1)
				if legal, fails := f.judge([]byte(got)); !legal || !fails || len(strings.TrimSpace(got)) >= len(f.want) {
					t.Errorf("seed %d: got %q, want one as small as %q", seed, got, f.want)
				}
				// A validator in Python answers a few hundred questions in the time allowed.
				if questions > 400 {
					t.Errorf("seed %d: %d questions", seed, questions)
				}
				t.Log(questions)
				if again, _ := f.shrink(t, input, 4); again != got {
					t.Errorf("seed %d: one job gave %q, and four %q", seed, got, again)
				}
			}
		})
	}
}

func TestLeapsStopShortOfTheEdge(t *testing.T) {
	s := New([]byte(strings.Repeat("x\n", 1000)), Options{Leaps: true,
		Legal: func(context.Context, []byte) bool { return true },
		Fails: func(_ context.Context, input []byte) bool { return len(input) > 1200 }})
	if s.Edit(t.Context()); len(s.Best()) != 2000 {
		t.Errorf("crept to %d bytes", len(s.Best()))
	}
}

func TestEditEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	asked := 0
	input := table(rand.New(rand.NewPCG(1, 0)), 100, 100, 0, 99)
	s := New([]byte(input), Options{Fails: func(context.Context, []byte) bool { return false },
		Legal: func(context.Context, []byte) bool { asked++; cancel(); return true }})
	if s.Edit(ctx); asked > 1 || string(s.Best()) != input {
		t.Errorf("asked %d times", asked)
	}
}

// FuzzEdit gives any bytes a validator that takes half of all inputs.
func FuzzEdit(f *testing.F) {
	for _, seed := range []string{"", "\n", " \n ", "2\n", "2 2\n1 2 \n3 \n", "3\n\n\n\n", "1,2,\n-9223372036854775808,\xff\xfe\n", "2\n2 ab\n2 c\xc3", "2\t1.5e3\t.\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		if got := parse(input).bytes(); string(got) != string(input) {
			t.Fatalf("%q was written back as %q", input, got)
		}
		input = input[:min(len(input), 100)]
		legal := func(_ context.Context, b []byte) bool { return (len(b)+len(input))%2 == 0 }
		fails := func(_ context.Context, b []byte) bool { return 2*len(b) >= len(input) }
		s := New(input, Options{Legal: legal, Fails: fails})
		if s.Edit(t.Context()); len(s.Best()) > len(input) || !legal(t.Context(), s.Best()) || !fails(t.Context(), s.Best()) {
			t.Errorf("%q became %q", input, s.Best())
		}
	})
}
