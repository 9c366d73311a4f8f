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
func (s *Study) form() (found []Advice, settled bool) {
	whole := func(some []*Case) bool { return len(some) > 0 && len(some)+len(s.Passed) == len(s.Cases) }
	if right := Where(s.Failed, func(c *Case) bool { return c.Right && c.ExitedQuietly() }); whole(right) {
		return s.rightButEnded(right), true
	}
	if len(s.Wrong) == 0 {
		return nil, false
	}
	if s.Function() != "" {
		return s.otherType(), false
	}
	for _, f := range forms {
		some := Where(s.Wrong, func(c *Case) bool { return strings.TrimSpace(c.Got) != "" && f.holds(c) })
		if len(some) == len(s.Wrong) || len(some) > 1 && 2*len(some) >= len(s.Wrong) {
			at, words := f.explain(s, some[0])
			// Where other cases pass, the form is a symptom, and the cause may yet be found.
			return at.Say(f.kind, "%s, %s", s.Among(some), words), whole(some) && len(s.Passed) == 0
		}
	}
	found, answered := s.text()
	return append(found, s.otherDecimals()...), answered && whole(s.Wrong) && len(s.Passed) == 0
}

// otherType finds the right elements or digits in another kind of value.
func (s *Study) otherType() []Advice {
	names := map[string]string{"[": "a list", "(": "a tuple", "{": "a set", `"`: "a string"}
	some := Where(s.Wrong, func(c *Case) bool {
		return c.Want != "" && c.Got != "" && names[c.Want[:1]] != names[c.Got[:1]] && slices.Equal(Words(c.Want), Words(c.Got))
	})
	if len(some) == 0 || 2*len(some) < len(s.Wrong) {
		return nil
	}
	name := func(value string) string { return cmp.Or(names[value[:1]], "a single value") }
	return Nowhere.Say("result-type", "%s, the contents are right, but the result is %s where %s is expected", s.Among(some),
		name(some[0].Got), name(some[0].Want))
}

// otherDecimals finds numbers with one count of decimals, where every answer has another.
func (s *Study) otherDecimals() []Advice {
	wants, gots := map[int]bool{}, map[int]bool{}
	var want, got int
	for _, c := range s.Wrong {
		if !numbersDiffer(c, func(a, b number) bool {
			want, got = decimals(a.text), decimals(b.text)
			wants[want], gots[got] = true, true
			return want != got
		}) {
			return nil
		}
	}
	fixedDecimals := len(wants) == 1 && len(gots) == 1 && want > 0 && got > 0
	if len(s.Wrong) < 2 || len(s.Passed) > 0 || !fixedDecimals {
		return nil
	}
	return s.formatting().Say("rounding", "the numbers always have %d decimals, and need %d%s", got, want,
		s.spelled("."+strconv.Itoa(want)+"f"))
}

var forms = []struct {
	kind    string
	holds   func(*Case) bool
	explain func(*Study, *Case) (Place, string)
}{
	{"spacing", onlySpacing, (*Study).spacing},
	{"letter-case", func(c *Case) bool {
		isTheTask := strings.EqualFold(strings.TrimSpace(c.Want), strings.TrimSpace(c.Input))
		want, got := without(c.Want, unicode.IsSpace), without(c.Got, unicode.IsSpace)
		return !isTheTask && want != got && strings.EqualFold(want, got)
	}, (*Study).letterCase},
	{"leading-zeros", func(c *Case) bool { return numbersDiffer(c, padded) }, (*Study).leadingZeros},
	{"rounding", func(c *Case) bool { return numbersDiffer(c, rounded) }, (*Study).rounding},
	{"punctuation", onlyPunctuation, (*Study).punctuation},
}

func without(s string, drop func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(s, drop), "")
}

func (s *Study) letterCase(c *Case) (Place, string) {
	_, got := firstDifference(Words(c.Want), Words(c.Got))
	return OnlyPlace(s.printing(got)), "only upper and lower case differ, and they count"
}

// printing finds the strings that hold a word.
func (c Code) printing(word string) []Cursor {
	return c.literals(func(literal string) bool { return slices.Contains(Words(fixedText(literal)), word) })
}

func (s *Study) leadingZeros(c *Case) (Place, string) {
	want, got := firstDifference(Words(c.Want), Words(c.Got))
	if len(want) < len(got) {
		return Nowhere, "the numbers are right, but have leading zeros that should not be there"
	}
	return s.formatting(), "the numbers are right, but need leading zeros" + s.spelled("0"+strconv.Itoa(len(want))+"d")
}

func (s *Study) rounding(c *Case) (Place, string) {
	want, got := firstDifference(Words(c.Want), Words(c.Got))
	if decimals(want) == 0 && s.Language.WholeFloats != "" && strings.HasSuffix(got, ".0") {
		return Nowhere, "the numbers are right, but are floats where integers are expected: " + s.Language.WholeFloats
	}
	if decimals(want) == decimals(got) {
		return Nowhere, "the numbers differ only in the last decimal: check the rounding, and the precision of the type"
	}
	return s.formatting(), "the numbers are right up to rounding, but need " + strconv.Itoa(decimals(want)) + " decimals, not " +
		strconv.Itoa(decimals(got)) + s.spelled("."+strconv.Itoa(decimals(want))+"f")
}

// formatting is the one line that prints with a format.
func (c Code) formatting() Place {
	return OnlyPlace(c.Find(func(at Cursor) bool {
		return at.Calls("printf", "Printf") && at.Near(2).Kind == syntax.Literal && strings.Contains(at.Near(2).Text, "%")
	}))
}

// spelled shows a format in the student's language.
func (c Code) spelled(format string) string {
	if c.Language.Format == nil {
		return ""
	}
	return ", as " + c.Language.Format(format) + " gives"
}

// PrintfFormat is Language.Format for a language that has printf.
func PrintfFormat(format string) string { return "the format %" + format }

// onlyPunctuation is false where the answer repeats an input that has the marks, since handling them is then the task.
func onlyPunctuation(c *Case) bool {
	sameWords := len(Words(c.Want)) > 0 && slices.Equal(Words(c.Want), Words(c.Got))
	if !sameWords || without(c.Want, unicode.IsSpace) == without(c.Got, unicode.IsSpace) || !utf8.ValidString(c.Got) {
		return false
	}
	marks := marksOf(c.Want, c.Got) + marksOf(c.Got, c.Want)
	echoes := !slices.ContainsFunc(Words(c.Want), func(word string) bool { return !strings.Contains(c.Input, word) })
	isTheTask := echoes && strings.ContainsAny(wordOrNumber().ReplaceAllString(c.Input, ""), marks)
	return !isTheTask && strings.Trim(marks, `.,:;!?'"()[]{}`) == ""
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

func (s *Study) punctuation(c *Case) (Place, string) {
	words := "the words and numbers are right, and only the punctuation differs"
	if missing := marksOf(c.Want, c.Got); missing != "" {
		words += "; missing: " + quoteMarks(missing)
	}
	if extra := marksOf(c.Got, c.Want); extra != "" {
		words += "; extra: " + quoteMarks(extra)
	}
	return Nowhere, words
}

func quoteMarks(marks string) string {
	if strings.Contains(marks, `"`) {
		return "`" + marks + "`"
	}
	return Quote(marks)
}

var wordOrNumber = text.Pattern(`-?\d+(?:\.\d+)?|\pL+`)

// Words returns the words and numbers of a text.
func Words(s string) []string { return wordOrNumber().FindAllString(s, -1) }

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
	wants, gots := Words(c.Want), Words(c.Got)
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
