package advice

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
)

// frames match a file and a line in a stack trace, by language.
var frames = map[string]func() *regexp.Regexp{
	"python":     text.Pattern(`(?m)^ +File "([^"\n]+)", line (\d+)`),
	"java":       text.Pattern(`(?m)^\s+at [\w.$<>]+\(([^():\n]+):(\d+)\)`), // the JDK's own frames have a module and a slash
	"javascript": text.Pattern(`(?m)^ +at (?:.*\()?([^():\n]+):(\d+):\d+\)?$`),
	"go":         text.Pattern(`(?m)^\t([^:\n]+\.go):(\d+)`),
	"rust":       text.Pattern(`panicked at (?:'.*', )?([^:\n]+):(\d+):\d+`),
}

// innermost returns the deepest line of the student's in a stack trace.
func (c code) innermost(trace string) place {
	frame := frames[c.language]
	if frame == nil {
		return nowhere
	}
	trace = bounded(trace)
	if at := strings.LastIndex(trace, "\nCaused by: "); at >= 0 {
		trace = trace[at:]
	}
	all := frame().FindAllStringSubmatch(trace, -1)
	if strings.Contains(trace, "most recent call last") {
		slices.Reverse(all)
	}
	for _, m := range all {
		if at := c.locate(m[1], m[2]); at != nowhere {
			return at
		}
	}
	return nowhere
}

// raisedInCall is how a case's message reports an exception in a function that it called.
var raisedInCall = text.Pattern(`(?s)^.*? raised (.+) \(([^():\n]+):(\d+)\)$`)

// exceptionOf returns what a case threw, and the student's line.
func (c code) exceptionOf(failure *Case) (place, string) {
	if m := raisedInCall().FindStringSubmatch(bounded(failure.Message)); m != nil {
		return c.locate(m[2], m[3]), m[1]
	}
	return c.innermost(failure.Stderr), exceptionIn(failure.Stderr)
}

// exceptions gives each different exception at the student's own line.
func (s *study) exceptions(seen Findings) (found []Advice) {
	looked := 0
	for i, c := range s.Cases {
		if c.Verdict != jury.RE || s.isC() && c.Function == "" {
			continue
		}
		if looked++; looked > 20 {
			break
		}
		at, exception := s.exceptionOf(&c)
		if at == nowhere || exception == "" {
			continue
		}
		values := ""
		if i == s.toExamine() {
			values = seen.Values
		}
		kind, meaning := s.meaningOf(exception)
		switch kind {
		case "unknown-name":
			bare, _, suggested := strings.Cut(exception, ". Did you") // Python's own guess
			if own := cmp.Or(s.setElsewhere(exception), s.otherSpelling(exception)); own != "" || suggested {
				values = own
			}
			if meaning, values = values, ""; meaning != "" {
				exception = bare
			}
		case "unset-variable":
			meaning = cmp.Or(s.hidesGlobal(at, exception), meaning)
		}
		if kind == "index" && values == "" && c.Function != "" && len(found) > 0 {
			continue
		}
		if meaning+values == "" && c.Function != "" { // the case's message says as much
			continue
		}
		exception = strings.NewReplacer("java.lang.", "", "java.util.", "", "panic: ", "", "runtime error: ", "").Replace(exception)
		if strings.HasPrefix(exception, "UnboundLocalError") {
			exception, _, _ = strings.Cut(exception, " where ")
		}
		found = append(found, at.say(kind, "%s fails in case %s with %s%s%s", s.statement(at), c.Name, strings.TrimSuffix(clip(exception, 140), "."), values, meaning)...)
	}
	return found
}

var unknownName = text.Pattern(`(\w+)'? is not defined`)

// setElsewhere finds the statement that sets a name which is unknown where it is used.
func (c code) setElsewhere(exception string) string {
	m := unknownName().FindStringSubmatch(exception)
	if m == nil || len(c.sources) != 1 {
		return ""
	}
	sets := c.find(func(at spot) bool {
		starts := at.token().First && at.token().Depth == 0 || at.near(-1).Is("let", "const", "var")
		return starts && at.tokens.Are(at.i, m[1], "=")
	})
	if len(sets) == 0 {
		return ""
	}
	return fmt.Sprintf(". Line %d sets it, but that line has not run yet, or its variable is not visible from here", sets[0].token().Line)
}

var unsetName = text.Pattern(`local variable '(\w+)'`)

// hidesGlobal finds a line of a Python function that updates a variable of the module.
func (c code) hidesGlobal(at place, exception string) string {
	m, f := unsetName().FindStringSubmatch(exception), c.source(at.file)
	if line := f.line(at.line); m == nil || !line.Are(0, m[1]) || line.Are(1, ".") || !assigns(line, m[1]) {
		return ""
	}
	for i, t := range f.tokens {
		if f.tokens.Are(i, m[1], "=") && (t.Offset == 0 || f.text[t.Offset-1] == '\n') {
			return fmt.Sprintf(". A function that assigns %s gets a new variable of that name. To change the one at line %d, start the function with global %[1]s", m[1], t.Line)
		}
	}
	return ""
}

// otherSpelling finds a name in the source, or one that Python provides, that is nearly an unknown one.
func (c code) otherSpelling(exception string) string {
	m := unknownName().FindStringSubmatch(exception)
	if m == nil || len(m[1]) < 3 || len(m[1]) > 50 {
		return ""
	}
	known := []string{"True", "False", "None"}
	for _, at := range c.find(func(at spot) bool {
		t := at.token()
		return t.Kind == syntax.Word && t.Text != m[1] && len(t.Text) < 50 && !at.near(-1).Is(".") && !syntax.ByID(c.language).Keywords()[t.Text]
	}) {
		known = append(known, at.token().Text)
	}
	if c.language == "python" && len(m[1]) > 3 && len(c.find(func(at spot) bool { return at.calls(m[1]) })) > 0 {
		known = append(known, "print", "input", "range", "list", "tuple", "float", "round", "sorted", "reversed", "enumerate")
	}
	// Short names are all near each other.
	known = slices.DeleteFunc(known, func(name string) bool {
		return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(m[1])) > 1+len(m[1])/7
	})
	if hint := suggest.Hint(m[1], known); hint != "" {
		return ". Nothing has that name: " + hint
	}
	return ""
}

func exceptionIn(stderr string) string {
	stderr = bounded(stderr)
	if _, cause, found := strings.Cut(stderr[max(0, strings.LastIndex(stderr, "\nCaused by: ")):], "\nCaused by: "); found {
		cause, _, _ = strings.Cut(cause, "\n")
		return cause
	}
	return diagnostic.Crash(stderr)
}

// meanings put the usual exceptions in a beginner's words. The first whose sign is in the exception counts.
var meanings = []struct{ kind, signs, words string }{
	{"end-of-input", "EOFError|NoSuchElementException: No line found", "The program reads more than the input holds"},
	{"missing-file", "FileNotFoundError|FileNotFoundException|NoSuchFileException|ENOENT", "The working folder holds only the files that the case gives, and the data files handed in with the code"},
	{"recursion", "RecursionError|StackOverflowError|Maximum call stack|stack overflow", "The recursion goes too deep, or never reaches a case that stops it"},
	{"division-by-zero", "ZeroDivisionError|/ by zero|divide by zero|divisor of zero", "The divisor is 0 here"},
	{"index", "from empty list|empty sequence|iterable argument is empty", "There are no elements at this point"},
	{"index", "Index -|index -|out of range: -|out of range [-", "An index cannot be negative"},
	{"index", "IndexError|IndexOutOfBounds|index out of", "An index must be less than the length"},
	{"input-format", "invalid literal for|could not convert string|NumberFormatException|InputMismatchException|ParseIntError",
		"The text is not one number of that type: check how the input is split"},
	{"no-value", "NoneType", "A value here is None, which is what sort, append and any function without a return give"},
	{"no-value", "NullPointerException|nil pointer|of undefined|of null", "Something here is used before it has been given a value"},
	{"unset-variable", "UnboundLocalError", "On this input, no line of this function that assigns the variable ran before this one"},
	{"unknown-name", "NameError|is not defined", ""},
	{"type", `can only concatenate list|can only concatenate tuple`, "+ joins two sequences of one type: write a single element as [x] for a list, or (x,) for a tuple"},
	{"type", "'int' object is not iterable", "A number stands where a sequence is needed: count with range(n), and write a single element as [x]"},
	{"type", "'tuple' object does not support|'str' object does not support", "Tuples and strings cannot be changed: make a new one"},
	{"type", "'tuple' object has no attribute", "This is a tuple, which lacks the methods of a list; list(…) makes a list of it"},
	{"type", "method' object is not subscriptable|function' object is not subscriptable", "A function is called with ( ), not [ ]"},
	{"type", "'int' object is not subscriptable|'float' object is not subscriptable", "A number stands before [ ], where a sequence is needed"},
	{"type", "'str' and 'int'|'int' and 'str'|can only concatenate str|not all arguments converted|'str' object cannot be interpreted",
		"Text and a number are mixed: int(…) makes a number of text, and str(…) does the reverse"},
	{"type", "'float' object cannot be interpreted|indices must be integers or slices, not float", "A whole number is needed here: / always gives a float, and // does not"},
	{"type", "object is not callable", "Something before ( ) is not a function: an index takes [ ], and a variable may hide a function of its name"},
}

func (s *study) meaningOf(exception string) (kind, words string) {
	for _, m := range meanings {
		if text.ContainsAny(exception, strings.Split(m.signs, "|")...) {
			return m.kind, ". " + m.words
		}
	}
	if strings.HasSuffix(exception, "NoSuchElementException") && slices.ContainsFunc(s.failed, func(c *Case) bool { return strings.Contains(c.Stderr, "Scanner.throwFor") }) {
		return meanings[0].kind, ". " + meanings[0].words
	}
	return cmp.Or(exceptionName().FindString(exception), "exception"), ""
}

var exceptionName = text.Pattern(`\b\w{1,40}(?:Error|Exception)\b`)

// endings explains programs that did not end well, though nothing was thrown.
func (s *study) endings(seen Findings) (found []Advice) {
	right := where(s.failed, func(c *Case) bool { return c.Right || seen.Right && c == &s.Cases[s.toExamine()] })
	if len(right) > 0 {
		found = s.rightButEnded(right)
	}
	for _, c := range s.failed {
		if at := s.exitsWith(c); at != nowhere {
			return append(found, at.say("exit-status", "in case %s the program ends here with status %d, and any status but 0 counts as a failure", c.Name, c.ExitCode)...)
		}
	}
	if some := where(s.failed, exitedQuietly); len(some) > 0 && s.isC() && s.function() == "" {
		at := s.find(func(at spot) bool { return at.token().Is("return") && at.near(1).Is("printf", "puts") && at.inMain() })
		if len(at) > 0 {
			return append(found, at[0].place().say("exit-status", "main returns what %s returns, which becomes the exit status. Print first, and then return 0", at[0].near(1).Text)...)
		}
	}
	return found
}

func exitedQuietly(c *Case) bool {
	return c.Verdict == jury.RE && c.ExitCode != 0 && c.Signal == "" && c.Stderr == ""
}

func (s *study) rightButEnded(right []*Case) []Advice {
	c := right[0]
	right = where(right, func(other *Case) bool { return other.Verdict == c.Verdict && other.Signal == c.Signal })
	switch {
	case c.Verdict == jury.TLE:
		return nowhere.say("right-output", "the output is right %s, but the program does not end in time after printing it", s.among(right))
	case c.Verdict != jury.RE || c.Signal != "" || s.innermost(c.Stderr) != nowhere:
		return nowhere.say("right-output", "the output is right %s, but the program crashes after printing it", s.among(right))
	}
	cure := "It must end with status 0"
	if s.isC() {
		cure = "The status is what main returns, and it must be 0"
	}
	return s.exitsWith(c).say("exit-status", "the output is right %s, but the program exited with status %d. %s", s.among(right), c.ExitCode, cure)
}
