package advice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/lang/diagnostic"
)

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
	// Where most failures are of another sort, an exception is a side effect, or a second mistake.
	if len(s.Failed) > 0 && s.Failed[0].Verdict != jury.RE && 2*len(s.Wrong) > len(s.Failed) {
		return nil
	}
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
		e, said := s.meaningOf(thrown), ""
		if i == s.toExamine() {
			said = seen.Values
		}
		addsLittle := e.Words == "" || e.Kind == "index" && len(found) > 0
		if c.Function != "" && said == "" && addsLittle { // the case's message says as much
			continue
		}
		if e.Words != "" {
			said += ". " + e.Words
		}
		thrown, _, _ = strings.Cut(thrown, ". Did you") // the runtime's guess at a name is often wrong
		thrown = unsetClause().ReplaceAllString(thrown, "$1")
		thrown = strings.NewReplacer("java.lang.", "", "java.util.", "", "panic: ", "", "runtime error: ", "").Replace(thrown)
		thrown = strings.TrimSuffix(text.Clip(thrown, 140), ".")
		found = append(found, at.Say(e.Kind, "%s fails in case %s with %s%s", s.QuoteLine(at), c.Name, thrown, said)...)
	}
	return found
}

// meanings are those that several languages share. The first whose sign is in the exception counts.
var meanings = []Meaning{
	{"end-of-input", "EOFError", "The program reads again when all the input has been read"},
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

// unsetClause matches the end of Python's UnboundLocalError, which a case's message may have cut.
var unsetClause = text.Pattern(`(local variable '\w+') wh.*`)

var exceptionName = text.Pattern(`\b\w{1,40}(?:Error|Exception)\b`)
