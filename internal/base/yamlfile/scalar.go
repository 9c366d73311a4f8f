package yamlfile

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Text returns a scalar's characters as written, so 010, 1.10 and null are text.
func (v Value) Text() (string, bool) {
	if !v.mustBe(yaml.ScalarNode, "text", `quote text that starts with [, { or "- ", or that holds ": "`) {
		return "", false
	}
	if v.node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(v.node.Tag, "!!") {
		v.Fail("put the text in quotes", "%s starts with %s, which YAML reads as a tag", v.Name, Quote(v.node.Tag))
		return "", false
	}
	return v.node.Value, true
}

// String is Text, with "" for a value that is absent or wrong.
func (v Value) String() string {
	s, _ := v.Text()
	return s
}

// Data is Text for test data, where a lost line break changes the meaning. It also reads !!binary.
func (v Value) Data() string {
	if v.Present() && isEmpty(v.node) {
		v.Fail(`write `+v.Name+`: "" for empty text, or remove the key; text that starts with # needs quotes`, "%s has no value", v.Name)
		return ""
	}
	s, ok := v.Text()
	switch {
	case !ok:
	case v.node.Tag == "!!binary":
		return v.binary()
	case v.folds():
		v.Fail(`write "`+v.Name+`: |" and put the lines below it, indented`,
			"%s runs over several lines, which YAML would join with spaces", v.Name)
	}
	return s
}

// Exported is String for a file that a program wrote. Null is empty, and Ruby's !binary is decoded.
func (v Value) Exported() string {
	switch {
	case v.IsNull():
		return ""
	case strings.HasSuffix(v.node.Tag, "!binary"):
		return v.binary()
	}
	return v.node.Value
}

func (v Value) binary() string {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(v.node.Value), ""))
	if err != nil {
		v.Fail("", "%s is not valid base64", v.Name)
	}
	return string(data)
}

// folds reports whether a line break in the source was silently lost from the value.
func (v Value) folds() bool {
	n := v.node
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || !strings.ContainsAny(n.Value, " \n") {
		return false
	}
	quoted := n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
	if quoted && strings.Contains(n.Value, "\n") {
		return false // a program may have wrapped this text, and it kept the breaks that matter
	}
	source := v.file.scalarSource(n)
	if !quoted {
		return strings.Contains(n.Value, "\n") || !strings.HasPrefix(source, n.Value)
	}
	for i := 1; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\n':
			return true
		case c == '\\' && source[0] == '"', source[0] == '\'' && strings.HasPrefix(source[i:], "''"):
			i++
		case c == source[0]:
			return false
		}
	}
	return false
}

// scalarSource returns the source from a scalar's first character, after its anchor and tag.
func (f *file) scalarSource(n *yaml.Node) string {
	source, column := f.from(n.Line), 1
	for i := range source {
		if column == n.Column {
			source = source[i:]
			break
		}
		column++
	}
	for source != "" && strings.ContainsRune("&!#", rune(source[0])) {
		ends := " \t\n"
		if source[0] == '#' {
			ends = "\n"
		}
		end := strings.IndexAny(source, ends)
		if end < 0 {
			break
		}
		source = strings.TrimLeft(source[end:], " \t\n")
	}
	return source
}

// Words returns a list of texts, or one text split at blanks.
func (v Value) Words() []string {
	var words []string
	if !v.IsList() {
		return append(words, strings.Fields(v.String())...)
	}
	for _, item := range v.List() {
		words = append(words, item.String())
	}
	return words
}

// Choice returns one of names, in whatever letter case it was typed, or "".
func (v Value) Choice(names ...string) string {
	s, ok := v.Text()
	if !ok {
		return ""
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, s) }); i >= 0 {
		return names[i]
	}
	v.Fail(Choices(s, names), "%s cannot be %s", v.Name, Quote(s))
	return ""
}

// Bool returns a truth value, or fallback when there is none.
func (v Value) Bool(fallback bool) bool {
	s, ok := v.Text()
	switch strings.ToLower(s) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	if ok {
		v.Fail("", "%s must be true or false, not %s", v.Name, Quote(s))
	}
	return fallback
}

// Int returns a decimal whole number from least to most, or else fallback.
func (v Value) Int(fallback, least, most int64) int64 {
	s, ok := v.Text()
	if !ok {
		return fallback
	}
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil || n < least || n > most {
		v.Fail("", "%s must be a whole number from %d to %d, not %s", v.Name, least, most, Quote(s))
		return fallback
	}
	return n
}

// Float returns a number from least to most, or else fallback.
func (v Value) Float(fallback, least, most float64) float64 {
	s, ok := v.Text()
	if !ok {
		return fallback
	}
	n, ok := Number(s)
	if !ok || n < least || n > most {
		v.Fail("write digits, with a point for decimals", "%s must be a number from %g to %g, not %s", v.Name, least, most, Quote(s))
		return fallback
	}
	return n
}

// Number parses a finite decimal number.
func Number(s string) (float64, bool) {
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) && !strings.ContainsAny(s, "xX_")
}
