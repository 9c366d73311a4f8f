package python

import (
	_ "embed"

	"grader/internal/explain/advice"
)

var mistakes = advice.Language{
	Mistakes:    []advice.Rule{returnsNone, returnsInFirstRound, otherEmpty, unusedParameter},
	NoResult:    fallsOff,
	Foreign:     python2Words,
	Meanings:    exceptionMeanings,
	Format:      func(format string) string { return `f"{x:` + format + `}"` },
	WholeFloats: "/ always gives a float, and // or int(…) does not",
	StackSignal: "ABRT",
	StackEnv:    "PYTHONFAULTHANDLER=1",
	Buffered:    true,
	Values:      valuesAtException,
	Copies:      withGraderEdit,
}

var python2Words = []advice.Foreign{
	{Kind: "python2", Words: "print", Uncalled: true, Signs: "Missing parentheses in call to '*'",
		Cure: "without brackets is Python 2. This is Python 3: write print(…)"},
	{Kind: "python2", Words: "raw_input", Signs: "name '*' is not defined", Cure: "is Python 2. This is Python 3: write input"},
	{Kind: "python2", Words: "xrange", Signs: "name '*' is not defined", Cure: "is Python 2. This is Python 3: write range"},
	{Kind: "python2", Words: "has_key iteritems iterkeys itervalues maxint", Signs: "has no attribute '*'",
		Cure: "is Python 2, and this is Python 3"},
}

var exceptionMeanings = []advice.Meaning{
	{Kind: "index", Signs: "from empty list|empty sequence|iterable argument is empty",
		Words: "There are no elements at this point"},
	{Kind: "no-value", Signs: "NoneType",
		Words: "A value here is None, which is what sort, append and any function without a return give"},
	{Kind: "unset-variable", Signs: "UnboundLocalError",
		Words: "On this input, no line of this function that assigns the variable ran before this one"},
	{Kind: "type", Signs: `can only concatenate list|can only concatenate tuple`,
		Words: "+ joins two sequences of one type: write a single element as [x] for a list, or (x,) for a tuple"},
	{Kind: "type", Signs: "'int' object is not iterable",
		Words: "A number stands where a sequence is needed: count with range(n), and write a single element as [x]"},
	{Kind: "type", Signs: "'tuple' object does not support|'str' object does not support",
		Words: "Tuples and strings cannot be changed: make a new one"},
	{Kind: "type", Signs: "'tuple' object has no attribute",
		Words: "This is a tuple, which lacks the methods of a list; list(…) makes a list of it"},
	{Kind: "type", Signs: "method' object is not subscriptable|function' object is not subscriptable",
		Words: "A function is called with ( ), not [ ]"},
	{Kind: "type", Signs: "'int' object is not subscriptable|'float' object is not subscriptable",
		Words: "A number stands before [ ], where a sequence is needed"},
	{Kind: "type",
		Signs: "'str' and 'int'|'int' and 'str'|can only concatenate str|not all arguments converted|'str' object cannot be interpreted",
		Words: "Text and a number are mixed: int(…) makes a number of text, and str(…) does the reverse"},
	{Kind: "type", Signs: "'float' object cannot be interpreted|indices must be integers or slices, not float",
		Words: "A whole number is needed here: / always gives a float, and // does not"},
	{Kind: "type", Signs: "object is not callable",
		Words: "Something before ( ) is not a function: an index takes [ ], and a variable may hide a function of its name"},
}

//go:embed build_support/copies.py
var copiesSource string

func withGraderEdit(source []byte, edited bool) []byte {
	if !edited {
		return source
	}
	return append([]byte(copiesSource), source...)
}
