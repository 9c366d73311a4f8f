package roster

import (
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
)

var numberPattern = text.Pattern(`^([-+]?\d+(?:[.,' ]\d{3})*)(?:[.,](\d+))?([eE]\+\d+)?$`)

// Number reads a cell with either decimal mark. The platforms write two decimals,
// so three digits after a mark are thousands.
func Number(cell string) (float64, bool) {
	m := numberPattern().FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	if m[3] != "" { // 1.000E+02 has no thousands
		value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return value, err == nil
	}
	value, err := strconv.ParseFloat(withoutMarks(m[1])+"."+m[2]+"0", 64)
	return value, err == nil
}

func hasDecimalComma(cell string) bool {
	m := numberPattern().FindStringSubmatch(cell)
	return m != nil && strings.HasPrefix(cell[len(m[1]):], ",")
}

// Format rounds to the two decimals at which the platforms compare grades.
func Format(value float64, comma bool) string {
	s := results.Number(value)
	if comma {
		return strings.Replace(s, ".", ",", 1)
	}
	return s
}
