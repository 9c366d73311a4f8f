package calls

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomValue(r *rand.Rand, depth int) Value {
	items := func(step int) (values []Value) {
		for range step * r.IntN(3) {
			values = append(values, randomValue(r, depth+1))
		}
		return values
	}
	switch r.IntN(9 - 4*min(depth/2, 1)) {
	case 0:
		return nil
	case 1:
		return r.IntN(2) == 0
	case 2:
		return new(big.Int).Lsh(big.NewInt(r.Int64N(200)-100), r.UintN(80))
	case 3:
		return []float64{0, -1.5, 1e300, 1e-9, math.Inf(-1), math.NaN(), r.NormFloat64()}[r.IntN(7)]
	case 4:
		return strings.Join([]string{`"`, "'", "\\", "\n", "é", "😀", "\xff", "a"}[r.IntN(4):4+r.IntN(5)], "")
	case 5:
		return List(items(1))
	case 6:
		return Tuple(items(1))
	case 7:
		return Set(items(1))
	}
	return Dict(items(2))
}

func TestWrittenValuesReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		v := randomValue(r, 0)
		back, err := ParseValue(Format(v))
		if err != nil || Format(back) != Format(v) || !(Tolerance{}).Equal(v, back) {
			t.Fatalf("%s came back as %s, %v", Format(v), Format(back), err)
		}
	}
}

func TestValuesAreComparedAsValues(t *testing.T) {
	for _, c := range []struct {
		want, got string
		equal     bool
	}{
		{`[1, "a", true]`, `[1.0,'a',True,]`, true}, {`"\ud83d\ude00"`, `'😀'`, true}, {`{1: 2, 3: 4}`, `{3: 4, 1: 2}`, true},
		{`0.3`, `0.3000001`, true}, {`0.3`, `0.31`, false}, {`3`, `3.0000001`, false}, {`inf`, `1e308`, false}, {`1`, `true`, false},
		{`"1"`, `1`, false}, {`[1]`, `(1,)`, false}, {`[1]`, `[1, 1]`, false}, {`null`, `0`, false},
		{`9007199254740993`, `9007199254740992.0`, false},
	} {
		want, _ := ParseValue(c.want)
		got, err := ParseValue(c.got)
		if err != nil || (Tolerance{1e-6, 1e-6}).Equal(want, got) != c.equal {
			t.Errorf("%s and %s: want equal to be %v; %v", c.want, c.got, c.equal, err)
		}
	}
}

func FuzzReadReply(f *testing.F) {
	f.Add([]byte("a3 s8 returnedd2 i1 f5 a1 o1 x"))
	f.Add([]byte("a5 s6 raiseds3 A Bs1 ms4 a.pyi3 "))
	f.Add([]byte("t3 s8 a.py:1:0i5 i7 t3 n0 n0 n0 a2 s7 skippeds1 x"))
	function, _ := ParseFunction("f(a: int[]) -> int")
	f.Fuzz(func(t *testing.T, data []byte) {
		steps, data := ReadSteps(data)
		for _, step := range steps {
			if step.Statement(); step.CPU < 0 || step.Wall < 0 {
				t.Errorf("%+v has a negative time", step)
			}
		}
		reply, err := Call{Function: &function}.ReadReply(data, Effect{Leaves: []Left{{Name: "xs"}}})
		if _, unread := ParseEffect(reply.String()); err == nil && unread != nil {
			t.Errorf("%q cannot be read back: %v", reply.String(), unread)
		}
	})
}
