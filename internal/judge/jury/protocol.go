package jury

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/sandbox"
	"grader/problems"
)

const (
	kattisAccept = 42
	kattisReject = 43
)

var kattisFeedback = []string{"teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt", "nextpass.in"}

// ruling reads how a checker or interactor ended. All that its protocol does not define is an error.
func (j *Jury) ruling(r role, usage sandbox.Usage, worth float64) (Ruling, error) {
	if fellOver(usage) {
		return Ruling{}, j.crashed(r, usage)
	}
	var ruling Ruling
	var err error
	if r.Protocol == problems.Kattis {
		ruling, err = kattisRuling(usage, worth)
	} else {
		ruling, err = testlibRuling(usage.ExitCode, string(usage.Stderr.Text()))
	}
	if err != nil {
		return Ruling{}, r.failed(err.Error(), slices.Concat(usage.Collected["judgemessage.txt"], usage.Stderr.Text()))
	}
	return ruling, nil
}

func acceptedIf(right bool) Verdict {
	if right {
		return AC
	}
	return WA
}

func kattisRuling(usage sandbox.Usage, worth float64) (ruling Ruling, err error) {
	if usage.ExitCode != kattisAccept && usage.ExitCode != kattisReject {
		return ruling, fmt.Errorf("exited with status %d, and the Kattis protocol has only 42 and 43", usage.ExitCode)
	}
	files := usage.Collected
	ruling = Ruling{Verdict: acceptedIf(usage.ExitCode == kattisAccept), Message: message(files["teammessage.txt"]),
		StaffMessage: cmp.Or(message(files["judgemessage.txt"]), message(usage.Stderr.Text()))}
	score, scored := files["score.txt"]
	multiplier, multiplied := files["score_multiplier.txt"]
	switch _, again := files["nextpass.in"]; {
	case again:
		err = errors.New("it asks for another pass, and multi-pass problems are not supported")
	case ruling.Verdict != AC:
	case scored && multiplied:
		err = errors.New("it wrote both score.txt and score_multiplier.txt")
	case multiplied:
		ruling.Credit, err = credit(string(multiplier), 1)
	case scored && worth > 0:
		ruling.Credit, err = credit(string(score), worth)
	}
	return ruling, err
}

func testlibRuling(status int, stderr string) (Ruling, error) {
	ruling := Ruling{Verdict: WA, Message: message([]byte(stderr))}
	scored := func(number string, outOf float64) (Ruling, error) {
		share, err := credit(number, outOf)
		ruling.Credit, ruling.Verdict = share, acceptedIf(err == nil && *share == 1)
		return ruling, err
	}
	// _pc(n) exits with n, or with 50 + n, so only its message tells it from the other verdicts.
	for _, percent := range []string{strconv.Itoa(status), strconv.Itoa(status - 50)} {
		if _, ok := lineAfter(stderr, "partially correct ("+percent+")"); ok {
			return scored(percent, 100)
		}
	}
	switch status {
	case 0:
		return Ruling{Verdict: AC}, nil
	case 1, 2, 4, 8:
		crashed := isCrashReport([]byte(stderr))
		if _, ruled := lineAfter(stderr, "wrong "); crashed && !ruled { // testlib may quote the student's words
			return Ruling{}, fmt.Errorf("crashed with status %d", status)
		}
		return ruling, nil
	case 3:
		return Ruling{}, errors.New("it reports a fault of the jury")
	case 7:
		number, _ := lineAfter(stderr, "points ")
		return scored(number, 1)
	}
	return Ruling{}, fmt.Errorf("exited with status %d, which the testlib protocol does not define", status)
}

// lineAfter returns what follows the first line that starts with prefix, or else all of the text.
func lineAfter(all, prefix string) (string, bool) {
	if _, rest, found := strings.Cut("\n"+all, "\n"+prefix); found {
		return rest, true
	}
	return all, false
}

// credit reads the number that a text starts with, as a share of outOf.
func credit(written string, outOf float64) (*float64, error) {
	first := ""
	if fields := strings.Fields(written); len(fields) > 0 {
		first = fields[0]
	}
	score, err := strconv.ParseFloat(first, 64)
	const rounding = 1e-6 // of a score printed with few digits
	if share := score / outOf; err == nil && share >= 0 && share <= 1+rounding {
		return new(min(share, 1)), nil
	}
	return nil, fmt.Errorf("it gave the score %.40q, which is no number from 0 to %g", first, outOf)
}

// message makes a program's words fit for a report, keeping both ends.
func message(data []byte) string {
	const end = 1 << 10
	data = bytes.TrimSpace(text.LF(data))
	if len(data) > 2*end {
		data = sandbox.Ends{Head: data[:end], Tail: data[len(data)-end:], Omitted: int64(len(data) - 2*end)}.Text()
	}
	return text.Visible(data)
}
