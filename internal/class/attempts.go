package class

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/decisions"
	"grader/internal/class/results"
	"grader/internal/platform/intake"
	"grader/internal/submission"
)

// choice is what the decisions make of a student's attempts before any is judged. Attempts are given by their place.
type choice struct {
	rule      string // empty when staff named the attempt
	attempts  []intake.Attempt
	standings []decisions.Standing
	first     int // the attempt that counts, unless the rule is best and a rival beats it
}

func (r *run) choose(m *member) choice {
	rule, name := r.decisions.Choice(m.decision)
	c := choice{rule: rule, attempts: m.submission.Attempts}
	c.first = len(c.attempts) - 1
	onTime := -1
	for i, a := range c.attempts {
		standing := r.decisions.Standing(m.decision, a.Time, r.class.MaxScore)
		c.standings = append(c.standings, standing)
		if !standing.CutOff {
			c.first = i
		}
		if !standing.Late {
			onTime = i
		}
	}
	if named := attemptsNamed(c.attempts, name); len(named) > 0 {
		c.first = named[0]
	} else if rule == decisions.OnTime && onTime >= 0 {
		c.first = onTime
	}
	return c
}

// latestAfter is the last later attempt that is not cut off, or else the last of all.
func (c choice) latestAfter(place int) int {
	for i := len(c.attempts) - 1; i > place; i-- {
		if !c.standings[i].CutOff {
			return i
		}
	}
	return len(c.attempts) - 1
}

// rivals lists the other attempts that are worth judging, latest first: the last of each standing.
// Every upload was meant to be graded, unlike every commit, so under best each is a rival.
func (c choice) rivals() (rivals []int) {
	seen := map[decisions.Standing]bool{}
	for i, standing := range slices.Backward(c.standings) {
		if i != c.first && (!seen[standing] || c.competes(i) && !c.attempts[i].Commit) {
			rivals = append(rivals, i)
		}
		seen[standing] = true
	}
	return rivals
}

// competes reports whether an attempt takes the place of the first if it is better.
func (c choice) competes(i int) bool { return c.rule == decisions.Best && !c.standings[i].CutOff }

// attemptsNamed finds a number, or the start of a commit's hash.
func attemptsNamed(attempts []intake.Attempt, name string) (found []int) {
	const shortestHash = 4
	for i, a := range attempts {
		if a.Name == name || a.Commit && len(name) >= shortestHash && strings.HasPrefix(a.Name, name) {
			found = append(found, i)
		}
	}
	return found
}

// checkAttempt refuses a decision that names an attempt which the student did not make.
func (r *run) checkAttempt(m *member) {
	_, name := r.decisions.Choice(m.decision)
	var attempts []intake.Attempt
	if m.submission != nil {
		attempts = m.submission.Attempts
	}
	switch found := attemptsNamed(attempts, name); {
	case name == "", len(found) == 1, m.submission != nil && m.submission.Problem != "": // judging reports a problem
	case len(found) > 1:
		r.decisions.Fail(m.decision, "give more of the hash", "%s has %d commits that start with %s", m.id, len(found), name)
	case len(attempts) == 0:
		r.decisions.Fail(m.decision, "remove attempt:", "the class has no attempts of %s to choose from", m.id)
	default:
		r.decisions.Fail(m.decision, "their latest is "+attemptLabel(attempts[len(attempts)-1]),
			"%s has no attempt %s", m.id, yamlfile.Quote(name))
	}
}

func (m *member) hasAttempts() bool {
	return m.submission != nil && m.submission.Problem == "" && len(m.submission.Attempts) > 0
}

// intended is the work that the decisions point to before any is judged.
func (r *run) intended(m *member) *intake.Submission {
	if !m.hasAttempts() {
		return m.submission
	}
	return m.submission.At(r.choose(m).first)
}

// attemptsDigest covers every attempt, so that shards agree on it whichever they judge.
func attemptsDigest(s *intake.Submission) string {
	var parts []any
	for i, a := range s.Attempts {
		content := a.Content
		if content == "" {
			files, _ := s.At(i).Files() // judging reports a failure
			content = (&submission.Source{Files: files}).Digest()
		}
		parts = append(parts, a.Name, a.Time.Unix(), content)
	}
	return digest.Of(parts...)
}

// attemptLabel is "commit 1a2b3c4d, of 2027-03-01 23:58:00 UTC" or "attempt 2, of 2027-03-01 23:58:00".
func attemptLabel(a intake.Attempt) string {
	const shownOfHash = 8
	switch {
	case a.Commit && a.Time.IsZero():
		return fmt.Sprintf("commit %.*s", shownOfHash, a.Name)
	case a.Commit:
		return fmt.Sprintf("commit %.*s, of %s UTC", shownOfHash, a.Name, a.Time.UTC().Format(time.DateTime))
	case a.Time.IsZero():
		return "attempt " + a.Name
	}
	return "attempt " + a.Name + ", of " + a.Time.Format(time.DateTime)
}

// judgeAttempts judges the attempt that counts, and as many others as it takes to tell whether one is better.
func (r *run) judgeAttempts(ctx context.Context, m *member, t *studentRun) *results.Student {
	m.files = attemptsDigest(m.submission)
	c := r.choose(m)
	chosen := r.try(ctx, m, c.first, t)
	if chosen.held && c.rule != "" && c.first < len(c.attempts)-1 && notBegun(m.submission, c.first) {
		c.first = c.latestAfter(c.first)
		chosen = r.try(ctx, m, c.first, t)
	}
	var others []*trial
	for _, i := range c.rivals() {
		// Which rivals are needed depends on outcomes, so a plan covers them all.
		if t.onlyPlan {
			line, _ := results.Encode(r.try(ctx, m, i, t).student) // the run itself reports a failure
			chosen.student.Notes = append(slices.Clip(chosen.student.Notes), digest.Bytes(line))
			continue
		}
		mayBeBetter := !chosen.held && chosen.score < r.ceiling(m, i, c.standings[i].CutOff)
		if ctx.Err() != nil || !c.competes(i) && !mayBeBetter {
			continue
		}
		rival := r.try(ctx, m, i, t)
		if c.competes(i) && c.beats(rival, chosen) {
			chosen, rival = rival, chosen
		}
		rival.student = nil // it can be large
		others = append(others, rival)
	}
	if a := c.attempts[chosen.place]; a.Commit || len(c.attempts) > 1 {
		shown := &results.Attempt{Evidence: a.Evidence, Summary: text.OneLine(c.summary(chosen, others))}
		if a.Commit {
			shown.Commit = a.Name
		} else {
			shown.Number, _ = strconv.Atoi(a.Name)
		}
		chosen.student.Attempt, chosen.student.Notes = shown, slices.Concat([]string{shown.Summary}, chosen.student.Notes)
	}
	return chosen.student
}

// summary says which attempt was graded and why, and names the best of those that would have given more.
func (c choice) summary(chosen *trial, others []*trial) string {
	a, noun := c.attempts[chosen.place], "attempt"
	if a.Commit {
		noun = "commit"
	}
	graded := "graded " + attemptLabel(a)
	if a.Evidence != "" {
		graded += " (" + a.Evidence + ")"
	}
	last, of := len(c.attempts)-1, " of "+text.Count(len(c.attempts), noun)
	switch {
	case c.rule == "":
		graded += ", which staff chose"
	case last == 0:
	case c.competes(chosen.place) && chosen.held:
		graded += ", which may be the best" + of
	case c.competes(chosen.place):
		graded += ", the best" + of
	case chosen.place == last:
		graded += ", the latest" + of
	case c.rule == decisions.OnTime && !c.standings[chosen.place].Late:
		graded += ", the last on time" + of
	default:
		graded += ", the last before the cutoff" + of
	}
	var better *trial
	for _, other := range others {
		tooLate := c.standings[other.place].CutOff && other.earned > chosen.earned
		isBetter := !other.held && (other.score > chosen.score || tooLate || chosen.held)
		if isBetter && (better == nil || other.score > better.score) {
			better = other
		}
	}
	if better == nil {
		return graded
	}
	other := attemptLabel(c.attempts[better.place]) + ", earned " + results.Number(better.earned)
	if chosen.held {
		return graded + "; " + other
	}
	return graded + "; " + other + " but did not count"
}
