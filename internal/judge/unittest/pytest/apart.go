package pytest

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var (
	identifier = text.Pattern(`^[A-Za-z_]\w*$`)
	testOrHook = text.Pattern(`^(test|(setUp|tearDown)Module$|(setup|teardown)_(module|function)$)`)
)

// apart copies the tests out of a module that also holds the code under test. The copy takes all else from the student's module.
func apart(f submission.File) (tests []byte, found bool) {
	tree := syntax.ByID("python").Parse(string(f.Data))
	out, hasWork := importAll(fspath.Stem(f.Path)), false
	var classes []string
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
		hasWork = hasWork || !isTest && (s.Function != nil || s.Class != "")
		found, first = found || isTest, s.End
	}
	return []byte(out), found && hasWork
}

func importAll(module string) string {
	if identifier().MatchString(module) {
		return "from " + module + " import *\n"
	}
	return fmt.Sprintf("import importlib\n\nmodule = importlib.import_module(%q)\n", module) +
		"globals().update({name: value for name, value in vars(module).items() if not name.startswith(\"__\")})\n"
}
