package calls

import (
	"slices"

	"grader/internal/base/text"
)

var stub = text.Pattern(`(?i)\btodo\b|\bunimplemented\b|not (yet )?implemented`)

// IsAccident reports whether an exception is no way to refuse the arguments. A case may still ask for one by its exact name.
func (r Reply) IsAccident(want Effect) bool {
	isNamed := len(r.Exceptions) > 0 && slices.Contains(want.Exceptions, r.Exceptions[0])
	for _, l := range languages {
		if r.isAny(l.Accidents...) {
			return !isNamed
		}
	}
	for _, l := range languages {
		if !isNamed && r.isAny(l.Misuses...) && l.MisuseMessage().MatchString(r.message) {
			return true
		}
	}
	return stub().MatchString(r.message)
}

// FailedAssertion reports whether an assert failed outside the student's code.
func (r Reply) FailedAssertion() bool { return r.File == "" && r.isAny("AssertionError") }

func (r Reply) isAny(types ...string) bool {
	return slices.ContainsFunc(r.Exceptions, func(name string) bool { return slices.Contains(types, name) })
}
