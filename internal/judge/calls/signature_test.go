package calls

import (
	"fmt"
	"strings"
	"testing"
)

// rulesOf is for signatures that are known to be right.
func rulesOf(t *testing.T, signatures ...string) (r Rules) {
	t.Helper()
	for _, written := range signatures {
		f, err := ParseFunction(written)
		if err != nil {
			t.Fatal(err)
		}
		r.Functions = append(r.Functions, f)
	}
	return r
}

func callOf(t *testing.T, signature, written string) Call {
	t.Helper()
	c, err := rulesOf(t, signature).Parse(written)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// wantRead holds a result to its text, or its error to the words after "error: ".
func wantRead(t *testing.T, written string, got any, err error, want string) {
	t.Helper()
	words, wantsError := strings.CutPrefix(want, "error: ")
	switch {
	case wantsError && (err == nil || !strings.Contains(err.Error(), words)):
		t.Errorf("%s: got the error %v, want one with %q", written, err, words)
	case !wantsError && (err != nil || fmt.Sprint(got) != want):
		t.Errorf("%s: got %v and the error %v, want %s", written, got, err, want)
	}
}

func TestReadingValues(t *testing.T) {
	for written, want := range map[string]string{
		`[ 1_000, -2.50, None, ]`: `[1000, -2.5, null]`,
		`(1)`:                     `1`,
		`(1,)`:                    `(1,)`,
		`{}`:                      `{}`,
		`{'a': {1, 2}}`:           `{"a": {1, 2}}`,
		`'it\'s\x21'`:             `"it's!"`,
		`99999999999999999999`:    `99999999999999999999`,
		`abc`:                     "error: text needs quotes",
		`1e999`:                   "error: expected a value",
		`"abc`:                    "error: a closing quote at the end",
		`"\q"`:                    "error: an escape",
		`[1 2]`:                   `error: expected "]" at "2]"`,
		`{1: 2, 3}`:               `error: expected ":"`,
		`1 2`:                     "error: nothing more",
		strings.Repeat("[", 1000): "error: less nesting",
	} {
		v, err := ParseValue(written)
		wantRead(t, written, Format(v), err, want)
	}
}

func TestReadingSignatures(t *testing.T) {
	for written, want := range map[string]string{
		"f()":                                    "f() -> void",
		" f ( a:int , b : string[][], )->long[]": "f(a: int, b: string[][]) -> long[]",
		"f(a: int) -> void":                      "f(a: int) -> void",
		"f(a)":                                   `error: expected ":"`,
		"f(a: double)":                           "error: a type (bool, int, long, float, string",
		"f(a: void)":                             "error: a type",
		"f(a: int, a: int)":                      "error: two parameters are named a",
		"2f()":                                   "error: a name",
		"f() int":                                "error: nothing more",
		"f(a: int[][][][][][][][][])":            "error: at most 8 levels",
	} {
		f, err := ParseFunction(written)
		wantRead(t, written, f, err, want)
	}
}

func TestACallIsHeldToItsSignature(t *testing.T) {
	r := rulesOf(t, "top_k(xs: int[], k: long) -> int[]", "scale(x: float, unit: string) -> float")
	for written, want := range map[string]string{
		"topK([1, 2], 3000000000)":       "top_k([1, 2], 3000000000)",
		"scale(2, 'cm')":                 `scale(2.0, "cm")`,
		"top_k([1])":                     "error: top_k takes 2 arguments, not 1",
		"top_k([2147483648], 1)":         "error: xs of top_k: 2147483648 does not fit the 32 bits",
		"top_k([], 9223372036854775808)": "error: does not fit the 64 bits",
		"top_k(1, 1)":                    "error: 1 is no int[]",
		"top_k([1.5], 1)":                "error: 1.5 is no int",
		`scale(1, "\x00")`:               "error: cannot hold a NUL",
		"scalr(1, 'm')":                  `error: did you mean "scale"`,
		"1, 'm'":                         "error: a name",
	} {
		c, err := r.Parse(written)
		wantRead(t, written, c, err, want)
	}
	if got := callOf(t, "add(a: int, b: int) -> int", "1, 2").String(); got != "add(1, 2)" {
		t.Errorf("the arguments alone of the only function are read as %s", got)
	}
}

func TestCodeIsACallWhereTheOneLanguageTakesIt(t *testing.T) {
	for allow, want := range map[string]bool{"python": true, "": false, "c": false, "python c": false, "cobol": false} {
		if got := TakesCode(strings.Fields(allow)); got != want {
			t.Errorf("with [%s] allowed, got %v", allow, got)
		}
	}
	r := rulesOf(t, "f(a: int) -> int")
	r.AnyCode = true
	const code = "s = Stack()\ns.push('g(')\nlen(s)"
	if c, err := r.Parse(code + "\n"); err != nil || c.Code != code || c.Brief() != "len(s)" {
		t.Errorf("got %+v, %v", c, err)
	}
	if c, err := r.Parse("f(1)"); err != nil || c.Function == nil {
		t.Errorf("a call that has a signature is read as %+v, %v", c, err)
	}
	if got := fmt.Sprint(CalledNames(code)); got != "[Stack len]" {
		t.Errorf("the code calls %s", got)
	}
}

func TestAnEffectIsHeldToItsSignature(t *testing.T) {
	c := callOf(t, "f(xs: float[], n: int) -> float", "[1], 2")
	for written, want := range map[string]string{
		"3":                        "returns 3.0\n",
		"returns 1\nleaves xs [2]": "returns 1.0\nleaves xs [2.0]\n",
		"raises A B":               "raises A B\n",
		"raises\nreturns 1":        "error: returns and leaves nothing",
		"returns 'a'":              `error: the result of f: "a" is no float`,
		"leaves n 1":               "error: f has no array parameter n",
	} {
		e, err := ParseEffect(written)
		if err == nil {
			e, err = c.Expected(e)
		}
		wantRead(t, written, e, err, want)
	}
}

func TestAMismatchSaysWhatDiffers(t *testing.T) {
	c, long := callOf(t, "f(xs: int[]) -> int[]", "[1]"), strings.Repeat("0, ", 50)
	for _, row := range []struct{ want, got, ending string }{
		{"returns [1]", "returns [1.0]", ""},
		{"returns [1]", "returns null", "f([1]) returned nothing, expected [1]"},
		{"returns [" + long + "1]", "returns [" + long + "2]", "at index 50 it has 2, expected 1"},
		{"returns [" + long + "1]", "returns [" + long + "]", "its length is 50, expected 51"},
		{"raises", "returns 1", "returned 1, expected an exception"},
		{"raises std::logic_error", "raises out_of_range logic_error", ""},
		{"raises ValueError", "raises", ""},
		{"raises A B", "raises C", "raised C, expected A or B"},
		{"leaves xs [2]", "leaves xs [3]", "left xs as [3], expected [2]"},
		{"leaves xs [2]", "leaves xs null", "must change xs in place, but takes a copy of it"},
	} {
		want, _ := ParseEffect(row.want)
		got, _ := ParseEffect(row.got)
		if said := c.Mismatch(want, got, Tolerance{}); !strings.HasSuffix(said, row.ending) || row.ending == "" && said != "" {
			t.Errorf("%q for %q: got %q, want %q", row.got, row.want, said, row.ending)
		}
	}
}

func TestSmallerCallsFitTheSignature(t *testing.T) {
	const signature = "f(n: int, x: float, s: string, rows: long[][])"
	r, count := rulesOf(t, signature), 0
	for c := range callOf(t, signature, `-2147483648, 2.718, "né", [[-9223372036854775808], []]`).Smaller() {
		if _, err := r.Parse(c.String()); err != nil {
			t.Errorf("%s: %v", c, err)
		}
		count++
	}
	if count < 100 {
		t.Errorf("only %d calls are offered", count)
	}
}
