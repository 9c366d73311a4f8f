package calls

import (
	"iter"
	"math"
	"math/big"
	"slices"
)

// Smaller lists calls with one argument made simpler, the boldest steps first. Each still fits the signature.
func (c Call) Smaller() iter.Seq[Call] {
	return func(yield func(Call) bool) {
		eachItem(c.Args, func(args []Value) bool { return yield(Call{Function: c.Function, Args: args}) })
	}
}

func eachItem(items []Value, yield func([]Value) bool) bool {
	for i, item := range items {
		if !smaller(item, func(v Value) bool { return yield(slices.Replace(slices.Clone(items), i, i+1, v)) }) {
			return false
		}
	}
	return true
}

// eachPart offers a list without each half, then each quarter, and so on.
func eachPart[T any](items []T, yield func([]T) bool) bool {
	for size := len(items); size > 0; size /= 2 {
		for from := 0; from < len(items); from += size {
			if !yield(slices.Delete(slices.Clone(items), from, min(from+size, len(items)))) {
				return false
			}
		}
	}
	return true
}

func smaller(v Value, yield func(Value) bool) bool {
	switch v := v.(type) {
	case *big.Int:
		for step := v.Int64(); step != 0; step /= 2 {
			if !yield(big.NewInt(v.Int64() - step)) {
				return false
			}
		}
		return v.Sign() >= 0 || v.Int64() <= math.MinInt32 || yield(new(big.Int).Neg(v))
	case float64:
		simpler := []float64{0, math.Trunc(v / 2), math.Trunc(v), math.Round(v*10) / 10, math.Round(v*1000) / 1000}
		return !slices.ContainsFunc(simpler, func(f float64) bool { return !yield(f) })
	case string:
		return eachPart([]rune(v), func(runes []rune) bool { return yield(string(runes)) })
	case List:
		asList := func(items []Value) bool { return yield(List(items)) }
		return eachPart(v, asList) && eachItem(v, asList)
	}
	return true
}
