package page

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"

	"grader/internal/class/results"
	"grader/runner"
)

type class struct {
	results.Class
	students []*results.Student
}

func (c *class) roll() Roll {
	roll := Roll{Read: func(places []int) results.Students {
		return func(yield func(*results.Student, error) bool) {
			for _, place := range places {
				if !yield(c.students[place], nil) {
					return
				}
			}
		}
	}}
	for _, s := range c.students {
		roll.IDs = append(roll.IDs, s.ID)
	}
	return roll
}

func (c *class) page() []byte {
	var out bytes.Buffer
	var groups results.FailureGroups
	for _, s := range c.students {
		groups.Add(s.ID, results.FailuresOf(&c.Class, s))
	}
	c.Counts.Students, c.SameFailures = len(c.students), groups.Shared()
	must(0, Write(&out, &c.Class, c.roll(), nil))
	return out.Bytes()
}

// newClass has problems p1, p2, ... with these numbers of cases, each case worth a point.
func newClass(sizes ...int) *class {
	c := &class{Class: results.Class{Title: "Homework 3", GraderVersion: "1.0.0"}}
	for i, size := range sizes {
		p := results.Problem{Name: fmt.Sprint("p", i+1), Points: float64(size), MaxScore: float64(size)}
		for n := range size {
			p.Cases = append(p.Cases, results.Case{Name: fmt.Sprint("case-", n+1), Group: []string{"samples", "large"}[min(n/2, 1)], Hidden: n >= 2})
		}
		c.Problems, c.MaxScore = append(c.Problems, p), c.MaxScore+p.Points
	}
	return c
}

// add takes for each problem a letter a case, or the verdict of a result without cases.
func (c *class) add(id string, outcomes ...string) *results.Student {
	s := &results.Student{ID: id, Status: results.Graded, Score: new(0.0), MaxScore: c.MaxScore, Feedback: "feedback/" + id + ".txt"}
	for i, outcome := range outcomes {
		r := newResult(c.Problems[i], outcome)
		s.Results = append(s.Results, r)
		if r.Score == nil || s.Score == nil {
			s.Score = nil
		} else {
			*s.Score += *r.Score
		}
		if status, ok := map[runner.Verdict]results.Status{runner.Missing: results.Missing, runner.Skip: results.NeedsLook, runner.JE: results.Held}[r.Verdict]; ok {
			s.Status = status
		}
	}
	s.Earned = s.Score
	c.students = append(c.students, s)
	return s
}

func newResult(p results.Problem, outcome string) *runner.Result {
	r := &runner.Result{Problem: p.Name, Verdict: runner.Verdict(outcome), Score: new(0.0), MaxScore: p.MaxScore}
	switch r.Verdict {
	case runner.Skip:
		r.Score = nil
		return r
	case runner.Missing:
		return r
	case runner.CE:
		r.Language, r.BuildLog = "cpp", "main.cpp:3: error: expected ';'"
		outcome = strings.Repeat("S", len(p.Cases))
	default:
		r.Verdict, r.Language, r.Submission = runner.AC, "python", "main.py"
	}
	verdicts := map[rune]runner.Verdict{'A': runner.AC, 'W': runner.WA, 'T': runner.TLE, 'M': runner.MLE, 'O': runner.OLE, 'R': runner.RE, 'J': runner.JE, 'S': runner.Skip}
	for i, letter := range outcome {
		c := runner.CaseResult{Name: p.Cases[i].Name, Group: p.Cases[i].Group, Verdict: verdicts[letter], Timing: runner.Timing{CPUMillis: 12}, MemoryKiB: 9216}
		input := runner.Excerpt{FirstLine: 1, Lines: []string{"input of " + c.Name}}
		switch c.Verdict {
		case runner.AC:
			*r.Score++
		case runner.WA:
			c.Message, c.OutputDigest = "line 2: expected 3, got 2", "321"
			c.Detail = &runner.Detail{Input: input, Line: 2,
				Expected: &runner.Excerpt{FirstLine: 1, Lines: []string{"YES", "3 3 1", "1 3 3"}},
				Got:      &runner.Excerpt{FirstLine: 1, Lines: []string{"YES", "3 2 1", "1 3 3"}}}
		case runner.RE:
			c.Message, c.Detail = "exit status 1", &runner.Detail{Input: input, Stderr: "IndexError: list index out of range"}
		}
		if r.Cases = append(r.Cases, c); r.Verdict == runner.AC || c.Verdict == runner.JE {
			r.Verdict = c.Verdict
		}
	}
	if r.Verdict == runner.JE {
		r.Score = nil
	}
	return r
}

// smallClass has one student of every kind.
func smallClass() *class {
	c := newClass(4)
	c.add("s1", "AAAA").Name = "Zoë"
	c.add("s10", "AWAT").Results[0].Hints = []string{"Mind the last row."}
	c.add("s2", "AWAT").Results[0].Hints = []string{"Mind the last row."}
	late := c.add("s3", "AAAR")
	late.Name, late.Late, late.Score = "홍길동", true, new(2.4)
	late.Adjustments = []results.Adjustment{{Kind: results.LatePenalty, Change: -0.6, Summary: "2 days late: -20%"}}
	c.add("s4", "CE")
	c.add("s5", "MISSING")
	c.add("s6", "SKIP").Reason = "two entries"
	c.add("s7", "AJAA").Reason = "the checker crashed"
	c.Looks = []results.Look{{Student: "s6", Reason: "two entries"}, {File: "notes.txt", Reason: "it is nobody's"}}
	c.Suspects = []results.Suspect{{Problem: "p1", Case: "case-2", Same: 2, Ran: 4, Message: "line 2: expected 3, got 2"}}
	return c
}

// program is about 40 bytes a line, and unlike any other.
func program(random *rand.Rand, lines int) results.Source {
	var text strings.Builder
	for range lines {
		fmt.Fprintf(&text, "    if v%x > %d: print(\"%x\")  # why\n", random.IntN(4096), random.IntN(1000), random.IntN(1<<20))
	}
	return results.Source{Path: "main.py", Text: text.String()}
}

// largeClass fails a fifth of its cases, each with an output of its own.
func largeClass(students int, sizes ...int) *class {
	random := rand.New(rand.NewPCG(1, 2))
	c := newClass(sizes...)
	for n := range students {
		var outcomes []string
		for _, size := range sizes {
			letters, weakness := bytes.Repeat([]byte("A"), size), random.Float64()*0.8
			for i := range letters {
				if random.Float64()*float64(size) < weakness*float64(i) {
					letters[i] = "WWWWWWTTRRMO"[random.IntN(12)]
				}
			}
			outcomes = append(outcomes, string(letters))
		}
		s := c.add(fmt.Sprintf("s%04d", n+1), outcomes...)
		for _, r := range s.Results {
			for i := range r.Cases {
				if r.Cases[i].CPUMillis = random.Float64() * 100; r.Cases[i].Verdict == runner.WA {
					r.Cases[i].Detail.Got.Lines[1] = fmt.Sprintf("%s wrote %d", s.ID, random.Int())
				}
			}
		}
	}
	return c
}
