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

var (
	groupedPattern  = text.Pattern(`^(\d+|[1-9]\d{0,2}(?:[,.' ]\d{3})+)(?:[.,]00?)?$`)
	exponentPattern = text.Pattern(`^(\d)[.,](\d+)[eE]\+(\d+)$`)
)

// PlainID undoes what a spreadsheet does to an ID that it takes for a number: 48213.0, 48,213 and 4.8213E+04.
func PlainID(id string) string {
	if m := groupedPattern().FindStringSubmatch(id); m != nil {
		return withoutMarks(m[1])
	}
	if m := exponentPattern().FindStringSubmatch(id); m != nil && strings.TrimLeft(m[3], "0") == strconv.Itoa(len(m[2])) {
		return m[1] + m[2]
	}
	if isMangledID(id) {
		return id
	}
	return strings.TrimPrefix(id, "#") // some platforms put # before an ID to mark it as text
}

// isMangledID reports whether a spreadsheet has turned an ID into something like 2.02E+07 or #N/A.
func isMangledID(id string) bool {
	return exponentPattern().MatchString(id) || id == "#N/A" || strings.HasPrefix(id, "#") && strings.ContainsAny(id[1:], "!?#")
}

func withoutMarks(digits string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(",.' ", r) {
			return -1
		}
		return r
	}, digits)
}
