package unit

import (
	"context"
	"fmt"
	"slices"
	"time"

	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
	"grader/problems"
)

// List has a driver run all the tests of a file on a solution.
func (kind) List(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test) (tests []problems.Listed, err error) {
	c, err := driverCommand(p, t)
	if err != nil {
		return nil, err
	}
	request, suite := unittest.NewRequest(nil), t.Call.Build.Suite
	c.Files = []sandbox.Input{{Data: request.Bytes()}}
	usage, err := j.Pool().Run(sandbox.Cold(ctx), c)
	if err != nil {
		return nil, err
	}
	reply := request.Read(usage.Reply)
	if reply.Missing {
		return nil, program.MissingFramework(suite.Library())
	}
	if err := checkWhole(suite, reply, usage, c.Limits); err != nil {
		return nil, err
	}
	for i, id := range unittest.CountRows(reply.Order) {
		report := reply.Begun[reply.Order[i]]
		if report.Status == unittest.Skipped {
			tests = append(tests, problems.Listed{ID: id, Skipped: true})
			continue
		}
		if w := report.Weight; w != nil && !(*w >= 0 && *w <= 1e9) {
			return nil, fmt.Errorf("the weight of %s is not a number from 0 up", id)
		}
		test := problems.Listed{ID: id, Weight: report.Weight, Failure: report.Failure, Passed: report.Status == unittest.Passed}
		if report.Visibility != "" {
			if test.Visibility, err = unittest.ReadVisibility(report.Visibility, 0); err != nil {
				return nil, fmt.Errorf("%s has the unknown visibility %q", id, report.Visibility)
			}
		}
		tests = append(tests, test)
	}
	return tests, nil
}

// checkWhole returns an error unless a run came to the end of the tests. Frameworks differ in their exit statuses.
func checkWhole(suite *unittest.Suite, reply unittest.Reply, usage sandbox.Usage, limits sandbox.Limits) error {
	var spent time.Duration
	for _, report := range reply.Begun {
		spent += report.CPU
	}
	log := string(usage.Stderr.Text())
	open := slices.IndexFunc(reply.Order, func(id string) bool { return !reply.Begun[id].Ended })
	if open >= 0 {
		log = "the test that was running is " + reply.Order[open] + "\n" + log
	}
	switch {
	case usage.Stop == sandbox.CPULimit && spent > limits.CPU/4:
		return jury.ErrNeedsTime
	case reply.Unready != nil:
		return &jury.Error{Summary: "they cannot be loaded", Log: reply.Unready.Message + "\n" + reply.Unready.Trace}
	case usage.Stop != sandbox.NotStopped, usage.Signal != 0, len(reply.Order) == 0 && !usage.OK():
		return &jury.Error{Summary: "the run failed: " + usage.Failure(limits), Log: log}
	case open >= 0:
		return &jury.Error{Summary: "the program ended in the middle of a test", Log: log}
	case reply.Unbegun() != "":
		return &jury.Error{Summary: "the program ended before the last test", Log: reply.Unbegun() + " did not run\n" + log}
	case len(reply.Order) > 0:
		return nil
	}
	if found, _ := suite.Framework().Find(suite.File, suite.Support); len(found) > 0 { // a problem's own driver may need to be given ids
		return &jury.Error{Summary: "the driver ran none", Log: log}
	}
	return nil
}
