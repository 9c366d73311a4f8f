package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"grader/internal/base/atomicfile"
	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/report"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/runner"
)

// Autograder is the side of the Gradescope export that runs in the container.
type Autograder struct {
	Work                *assignment.Work
	Pool                *sandbox.Pool
	Submission, Results string // paths
	Budget              time.Duration

	closed bool // file modes keep programs from the problem
}

const updateInterval = 250 * time.Millisecond

// Run judges the submission, and keeps the results file current. It returns
// the staff's view of the result, if there is one, also with an error.
func (a *Autograder) Run(ctx context.Context) (*runner.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, a.Budget)
	defer cancel()
	a.closed = a.problemIsClosed(ctx)
	changed := make(chan struct{}, 1)
	var result *runner.Result
	judging, err := a.begin(changed)
	if err == nil {
		result, err = a.finish(ctx, judging, changed)
	}
	switch unusable, isUnusable := errors.AsType[*submission.UnusableError](err); {
	case isUnusable && unusable.OfMachine:
		return nil, a.write(notice("There is no score: "+text.Visible(unusable.Reason)+".\nTell the course staff.", false))
	case isUnusable:
		return nil, a.write(notice("Nothing could be graded: "+text.Visible(unusable.Reason)+".\nCorrect this and submit again.", true))
	case errors.Is(err, context.DeadlineExceeded):
		why := fmt.Sprintf("The %s allowed for judging one submission ran out.", a.Budget)
		return result, a.writeIncomplete(result, why)
	case err != nil:
		return result, errors.Join(err, a.writeIncomplete(result, stoppedEarly))
	}
	if err := a.writeFinal(result); err != nil {
		return result, err
	}
	// A hint may need programs to be run, so the grade does not wait for it.
	result = judging.Explain(ctx)
	return result, a.writeFinal(result)
}

// stoppedEarly is true of every interim file that anyone gets to see.
const stoppedEarly = "The autograder was stopped before it had finished."

// begin reads the submission. changed will get word of each case that is judged.
func (a *Autograder) begin(changed chan<- struct{}) (*assignment.Judging, error) {
	if _, err := os.Stat(a.Submission); err != nil { // the platform's fault, unlike an empty folder
		return nil, err
	}
	source, err := a.Work.Read(a.Submission)
	if err != nil {
		return nil, err
	}
	return a.Work.Begin(source, runner.Options{Progress: func(int, int) {
		select {
		case changed <- struct{}{}:
		default:
		}
	}})
}

// finish keeps the results file current while it judges. With an error it returns what was judged until then.
func (a *Autograder) finish(ctx context.Context, judging *assignment.Judging, changed <-chan struct{}) (*runner.Result, error) {
	finished := make(chan struct{})
	var updating sync.WaitGroup
	defer updating.Wait()
	defer close(finished)
	updating.Go(func() {
		for {
			select {
			case <-finished:
				return
			case <-changed:
			}
			_ = a.writeIncomplete(judging.SoFar(), stoppedEarly) // the last write reports a fault that lasts
			select {
			case <-finished:
			case <-time.After(updateInterval):
			}
		}
	})
	result, err := judging.Finish(ctx)
	if err != nil {
		result = judging.SoFar()
	}
	return result, err
}

// problemIsClosed has a program try, where there is no isolation, to reach the problem and the results.
func (a *Autograder) problemIsClosed(ctx context.Context) bool {
	results, err := filepath.Abs(filepath.Dir(a.Results))
	if a.Pool.Level() != sandbox.None || err != nil {
		return false
	}
	const probe = `test -e "$1" || test -e "$2/." || echo closed`
	usage, err := a.Pool.Run(ctx, sandbox.Command{
		Args:   []string{"/bin/sh", "-c", probe, "sh", a.Work.Parts[0].Problem.Path, results},
		Limits: sandbox.Limits{CPU: 5 * time.Second, Wall: 20 * time.Second, Memory: 64 << 20, Output: 1 << 10},
	})
	return err == nil && string(usage.Stdout) == "closed\n"
}

// results is a results.json.
type results map[string]any

func notice(message string, zero bool) results {
	r := results{"output": message, "output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
	if zero {
		r["score"] = 0
	}
	return r
}

func (a *Autograder) render(result *runner.Result) (r results, err error) {
	shown := *result
	if a.closed { // the warning that goes with no isolation would be untrue
		shown.Isolation = ""
	}
	data, err := report.Render(report.Gradescope, &shown, report.Options{})
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &r)
	return r, err
}

func (a *Autograder) writeFinal(result *runner.Result) error {
	r, err := a.render(result)
	if err != nil {
		return err
	}
	return a.write(r)
}

// writeIncomplete gives the points earned so far, and says that they are a lower bound. A
// submission that has neither earned nor failed anything gets no score, as a zero would be ours.
func (a *Autograder) writeIncomplete(result *runner.Result, why string) error {
	skipped, failed := 0, 0
	if result != nil {
		for _, c := range result.Cases {
			if c.Verdict == runner.Skip {
				skipped++
			} else if c.Verdict != runner.AC {
				failed++
			}
		}
	}
	message := "INCOMPLETE. " + why
	if result == nil || result.Score == nil || *result.Score == 0 && failed == 0 {
		return a.write(notice(message+" There is no score; tell the course staff.", false))
	}
	if skipped > 0 {
		message += fmt.Sprintf(" Not judged: %d of %s.", skipped, text.Count(len(result.Cases), "case"))
	}
	message += " The score counts only what was earned until then, and the full one may be higher. " +
		"Course staff can judge the submission again."
	r, err := a.render(result)
	if err != nil {
		return err
	}
	tests, _ := r["tests"].([]any)
	r["tests"] = append([]any{results{"name": "INCOMPLETE: judging did not finish", "status": "failed",
		"output": message, "visibility": "visible"}}, tests...)
	r["output"] = fmt.Sprint(message, "\n\n", r["output"])
	r["extra_data"] = results{"incomplete": true, "cases_not_judged": skipped}
	return a.write(r)
}

func (a *Autograder) write(r results) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(a.Results, append(data, '\n'), 0o600)
}
