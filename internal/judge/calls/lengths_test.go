package calls

import (
	"math/big"
	"testing"
)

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
