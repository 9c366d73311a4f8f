package unittest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Request asks a driver for some tests. Its token marks the driver's lines, so that nothing else that is written there counts.
type Request struct {
	token string
	tests []string
}

// NewRequest asks for the tests with these IDs, or with none for all.
func NewRequest(tests []string) Request { return Request{rand.Text(), tests} }

// Bytes is what the driver reads: the token, and then each ID, a line each.
func (r Request) Bytes() []byte {
	return []byte(strings.Join(append([]string{r.token}, r.tests...), "\n") + "\n")
}

// Status is what a driver says of a test.
type Status string

// The statuses. Any but Passed stands once it is reported.
const (
	Passed  Status = "pass"
	Failed  Status = "fail"  // an assertion
	Errored Status = "error" // any other exception
	Skipped Status = "skip"

	TimedOut Status = "timeout" // by the framework's own limit
	Starved  Status = "starved" // likewise, while it waited for a core
)

// Report is what became of one test.
type Report struct {
	Ended          bool
	Status         Status // empty when it did not run
	Message, Trace string
	Credit         *float64 // from 0 to 1, when the test set its own score
	CPU            time.Duration
	Tricks         []Trick

	Weight              *float64 // these three are as in Test
	Visibility, Failure string
}

// Trick is a sign that a pass was not earned, which a driver reports as "doubt".
// One of a kind that a solution raises too is what the tests ask for.
type Trick struct{ Reason, Kind string }

// NoShadows, in its environment, makes a driver keep from the tests the student's names that would replace their own.
const NoShadows = "GRADER_NO_SHADOWS=1"

// IsShadow reports a trick that stands only if the test fails under NoShadows.
func (d Trick) IsShadow() bool { return strings.HasPrefix(d.Kind, "shadows ") }

// Reply is what a driver wrote.
type Reply struct {
	Begun   map[string]*Report
	Order   []string        // in which they began
	Found   map[string]bool // all the file's tests, if the driver tells; false for one that is turned off
	Missing bool            // the framework cannot be loaded
	Unready *Report         // the test file cannot be loaded
}

// Printed returns the part of a process's output that a test printed. A driver starts each part with "\x1e" and the ID, on a line.
func Printed(output []byte, id string) (printed []byte) {
	for part := range bytes.SplitSeq(output, []byte{0x1e}) {
		if own, ok := bytes.CutPrefix(part, []byte(id+"\n")); ok {
			printed = append(printed, own...)
		}
	}
	return printed
}

const longestTrace = 16 << 10

// Read takes the lines "TOKEN WORD ID TEXT TRACE", whose fields are parted by tabs. A line that was cut short does not count.
func (r Request) Read(data []byte) Reply {
	reply, asked := Reply{Begun: map[string]*Report{}, Found: map[string]bool{}}, map[string]bool{}
	for _, id := range r.tests {
		asked[id] = true
	}
	unescape := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t")
	for line := range strings.Lines(string(data)) {
		_, record, marked := strings.Cut(line, r.token+"\t")
		record, whole := strings.CutSuffix(record, "\n")
		if !marked || !whole {
			continue
		}
		fields := append(strings.Split(record, "\t"), "", "", "")
		word, id, text, trace := fields[0], fields[1], unescape.Replace(fields[2]), unescape.Replace(fields[3])
		number, err := strconv.ParseFloat(text, 64)
		switch report := reply.Begun[id]; {
		case word == "missing":
			reply.Missing = len(reply.Begun) == 0
		case word == "unloaded":
			reply.Unready = &Report{Ended: true, Status: Errored, Message: "loading the tests raised " + text, Trace: trace}
		case word == "found" && len(reply.Begun) == 0:
			reply.Found[id] = reply.Found[id] || text != string(Skipped)
		case word == "begin" && (asked[id] || len(asked) == 0 && id != "") && report == nil:
			reply.Begun[id], reply.Order = &Report{}, append(reply.Order, id)
		case report == nil || report.Ended:
		case word == "end":
			report.Ended, report.CPU = true, time.Duration(number*float64(time.Millisecond))
		case word == "credit" && err == nil && !math.IsNaN(number):
			report.Credit = new(min(max(number, 0), 1))
		case word == "weight" && err != nil:
			report.Weight = new(math.NaN())
		case word == "weight":
			report.Weight = &number
		case word == "visibility":
			report.Visibility = text
		case word == "failure":
			report.Failure = cmp.Or(text, PlainFailure)
		case word == "doubt":
			report.Tricks = append(report.Tricks, Trick{text, trace})
		case word == string(Passed):
			report.Status = cmp.Or(report.Status, Passed)
		case !slices.Contains([]Status{Failed, Errored, Skipped, TimedOut, Starved}, Status(word)):
		case report.Status == "" || report.Status == Passed:
			report.Status, report.Message, report.Trace = Status(word), text, trace
		case word == string(Skipped):
		case report.Status == Skipped: // of several rows, the one that failed says more
			report.Status, report.Message, report.Trace = Status(word), text, trace
		case text != report.Message && len(report.Trace) < longestTrace && !strings.Contains(report.Trace, trace): // another row of the test
			report.Trace += "\n" + trace
		}
	}
	return reply
}
