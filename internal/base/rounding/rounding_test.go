package rounding

import "testing"

func TestOnlyFullMarksRoundToFullMarks(t *testing.T) {
	third, tenth := 100.0/3, 0.1
	for _, c := range []struct{ earned, most, want float64 }{
		{0.996, 1, 0.99},
		{99.9999, 100, 99.99},
		{0.994, 1, 0.99},
		{1.005, 2, 1.01},
		{third + third + third, 100, 100},
		{0.3, tenth + tenth + tenth, 0.3},
		{33.332, third, 33.32},
		{0, 0.004, 0},
		{0, 0, 0},
		{105, 100, 105},
	} {
		if got := Score(c.earned, c.most); got != c.want {
			t.Errorf("%v of %v is %v, want %v", c.earned, c.most, got, c.want)
		}
	}
}
