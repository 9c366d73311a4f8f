package hint

import (
	"strings"

	"grader/cases"
	"grader/runner"
)

// mark is what a program did on a case: one of the constants, or the start of a wrong output's digest.
type mark string

const (
	unknown  mark = ""
	right    mark = "="
	noAnswer mark = "?" // it crashed or met a limit, which depends on the language as much as on the mistake

	digestLength = 8
)

func markOf(outcome *runner.CaseResult) mark {
	switch {
	case outcome.Verdict == runner.AC:
		return right
	case outcome.Verdict == runner.WA && len(outcome.OutputDigest) >= digestLength:
		return mark(outcome.OutputDigest[:digestLength])
	}
	return noAnswer
}

// observed is an answer of the student's program.
type observed struct {
	c    *cases.Case
	mark mark
	// A plain output, such as 0, NO or nothing, is one that unrelated mistakes share by chance. word is its text.
	plain bool
	word  string
}

// observe lists the wrong answers first, as they rule out most listed submissions at once.
func observe(runs []Run) []observed {
	var wrong, accepted []observed
	for _, run := range runs {
		switch s := (observed{c: run.Case, mark: markOf(run.Outcome)}); s.mark {
		case noAnswer:
		case right:
			accepted = append(accepted, s)
		default:
			s.word, s.plain = plainOutput(run.Outcome.Detail)
			wrong = append(wrong, s)
		}
	}
	return append(wrong, accepted...)
}

// plainOutput is true of at most one word with at most two digits.
func plainOutput(detail *runner.Detail) (word string, plain bool) {
	if detail == nil || detail.Got == nil {
		return "", detail == nil || detail.Subject == "" // two mistakes hardly write the same binary file
	}
	word = strings.TrimSpace(strings.Join(detail.Got.Lines, " "))
	digits := 0
	for _, r := range word {
		if r >= '0' && r <= '9' {
			digits++
		}
	}
	return word, detail.Got.FirstLine <= 1 && !detail.Got.More && !strings.Contains(word, " ") && digits <= 2
}

// match is how far a listed submission agrees with the student. One disagreement makes it the zero value.
type match struct {
	agreed   int // cases that both answered, alike
	wrong    int // the wrong answers among them
	evidence int // their weight
	open     int // cases on which the listed submission has not been run
}

func compare(student []observed, listed func(*cases.Case) mark) (m match) {
	for _, s := range student {
		switch listed(s.c) {
		case unknown:
			m.open++
		case noAnswer:
		case s.mark:
			m.agreed++
			if s.mark != right {
				m.wrong, m.evidence = m.wrong+1, m.evidence+s.weight()
			}
		default:
			return match{}
		}
	}
	return m
}

func (s observed) weight() int {
	if s.plain {
		return 1
	}
	return 2
}

// convinces wants most of the suite's cases compared. Short of that the two programs may part ways on the rest,
// so it wants twice the evidence, and most of the wrong answers that the listed submission has on record.
func (m match) convinces(cases, wrongOnRecord int) bool {
	most := func(part, whole int) bool { return whole > 0 && 4*part >= 3*whole }
	return m.evidence >= 2 && most(m.agreed, cases) || m.evidence >= 4 && most(m.wrong, wrongOnRecord)
}
