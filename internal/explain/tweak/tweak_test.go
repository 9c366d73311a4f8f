package tweak

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"grader/internal/judge/calls"
)

func series(examples []string, isCall bool, reach Reach) (inputs []string) {
	t, r := New(examples, isCall), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		inputs = append(inputs, t.Tweak(r, oneOf(r, examples...), reach))
	}
	return inputs
}

func numbers(text string) (all []int) {
	for _, digits := range regexp.MustCompile(`-?\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		all = append(all, n)
	}
	return all
}

func matches(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }

func countsRest(text string) bool { n := numbers(text); return n[0] == len(n)-1 }

func allDiffer(text string) bool {
	n := slices.Sorted(slices.Values(numbers(text)))
	return len(n) == len(slices.Compact(n))
}

func isGrid(text string) bool {
	n, rows := numbers(text), strings.Fields(text)[2:]
	return n[1] == 0 || len(rows) == n[0] && !slices.ContainsFunc(rows, func(row string) bool { return len(row) != n[1] })
}

func TestTweaksKeepTheFormAndReachTheEdges(t *testing.T) {
	for _, c := range []struct {
		name     string
		examples []string
		isCall   bool
		reach    Reach
		always   func(string) bool
		some     []string
	}{
		{"two numbers", []string{"1 2\n"}, false, Bold, matches(`^-?\d+ -?\d+\n$`), []string{`^0 `, `-`, `^2 2\n`, `^1 3\n`}},
		{"a counted line", []string{"3\n5 1 7\n"}, false, Bold, countsRest, []string{`^0\n`, `^1\n`, `^4\n`, `5 5`, `-`}},
		{"counted lines", []string{"3\n5\n1\n7\n", "2\n4\n4\n"}, false, Bold, countsRest, []string{`^0\n$`, `^1\n`}},
		{"a count on its line", []string{"3 5 1 7\n", "2 8 9\n"}, false, Bold, countsRest, []string{`^1 \d+\n$`}},
		{"a count by accident", []string{"3 5 1 7\n", "9 8 9 2\n"}, false, Bold, matches(`^(-?\d+\s){4}$`), []string{`^0`}},
		{"a grid", []string{"2 3\n..#\n#..\n", "3 3\n...\n.##\n#..\n"}, false, Usual, isGrid, []string{`^1 `, `^\d 1\n`, `###`}},
		{"positive numbers", []string{"2\n30 4\n", "3\n5 1 7\n"}, false, Usual, matches(`^[1-9]\n[1-9]\d*( [1-9]\d*)*\n$`), []string{`^1\n`}},
		{"sums", []string{"1 + 2\n", "8 * 3 + 4\n"}, false, Usual, matches(`^\d+( [+*] \d+)*\n$`), []string{`^\d \* \d\n`}},
		{"a sorted tuple", []string{"f(4, (1, 5, 9, 12))\n", "f(-2, (0, 3, 4, 8, 9))\n", "f(1, ())\n"}, true, Usual,
			func(text string) bool { return slices.IsSorted(numbers(text)[1:]) }, []string{`\(\d+,\)`, `5, 5`, `f\(5, .*5`}},
		{"a length as an argument", []string{"f(3, [4, 1, 2])\n"}, true, Bold, countsRest, []string{`f\(0, \[\]\)`, `f\(1, `}},
		{"records", []string{`f([("M", 23), ("F", 19)], True)`, `f([("F", 7), ("M", 30), ("F", 8)], True)`}, true, Usual,
			matches(`^f\(\[(\("[MF]", \d+\)(, )?)+\], True\)$`), []string{`\[\([^(]*\)\]`, `"F", 23`}},
		{"a key in records", []string{`f([("M", 23), ("F", 19), ("M", 30), ("F", 17)])`}, true, Usual, allDiffer, []string{`"F".*"F".*"F"`}},
		{"a key in lines", []string{"4\nM 23\nF 19\nM 30\nF 17\n"}, false, Usual,
			func(text string) bool { return allDiffer(text[1:]) }, []string{`^2\n`}},
		{"a key, and bold tweaks", []string{`f([("M", 23), ("F", 19), ("M", 30), ("F", 17)])`}, true, Bold, matches(`^f`), []string{`23.*23`}},
		{"pairs of numbers", []string{`f([(1, 23), (2, 19), (3, 30), (4, 17)])`}, true, Usual, matches(`^f`), []string{`23.*23`}},
		{"a keyword that is looked up", []string{`f("May", ["May", "July", "May"])`, `f("April", ["July", "May"])`}, true, Usual,
			matches(`^f\("(May|April|July)", `), []string{`"April", \["May"\]`}},
		{"numbers in strings", []string{`f("16", "May")`, `f("3", "April")`, `f("19", "July")`}, true, Usual,
			matches(`^f\("1?\d", `), []string{`"1"`}},
	} {
		inputs := series(c.examples, c.isCall, c.reach)
		if i := slices.IndexFunc(inputs, func(input string) bool { return !c.always(input) }); i >= 0 {
			t.Errorf("%s: %q is not of the form", c.name, inputs[i])
		}
		for _, pattern := range c.some {
			if !slices.ContainsFunc(inputs, matches(pattern)) {
				t.Errorf("%s: no input matches %s", c.name, pattern)
			}
		}
		if !slices.Equal(inputs, series(c.examples, c.isCall, c.reach)) {
			t.Errorf("%s: one seed gave two series", c.name)
		}
	}
}

func TestTweakedCallsStayCalls(t *testing.T) {
	f, _ := calls.ParseFunction("f(a: string, b: float[][], c: bool) -> int")
	rules := calls.Rules{Functions: []calls.Function{f}}
	for _, input := range series([]string{`f("a, b]", [[1.5, -2.0], [1e-9]], true)`, `f('x\n', [], false)`}, true, Checked) {
		if _, err := rules.Parse(input); err != nil {
			t.Fatalf("%s: %v", input, err)
		}
	}
}

func FuzzTweak(f *testing.F) {
	for _, seed := range []string{"3\n1 2 3\n", "2 2\n.#\n#.\n", "f(2, [(1, 'é'), {2: 3}], x[0])", ")(,", "1,2, 3 \n\n"} {
		f.Add(seed, uint64(1))
	}
	f.Fuzz(func(t *testing.T, example string, seed uint64) {
		for _, isCall := range []bool{false, true} {
			tweaker, r := New([]string{example}, isCall), rand.New(rand.NewPCG(seed, 0))
			for reach := range Checked + 1 {
				if got := tweaker.Tweak(r, example, reach); reach == Usual && got != example && !tweaker.IsUsual(got) {
					t.Errorf("%q is not usual", got)
				}
			}
		}
	})
}
