package author

import (
	"reflect"
	"testing"
)

func TestRefreshChangesOnlyTheNamedCases(t *testing.T) {
	dir := echoProblem(t, "cases: [{name: a, input: x, answer: old}, {name: b, input: y, answer: old}] # kept\n", nil)
	changes, checked, err := Refresh(t.Context(), open(t, dir.Path), []string{"a"})
	want := []Change{{Case: "a", Line: 1, Old: []byte("old"), New: []byte("x\n")}}
	if err != nil || checked != 1 || !reflect.DeepEqual(changes, want) {
		t.Errorf("got %+v of %d checked, %v", changes, checked, err)
	}
	wantCases(t, dir, "cases: [{name: a, input: x, answer: \"x\"}, {name: b, input: y, answer: old}] # kept\n")
}
