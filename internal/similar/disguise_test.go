package similar

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/class/results"
	"grader/internal/lang/syntax"
)

// mutator disguises one file. It works on text, and shares nothing with the code under test but the tokeniser.
type mutator struct {
	*rand.Rand
	language *syntax.Language
}

type disguise struct {
	name  string
	apply func(m mutator, source string) string
}

var disguises = []disguise{
	{"renamed", mutator.rename},
	{"comments and layout", mutator.layOut},
	{"functions reordered", func(m mutator, source string) string { return strings.Join(m.shuffledParts(source), "") }},
	{"statements reordered", mutator.swapLines},
	{"dead code", mutator.insertDead},
	{"refactored", mutator.refactor},
	{"template", mutator.addTemplate},
	{"broken", func(_ mutator, source string) string {
		middle := len(source) / 2
		return source[:middle] + strings.Replace(source[middle:], ")", "", 1)
	}},
}

func (m mutator) rename(source string) string {
	code, _ := m.language.Tokenize(source)
	names := map[string]string{}
	for i, t := range code {
		defined := code.Get(i-1).Is("def", "fn", "func", "function", "void", "int", "bool", "boolean")
		if t.Kind == syntax.Word && !m.language.Keywords()[t.Text] && t.Text != "main" && (defined || code.Get(i+1).Is("=", ",")) {
			names[t.Text] = fmt.Sprintf("n%d", m.IntN(1e6))
		}
	}
	for _, t := range slices.Backward(code) {
		if name, found := names[t.Text]; found {
			source = source[:t.Offset] + name + source[t.Offset+len(t.Text):]
		}
	}
	return source
}

func (m mutator) layOut(source string) string {
	_, comments := m.language.Tokenize(source)
	for _, c := range slices.Backward(comments) {
		source = source[:c.Offset] + source[c.Offset+len(c.Text):]
	}
	comment := "// "
	if m.language.ID == "python" {
		comment = "# "
	}
	source = strings.NewReplacer("    ", "  ", ", ", ",", " = ", "=").Replace(source)
	return m.afterLines(source, 3, func(string) string { return fmt.Sprintf("\n%sstep %d", comment, m.IntN(1000)) })
}

// isSimple reports whether a line is a whole statement within a function.
func (m mutator) isSimple(line string) bool {
	code := strings.TrimSpace(line)
	balanced := strings.Count(code, "(") == strings.Count(code, ")") && strings.Count(code, "[") == strings.Count(code, "]")
	whole := regexp.MustCompile(`^[\w.]+[\w\[\]. ,:*+-]*(=|\().*[\w)\];]$`).MatchString(code) && !strings.ContainsAny(code, "{}")
	return code != line && balanced && whole && !regexp.MustCompile(`^(if|for|while|else|static|return)\b`).MatchString(code)
}

// afterLines adds text after one in so many simple lines.
func (m mutator) afterLines(source string, oneIn int, text func(indent string) string) string {
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		if m.isSimple(line) && m.IntN(oneIn) == 0 {
			lines[i] += "\n" + text(line[:len(line)-len(strings.TrimLeft(line, " \t"))])
		}
	}
	return strings.Join(lines, "\n")
}

func (m mutator) insertDead(source string) string {
	forms := map[string][]string{
		"python":     {"NAME = 7 * 3", "NAME = [0] * 4", "if False: print('NAME')"},
		"go":         {"NAME := 7 * 3", "var NAME string", `if false { println("NAME") }`},
		"rust":       {"let NAME = 7 * 3;", "let mut NAME: i64 = 0; NAME += 2;", `if false { println!("NAME"); }`},
		"javascript": {"let NAME = 7 * 3;", "for (let NAME = 0; NAME < 3; NAME++) {}", `if (false) { console.log("NAME"); }`},
	}[m.language.ID]
	if forms == nil {
		forms = []string{"int NAME = 7 * 3;", "long NAME = 0; NAME += 2;", "for (int NAME = 0; NAME < 3; NAME++) {}", "if (1 > 2) { NAME(4); }"}
	}
	return m.afterLines(source, 1, func(indent string) string {
		return indent + strings.ReplaceAll(forms[m.IntN(len(forms))], "NAME", fmt.Sprintf("d%d", m.IntN(1e6)))
	})
}

func (m mutator) swapLines(source string) string {
	lines := strings.Split(source, "\n")
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	for i := 1; i < len(lines); i++ {
		if m.isSimple(lines[i-1]) && m.isSimple(lines[i]) && indent(lines[i-1]) == indent(lines[i]) && m.IntN(4) > 0 {
			lines[i-1], lines[i] = lines[i], lines[i-1]
		}
	}
	return strings.Join(lines, "\n")
}

func (m mutator) refactor(source string) string {
	for _, rule := range [][2]string{
		{`(\w+) < (\w+)`, "$2 > $1"},
		{`(\w+) (==|!=|\+|\*) (\w+)`, "$3 $2 $1"},
		{`(\w+)\+\+`, "$1 = $1 + 1"},
		{`(\w+) \+= `, "$1 = $1 + "},
		{`for \(([^;\n]+);([^;\n]+);([^;)\n]+)\) ([^{};\n]+;)`, "$1; while ($2) { $4 $3; }"},
	} {
		source = regexp.MustCompile(rule[0]).ReplaceAllString(source, rule[1])
	}
	return source
}

// addTemplate adds functions that nothing calls, as a contest's template has.
func (m mutator) addTemplate(source string) string {
	form := map[string]string{
		"python":     "\ndef NAME(a, b):\n    while b:\n        a, b = b, VALUE\n    return a\n",
		"go":         "\nfunc NAME(a, b int) int {\n\tfor b > 0 {\n\t\ta, b = b, VALUE\n\t}\n\treturn a\n}\n",
		"rust":       "\nfn NAME(a: i64, b: i64) -> i64 {\n    if b == 0 { a } else { NAME(b, VALUE) }\n}\n",
		"javascript": "\nfunction NAME(a, b) {\n  return b ? NAME(b, VALUE) : a;\n}\n",
	}[m.language.ID]
	if form == "" {
		form = "\nlong NAME(long a, long b) {\n  return b > 0 ? NAME(b, VALUE) : a;\n}\n"
	}
	for range 6 {
		source += strings.NewReplacer("NAME", fmt.Sprintf("t%d", m.IntN(1e6)), "VALUE", m.expression(2, "a", "b")).Replace(form)
	}
	return source
}

func (m mutator) expression(depth int, names ...string) string {
	name := names[m.IntN(len(names))]
	if depth == 0 {
		return []string{name, name, name, fmt.Sprint(m.IntN(20))}[m.IntN(4)]
	}
	inner := m.expression(depth-1, names...)
	switch m.IntN(6) {
	case 0:
		return name + "[" + inner + "]"
	case 1:
		return name + "." + []string{"get", "indexOf", "charAt", "remove"}[m.IntN(4)] + "(" + inner + ")"
	}
	return inner + " " + string("+-*/%"[m.IntN(5)]) + " " + m.expression(m.IntN(depth), names...)
}

// shuffledParts cuts a file before its functions, and shuffles all but the first piece.
func (m mutator) shuffledParts(source string) []string {
	starts := regexp.MustCompile(`(?m)^(def |fn |func |function |\w.*\) \{$|    (public |static ).*\).*\{$)`).FindAllStringIndex(source, -1)
	var parts []string
	for _, start := range slices.Backward(starts) {
		source, parts = source[:start[0]], append(parts, source[start[0]:])
	}
	return append([]string{source}, parts...)
}

func (m mutator) splitFiles(name, source string) (files []results.Source) {
	for i, part := range m.shuffledParts(source) {
		files = append(files, results.Source{Path: fmt.Sprint("part", i, path.Ext(name)), Text: part})
	}
	return files
}

// program makes up a Java program with so many methods, of about 500 bytes each.
func (m mutator) program(methods int) string {
	var out strings.Builder
	names := []string{"count", "total", "index", "best", "items", "row", "column", "left"}
	value := func() string { return m.expression(m.IntN(3), names...) }
	var block func(indent string, statements int)
	block = func(indent string, statements int) {
		for range statements {
			name, head := names[m.IntN(len(names))], ""
			switch kind := m.IntN(10); {
			case kind == 0 && len(indent) < 12:
				head = fmt.Sprintf("for (int %s = 0; %[1]s < %s; %[1]s++)", name, value())
			case kind == 1 && len(indent) < 12:
				head = fmt.Sprintf("if (%s %s %s)", value(), []string{"<", "==", ">="}[m.IntN(3)], value())
			case kind < 4:
				fmt.Fprintf(&out, "%sSystem.out.println(%s);\n", indent, value())
			default:
				fmt.Fprintf(&out, "%s%s %s %s;\n", indent, name, []string{"=", "+="}[m.IntN(2)], value())
			}
			if head != "" {
				fmt.Fprintf(&out, "%s%s {\n", indent, head)
				block(indent+"    ", 1+m.IntN(3))
				fmt.Fprintf(&out, "%s}\n", indent)
			}
		}
	}
	out.WriteString("import java.util.*;\n\npublic class Main {\n")
	for i := range methods {
		fmt.Fprintf(&out, "    static int step%d(int count, int[] items) {\n", i)
		block("        ", 6+m.IntN(5))
		fmt.Fprintf(&out, "        return %s;\n    }\n", value())
	}
	return out.String() + "}\n"
}
