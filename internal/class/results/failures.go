package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/lang/diagnostic"
	"grader/runner"
)

// SameFailure is two or more students whose failures of one problem look alike. The cause may still differ.
type SameFailure struct {
	Problem string `json:"problem"`
	// Heading says what they have in common, and no more.
	Heading string `json:"heading"`
	// Advice lists the kinds of advice that all of them got. Where it names a line, their outputs may differ.
	Advice []string `json:"advice,omitempty"`
	Hints  []string `json:"hints,omitempty"`
	// Case is the first student's first failed case, and Example their advice, error or difference.
	Case     string   `json:"case,omitempty"`
	Example  string   `json:"example,omitempty"`
	Students []string `json:"students"`
}

// FailureGroups sorts students into groups by how they fail. The zero value is ready, and the order of adding does not matter.
type FailureGroups struct {
	groups map[string]*SameFailure // each as its first student by ID has it
}

// Failure is how one student fails one problem. Those who fail alike have the same Key.
type Failure struct {
	Key         string `json:"key"`
	SameFailure `json:"failure"`
}

// FailuresOf lists how a student fails, for each problem that they do.
func FailuresOf(class *Class, student *Student) (failures []Failure) {
	for i, result := range student.Results {
		if own, signs := failureOf(result); own != nil {
			own.Problem = class.Problems[i].Name
			failures = append(failures, Failure{digest.Of(own.Problem, signs), *own})
		}
	}
	return failures
}

// Add puts a student in one group for each of their failures.
func (g *FailureGroups) Add(id string, failures []Failure) {
	if g.groups == nil {
		g.groups = map[string]*SameFailure{}
	}
	for _, own := range failures {
		own.Students = []string{id}
		switch group := g.groups[own.Key]; {
		case group == nil:
			g.groups[own.Key] = &own.SameFailure
		case id < group.Students[0]:
			own.Students = append(own.Students, group.Students...)
			g.groups[own.Key] = &own.SameFailure
		default:
			group.Students = append(group.Students, id)
		}
	}
}

// Shared returns the groups of two or more, the largest first.
func (g *FailureGroups) Shared() []SameFailure {
	shared := []SameFailure{}
	for _, group := range g.groups {
		if len(group.Students) > 1 {
			slices.Sort(group.Students)
			shared = append(shared, *group)
		}
	}
	slices.SortFunc(shared, func(a, b SameFailure) int {
		return cmp.Or(len(b.Students)-len(a.Students), strings.Compare(a.Problem, b.Problem), strings.Compare(a.Students[0], b.Students[0]))
	})
	return shared
}

// failureOf describes a failure, and returns the signs that another must share to be the same. It is nil where the student did not fail.
func failureOf(r *runner.Result) (failure *SameFailure, signs []string) {
	var failed []*runner.CaseResult
	for i, c := range r.Cases {
		if commonGround(&c) != "" {
			failed = append(failed, &r.Cases[i])
		}
	}
	if r.Verdict == runner.JE || r.Verdict != runner.CE && len(failed) == 0 {
		return nil, nil
	}
	failure = &SameFailure{Hints: r.Hints}
	var advised []runner.Advice
	if len(r.Hints) == 0 { // the teacher's word comes before ours
		advised = slices.DeleteFunc(slices.Clone(r.Advice), func(a runner.Advice) bool { return a.Kind == advice.Mended }) // it fits any mistake
	}
	for _, a := range advised {
		failure.Advice = append(failure.Advice, a.Kind)
	}
	slices.Sort(failure.Advice)
	signs = []string{strings.Join(r.Hints, "\n"), strings.Join(failure.Advice, "\n")}
	// Advice at a line names a cause, which may show in different outputs. Other advice is a symptom, which many mistakes share.
	namesCause := len(advised) > 0 && advised[0].Line > 0
	switch {
	case len(failed) == 0 && namesCause:
		failure.Heading = "Does not compile, with the same kind of advice"
	case len(failed) == 0:
		failure.Heading, failure.Example = "Does not compile, with the same first error", diagnostic.FirstError(r.BuildLog)
		if failure.Example == "" {
			failure.Heading, failure.Example = "Does not compile, with the same message", strings.TrimSpace(r.Message+"\n"+r.BuildLog)
		}
		signs = append(signs, failure.Example)
	default:
		ground := commonGround
		if namesCause {
			ground = advisedGround
		}
		failure.Heading, failure.Example = headingOf(failed, len(r.Cases), ground), cmp.Or(errorOf(failed[0]), failed[0].Message)
		for _, c := range failed {
			signs = append(signs, c.Name, string(c.Verdict))
			if ground(c) == commonGround(c) {
				signs = append(signs, behaviour(c))
			}
		}
	}
	signs = append(signs, failure.Heading)
	if len(advised) > 0 {
		failure.Example = advised[0].Message
	}
	if len(failed) > 0 {
		failure.Case = failed[0].Name
	}
	failure.Example = briefly(failure.Example)
	return failure, signs
}

// commonGround words what two cases with equal behaviour share. It is empty for a case that the student did not fail.
func commonGround(c *runner.CaseResult) string {
	switch c.Verdict {
	case runner.WA:
		if c.BreaksRule() {
			return "the same broken rule"
		} else if c.OutputDigest == "" {
			return "a wrong answer with the same message"
		}
		return "the same wrong output"
	case runner.RE, runner.CE:
		return "the same error"
	case runner.TLE:
		return "over the time limit"
	case runner.MLE:
		return "over the memory limit"
	case runner.OLE:
		return "over the output limit"
	}
	return ""
}

// advisedGround is commonGround where advice names the cause, so that the outputs need not be equal.
func advisedGround(c *runner.CaseResult) string {
	if c.Verdict == runner.WA && !c.BreaksRule() {
		return "a wrong answer with the same kind of advice"
	}
	return commonGround(c)
}

// positions are left out of a message, as white space moves them.
var positions = text.Pattern(`\b(line|column) \d+`)

// behaviour is what is known of how a program failed a case. Of one that was stopped at a limit, nothing is.
func behaviour(c *runner.CaseResult) string {
	switch {
	case c.Verdict == runner.RE || c.Verdict == runner.CE:
		return fmt.Sprintln(c.ExitCode, c.Signal, cmp.Or(errorOf(c), c.Message))
	case c.Verdict != runner.WA:
		return ""
	case c.BreaksRule():
		var rules []string
		for _, place := range c.Detail.Places {
			rules = append(rules, place.Message)
		}
		slices.Sort(rules)
		return strings.Join(slices.Compact(rules), "\n")
	}
	// The message counts too, since what was wrong may be a file or the exit status.
	return c.OutputDigest + positions().ReplaceAllString(c.Message, "")
}

func errorOf(c *runner.CaseResult) string {
	switch {
	case c.Detail == nil:
		return ""
	case c.Verdict == runner.RE:
		return diagnostic.Crash(c.Detail.Stderr)
	case c.Verdict == runner.CE:
		return diagnostic.FirstError(c.Detail.Stderr)
	}
	return ""
}

// headingOf gives "The same wrong output on a, b; over the time limit on c".
func headingOf(failed []*runner.CaseResult, cases int, groundOf func(*runner.CaseResult) string) string {
	var parts []string
	names := map[string][]string{}
	for _, c := range failed {
		ground := groundOf(c)
		if names[ground] == nil {
			parts = append(parts, ground)
		}
		names[ground] = append(names[ground], c.Name)
	}
	for i, ground := range parts {
		if len(names[ground]) == cases && cases > 1 {
			parts[i] += " on every case"
		} else {
			parts[i] += " on " + text.List(names[ground])
		}
	}
	heading := strings.Join(parts, "; ")
	return strings.ToUpper(heading[:1]) + heading[1:]
}

func briefly(s string) string {
	const most = 300
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return strings.Clone(text.Visible(s)) // a part of a log would keep all of it in memory
}
