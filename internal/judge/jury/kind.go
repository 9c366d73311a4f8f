package jury

import (
	"context"
	"reflect"
	"sync"

	"grader/internal/build/program"
	"grader/problems"
)

// Kind is a kind of test: how its cases are read, run, evaluated, shown and written.
// A kind embeds Plain, and defines the methods in which it differs. One that ReadsSource is a SourceReader too.
type Kind interface {
	problems.Kind

	// Build returns the build that a case needs, or nil for the submission as it is. Cases that share one share its address.
	Build(j *Jury, c *problems.Case) *Build
	// Complete adds to a test what only this kind takes from its case. Own is there already.
	Complete(t *Test, c *problems.Case)
	// Validate returns an *IllegalError for an input that this kind cannot take.
	Validate(t *Test) error

	Run(ctx context.Context, j *Jury, p *Player, t *Test, options RunOptions) (Outcome, error)
	Evaluate(ctx context.Context, j *Jury, t *Test, o Outcome) (Ruling, error)

	// Reply takes a test's answer from the reference's outcome, or says what is wrong with that.
	Reply(t *Test, o Outcome) (reply Reply, wrong string, err error)
	// Answered reports whether a program that was wrong gave an answer at all, and so can take this kind of test.
	Answered(o Outcome) bool
	// Printed is the program's standard output.
	Printed(o Outcome) []byte
	// Title names a test in a report, where its input does not.
	Title(t *Test) string
}

// SourceReader is a kind whose tests need no build.
type SourceReader interface {
	Read(j *Jury, plan *program.Plan, t *Test) (Outcome, error)
	// Subject returns a test that asks only that the code which t is about exists.
	Subject(t *Test) *Test
}

// Register adds kinds of test. It is called before any problem is loaded.
func Register(kinds ...Kind) {
	for _, k := range kinds {
		problems.Register(k)
	}
}

func kindOf(c *problems.Case) Kind {
	if k, own := c.Kind().(Kind); own {
		return k
	}
	return Plain{}
}

// Kind returns the kind of test that this is.
func (t *Test) Kind() Kind {
	if t.kind == nil {
		return Plain{}
	}
	return t.kind
}

// Traits are those of the test's kind.
func (t *Test) Traits() problems.Traits { return t.Kind().Traits() }

// Complete makes a test one of its case's kind.
func (j *Jury) Complete(t *Test, c *problems.Case) {
	t.kind, t.Call.Build, t.Call.Own = kindOf(c), j.BuildOf(c), c.Own
	t.kind.Complete(t, c)
}

// BuildOf returns the build that a case needs, or nil for the submission as it is.
func (j *Jury) BuildOf(c *problems.Case) *Build { return kindOf(c).Build(j, c) }

// FirstBuild is the build by which a submission's language and files are chosen: that of the first visible case that runs it.
func (j *Jury) FirstBuild() *Build {
	for _, hidden := range []bool{false, true} {
		for _, g := range j.problem.Groups {
			for i := range g.Cases {
				if g.Hidden == hidden && g.Cases[i].Runs() {
					return j.BuildOf(&g.Cases[i])
				}
			}
		}
	}
	return nil
}

// Read is the outcome of a test whose kind reads the source.
func (j *Jury) Read(plan *program.Plan, t *Test) (Outcome, error) {
	return t.Kind().(SourceReader).Read(j, plan, t)
}

// State is where kinds keep what lasts as long as a jury or a player.
type State struct{ byType sync.Map }

// Kept returns a state's one value of a type, which starts as the zero value. It must be safe for concurrent use.
func Kept[T any](s *State) *T {
	key := reflect.TypeFor[T]()
	v, found := s.byType.Load(key)
	if !found {
		v, _ = s.byType.LoadOrStore(key, new(T))
	}
	return v.(*T)
}
