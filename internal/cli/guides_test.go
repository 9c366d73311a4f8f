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
// A line under a command must be in its output, and "# exits N" after a command gives its status.
func follow(t *testing.T, guide string) {
	t.Helper()
	followIn(t, testkit.Folder(t, nil), guide)
}

func followIn(t *testing.T, dir testkit.Dir, guide string) {
	t.Helper()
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

func TestTheTeachersGuideEndsWithGradesToUpload(t *testing.T) {
	guide := readGuide(t, "guide.md")
	dir := testkit.Folder(t, testkit.Files{
		"canvas/lovelaceada_101_9001_sum.py":  "print(sum(map(int, input().split())))",
		"canvas/turingalan_102_9002_sum.py":   "print('no idea')",
		"canvas/hoppergrace_103_9003_sum.pdf": "%PDF-1.4",
		"gradebook.csv": `Student,ID,SIS User ID,SIS Login ID,Section,Sum of two numbers (77)
    Points Possible,,,,,100
"Lovelace, Ada",101,s001,ada,A,
"Turing, Alan",102,s002,alan,A,
"Hopper, Grace",103,s003,grace,A,
`,
	})
	dir.Shell("cd canvas && python3 -m zipfile -c ../submissions.zip *").Want(0)
	followIn(t, dir, guide)
	dir.Shell("cat grades/canvas-gradebook.csv").Want(0, ",ada,A,100", ",alan,A,0", ",grace,A,80")
}

func TestTheAuthoringGuideWorks(t *testing.T) { follow(t, readGuide(t, "authoring.md")) }

// Each section runs in an empty folder. A comment "needs: TOOL..." in it names its tools.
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
