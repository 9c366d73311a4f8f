package cli

import (
	"os"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// Each file of testdata/functions/spellings holds submissions in one language. One starts with
// "== NAME: the functions that it gets right", and each of its files with "-- PATH".
func TestNaturalSpellingsOfFunctionsPass(t *testing.T) {
	testkit.Slow(t)
	read := func(name string) string {
		data, err := os.ReadFile("testdata/functions/spellings/" + name)
		testkit.Must(t, err)
		return string(data)
	}
	for language, tool := range map[string]string{"c": "gcc", "cpp": "g++", "go": "go", "java": "javac", "js": "node", "py": "python3", "rs": "rustc"} {
		for _, work := range strings.Split("\n"+read(language+".txt"), "\n== ")[1:] {
			parts := strings.Split(work, "\n-- ")
			name, right, _ := strings.Cut(parts[0], ":")
			files := testkit.Files{"p/problem.yaml": read("problem.yaml")}
			for _, part := range parts[1:] {
				path, code, _ := strings.Cut(part, "\n")
				files["work/"+path] = code + "\n"
			}
			t.Run(language+"/"+name, func(t *testing.T) {
				testkit.Need(t, tool)
				t.Parallel()
				var result runner.Result
				testkit.Folder(t, files).Grader("run", "p", "work", "--format", "json").JSON(&result)
				if result.Verdict == runner.CE || result.Verdict == runner.JE && !strings.Contains(result.Message, "as it is written") {
					t.Fatalf("%s %s\n%s", result.Verdict, result.Message, result.BuildLog)
				}
				for _, c := range result.Cases {
					function, _, _ := strings.Cut(c.Name, "-")
					if (c.Verdict == runner.AC) != slices.Contains(strings.Fields(right), function) {
						t.Errorf("%s: %s %s", c.Name, c.Verdict, c.Message)
					}
				}
			})
		}
	}
}
