package spec

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/yamlfile"
)

// Scalar renders test data as the YAML that follows "key: ", with no final newline. Lines become a block
// literal whose text is indented by indent spaces, which must be more than the key's. Whatever a block
// would not keep, or an editor would trim, is double-quoted, and bytes that are not UTF-8 are !!binary.
func Scalar(s string, indent int) string {
	if !utf8.ValidString(s) {
		return "!!binary " + base64.StdEncoding.EncodeToString([]byte(s))
	}
	body, ended := strings.CutSuffix(s, "\n")
	if !strings.Contains(s, "\n") || !fitsBlock(body) {
		return strconv.Quote(s) // Go's escapes are all YAML's too
	}
	var out strings.Builder
	out.WriteString("|")
	if !ended {
		out.WriteString("-")
	}
	margin := strings.Repeat(" ", max(indent, 1))
	for line := range strings.SplitSeq(body, "\n") {
		out.WriteString("\n")
		if line != "" {
			out.WriteString(margin + line)
		}
	}
	return out.String()
}

func fitsBlock(body string) bool {
	return body != "" && strings.Trim(body, " \t\n") == body &&
		!strings.Contains(body, " \n") && !strings.Contains(body, "\t\n") &&
		!strings.ContainsFunc(body, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) })
}

// FlowList puts items that are already rendered on one line.
func FlowList(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

// FlowMap puts "key: value" entries on one line.
func FlowMap(entries []string) string { return "{" + strings.Join(entries, ", ") + "}" }

// Block puts entries on lines of their own at a column. The caller indents the first.
func Block(entries []string, column int) string {
	return strings.Join(entries, "\n"+strings.Repeat(" ", column))
}

// Word renders a name, path or argument on one line, safe inside {} and [] too. It is quoted unless
// every YAML reader would take it for the same text.
func Word(s string) string {
	first, _ := utf8.DecodeRuneInString(s)
	_, isNumber := yamlfile.Number(s)
	isKeyword := slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "y", "n", "null"}, strings.ToLower(s))
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-./+=", r)
	}
	plainEnds := (unicode.IsLetter(first) || first == '_') && !strings.HasSuffix(s, " ")
	plain := plainEnds && !isNumber && !isKeyword && !strings.ContainsFunc(s, isSpecial)
	if plain {
		return s
	}
	return strconv.Quote(s)
}
