package results

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/submission"
)

// The most that a report may hold.
const (
	largestReport = 16 << 20
	mostTests     = 10_000
	deepest       = 100
	longestName   = 300 // of a test, with those of its suites
	mostPoints    = 1e9
)

var (
	errCutShort = errors.New("is cut short")
	errTooDeep  = fmt.Errorf("is nested more than %d deep", deepest)
	errTooMany  = fmt.Errorf("has more than %d tests", mostTests)
)

// readers has one for each format. With errCutShort, a reader may return the tests that were complete.
var readers = map[string]func(data []byte) (report, error){"tap": readTAP, "junit": readJUnit, "gradescope": readGradescope}

// report is what a command says of a submission.
type report struct {
	tests []reported
	total *float64 // a score that replaces the sum of the tests'
}

type status int

const (
	passed status = iota + 1
	failed
	crashed
	skipped
)

// reported is one test of a report.
type reported struct {
	id         string // its name, with a number if that is a repeat
	name       string
	status     status
	output     string
	score, max *float64
	visibility string // empty for visible
}

// readReport returns an error that completes the words "the report".
func readReport(format string, data []byte) (r report, err error) {
	if len(data) > largestReport {
		return r, errors.New("is larger than " + text.Size(largestReport))
	}
	data, _ = submission.RepairText(data)
	if len(strings.TrimSpace(string(data))) == 0 {
		return r, errors.New("is empty")
	}
	r, err = readers[format](data)
	seen, taken := map[string]int{}, map[string]bool{}
	for i := range r.tests {
		t := &r.tests[i]
		t.name = plainName(t.name)
		if t.name == "" {
			t.name = strconv.Itoa(i + 1)
		}
		for t.id = t.name; taken[t.id]; seen[t.name]++ {
			t.id = t.name + " #" + strconv.Itoa(seen[t.name]+2)
		}
		taken[t.id] = true
	}
	return r, err
}

func plainName(name string) string {
	name = name[:min(len(name), 4*longestName)]
	return text.Clip(text.OneLine(strings.Join(strings.Fields(name), " ")), longestName)
}
