// Package problems reads problem specifications and holds the bundled problems.
package problems

import (
	"io"
	"io/fs"
	"slices"
	"time"

	"grader/internal/judge/unittest"
)

// Problem is a loaded, checked specification with every default filled in.
// All paths in it are slash-separated and relative to FS.
type Problem struct {
	Name      string `digest:"Problem.Name"`
	Title     string `digest:"Problem.Title"`
	Statement string `digest:"Problem.Statement"` // a path, or empty

	FS   fs.FS  `digest:"Problem.FS"`
	Path string `digest:"Problem.Path"` // the folder or archive on disk, absolute; empty for a bundled problem
	Spec string `digest:"Problem.Spec"` // the YAML file within FS; empty when the problem has none of ours

	Limits     Limits       `digest:"Problem.Limits"`
	DeriveTime *DerivedTime `digest:"Problem.DeriveTime"` // when set, Limits.Time is only a ceiling
	Reference  *Program     `digest:"Problem.Reference"`
	Generator  *Program     `digest:"Problem.Generator"`
	Validators []Program    `digest:"Problem.Validators"`
	Interactor *Program     `digest:"Problem.Interactor"`
	Compare    Compare      `digest:"Problem.Compare"`

	Allow     []string            `digest:"Problem.Allow"` // the permitted languages; empty permits all
	Languages map[string]Language `digest:"Problem.Languages"`

	Needs Needs `digest:"Problem.Needs"`

	// Functions are the signatures that cases call.
	Functions []string `digest:"Problem.Functions"`

	// Public lists the files and folders that students may read, though hidden tests bring them along.
	Public []string `digest:"Problem.Public"`

	Groups      []Group      `digest:"Problem.Groups"`
	Submissions []Submission `digest:"Problem.Submissions"`
	// Manual lists the points that staff give when a class is graded. No result counts them.
	Manual []Mark `digest:"Problem.Manual"`

	// Withheld counts hidden cases that were left out of this copy of the problem.
	Withheld int `digest:"Problem.Withheld"`
	// Warnings name what was ignored while loading.
	Warnings []string `digest:"Problem.Warnings"`
	Unread   Unread   `digest:"Problem.Unread"`

	closer io.Closer
	stated map[string]statedLimits // beside DeriveTime: by language, and under "" the problem's own

	probes              []Probe
	lists               map[string]List // by the key of each probe
	folderName, shownAs string          // to load it again
}

// Close releases the folder or archive behind FS.
func (p *Problem) Close() error {
	closer := p.closer
	if closer == nil {
		return nil
	}
	p.closer = nil
	return closer.Close()
}

// DerivedTime says how to measure a time limit: the slowest run of the submissions whose
// Expect is AC alone, times Multiplier, rounded up to a multiple of Resolution.
type DerivedTime struct {
	Multiplier float64       `digest:"DerivedTime.Multiplier"`
	Resolution time.Duration `digest:"DerivedTime.Resolution"`
}

// Limits bound one run of a submission.
type Limits struct {
	Time   time.Duration `digest:"Limits.Time"` // CPU time
	Wall   time.Duration `digest:"Limits.Wall"`
	Memory int64         `digest:"Limits.Memory"` // bytes
	Output int64         `digest:"Limits.Output"` // bytes
}

// Language holds a problem's settings for one language.
type Language struct {
	Driver   string `digest:"Language.Driver"`   // wraps a submission that is a bare function
	Function string `digest:"Language.Function"` // what the driver calls; empty for solution
	Include  string `digest:"Language.Include"`  // a folder whose files are laid over the submission
	Limits   Limits `digest:"Language.Limits"`   // complete: the problem's limits with this language's changes

	Classpath []Data `digest:"Language.Classpath"` // jars; globs are already expanded
	// Keys are the keys of a language file that the problem states, such as flags.
	// A value is a string or a []string; that of build is a [][]string or "make".
	Keys map[string]any `digest:"Language.Keys"`
}

// LimitsFor returns the limits of submissions in a language.
func (p *Problem) LimitsFor(language string) Limits {
	if l, ok := p.Languages[language]; ok {
		return l.Limits
	}
	return p.Limits
}

// LimitsAt is LimitsFor once the time limit is derived. A limit that the problem states stands.
func (p *Problem) LimitsAt(language string, derived time.Duration) Limits {
	l, own := p.LimitsFor(language), p.stated[language]
	if derived == 0 || l.Time != p.Limits.Time || language != "" && own.time {
		return l
	}
	l.Time = derived
	if !own.wall && !p.stated[""].wall {
		l.Wall = DefaultWall(derived)
	}
	return l
}

// Protocol is how a validator, checker or interactor is called and answers.
type Protocol string

// The protocols. A validator with none exits 0 on legal input.
const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"
)

// Program is one of a problem's own programs. Exactly one of Path and Builtin is set.
type Program struct {
	Path     string   `digest:"Program.Path"`    // a source file, an executable or a folder
	Builtin  string   `digest:"Program.Builtin"` // the name after "builtin:"
	Protocol Protocol `digest:"Program.Protocol"`
	Args     []string `digest:"Program.Args"`
}

// Mode is a way to compare an output with the answer.
type Mode string

// The modes.
const (
	Lines   Mode = "lines"
	Tokens  Mode = "tokens"
	Exact   Mode = "exact"
	Float   Mode = "float"
	Checker Mode = "checker"
	// Trimmed is Lines, but for white space at the very start.
	Trimmed Mode = "trimmed"
	// Contains wants the answer's words somewhere in the output.
	Contains Mode = "contains"
)

// Compare says when an output is right.
type Compare struct {
	Mode Mode `digest:"Compare.Mode"`
	// Under Float, a number passes within either tolerance; nil is no tolerance of that kind.
	Absolute *float64 `digest:"Compare.Absolute"`
	Relative *float64 `digest:"Compare.Relative"`
	// Under Tokens and Float.
	IgnoreCase bool `digest:"Compare.IgnoreCase"`
	ExactSpace bool `digest:"Compare.ExactSpace"`
	KeepBOM    bool `digest:"Compare.KeepBOM"`
	// Under Checker. All must accept.
	Checkers []Program `digest:"Compare.Checkers"`
	// AnswerIsData says that an answer only informs the checkers, and need not be an output that they accept.
	AnswerIsData bool `digest:"Compare.AnswerIsData"`
}

// Scoring is how a group's cases earn its points.
type Scoring string

// The rules.
const (
	Each   Scoring = "each"   // equal shares
	All    Scoring = "all"    // all or nothing; with partial scores, the lowest counts
	Prefix Scoring = "prefix" // equal shares, up to the first failure
)

// Group is a list of cases that are scored together.
type Group struct {
	Name     string   `digest:"Group.Name"`
	Points   float64  `digest:"Group.Points"` // the number of cases, when the problem states no points
	Hidden   bool     `digest:"Group.Hidden"`
	Scoring  Scoring  `digest:"Group.Scoring"`
	Requires []string `digest:"Group.Requires"` // earlier groups that must be fully accepted for this one to score
	Cases    []Case   `digest:"Group.Cases"`

	// GiveUpAfter is how many confirmed timeouts leave the rest of its cases unrun. 0 is never.
	GiveUpAfter int `digest:"Group.GiveUpAfter"`
	// Bonus says that its points count in the score and not in the maximum.
	Bonus bool `digest:"Group.Bonus"`
}

// Points returns the problem's maximum, and what its bonus groups can add to that.
func (p *Problem) Points() (most, bonus float64) {
	for _, g := range p.Groups {
		if g.Bonus {
			bonus += g.Points
		} else {
			most += g.Points
		}
	}
	return most, bonus
}

// Case is one test. Globs and counts are already expanded.
type Case struct {
	Name     string    `digest:"Case.Name"`
	Input    Data      `digest:"Case.Input"`  // absent when Generate is set, or the program reads nothing
	Answer   Data      `digest:"Case.Answer"` // absent when the reference answers
	Generate *Generate `digest:"Case.Generate"`
	Raw      bool      `digest:"Case.Raw"`  // the bytes are used as they are
	Line     int       `digest:"Case.Line"` // of its entry in the YAML file; cases from one glob or count share it

	Compare       *Compare `digest:"Case.Compare"`       // replaces the problem's
	ValidatorArgs []string `digest:"Case.ValidatorArgs"` // follow each validator's own
	CheckerArgs   []string `digest:"Case.CheckerArgs"`   // follow each checker's and the interactor's own

	// Call says that Input is a call of a function, and Answer what that returns, raises or leaves.
	Call bool `digest:"Case.Call"`

	Rules    *Rules   `digest:"Case.Rules"` // when set, the case reads the source and runs nothing
	Memcheck Memcheck `digest:"Case.Memcheck"`

	Unit   *unittest.Case `digest:"Case.Unit"`   // set when the case is one of the teacher's unit tests
	Weight *float64       `digest:"Case.Weight"` // its share of the group's points, against the other cases'; nil is 1

	Own Own `digest:"Case.Own"`
	// Unlisted says why the tests that the case stands in for are not known. Only its first line is for students.
	Unlisted string `digest:"Case.Unlisted"`

	Args    []string `digest:"Case.Args"`
	Command string   `digest:"Case.Command"` // a line of sh that is run in place of the program
	Builds  bool     `digest:"Case.Builds"`  // under build: none, the command builds and starts the submission in its own way
	Given   []Given  `digest:"Case.Given"`

	IgnorePrompts bool `digest:"Case.IgnorePrompts"` // what a program prints to ask for input is no part of its output
	Transcript    bool `digest:"Case.Transcript"`    // its output counts as a terminal shows it, with the typed input

	Match  Match        `digest:"Case.Match"` // how the output must agree with Answer
	Exit   Exit         `digest:"Case.Exit"`
	Stderr *Expectation `digest:"Case.Stderr"` // nil when it is not checked
	Writes []Written    `digest:"Case.Writes"`
}

// Given is a file in the working folder.
type Given struct {
	Name string `digest:"Given.Name"`
	Data Data   `digest:"Given.Data"`
}

// Written is a file that the program must leave. With no data and no match, the reference writes it.
type Written struct {
	Name        string `digest:"Written.Name"`
	Expectation `digest:"Written.Expectation"`
}

// Expectation is what a stream or a file must hold.
type Expectation struct {
	Data  Data  `digest:"Expectation.Data"`
	Match Match `digest:"Expectation.Match"`
}

// ByReference reports whether nothing is stated, so that the reference must say.
func (e Expectation) ByReference() bool { return e.Data.Absent() && e.Match.Kind == "" }

// Match says how a text must agree with what is expected. The zero value compares all of it, by the case's rule.
type Match struct {
	Kind  MatchKind `digest:"Match.Kind"`
	Shown string    `digest:"Match.Shown"` // what students read in place of a pattern
}

// MatchKind is a looser way to compare.
type MatchKind string

// The kinds of match.
const (
	Contained MatchKind = "contains"
	Regex     MatchKind = "regex"
	Any       MatchKind = "any"
)

// Exit is the exit status that is expected: a number, or one of the words below. The zero value is status 0.
type Exit string

// The words for several exit statuses.
const (
	Nonzero Exit = "nonzero"
	AnyExit Exit = "any"
)

// WithInput returns an unnamed case like this one, which has another input for the reference to answer.
func (c Case) WithInput(input []byte) Case {
	c.Name, c.Line, c.Generate = "", 0, nil
	c.Input, c.Answer = Data{Inline: true, Text: string(input)}, Data{}
	if c.Match.Kind != Any {
		c.Match = Match{}
	}
	c.Stderr, c.Writes = nil, slices.Clone(c.Writes)
	for i, w := range c.Writes {
		c.Writes[i].Expectation = Expectation{}
		if w.Match.Kind != "" { // what the reference writes would be stricter
			c.Writes[i].Match.Kind = Any
		}
	}
	return c
}

// AllData lists the places in a case that hold data, absent or not.
func (c *Case) AllData() []*Data {
	all := []*Data{&c.Input, &c.Answer}
	for i := range c.Given {
		all = append(all, &c.Given[i].Data)
	}
	for i := range c.Writes {
		all = append(all, &c.Writes[i].Data)
	}
	if c.Stderr != nil {
		all = append(all, &c.Stderr.Data)
	}
	for _, file := range c.Kind().Files(c) {
		all = append(all, &Data{File: file})
	}
	return all
}

// Data is test data, written in the specification or kept in a file.
type Data struct {
	Inline bool   `digest:"Data.Inline"`
	Text   string `digest:"Data.Text"`
	File   string `digest:"Data.File"`
}

// Absent reports whether no data was given. Empty text is not absent.
func (d Data) Absent() bool { return !d.Inline && d.File == "" }

// Generate is a call of the generator: Args, then Seed.
type Generate struct {
	Args []string `digest:"Generate.Args"`
	Seed int64    `digest:"Generate.Seed"`
}

// Mark is a part of a grade that staff give, such as for style.
type Mark struct {
	Name   string
	Points float64
	Min    float64 // 0, or less for a mark that can take points off
	Bonus  bool    // it counts in the score and not in the maximum
}

// Submission is a program whose verdicts are known.
type Submission struct {
	Path     string
	Language string // overrides detection
	// Some case must get a verdict in Expect. Every case must get AC or a verdict in Expect or Permit.
	// An Expect of AC alone therefore means that all are accepted.
	Expect, Permit []string
	Hint           string
}

// Rules are what a case asks of the source. An entry is a run of tokens, or else loop or recursion.
type Rules struct {
	Forbid  []string `digest:"Rules.Forbid"`
	Require []string `digest:"Rules.Require"`
	In      string   `digest:"Rules.In"` // a function, with all that it calls; empty for the whole source
}

// Memcheck is the tool that checks a C or C++ program's use of memory: sanitizers or valgrind. The zero value is none.
type Memcheck string
