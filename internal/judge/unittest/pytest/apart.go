package pytest

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var (
	identifier  = text.Pattern(`^[A-Za-z_]\w*$`)
	privateName = text.Pattern(`^_[^_]`)
	testOrHook  = text.Pattern(`^(test|(setUp|tearDown)Module$|(setup|teardown)_(module|function)$)`)
)

// apart copies the tests out of a module that also holds the code under test. The copy takes all else from the student's module.
func apart(f submission.File, alone bool) (tests []byte, found bool) {
	tree := syntax.ByID("python").Parse(string(f.Data))
	out, hasWork := "", false
	var classes, private []string
	first := 0 // of the statement, with its decorators
	for _, s := range tree.Statements {
		head := tree.Head(s)
		if head.Are(0, "@") {
			continue
		}
		whole := tree.Tokens[first:s.End]
		isBase := func(t syntax.Token) bool {
			return strings.HasSuffix(t.Text, "TestCase") || slices.Contains(classes, t.Text)
		}
		isFixture := slices.ContainsFunc(tree.Tokens[first:s.First], func(t syntax.Token) bool { return t.Is("fixture") })
		isTest := s.Function != nil && head.Get(0).Is("def", "async") && (testOrHook().MatchString(s.Function.Name) || isFixture)
		if s.Class != "" && (strings.HasPrefix(s.Class, "Test") || slices.ContainsFunc(head, isBase)) {
			classes, isTest = append(classes, s.Class), true
		}
		if isImport := head.Get(0).Is("import", "from") && !head.Are(1, "__future__"); isTest || isImport {
			last := whole[len(whole)-1]
			out += "\n" + tree.Source[whole[0].Offset:last.Offset+len(last.Text)] + "\n"
		}
		name := nameOf(s, head)
		if !isTest && privateName().MatchString(name) {
			private = append(private, name)
		}
		hasWork = hasWork || !isTest && (s.Function != nil || s.Class != "" || alone && name != "")
		found, first = found || isTest, s.End
	}
	used := unittest.WordsOf(out)
	private = lists.Filter(private, func(name string) bool { return slices.Contains(used, name) })
	return []byte(importAll(fspath.Stem(f.Path), private) + out), found && hasWork
}

// nameOf returns what a statement defines or assigns to, or "".
func nameOf(s *syntax.Statement, head syntax.Tokens) string {
	switch {
	case s.Class != "":
		return s.Class
	case s.Function != nil:
		return s.Function.Name
	case head.Get(1).Is("=", ":"):
		return head.Get(0).Text
	}
	return ""
}

// importAll asks for the private names too, which a star leaves out.
func importAll(module string, private []string) (code string) {
	if identifier().MatchString(module) {
		for _, name := range append([]string{"*"}, private...) {
			code += "from " + module + " import " + name + "\n"
		}
		return code
	}
	return fmt.Sprintf("import importlib\n\nmodule = importlib.import_module(%q)\n", module) +
		"globals().update({name: value for name, value in vars(module).items() if not name.startswith(\"__\")})\n"
}
