package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
)

// Exception is what a case threw, and what is said of it.
type Exception struct {
	At   Place
	Text string
	Meaning
}

// raisedInCall is how a case's message reports an exception in a function that it called.
var raisedInCall = text.Pattern(`(?s)^.*? raised (.+) \(([^():\n]+):(\d+)\)$`)

// ExceptionOf returns the student's line at which a case threw, and what it threw.
func (c Code) ExceptionOf(failure *Case) (Place, string) {
	if m := raisedInCall().FindStringSubmatch(Bounded(failure.Message)); m != nil {
		line, _ := strconv.Atoi(m[3])
		return c.Locate(m[2], line), m[1]
	}
	cause, _ := diagnostic.Trace(c.Syntax.ID, Bounded(failure.Stderr))
	return c.Innermost(failure.Stderr), cause
}

// Innermost returns the deepest line of the student's in a stack trace.
func (c Code) Innermost(trace string) Place {
	_, frames := diagnostic.Trace(c.Syntax.ID, Bounded(trace))
	for _, f := range frames {
		if at := c.Locate(f.File, f.Line); at != Nowhere {
			return at
		}
	}
	return Nowhere
}

// exceptions gives each different exception at the student's own line.
func (s *Study) exceptions(seen Findings) (found []Advice) {
	const mostCases = 20
	looked := 0
	for i, c := range s.Cases {
		if c.Verdict != jury.RE {
			continue
		}
		if looked++; looked > mostCases {
			break
		}
		at, thrown := s.ExceptionOf(&c)
		if at == Nowhere || thrown == "" {
			continue
		}
		e, said := Exception{at, thrown, s.meaningOf(thrown)}, ""
		if i == s.toExamine() {
			said = seen.Values
		}
		if e.Kind == "unknown-name" {
			bare, _, guessed := strings.Cut(thrown, ". Did you") // the runtime's own guess
			if own := cmp.Or(s.setElsewhere(thrown), s.otherSpelling(thrown)); own != "" || guessed {
				said = own
			}
			if said != "" {
				e.Text = bare
			}
		}
		if s.Language.Reword != nil {
			s.Language.Reword(s, &e)
		}
		addsLittle := e.Words == "" || e.Kind == "index" && len(found) > 0
		if c.Function != "" && said == "" && addsLittle { // the case's message says as much
			continue
		}
		if e.Words != "" {
			said += ". " + e.Words
		}
		thrown = strings.NewReplacer("java.lang.", "", "java.util.", "", "panic: ", "", "runtime error: ", "").Replace(e.Text)
		thrown = strings.TrimSuffix(text.Clip(thrown, 140), ".")
		found = append(found, at.Say(e.Kind, "%s fails in case %s with %s%s", s.QuoteLine(at), c.Name, thrown, said)...)
	}
	return found
}

var notDefined = text.Pattern(`(\w+)'? is not defined`)

// UnknownName returns the name that an exception calls not defined, or "".
func UnknownName(exception string) string {
	if m := notDefined().FindStringSubmatch(exception); m != nil {
		return m[1]
	}
	return ""
}

// setElsewhere finds the statement that sets a name which is unknown where it is used.
func (c Code) setElsewhere(exception string) string {
	unknown := UnknownName(exception)
	if unknown == "" || len(c.Files) != 1 {
		return ""
	}
	sets := c.Find(func(at Cursor) bool {
		starts := at.Token().First && at.Token().Depth == 0 || at.Near(-1).Is("let", "const", "var")
		return starts && at.Tokens.Are(at.Index, unknown, "=")
	})
	if len(sets) == 0 {
		return ""
	}
	return fmt.Sprintf(". Line %d sets it, but that line has not run yet, or its variable is not visible from here", sets[0].Token().Line)
}

// otherSpelling finds a name in the source, or one that the language provides, that is nearly an unknown one.
func (c Code) otherSpelling(exception string) string {
	unknown := UnknownName(exception)
	if len(unknown) < 3 || len(unknown) > 50 {
		return ""
	}
	known := []string{"True", "False", "None"}
	for _, at := range c.Find(func(at Cursor) bool {
		t := at.Token()
		isName := t.Kind == syntax.Word && !at.Near(-1).Is(".") && !c.Syntax.Keywords()[t.Text]
		return isName && t.Text != unknown && len(t.Text) < 50
	}) {
		known = append(known, at.Token().Text)
	}
	if c.Language.Provided != nil {
		known = append(known, c.Language.Provided(c, unknown)...)
	}
	// Short names are all near each other.
	known = slices.DeleteFunc(known, func(name string) bool {
		return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(unknown)) > 1+len(unknown)/7
	})
	if hint := suggest.Hint(unknown, known); hint != "" {
		return ". Nothing has that name: " + hint
	}
	return ""
}

// EndOfInput is the meaning of a read that finds nothing left.
var EndOfInput = Meaning{"end-of-input", "EOFError|NoSuchElementException: No line found", "The program reads more than the input holds"}

// meanings are those that several languages share. The first whose sign is in the exception counts.
var meanings = []Meaning{
	EndOfInput,
	{"missing-file", "FileNotFoundError|FileNotFoundException|NoSuchFileException|ENOENT",
		"The working folder holds only the files that the case gives, and the data files handed in with the code"},
	{"recursion", "RecursionError|StackOverflowError|Maximum call stack|stack overflow",
		"The recursion goes too deep, or never reaches a case that stops it"},
	{"division-by-zero", "ZeroDivisionError|/ by zero|divide by zero|divisor of zero", "The divisor is 0 here"},
	{"index", "Index -|index -|out of range: -|out of range [-", "An index cannot be negative"},
	{"index", "IndexError|IndexOutOfBounds|index out of", "An index must be less than the length"},
	{"input-format", "invalid literal for|could not convert string|NumberFormatException|InputMismatchException|ParseIntError",
		"The text is not one number of that type: check how the input is split"},
	{"no-value", "NullPointerException|nil pointer|of undefined|of null", "Something here is used before it has been given a value"},
	{"unknown-name", "NameError|is not defined", ""},
}

func (c Code) meaningOf(exception string) Meaning {
	for _, m := range slices.Concat(c.Language.Meanings, meanings) {
		if HasSign(exception, m.Signs) {
			return m
		}
	}
	return Meaning{Kind: cmp.Or(exceptionName().FindString(exception), "exception")}
}

var exceptionName = text.Pattern(`\b\w{1,40}(?:Error|Exception)\b`)
