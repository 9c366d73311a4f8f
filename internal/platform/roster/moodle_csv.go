package roster

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// Moodle reads and writes CSV with PHP, where a backslash takes the meaning from a quote that follows it.

// withoutEscapes spells out, as HTML, each backslash that a quote would follow.
// Of a row's text, Moodle takes only the comment, which is HTML.
func withoutEscapes(cell string) string {
	const backslash = "&#92;"
	cell = strings.ReplaceAll(cell, `\"`, backslash+`"`)
	if rest, found := strings.CutSuffix(cell, `\`); found {
		return rest + backslash
	}
	return cell
}

// fromPHP doubles the quotes that PHP left single, if that is what makes a file CSV.
func fromPHP(data []byte, delimiter rune) []byte {
	isCSV := func(data []byte) bool {
		reader := csv.NewReader(bytes.NewReader(data))
		reader.Comma = delimiter
		_, err := reader.ReadAll()
		return err == nil
	}
	if doubled := bytes.ReplaceAll(data, []byte(`\"`), []byte(`\""`)); len(doubled) > len(data) && !isCSV(data) && isCSV(doubled) {
		return doubled
	}
	return data
}
