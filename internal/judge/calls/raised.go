package calls

import (
	"slices"

	"grader/internal/base/text"
)

// What runtimes raise for a misspelt name, a recursion without end or unwritten code. Where the type does not tell, their message does.
var (
	accidents = []string{"NameError", "ImportError", "RecursionError", "NotImplementedError",
		"ReferenceError", "StackOverflowError", "LinkageError", "UnsupportedOperationException"}
	misuse = text.Pattern(`has no attribute|is not (callable|a function|a constructor)|(positional|keyword) argument|Maximum call stack`)
	stub   = text.Pattern(`(?i)\btodo\b|\bunimplemented\b|not (yet )?implemented`)
)

// IsAccident reports whether an exception is no way to refuse the arguments. A case may still ask for one by its exact name.
func (r Reply) IsAccident(want Effect) bool {
	isNamed := len(r.Exceptions) > 0 && slices.Contains(want.Exceptions, r.Exceptions[0])
	if r.isAny(accidents...) {
		return !isNamed
	}
	isMisuse := r.isAny("TypeError", "AttributeError", "RangeError") && misuse().MatchString(r.message)
	return isMisuse && !isNamed || stub().MatchString(r.message)
}

// FailedAssertion reports whether an assert failed outside the student's code.
func (r Reply) FailedAssertion() bool { return r.File == "" && r.isAny("AssertionError") }

func (r Reply) isAny(types ...string) bool {
	return slices.ContainsFunc(r.Exceptions, func(name string) bool { return slices.Contains(types, name) })
}
