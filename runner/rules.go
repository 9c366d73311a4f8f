package runner

import (
	"context"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/judge/jury"
	"grader/internal/judge/rules"
)

// readRules judges a case that looks at the source, which need not compile. That is quicker than asking the store.
func (s *Submission) readRules(ctx context.Context, c *cases.Case) CaseResult {
	t, err := s.suite.Test(ctx, c)
	if err != nil {
		return judgeError(err)
	}
	plan := s.plan
	if plan.MayDropDrafts() {
		if player, err := s.player(ctx); err == nil {
			plan = player.Plan()
		}
	}
	var ruling jury.Ruling
	o, err := s.jury.Read(plan, t)
	if err == nil {
		ruling, err = s.jury.Evaluate(ctx, t, o)
	}
	if err != nil {
		return judgeError(err)
	}
	result := CaseResult{Verdict: ruling.Verdict, Message: ruling.Message, Hold: ruling.Hold}
	if len(ruling.Places) > 0 {
		result.Detail = &Detail{Input: Excerpt{FirstLine: 1, Lines: []string{}}, Places: places(ruling)}
	}
	return result
}

// BreaksRule reports whether the case is a rule that the source breaks, so that it has places and no input or output.
func (r *CaseResult) BreaksRule() bool { return r.Verdict == WA && len(r.places()) > 0 }

func places(ruling jury.Ruling) (list []Place) {
	for _, p := range ruling.Places {
		if p.File != "" {
			list = append(list, Place(p))
		}
	}
	return list
}

// addRules reports the rules of a submission that does not compile.
func (s *Submission) addRules(ctx context.Context, r *Result, selected []*cases.Case) {
	for i, c := range selected {
		if s == nil || r.Verdict != CE || !c.Traits().ReadsSource {
			continue
		}
		r.Cases[i] = s.readRules(ctx, c).of(c)
		r.Cases[i].Hold = "" // it could earn nothing
		if r.Cases[i].Verdict == JE && slices.ContainsFunc(s.suite.Cases(), func(c *cases.Case) bool { return c.Runs() }) {
			r.Cases[i] = CaseResult{Verdict: Skip}.of(c) // it could earn nothing, so the grade need not be held
		}
	}
}

const (
	rulesUnpaid = "the rules that are kept earn points only once the submission passes a case that runs it"
	emptyUnpaid = "checks of the source earn no points for a program that does nothing"
)

// onlyForbids is true of a case that an empty file passes: a rule, or a command such as a linter that has nothing to say.
func onlyForbids(c *cases.Case) bool {
	expectsNothing := c.Answer.File == "" && strings.TrimSpace(c.Answer.Text) == "" && len(c.Writes) == 0
	return c.Traits().ReadsSource || !c.Runs() && expectsNothing
}

// withholdFromEmpty pays an empty program for no case that only reads it, even where no case runs it.
func (s *Submission) withholdFromEmpty(r *Result, selected []*cases.Case) {
	if s == nil || !slices.ContainsFunc(selected, func(c *cases.Case) bool { return !c.Runs() }) {
		return
	}
	for i, c := range selected {
		if c.Runs() && r.Cases[i].Verdict == AC {
			return
		}
	}
	language, files := s.plan.Written()
	if language == nil || !rules.DoesNothing(language, files) {
		return
	}
	for i, c := range selected {
		if !c.Runs() {
			r.withhold(i, emptyUnpaid)
		}
	}
}

// withhold takes the points from a case that passed.
func (r *Result) withhold(i int, why string) {
	if c := &r.Cases[i]; c.Verdict == AC && c.credit() > 0 {
		c.Credit, c.Message = new(0.0), why
		if !slices.Contains(r.Notes, why) {
			r.Notes = append(slices.Clip(r.Notes), why)
		}
	}
}

// withholdRules keeps an empty file from earning points for what it does not use.
func (r *Result) withholdRules(selected []*cases.Case) {
	tried := r.Verdict == CE && (r.Partial || r.Withheld > 0)
	for i, c := range selected {
		if c.Runs() && (r.Cases[i].Verdict == AC || r.Cases[i].Verdict == JE) {
			return
		}
		tried = tried || c.Runs()
	}
	for i, c := range selected {
		if tried && onlyForbids(c) {
			r.withhold(i, rulesUnpaid)
		}
	}
}
