package junit

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

// graded reads the @GradedTest whose arguments start at open, as the jh61b and JGrade libraries for Gradescope define it.
func (r *javaReader) graded(open int) (t unittest.Test) {
	if open == 0 {
		return t
	}
	t.Weight = new(1.0)
	if !r.code.Are(open, "(") {
		return t
	}
	for _, argument := range unittest.Items(r.code, open) {
		key, value := r.code[argument.From], r.code[min(argument.From+2, argument.To):argument.To]
		switch last := r.code[argument.To-1]; {
		case key.Is("max_score", "points"):
			points, _ := r.product(value, 0)
			if t.Weight = &points; !(points >= 0 && points <= 1e9) {
				r.err = cmp.Or[error](r.err,
					&unittest.Fault{Line: key.Line, Cause: "@GradedTest needs a plain number that is not negative for " + key.Text})
			}
		case key.Is("visibility"):
			if defined := r.constant(last.Text); len(defined) > 0 { // or else it is the library's, such as HIDDEN
				last = defined[len(defined)-1]
			}
			word, err := unittest.ReadVisibility(strings.ToLower(strings.TrimPrefix(last.Unquoted(), "VISIBILITY_")), key.Line)
			t.Visibility, r.err = word, cmp.Or(r.err, err)
		case key.Is("suppress_output") && !last.Is("false"), key.Is("includeOutput") && !last.Is("true"):
			t.Failure = unittest.PlainFailure
		}
	}
	return t
}

// constant returns the value of a static final field.
func (r *javaReader) constant(name string) syntax.Tokens {
	for _, code := range append([]syntax.Tokens{r.code}, r.sources...) {
		for i := range code {
			if !code.Are(i, name, "=") || !code.Get(i-2).Is("final", "static") {
				continue
			}
			end := i + 2
			for end < len(code) && !code[end].Is(";", ",") {
				end++
			}
			return code[i+2 : end]
		}
	}
	return nil
}

// product works out numbers and constants with * and / between them. Anything else is NaN.
func (r *javaReader) product(code syntax.Tokens, depth int) (value float64, whole bool) {
	const mostTokens, deepest = 20, 4
	if len(code) == 0 || len(code) > mostTokens || depth > deepest {
		return math.NaN(), false
	}
	value, whole = 1, true
	for i, divides := 0, false; i < len(code); i += 2 {
		if code.Are(i+1, ".") { // the class of a constant
			continue
		}
		factor, err := strconv.ParseFloat(strings.TrimRight(code[i].Text, "dDfFL"), 64)
		isWhole := !strings.ContainsAny(code[i].Text, ".eEdDfF")
		if code[i].Kind != syntax.Number || err != nil {
			factor, isWhole = r.product(r.constant(code[i].Text), depth+1)
			isWhole = isWhole && !r.declares("double", code[i].Text) && !r.declares("float", code[i].Text)
		}
		switch whole = whole && isWhole; {
		case !code.Get(i+1).Is("*", "/", ""):
			return math.NaN(), false
		case divides && whole:
			value = math.Trunc(value / factor)
		case divides:
			value /= factor
		default:
			value *= factor
		}
		divides = code.Are(i+1, "/")
	}
	return value, whole
}

func (r *javaReader) declares(kind, name string) bool {
	for _, code := range r.sources {
		for i := range code {
			if code.Are(i, kind, name, "=") {
				return true
			}
		}
	}
	return false
}
