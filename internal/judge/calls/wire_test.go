package calls

import (
	"errors"
	"math/big"
	"slices"
	"testing"
	"time"
)

func TestARequestHoldsTheFunctionAndItsArguments(t *testing.T) {
	r := rulesOf(t, "a()", "Join_All(xs: string[], x: float, b: bool)")
	c, err := r.Parse(`joinall(["é b"], 1, true)`)
	if err != nil {
		t.Fatal(err)
	}
	again := Retry{Skip: []string{"a.c:1:0"}, Lengths: Lengths(List{"x"})}
	const args = "a1 s4 é bf4607182418800017408 b1 "
	for want, got := range map[string][]byte{
		"a5 i1 s7 joinall" + args:                      r.Request(c, Retry{}),
		"a6 i1 s15 joinall\na.c:1:0" + args + "a1 i0 ": r.Request(c, again),
		"a3 i-1 s0 s3 g()":                             r.Request(Call{Code: "g()"}, Retry{}),
	} {
		if string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLengthsTellNothingOfTheItems(t *testing.T) {
	for _, row := range []struct {
		array Value
		want  string
	}{
		{List{big.NewInt(7), big.NewInt(8)}, "a2 i0 i0 "},
		{List{"secret"}, "a1 i0 "},
		{List{List{1.5, 2.5}, List{}}, "a2 i2 i0 "},
	} {
		if got := string(encode(nil, Lengths(row.array))); got != row.want {
			t.Errorf("%s is sent as %q, want %q", Format(row.array), got, row.want)
		}
	}
}

func replyOf(t *testing.T, c Call, parts ...Value) Reply {
	t.Helper()
	r, err := c.ReadReply(encode(nil, List(parts)), Effect{Leaves: []Left{{Name: "xs"}}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAReplyThatIsCutShortIsNone(t *testing.T) {
	const whole = "a3 s8 returnedt2 i1 i2 a1 s2 hi"
	c := callOf(t, "f(xs: string[]) -> int[]", "[]")
	if r, err := c.ReadReply([]byte(whole), Effect{Leaves: []Left{{Name: "xs"}}}); err != nil || r.String() != "returns [1, 2]\nleaves xs [\"hi\"]\n" {
		t.Errorf("got %q, %v", r.String(), err)
	}
	for n := range len(whole) {
		if _, err := c.ReadReply([]byte(whole[:n]), Effect{Leaves: []Left{{Name: "xs"}}}); !errors.Is(err, ErrNoReply) {
			t.Errorf("%q gives the error %v", whole[:n], err)
		}
	}
}

func TestAVoidFunctionAnswersWithItsArrays(t *testing.T) {
	r := replyOf(t, callOf(t, "f(n: int, xs: bool[])", "1, []"), "returned", "extra", big.NewInt(1), List{true})
	if r.String() != "leaves xs [true]\n" || r.Unasked != "extra" {
		t.Errorf("got %#v", r)
	}
}

func TestARefusalSaysWhy(t *testing.T) {
	c := callOf(t, "sort_words(n: int)", "1")
	for want, parts := range map[string]List{
		"there is no function sort_words; the nearest is sortWord": {"missing", "", "main sortWord other"},
		"there is no function sort_words; the submission has a, b": {"missing", "", "b main _own a a"},
		"there is no function sort_words":                          {"missing", "", "main"},
		"sort_words(1) cannot be called: too few":                  {"unfit", "too few"},
		"sort_words(1) cannot be called: odd types":                {"unserved", "odd types"},
	} {
		if r := replyOf(t, c, parts...); r.Refusal != want || r.Unserved != (parts[0] == "unserved") {
			t.Errorf("got %#v, want %q", r, want)
		}
	}
}

func TestAnAccidentIsNoWayToRefuseArguments(t *testing.T) {
	for _, row := range []struct {
		types, message, wanted string
		isAccident             bool
	}{
		{"ValueError Exception", "negative", "", false},
		{"UnboundLocalError NameError", "x", "NameError", true},
		{"NameError", "x", "NameError", false},
		{"StackOverflowError", "", "", true},
		{"ReferenceError Error", "x is not defined", "", true},
		{"TypeError", "a number is needed", "", false},
		{"TypeError", "f() takes 1 positional argument", "", true},
		{"TypeError", "g is not a function", "", true},
		{"TypeError", "g is not a function", "TypeError", false},
		{"RangeError", "Maximum call stack size exceeded", "", true},
		{"", "not yet implemented", "", true},
	} {
		r := replyOf(t, Call{Code: "f()"}, "raised", row.types, row.message, "a", big.NewInt(3))
		if got := r.IsAccident(Effect{Raises: true, Exceptions: []string{row.wanted}}); got != row.isAccident {
			t.Errorf("%+v: got %v", row, got)
		}
	}
}

func TestStepsComeBeforeTheReply(t *testing.T) {
	steps, reply := ReadSteps([]byte("t3 s10 a:b.py:7:0i5 i-1 t3 s5 replyi9 i9 a0 "))
	want := []Step{{"a:b.py:7:0", 5 * time.Nanosecond, 0}, {"reply", 9, 9}}
	if !slices.Equal(steps, want) || string(reply) != "a0 " {
		t.Fatalf("got %v and %q", steps, reply)
	}
	if file, line := steps[0].Statement(); file != "a:b.py" || line != 7 || steps[0].IsDrivers() || !steps[1].IsDrivers() {
		t.Errorf("the first step is at %s:%d, or the steps are the wrong side's", file, line)
	}
}
