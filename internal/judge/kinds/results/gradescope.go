package results

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
)

// gradescopeTest is a test of results.json, or the whole of it.
type gradescopeTest struct {
	Name, Number json.RawMessage // text, or a number
	Score        *points
	Max          *points `json:"max_score"`
	Status       string
	Output       string
	Visibility   string
}

// points are a number, which may stand in quotes.
type points float64

func (p *points) UnmarshalJSON(data []byte) error {
	err := json.Unmarshal(bytes.Trim(data, `"`), (*float64)(p))
	if err != nil || math.Abs(float64(*p)) > mostPoints {
		return fmt.Errorf("a score must be a number of at most %g", mostPoints)
	}
	return nil
}

// readGradescope takes a results.json. One with a score and no tests stands for one test.
func readGradescope(data []byte) (r report, _ error) {
	var file struct {
		gradescopeTest
		Tests []gradescopeTest
	}
	if err := checkShape(data); err != nil {
		return r, err
	} else if err := json.Unmarshal(data, &file); err != nil {
		return r, fmt.Errorf("is not Gradescope's JSON: %w", err)
	}
	if len(file.Tests) > mostTests {
		return r, errTooMany
	} else if len(file.Tests) == 0 && file.Score != nil {
		file.Tests = []gradescopeTest{{Name: []byte(`"score"`), Score: file.Score, Output: file.Output}}
	}
	r.total = (*float64)(file.Score)
	for _, test := range file.Tests {
		t := reported{name: cmp.Or(wordOf(test.Name), wordOf(test.Number)), output: test.Output, status: passed,
			score: (*float64)(test.Score), max: (*float64)(test.Max), visibility: cmp.Or(test.Visibility, file.Visibility)}
		if t.visibility == "visible" {
			t.visibility = ""
		} else if t.visibility != "" && !slices.Contains(unittest.Visibilities, t.visibility) {
			return report{}, errors.New("has a visibility that is none of visible, " + strings.Join(unittest.Visibilities, ", "))
		}
		belowMax := t.score != nil && t.max != nil && *t.score < *t.max
		if test.Status == "failed" || test.Status != "passed" && belowMax {
			t.status = failed
		} else if test.Status == "" && t.score == nil { // it only informs
			t.status = skipped
		}
		r.tests = append(r.tests, t)
	}
	return r, nil
}

func wordOf(value json.RawMessage) (word string) {
	if json.Unmarshal(value, &word) != nil {
		return string(value)
	}
	return word
}

// checkShape bounds what decoding will take, and leaves other faults to that.
func checkShape(data []byte) error {
	decoder, depth, objects := json.NewDecoder(bytes.NewReader(data)), 0, 0
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if depth == 2 {
			objects++
		}
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		switch {
		case depth > deepest:
			return errTooDeep
		case objects > 10*mostTests:
			return errTooMany
		case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF) && depth > 0:
			return errCutShort
		case err != nil:
			return nil
		}
	}
}
