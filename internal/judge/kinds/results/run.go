package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
)

// What a command has beyond the problem's limits, for its compiler and its framework.
const (
	extraTime   = 30 * time.Second
	extraMemory = 768 << 20
)

const (
	keptOutput = 64 << 10 // more than a report of ours shows
	tolerance  = 0.01     // of a sum of rounded scores
)

// run is one run of a command.
type run struct {
	sandbox.Usage
	limits sandbox.Limits
	report
	byID   map[string]reported
	passes int
	fault  error  // of the report
	doubt  string // why its tests may not be the whole grade
}

// runs holds a player's run of each suite.
type runs struct{ memo.Map[*run] }

// Run runs the command for the first case that asks.
func (kind) Run(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test, options jury.RunOptions) (jury.Outcome, error) {
	own := testOf(t.Call.Own)
	given, err := jury.ContentKey(t.Call.Given)
	if err != nil {
		return jury.Outcome{}, err
	}
	r, err := jury.Kept[runs](&p.State).Get(ctx, digest.Of(own.Suite, given, options.Alone), func() (*run, error) {
		return own.Suite.run(ctx, j, p, t, p.Plan().HandedIn(), options.Alone)
	})
	if err != nil {
		return jury.Outcome{}, err
	}
	o := jury.Outcome{Usage: r.Usage, Own: r}
	if own.Suite.hidesTests { // nothing tells which test printed what
		o.Stdout, o.Stderr = nil, sandbox.Ends{}
	}
	found, isReported := r.byID[own.ID]
	if !isReported {
		return o, nil
	}
	stderr := o.Stderr
	o.Usage = sandbox.Usage{Lack: r.Lack, Memory: r.Memory} // whatever became of the command later
	if output := strings.TrimSpace(found.output); output != brief(output) {
		o.Stdout = []byte(output[:min(len(output), keptOutput)])
	}
	if r.passes == 0 { // a compiler may have said why
		o.Stderr = stderr
	}
	return o, nil
}

func (s *suite) run(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test, files []submission.File, alone bool) (*run, error) {
	call := s.call(p.Plan(), files, t.Call.Given)
	c, err := p.CommandFor(call)
	if err != nil {
		return nil, err
	}
	l := j.Limits(p.Language)
	c.Server, c.Alone = nil, alone
	c.Limits = sandbox.Limits{CPU: l.Time + extraTime, Wall: l.Wall + extraTime, Memory: l.Memory + extraMemory,
		Output: max(l.Output, largestReport), Scratch: 256 << 20, Tasks: 256}
	usage, err := j.Pool().Run(ctx, c)
	if err != nil {
		return nil, err
	}
	o, shellFault := jury.CommandOutcome(usage)
	r := &run{Usage: o.Usage, limits: c.Limits, fault: errors.New("was not written"), byID: map[string]reported{}}
	data, written := o.Stdout, s.Report == ""
	for _, place := range call.Collect {
		if !written {
			data, written = o.Collected[place]
		}
	}
	if written {
		r.report, r.fault = readReport(s.Format, data)
	}
	if r.fault != nil && shellFault != nil {
		return nil, shellFault
	}
	r.Collected, r.Left, r.Stdout = nil, nil, slices.Clone(r.Stdout[max(0, len(r.Stdout)-keptOutput):])
	r.index(s.ids)
	return r, nil
}

// index finds each test of the list. The tests that only the submission's report has earn nothing.
func (r *run) index(ids []string) {
	var sum float64
	var strangers []reported
	for _, t := range r.tests {
		sum += *cmp.Or(t.score, new(0.0))
		if bareZero := t.score != nil && t.max == nil && *t.score <= 0; t.status == passed && !bareZero {
			r.passes++
		}
		if _, listed := slices.BinarySearch(ids, t.id); listed {
			r.byID[t.id] = t
		} else {
			strangers = append(strangers, t)
		}
	}
	if r.total != nil && math.Abs(*r.total-sum) > tolerance {
		r.doubt = fmt.Sprintf("the command's report has the score %g, while its tests add up to %g", *r.total, sum)
	}
	failedByName := map[string]reported{}
	for _, t := range strangers {
		if t.status == failed || t.status == crashed {
			failedByName[t.name] = t
		}
		mayBeRenamed := t.status == passed && len(r.byID) < len(ids)
		if _, repeats := r.byID[t.name]; mayBeRenamed && !repeats || t.score != nil && *t.score != 0 {
			r.doubt = "the command's report gives credit or a penalty for a test that is not in the solution's"
		}
	}
	for id, t := range r.byID { // the submission may have printed the first of a name
		if failure, repeated := failedByName[t.name]; repeated {
			r.byID[id] = failure
		}
	}
}

func (r *run) failure() jury.Ruling {
	return jury.Outcome{Usage: r.Usage, Limits: r.limits}.Failed()
}

func (r *run) lastWords() string {
	return strings.TrimSpace(string(r.Stdout[max(0, len(r.Stdout)-2000):]) + "\n" + string(r.Stderr.Text()))
}

func (kind) Evaluate(_ context.Context, _ *jury.Jury, t *jury.Test, o jury.Outcome) (jury.Ruling, error) {
	own, r := testOf(t.Call.Own), o.Own.(*run)
	found, isReported := r.byID[own.ID]
	ruling := jury.Ruling{Verdict: jury.RE}
	switch {
	case isReported:
		ruling = found.ruling(own.Points)
	case r.Stop != sandbox.NotStopped:
		ruling = r.failure()
		ruling.Message = "the command did not report this test: " + ruling.Message
	case r.fault != nil:
		ruling.Message = "the command's report " + text.OneLine(r.fault.Error())
		if !r.OK() {
			ruling.Message += ": " + r.failure().Message
		}
	default:
		ruling.Message = "the command's report lacks this test"
		if other := r.otherFailure(); other != "" && !own.Suite.hidesTests {
			ruling.Message += ", and says: " + other
		}
	}
	if own.Suite.hidesTests && (!isReported || r.passes == 0) {
		ruling.StaffMessage = text.Visible(r.lastWords())
	}
	ruling.Hold = cmp.Or(ruling.Hold, r.doubt)
	return ruling, nil
}

// otherFailure quotes a failure that is of no listed test, as when the code does not compile or load.
func (r *run) otherFailure() string {
	for _, t := range r.tests {
		if _, listed := r.byID[t.id]; !listed && t.status != passed && t.visibility == "" {
			return brief(t.name + ": " + t.output)
		}
	}
	return ""
}

func (t reported) ruling(points *float64) jury.Ruling {
	ruling := jury.Ruling{Verdict: jury.WA}
	first, _, _ := strings.Cut(strings.TrimSpace(t.output), "\n")
	switch ruling.Message = cmp.Or(brief(first), "the test failed"); t.status {
	case passed:
		ruling = jury.Ruling{Verdict: jury.AC}
	case crashed:
		ruling.Verdict = jury.RE
	case skipped:
		ruling.Message = strings.TrimSuffix("the test was skipped: "+brief(first), ": ")
	}
	if t.score == nil {
		return ruling
	}
	score, most := *t.score, *cmp.Or(points, new(0.0))
	if score < most && ruling.Verdict == jury.AC {
		ruling = jury.Ruling{Verdict: jury.WA, Message: cmp.Or(brief(first), fmt.Sprintf("it scored %g of %g", score, most))}
	}
	if score > 0 && most > 0 && ruling.Verdict != jury.AC {
		ruling.Credit = new(min(score/most, 1))
	}
	if score < 0 || score > most+tolerance {
		ruling.Hold = "the command's report scores a test below 0 or above its points"
	}
	return ruling
}

func brief(s string) string {
	return text.Visible(text.Clip(strings.Join(strings.Fields(s[:min(len(s), keptOutput)]), " "), 300))
}

// List takes the solution's report, unless a second run shows that it would be everyone's.
func (kind) List(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test) (tests []problems.Listed, _ error) {
	s := testOf(t.Call.Own).Suite
	r, err := s.run(ctx, j, p, t, p.Plan().HandedIn(), false)
	if err != nil {
		return nil, err
	}
	said := strings.TrimSpace(r.lastWords() + "\nthe command got the solution as " + text.List(s.Submit) + "; submit: states other paths")
	switch {
	case r.Stop != sandbox.NotStopped:
		return nil, &jury.Error{Summary: "the command " + r.failure().Message + "; raise limits", Log: said}
	case r.fault != nil:
		return nil, &jury.Error{Summary: "the command's report " + text.OneLine(r.fault.Error()), Log: said}
	case len(r.tests) > 0 && r.passes == 0:
		return nil, &jury.Error{Summary: "no test passes", Log: text.Clip(r.tests[0].output, 2000) + "\n" + said}
	case !s.usesProgram && r.passes > 0:
		empty, err := s.run(ctx, j, p, t, nil, false)
		if err != nil && ctx.Err() != nil {
			return nil, err
		} else if err == nil && empty.passes >= r.passes {
			return nil, &jury.Error{Summary: "the tests pass as well with no submission",
				Log: "the problem's files may hold a copy of the solution, or a program built from it; remove that, or list it under submit:"}
		}
	}
	for _, found := range r.tests {
		listed := problems.Listed{ID: found.id, Visibility: found.visibility, Skipped: found.status == skipped}
		if found.max != nil || found.score != nil {
			listed.Weight = new(max(*cmp.Or(found.max, found.score), *cmp.Or(found.score, found.max), 0))
		}
		tests = append(tests, listed)
	}
	return tests, nil
}
