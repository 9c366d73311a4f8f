// Package calls reads signatures, calls and values, and talks to the drivers that call a student's functions.
// Each language finds its own definitions and writes its own driver, through a Language.
package calls

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
)

// Value is nil, a bool, a *big.Int, a float64, a string, or one of the types below.
type Value any

// The values that hold others. All but List come only from calls that are code.
type (
	List  []Value
	Tuple []Value
	Set   []Value
	Dict  []Value // keys and values in turn
	Other string  // an object that is no value, as its language prints it
)

// Format writes a value so that ParseValue reads it back.
func Format(v Value) string {
	switch v := v.(type) {
	case bool:
		return strconv.FormatBool(v)
	case *big.Int:
		if v.IsInt64() { // many times quicker
			return strconv.FormatInt(v.Int64(), 10)
		}
		return v.String()
	case float64:
		return formatFloat(v)
	case string:
		return strconv.Quote(v)
	case List:
		return "[" + formatAll(v) + "]"
	case Tuple:
		if len(v) == 1 {
			return "(" + formatAll(v) + ",)"
		}
		return "(" + formatAll(v) + ")"
	case Set:
		if len(v) == 0 {
			return "set()"
		}
		return "{" + formatAll(v) + "}"
	case Dict:
		var pairs []string
		for pair := range slices.Chunk(v, 2) {
			pairs = append(pairs, Format(pair[0])+": "+Format(pair[1]))
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	case Other:
		return "<" + strconv.Quote(string(v)) + ">"
	}
	return "null"
}

func formatAll(values []Value) string {
	return strings.Join(lists.Map(values, Format), ", ")
}

func formatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+"))
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Tolerance is how far a number may be from an expected float. Meeting either bound is enough.
type Tolerance struct{ Absolute, Relative float64 }

// Equal compares values. A whole number equals a float of the same size, as JavaScript cannot tell them apart.
func (t Tolerance) Equal(want, got Value) bool {
	switch want := want.(type) {
	case *big.Int:
		if f, ok := got.(float64); ok {
			return !math.IsNaN(f) && new(big.Float).SetInt(want).Cmp(big.NewFloat(f)) == 0
		}
		n, ok := got.(*big.Int)
		return ok && want.Cmp(n) == 0
	case float64:
		f, ok := asFloat(got)
		near := !math.IsInf(want, 0) && math.Abs(f-want) <= max(t.Absolute, t.Relative*math.Abs(want))
		bothNaN := math.IsNaN(f) && math.IsNaN(want)
		return ok && (f == want || near || bothNaN)
	case List:
		list, ok := got.(List)
		return ok && slices.EqualFunc(want, list, t.Equal)
	case Tuple:
		tuple, ok := got.(Tuple)
		return ok && slices.EqualFunc(want, tuple, t.Equal)
	case Set:
		set, ok := got.(Set)
		return ok && slices.EqualFunc(inOrder(want, 1), inOrder(set, 1), t.Equal)
	case Dict:
		dict, ok := got.(Dict)
		return ok && slices.EqualFunc(inOrder(want, 2), inOrder(dict, 2), t.Equal)
	case Other:
		return false
	}
	return Format(want) == Format(got)
}

func asFloat(v Value) (float64, bool) {
	if n, ok := v.(*big.Int); ok {
		f, _ := n.Float64()
		return f, true
	}
	f, ok := v.(float64)
	return f, ok
}

// inOrder sorts entries of a size by their first value, so that 1 and 1.0 take the same place.
func inOrder(values []Value, size int) []Value {
	name := func(v Value) string { return strings.TrimSuffix(Format(v), ".0") }
	byName := func(a, b []Value) int { return strings.Compare(name(a[0]), name(b[0])) }
	return slices.Concat(slices.SortedStableFunc(slices.Chunk(values, size), byName)...)
}
