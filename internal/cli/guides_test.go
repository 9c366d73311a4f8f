package cli

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^(?:`([^`\n]+)`:\n+)?```(\\w*)\n(.*?)^```$")
	neededTools = regexp.MustCompile(`<!-- needs: (.*?) -->`)
)

func readGuide(t *testing.T, name string) string {
	t.Helper()
	testkit.Slow(t)
	testkit.Need(t, "python3")
	guide, err := os.ReadFile("../../docs/" + name)
	testkit.Must(t, err)
	return string(guide)
}

// follow saves the blocks that have a file's name above them, and runs the console blocks, in order.
// A line under a command must be in its output.
func follow(t *testing.T, guide string) {
	t.Helper()
	dir := testkit.Folder(t, nil)
	var last *testkit.Outcome
	for _, block := range fencedBlock.FindAllStringSubmatch(guide, -1) {
		file, language, content := block[1], block[2], block[3]
		if language != "console" {
			if file != "" {
				dir.Write(testkit.Files{file: content})
			}
			continue
		}
		for line := range strings.SplitSeq(strings.TrimSuffix(content, "\n"), "\n") {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				_, exits, _ := strings.Cut(command, "# exits ")
				status, _ := strconv.Atoi(exits)
				last = new(dir.Shell(command).Want(status))
			} else if last == nil || !strings.Contains(last.Stdout+last.Stderr, line) {
				t.Errorf("the guide shows %q, but %v", line, last)
			}
		}
	}
	if last == nil {
		t.Error("there is no command to run")
	}
}

func TestTheReadmesAssignmentWorks(t *testing.T) { follow(t, readGuide(t, "../README.md")) }

func TestTheAuthoringGuideWorks(t *testing.T) { follow(t, readGuide(t, "authoring.md")) }

func TestEachRecipeOfTheCookbookWorks(t *testing.T) {
	recipes := strings.Split(readGuide(t, "cookbook.md"), "\n## ")[1:]
	if len(recipes) == 0 {
		t.Fatal("the cookbook has no recipes")
	}
	for _, recipe := range recipes {
		title, _, _ := strings.Cut(recipe, "\n")
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			if needs := neededTools.FindStringSubmatch(recipe); needs != nil {
				testkit.Need(t, strings.Fields(needs[1])...)
			}
			follow(t, recipe)
		})
	}
}
