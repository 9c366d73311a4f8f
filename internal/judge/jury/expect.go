package jury

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/compare"
	"grader/internal/sandbox"
	"grader/problems"
)

// Expectation is what one stream or file must hold.
type Expectation struct {
	Data  Data           `digest:"Expectation.Data"`
	Match problems.Match `digest:"Expectation.Match"`
}

// Bytes is the match of data that is not text. No problem states it: it follows from the data.
const Bytes problems.MatchKind = "bytes"

func (t *Test) answerExpectation() Expectation {
	answer := Expectation{t.Answer(), t.Expect.Match}
	if t.Compare.Mode == problems.Contains {
		answer.Match.Kind = cmp.Or(answer.Match.Kind, problems.Contained)
	}
	return answer
}

// loose is true of an expectation that a part of the text can meet.
func (e Expectation) loose() bool {
	return e.Match.Kind == problems.Contained || e.Match.Kind == problems.Regex
}

// meets rules on one stream or file. An empty subject is standard output.
func (e Expectation) meets(subject string, got []byte, rule problems.Compare) (Ruling, error) {
	want, err := e.Data.Bytes()
	if err != nil {
		return Ruling{}, err
	}
	ruling, name := Ruling{Verdict: WA, Subject: subject, Got: got}, cmp.Or(subject, "the output")
	switch e.Match.Kind {
	case problems.Any:
	case problems.Contained:
		if !compare.Contains(rule, want, got) {
			ruling.Message, ruling.Want = name+" does not contain "+quote(string(want)), want
		}
	case problems.Regex:
		var found bool
		if found, err = compare.Matches(want, got); !found && e.Match.Shown != "" {
			ruling.Message = name + " does not have " + quote(e.Match.Shown)
		} else if !found {
			ruling.Message = name + " does not match the pattern " + quote(string(want))
		}
	case Bytes:
		if difference := compare.Binary(want, got); difference != "" {
			ruling.Message, ruling.Binary = name+" "+difference, true
		}
	default:
		if d := compare.Check(rule, want, got); d != nil {
			ruling.Message, ruling.Difference = strings.TrimPrefix(subject+", "+d.Message, ", "), d
		}
	}
	if ruling.Message == "" {
		return Ruling{Verdict: AC}, err
	}
	return ruling, err
}

// quote fits expected text on one line of a message.
func quote(s string) string {
	return `"` + text.OneLine(text.Clip(strings.Join(strings.Fields(s), " "), 80)) + `"`
}

// evaluateRest rules on standard error and the written files.
func evaluateRest(t *Test, o Outcome) (Ruling, error) {
	if ruling, err := t.meetsStderr(o); err != nil || ruling.Verdict != AC {
		return ruling, err
	}
	for i, name := range t.Call.Collect {
		got, written := o.Collected[name]
		if !written {
			return Ruling{Verdict: WA, Message: notWritten(name, o.Left), Got: o.Stdout}, nil
		}
		if ruling, err := t.Expect.Writes[i].meets(text.OneLine(name), got, t.textRule()); err != nil || ruling.Verdict != AC {
			return ruling, err
		}
	}
	return Ruling{Verdict: AC}, nil
}

// StandardError is the Subject of a ruling on it.
const StandardError = "standard error"

func (t *Test) meetsStderr(o Outcome) (Ruling, error) {
	e := t.Expect.Stderr
	if e == nil {
		return Ruling{Verdict: AC}, nil
	}
	ruling, err := e.meets(StandardError, o.Stderr.Text(), t.textRule())
	// Only both ends are kept. They settle the matter when the whole is expected, and is short enough to have been kept.
	mayBeInMiddle := o.Stderr.Omitted > 0 && (e.Match.Kind != "" || e.Data.Len() > int64(len(o.Stderr.Head)))
	if err == nil && ruling.Verdict != AC && mayBeInMiddle {
		err = fmt.Errorf("standard error is too long to check: only %s at each end is kept", text.Size(int64(len(o.Stderr.Head))))
	}
	return ruling, err
}

// textRule compares standard error and written files. A checker and compare: contains are for the answer alone.
func (t *Test) textRule() problems.Compare {
	rule := t.Compare
	if rule.Mode == problems.Checker || rule.Mode == problems.Contains {
		rule.Mode = problems.Lines
	}
	return rule
}

func notWritten(name string, left []sandbox.Entry) string {
	var others []string
	for _, entry := range left {
		switch inPlace := entry.Name == name || strings.HasPrefix(name, entry.Name+"/") && entry.Kind != sandbox.Folder; {
		case inPlace:
			return fmt.Sprintf("%s was not written: %s is a %s", text.OneLine(name), text.OneLine(entry.Name), entry.Kind)
		case entry.Kind != sandbox.Folder && !strings.HasPrefix(entry.Name, commandFolder):
			others = append(others, entry.Name)
		}
	}
	if len(others) == 0 {
		return text.OneLine(name) + " was not written, nor any other file"
	}
	slices.Sort(others)
	return text.OneLine(name) + " was not written; the program wrote " + text.List(others)
}

// MetByNothing names an expectation that a program meets by printing or writing nothing, though it asks for some text.
func (t *Test) MetByNothing() string {
	met := func(e Expectation) bool {
		ruling, err := e.meets("", nil, t.textRule())
		return e.loose() && err == nil && ruling.Verdict == AC
	}
	switch i := slices.IndexFunc(t.Expect.Writes, met); {
	case met(t.answerExpectation()):
		return "its answer"
	case t.Expect.Stderr != nil && met(*t.Expect.Stderr):
		return "its stderr"
	case i >= 0:
		return "what it expects of " + t.Call.Collect[i]
	}
	return ""
}
