package jury

import "grader/internal/build/program"

// OutcomeKey covers a plan and the libraries that are installed for it.
func (j *Jury) OutcomeKey(plan *program.Plan) string { return j.host.OutcomeKey(plan) }

// NoWarm reports whether every case takes a new process.
func (j *Jury) NoWarm() bool { return j.host.NoWarm() }
