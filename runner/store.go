package runner

import (
	"context"
	"encoding/json"

	"grader/cases"
	"grader/internal/base/digest"
	"grader/internal/build/program"
	"grader/internal/lang/diagnostic"
)

// Store keeps outcomes from run to run, so that nothing is judged twice. A key covers
// the submission, toolchain, libraries, case, limits and comparison. A judge error is never put.
// Its methods are called concurrently.
type Store interface {
	Get(key string) []byte // nil when absent
	Put(key string, value []byte)
}

// rulesVersion rises when a change to this program could change a verdict, which retires every stored outcome.
const rulesVersion = 6

type buildOutcome struct {
	Log string `json:"log,omitempty"`
	// Language and Notes differ from the plan's when only a second way of building worked.
	Language string   `json:"language,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	Failed   bool     `json:"failed,omitempty"`
}

type storedOutcome struct {
	CaseResult
	Output *output  `json:"output,omitempty"`
	Warm   *warmRun `json:"warm,omitempty"`
}

func buildKey(plan *program.Plan) string { return digest.Of(rulesVersion, plan.Key) }

// caseKey adds to a test's key what depends on the submission and this machine.
// It is empty when the case cannot be made, which the attempt then reports.
func (s *Submission) caseKey(ctx context.Context, c *cases.Case) string {
	t, b, err := s.testAndBuild(ctx, c)
	if err != nil {
		return ""
	}
	key, keyErr := s.suite.CaseDigest(ctx, c)
	judges, err := s.jury.JudgesKey(ctx, t)
	if err != nil || keyErr != nil {
		return ""
	}
	var outOf float64
	if judges != "" { // only a score that is out of it depends on the case's worth
		outOf = t.Worth
	}
	return digest.Of(rulesVersion, s.jury.OutcomeKey(b.plan), key, s.jury.Limits(b.language), judges, outOf, t.Compare.AnswerIsData)
}

func (s *Submission) recall(ctx context.Context, c *cases.Case) (outcome CaseResult, known bool) {
	outcome, known = s.tried[c]
	if !known && s.options.Store != nil && !c.Traits().ReadsSource {
		var stored storedOutcome
		known = s.load(s.caseKey(ctx, c), &stored) && (stored.Warm == nil || !s.jury.NoWarm())
		outcome = stored.CaseResult
		outcome.output, outcome.warm = stored.Output, stored.Warm
	}
	return outcome, known
}

func (s *Submission) record(ctx context.Context, c *cases.Case, outcome CaseResult) {
	mayBeTheMachine := outcome.Verdict == JE || outcome.Hold != "" || outcome.lackedLibrary()
	if s.options.Store != nil && !mayBeTheMachine && ctx.Err() == nil {
		outcome.Name, outcome.Group, outcome.Hidden = "", "", false
		s.save(s.caseKey(ctx, c), storedOutcome{outcome, outcome.output, outcome.warm})
	}
}

// lackedLibrary reports a failure that installing a library would cure, which a key might not notice.
func (r CaseResult) lackedLibrary() bool {
	return r.Verdict != AC && diagnostic.MissingLibrary(r.complaints()) != ""
}

func (s *Submission) load(key string, into any) bool {
	return s.options.Store != nil && key != "" && json.Unmarshal(s.options.Store.Get(key), into) == nil
}

func (s *Submission) save(key string, value any) {
	if s.options.Store == nil || key == "" {
		return
	}
	if data, err := json.Marshal(value); err == nil {
		s.options.Store.Put(key, data)
	}
}
