package builtin

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// notIDs are the strings that only look like a language's id, but for the last.
var notIDs = map[string]string{
	"internal/author/classroom/command.go":       "python", // a command in a course's script
	"internal/author/classroom/scripts.go":       "bash",   // likewise
	"internal/author/classroom/read.go":          "python", // a type of test in Classroom 50
	"internal/cli/cli.go":                        "go",     // the command go run
	"internal/cli/completion.go":                 "bash",   // the user's shell
	"internal/platform/roster/workbook_cells.go": "c r",    // XML elements
	"internal/report/page/highlight.go":          "c",      // a CSS class
	"internal/cli/new.go":                        "python", // the starter problems are written in it
}

// mayNameLanguages is true of a language's folder, a test framework's, and the tests' own code.
func mayNameLanguages(folder string) bool {
	shared := folder == "internal/lang/syntax" || folder == "internal/lang/diagnostic"
	return strings.HasPrefix(folder, "internal/lang/") && !shared ||
		strings.HasPrefix(folder, "internal/judge/unittest/") || strings.HasPrefix(folder, "internal/e2e/")
}

func TestOnlyItsOwnFolderNamesALanguage(t *testing.T) {
	var ids []string
	for _, l := range languages() {
		ids = append(ids, l.ID)
	}
	repository, read := os.DirFS(testkit.Root(t)), 0
	testkit.Must(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if base := entry.Name(); entry.IsDir() && (base == ".git" || base == "testdata" || base[0] == '_') {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || mayNameLanguages(path.Dir(name)) {
			return nil
		}
		read++
		for _, literal := range stringsIn(t, repository, name) {
			if slices.Contains(ids, literal) && !slices.Contains(strings.Fields(notIDs[name]), literal) {
				t.Errorf("%s names the language %s; ask the language for a capability instead", name, literal)
			}
		}
		return nil
	}))
	if read < 100 {
		t.Errorf("only %d files were read", read)
	}
}

func stringsIn(t *testing.T, repository fs.FS, name string) (found []string) {
	source, err := fs.ReadFile(repository, name)
	testkit.Must(t, err)
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	testkit.Must(t, err)
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			value, err := strconv.Unquote(literal.Value)
			testkit.Must(t, err)
			found = append(found, value)
		}
	}
	return found
}
