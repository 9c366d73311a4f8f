package advice

import "grader/internal/sandbox"

// Rule looks for one mistake, and returns nil unless it sees it.
type Rule func(*Study) []Advice

// Language holds the advice that suits one language only. Any part may be left out.
type Language struct {
	Mistakes []Rule // in the source, the likeliest first
	NoResult Rule   // for a call that gave no value; it ranks below the mistakes
	Foreign  []Foreign
	Warnings func(c Code, buildLog string) []Advice // picks those that bear on what the program does

	Meanings []Meaning // tried before those that several languages share

	AlsoReads     func(path string) bool // a file with another extension than the language's, such as a header
	ReturnsStatus func(Cursor) bool      // the token is a return that gives the exit status
	AlwaysReads   func(loop Block) bool  // each round reads, and the end of the input raises no error

	BareFileNames bool // a stack trace leaves out the folders
	SpecialSpaces bool // a no-break space counts as a blank

	Format      func(format string) string // how a format such as .2f is written
	WholeFloats string                     // why a whole number may print as 2.0

	// The rest serves a second run of a failure.
	StackSignal string // makes the runtime print its stack
	StackEnv    string // is needed for that
	Buffered    bool   // a crash or a timeout loses the output that was not flushed
	// Values says what the variables held at an exception, as a clause.
	Values func(Code, *Case, Rerun) string
	// Probe is an expression that writes a line to standard error, the first time that it runs. It needs ProbeHeader, and is false.
	Probe       func(line string) string
	ProbeHeader string
	// Copies prepares each file of a build for package experiment. In the one that is edited it defines GraderEdit, whose number is
	// taken from the front of the arguments, and whose tick ends the run when it has been called too often.
	// A run that failed may end its output with the byte 1, in place of an exit status.
	Copies func(source []byte, edited bool) []byte
}

// Rerun runs a failure again, with a changed command. The output is empty if change gives false, or the run reaches a limit.
type Rerun func(change func(sandbox.Command) (sandbox.Command, bool)) (stderr string)

// Foreign is words that work on another system, or in another version of the language.
type Foreign struct {
	Kind  string
	Words string // between spaces
	Signs string // between bars. One is in the log when a word, written *, is what failed
	Cure  string // follows the word
	// Uncalled says that the word is right where brackets follow it.
	Uncalled bool
}

// Meaning puts an exception in a beginner's words.
type Meaning struct {
	Kind  string
	Signs string // between bars. One is in the exception's text
	Words string
}

var languages = map[string]*Language{}

// Register adds a built-in language.
func Register(id string, l *Language) { languages[id] = l }
