package problems

import (
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
	"grader/internal/submission"
)

// Kind is a kind of test, as far as a problem's file goes: how its cases are read, shown and written.
// jury.Kind adds how they are run. A kind embeds Plain, and defines the methods in which it differs.
type Kind interface {
	Keys() Keys
	Traits() Traits
	// Reader starts on one problem, whose programs and languages have been read.
	Reader(l *Loader) Reader
	// Owns reports whether a case is of this kind.
	Owns(c *Case) bool

	// Origin is the file in which a case was found, if one entry stands for all the tests of that file.
	Origin(c *Case) string
	// Files lists the problem's files that a case takes, besides those in its Data.
	Files(c *Case) []string
	// Copies lists those of its files that a case sees otherwise than they are stored.
	Copies(c *Case) []submission.File
	Secrets(c *Case) Secrets
	// Needs is what must be installed, and the language of the submissions if only one can pass.
	Needs(c *Case) submission.Library

	// Show describes a case that has no input and answer to show.
	Show(c *Case) (label string, lines []string)
	// Comparison says how the cases are judged, or is empty where the rule says it.
	Comparison(rule Compare) string
	// Write returns the kind's keys for the first case of a list, and how many of the cases they stand for.
	Write(list []Case) (fields []Field, count int)
}

// Keys are the keys that a kind adds to a problem's file.
type Keys struct {
	Marks   []string // any of them makes a case one of this kind
	Options []string // of such a case
	Top     []string // of the problem
}

// Traits say how a kind differs from a program that gets an input and prints an answer.
type Traits struct {
	ReadsSource  bool // nothing is built or run, and nothing is inherited from the group
	SelfChecking bool // a test makes its own calls and checks, so it has no input and no answer
	Driven       bool // a driver calls the submission's code, so main does not run and what is printed does not count
	Values       bool // the input is a call and the answer a value, and neither has a form in a file
	GradesTests  bool // the submission is tests, which run on the problem's own solutions
}

// Secrets is what students must not learn of a case, whether or not its group is hidden.
type Secrets struct {
	Files       []string
	VerdictOnly bool   // a students' copy cannot have the case
	Message     string // if set, all that they read of its failure
	Visibility  string // one of Gradescope's words, if the case hides itself
}

// Field is a key to write. Its value is a word (string), words ([]string), Text, true, a number (float64),
// a mapping ([]Field), or a list of mappings.
type Field struct {
	Key   string
	Value any
}

// Text is a value that is read back as data.
type Text string

// Own is the data of a kind that has no field of its own in Case. The exported fields of Data count toward stored keys,
// so each needs a digest tag. It holds the content of a file and not only its name, unless the file is given.
type Own struct {
	Kind string `digest:"Own.Kind"`
	Data any    `digest:"Own.Data"`
}

// Reader reads the cases of one kind in one problem.
type Reader interface {
	// Read returns the cases that an entry stands for.
	Read(e Entry) []Case
	// Finish is called when the groups are complete, and before the cases that have no name are numbered.
	Finish()
}

// Entry is an item of a list of cases.
type Entry struct {
	yamlfile.Value
	Keys     yamlfile.Map
	Case     Case // with the keys that all kinds share
	Hidden   bool // its group is
	Mistyped bool // an unknown key has been reported, so one that is missing need not be
}

// Plain is the kind that runs the whole program. The loader itself knows its keys.
type Plain struct{}

// The answers of a kind that has nothing of its own.

func (Plain) Keys() Keys                     { return Keys{} }
func (Plain) Traits() Traits                 { return Traits{} }
func (Plain) Reader(*Loader) Reader          { return nil }
func (Plain) Owns(*Case) bool                { return false }
func (Plain) Origin(*Case) string            { return "" }
func (Plain) Files(*Case) []string           { return nil }
func (Plain) Copies(*Case) []submission.File { return nil }
func (Plain) Secrets(*Case) Secrets          { return Secrets{} }
func (Plain) Needs(*Case) submission.Library { return submission.Library{} }
func (Plain) Show(*Case) (string, []string)  { return "", nil }
func (Plain) Comparison(Compare) string      { return "" }
func (Plain) Write([]Case) ([]Field, int)    { return nil, 1 }

var kinds []Kind

// Register adds a kind of test. It is called before any problem is loaded.
func Register(k Kind) { kinds = append(kinds, k) }

// Kind returns the kind of test that a case is.
func (c *Case) Kind() Kind {
	for _, k := range kinds {
		if k.Owns(c) {
			return k
		}
	}
	return Plain{}
}

// Traits are those of the case's kind.
func (c *Case) Traits() Traits { return c.Kind().Traits() }

// Origin is the file of tests in which the case was found, or "".
func (c *Case) Origin() string { return c.Kind().Origin(c) }

// Secrets is what students must not learn of the case.
func (c *Case) Secrets() Secrets { return c.Kind().Secrets(c) }

// Needs is what must be installed for the case.
func (c *Case) Needs() submission.Library { return c.Kind().Needs(c) }

// TakesInput reports whether the case is of a kind that has an input and an answer.
func (c *Case) TakesInput() bool {
	t := c.Traits()
	return !t.ReadsSource && !t.SelfChecking
}

// Runs reports whether the case starts the submission, which a rule or a linter does not.
func (c *Case) Runs() bool {
	return !c.Traits().ReadsSource && (c.Command == "" || c.Builds || strings.Contains(c.Command, "PROGRAM"))
}

func problemKeys() []string {
	keys := []string{"format", "name", "title", "statement", "limits", "derive_time", "reference", "validator", "generator",
		"interactor", "compare", "allow", "languages", "needs"}
	for _, k := range kinds {
		keys = append(keys, k.Keys().Top...)
	}
	return append(keys, "raw", "prompts", "memcheck", "given", "groups", "cases", "submissions", "manual", "withheld",
		"public", "give_up_after")
}

func caseKeys() []string {
	keys := []string{"name", "input", "input_file", "answer", "answer_file", "generate", "seed", "count", "files"}
	ofRuns := []string{"memcheck", "raw", "prompts", "compare", "validator_args", "checker_args",
		"args", "command", "given", "writes", "exit", "stderr"}
	for _, k := range kinds {
		if own := slices.Concat(k.Keys().Marks, k.Keys().Options); k.Traits().ReadsSource {
			keys = append(keys, own...)
		} else {
			ofRuns = append(ofRuns, own...)
		}
	}
	for _, key := range ofRuns {
		if !slices.Contains(keys, key) { // several kinds may have an option
			keys = append(keys, key)
		}
	}
	return keys
}
