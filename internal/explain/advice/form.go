package advice

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// form finds outputs that are right but for how they are written. It is settled when that explains every failure.
func (s *study) form() (found []Advice, settled bool) {
	whole := func(some []*Case) bool { return len(some) > 0 && len(some)+len(s.passed) == len(s.Cases) }
	if right := where(s.failed, func(c *Case) bool { return c.Right && exitedQuietly(c) }); whole(right) {
		return s.rightButEnded(right), true
	}
	if len(s.wrong) == 0 {
		return nil, false
	}
	if s.function() != "" {
		return s.otherType(), false
	}
	if found := s.printsObject(); found != nil {
		return found, false
	}
	for _, f := range forms {
		some := where(s.wrong, func(c *Case) bool { return strings.TrimSpace(c.Got) != "" && f.holds(c) })
		if len(some) == len(s.wrong) || len(some) > 1 && 2*len(some) >= len(s.wrong) {
			at, words := f.explain(s, some[0])
			// Where other cases pass, the form is a symptom, and the cause may yet be found.
			return at.say(f.kind, "%s, %s", s.among(some), words), whole(some) && len(s.passed) == 0
		}
	}
	found, answered := s.text()
	return append(found, s.otherDecimals()...), answered && whole(s.wrong) && len(s.passed) == 0
}

var objectName = text.Pattern(`\[+(?:[IJDZC]|L[\w.]+;)@[0-9a-f]+|<(?:\w+ object|generator object|function|built-in method) |\[object Object\]`)

func (s *study) printsObject() []Advice {
	for _, c := range s.wrong {
		if name := objectName().FindString(c.Got); name != "" && !objectName().MatchString(c.Want+c.Input) {
			return nowhere.say("object-printed", "%s in the output of case %s is how an array, an object or a function prints as a whole. Print its elements, or what it returns", quote(name), c.Name)
		}
	}
	return nil
}

// otherType finds the right elements or digits in another kind of value.
func (s *study) otherType() []Advice {
	names := map[string]string{"[": "a list", "(": "a tuple", "{": "a set", `"`: "a string"}
	some := where(s.wrong, func(c *Case) bool {
		return c.Want != "" && c.Got != "" && names[c.Want[:1]] != names[c.Got[:1]] && slices.Equal(wordsOf(c.Want), wordsOf(c.Got))
	})
	if len(some) == 0 || 2*len(some) < len(s.wrong) {
		return nil
	}
	name := func(value string) string { return cmp.Or(names[value[:1]], "a single value") }
	return nowhere.say("result-type", "%s, the contents are right, but the result is %s where %s is expected", s.among(some), name(some[0].Got), name(some[0].Want))
}

// otherDecimals finds numbers with one count of decimals, where every answer has another.
func (s *study) otherDecimals() []Advice {
	wants, gots := map[int]bool{}, map[int]bool{}
	var want, got int
	for _, c := range s.wrong {
		if !numbersDiffer(c, func(a, b number) bool {
			want, got = decimals(a.text), decimals(b.text)
			wants[want], gots[got] = true, true
			return want != got
		}) {
			return nil
		}
	}
	if len(s.wrong) < 2 || len(s.passed) > 0 || len(wants) > 1 || len(gots) > 1 || want == 0 || got == 0 {
		return nil
	}
	return s.formatting().say("rounding", "the numbers always have %d decimals, and need %d%s", got, want, s.spelled("."+strconv.Itoa(want)+"f"))
}

var forms = []struct {
	kind    string
	holds   func(*Case) bool
	explain func(*study, *Case) (place, string)
}{
	{"spacing", onlySpacing, (*study).spacing},
	{"letter-case", func(c *Case) bool {
		isTheTask := strings.EqualFold(strings.TrimSpace(c.Want), strings.TrimSpace(c.Input))
		return !isTheTask && without(c.Want, unicode.IsSpace) != without(c.Got, unicode.IsSpace) && strings.EqualFold(without(c.Want, unicode.IsSpace), without(c.Got, unicode.IsSpace))
	}, (*study).letterCase},
	{"leading-zeros", func(c *Case) bool { return numbersDiffer(c, padded) }, (*study).leadingZeros},
	{"rounding", func(c *Case) bool { return numbersDiffer(c, rounded) }, (*study).rounding},
	{"punctuation", onlyPunctuation, (*study).punctuation},
}

func without(s string, drop func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(s, drop), "")
}

func (s *study) letterCase(c *Case) (place, string) {
	_, got := firstDifference(wordsOf(c.Want), wordsOf(c.Got))
	return only(s.printing(got)), "only upper and lower case differ, and they count"
}

// printing finds the strings that hold a word.
func (c code) printing(word string) []spot {
	return c.literals(func(literal string) bool { return slices.Contains(wordsOf(fixedText(literal)), word) })
}

func (s *study) leadingZeros(c *Case) (place, string) {
	want, got := firstDifference(wordsOf(c.Want), wordsOf(c.Got))
	if len(want) < len(got) {
		return nowhere, "the numbers are right, but have leading zeros that should not be there"
	}
	return s.formatting(), "the numbers are right, but need leading zeros" + s.spelled("0"+strconv.Itoa(len(want))+"d")
}

func (s *study) rounding(c *Case) (place, string) {
	want, got := firstDifference(wordsOf(c.Want), wordsOf(c.Got))
	if decimals(want) == 0 && s.language == "python" && strings.HasSuffix(got, ".0") {
		return nowhere, "the numbers are right, but are floats where integers are expected: / always gives a float, and // or int(…) does not"
	}
	if decimals(want) == decimals(got) {
		return nowhere, "the numbers differ only in the last decimal: check the rounding, and the precision of the type"
	}
	return s.formatting(), "the numbers are right up to rounding, but need " + strconv.Itoa(decimals(want)) + " decimals, not " +
		strconv.Itoa(decimals(got)) + s.spelled("."+strconv.Itoa(decimals(want))+"f")
}

// formatting is the one line that prints with a format.
func (c code) formatting() place {
	return only(c.find(func(at spot) bool {
		return at.calls("printf", "Printf") && at.near(2).Kind == syntax.Literal && strings.Contains(at.near(2).Text, "%")
	}))
}

// spelled shows a format in the student's language.
func (c code) spelled(format string) string {
	switch c.language {
	case "python":
		return `, as f"{x:` + format + `}" gives`
	case "c", "java", "go":
		return ", as the format %" + format + " gives"
	}
	return ""
}

// onlyPunctuation is false where the input has the marks, since handling them is then the task.
func onlyPunctuation(c *Case) bool {
	if without(c.Want, unicode.IsSpace) == without(c.Got, unicode.IsSpace) || !slices.Equal(wordsOf(c.Want), wordsOf(c.Got)) || len(wordsOf(c.Want)) == 0 || !utf8.ValidString(c.Got) {
		return false
	}
	marks := marksOf(c.Want, c.Got) + marksOf(c.Got, c.Want)
	return !strings.ContainsAny(c.Input, marks) && strings.Trim(marks, `.,:;!?'"()[]{}`) == ""
}

// marksOf lists the marks that a has more of than b.
func marksOf(a, b string) (marks string) {
	for _, r := range a {
		if mark := string(r); !unicode.IsSpace(r) && !strings.Contains(marks, mark) && strings.Count(a, mark) > strings.Count(b, mark) {
			marks += mark
		}
	}
	return marks
}

func (s *study) punctuation(c *Case) (place, string) {
	words := "the words and numbers are right, and only the punctuation differs"
	if missing := marksOf(c.Want, c.Got); missing != "" {
		words += "; missing: " + quoteMarks(missing)
	}
	if extra := marksOf(c.Got, c.Want); extra != "" {
		words += "; extra: " + quoteMarks(extra)
	}
	return nowhere, words
}

func quoteMarks(marks string) string {
	if strings.Contains(marks, `"`) {
		return "`" + marks + "`"
	}
	return quote(marks)
}

var wordOrNumber = text.Pattern(`-?\d+(?:\.\d+)?|\pL+`)

func wordsOf(s string) []string { return wordOrNumber().FindAllString(s, -1) }

func firstDifference(want, got []string) (a, b string) {
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			return want[i], got[i]
		}
	}
	return "", ""
}

func numberOf(word string) (float64, bool) {
	n, err := strconv.ParseFloat(word, 64)
	return n, err == nil && !strings.ContainsFunc(word, unicode.IsLetter)
}

func decimals(number string) int {
	_, fraction, _ := strings.Cut(number, ".")
	return len(fraction)
}

// number is one as it was written.
type number struct {
	text  string
	value float64
}

// numbersDiffer reports whether an output differs only in numbers, and each that does in the same way.
func numbersDiffer(c *Case, how func(want, got number) bool) bool {
	wants, gots := wordsOf(c.Want), wordsOf(c.Got)
	if len(wants) != len(gots) || slices.Equal(wants, gots) {
		return false
	}
	for i := range wants {
		want, isNumber := numberOf(wants[i])
		got, both := numberOf(gots[i])
		if wants[i] != gots[i] && (!isNumber || !both || !how(number{wants[i], want}, number{gots[i], got})) {
			return false
		}
	}
	return true
}

func padded(want, got number) bool {
	return want.value == got.value && strings.TrimLeft(want.text, "0") == strings.TrimLeft(got.text, "0")
}

// rounded is false for a whole number in place of a fraction, which is more often a wrong division.
func rounded(want, got number) bool {
	a, b := decimals(want.text), decimals(got.text)
	unit, gap := math.Pow10(-min(a, b)), math.Abs(want.value-got.value)
	if a == b {
		return a > 1 && gap > 0 && gap < 1.01*unit
	}
	return gap == 0 || b > 0 && gap <= 0.501*unit
}
