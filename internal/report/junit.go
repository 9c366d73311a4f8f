package report

import (
	"encoding/xml"
	"strconv"

	"grader/internal/base/text"
	"grader/runner"
)

// junitEvidence bounds the bytes of explanation. GitLab drops a file of 30 MB, and escaping can make text five times longer.
const junitEvidence = 2 << 20

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitRoot struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Type    runner.Verdict `xml:"type,attr,omitempty"`
	Message string         `xml:"message,attr"`
	Text    string         `xml:",chardata"`
}

type seconds float64

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(s), 'f', 3, 64), nil
}

func (v *view) junit() ([]byte, error) {
	root := junitRoot{junitCounts: junitCounts{Name: Inert(v.title())}}
	add := func(suite *junitSuite, name string, millis float64, problem junitProblem) {
		test := junitCase{Class: suite.Name, Name: Inert(text.OneLine(name)), Time: seconds(millis / 1000)}
		switch problem.Type {
		case runner.AC:
		case runner.Skip:
			test.Skipped = &junitProblem{Message: problem.Message}
		case runner.JE:
			test.Error = &problem
		default:
			test.Failure = &problem
		}
		suite.Cases = append(suite.Cases, test)
		suite.count(test)
		root.count(test)
	}
	room := junitEvidence
	for _, v := range v.problems() {
		if v.stoppedEarly() {
			suite := junitSuite{junitCounts: junitCounts{Name: Inert(text.OneLine(v.Problem))}}
			verdict := v.Verdict
			if verdict == runner.Skip { // work that cannot be judged must not pass for skipped
				verdict = runner.Missing
			}
			add(&suite, "submission", 0, junitProblem{verdict, meaning(v.Verdict), v.withCauses(nil, v.buildFailure())})
			root.Suites = append(root.Suites, suite)
		}
		for _, g := range v.groups {
			suite := junitSuite{junitCounts: junitCounts{Name: Inert(text.OneLine(v.Problem + "." + g.Name))}}
			for _, c := range g.cases {
				problem := v.junitProblem(c, room)
				problem.Text = v.withCauses(c, problem.Text)
				room -= len(problem.Message) + len(problem.Text)
				add(&suite, c.Name, c.CPUMillis, problem)
			}
			root.Suites = append(root.Suites, suite)
		}
	}
	out, err := xml.MarshalIndent(root, "", "  ")
	if err != nil {
		return nil, err
	}
	return append(append([]byte(xml.Header), out...), '\n'), nil
}

// junitProblem explains a case in full, then in a line, then in a word, as room runs out.
func (v *view) junitProblem(c *runner.CaseResult, room int) junitProblem {
	switch {
	case c.Verdict == runner.AC:
		return junitProblem{Type: runner.AC}
	case skipped(c):
		return junitProblem{Type: runner.Skip, Message: meaning(c.Verdict)}
	}
	problem := junitProblem{c.Verdict, meaning(c.Verdict), meaning(c.Verdict)}
	switch {
	case v.redacted(c):
		problem.Text += " on a hidden case"
	case room > junitEvidence/2:
		problem.Message = Inert(reason(c))
		problem.Text = v.plain(func(p *page) { p.heading(c); p.evidence("", c) })
	case room > 0:
		problem.Text = Inert(reason(c))
	}
	return problem
}

func (n *junitCounts) count(test junitCase) {
	n.Tests++
	n.Time += test.Time
	switch {
	case test.Failure != nil:
		n.Failures++
	case test.Error != nil:
		n.Errors++
	case test.Skipped != nil:
		n.Skipped++
	}
}
