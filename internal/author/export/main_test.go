package export

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// The exported scripts install what they miss. No test may do that to the machine it runs on.
func TestMain(m *testing.M) {
	refusals, err := filepath.Abs("testdata/bin")
	if err != nil || os.Setenv("PATH", refusals+":"+os.Getenv("PATH")) != nil {
		panic(err)
	}
	testkit.Main(m)
}

// Every secret file, name and datum of the course's problem holds this.
const marker = "SECRET"

var (
	right = testkit.Script(`read a b; echo $((a + b))`)
	wrong = testkit.Script(`read a b; echo $((a - b))`)
)

// course holds the problem "sum", which has one of each kind of secret.
func course(t *testing.T) testkit.Dir {
	t.Helper()
	return testkit.Folder(t, testkit.Files{
		"sum/problem.yaml": `# SECRET comment
statement: statement.md
allow: [executable]
reference: SECRET-solve
validator: SECRET-validate
generator: SECRET-generate
groups:
  - name: samples
    points: 10
    cases:
      - {name: small, input: 1 2, answer: 3}
      - {name: solved, input_file: data/open.in}
      - {name: made, generate: SECRET-argument, seed: 4}
  - name: SECRET-group
    points: 90
    hidden: true
    cases:
      - {name: SECRET-case, input: "7 0\nSECRET-input"}
      - {name: filed, input_file: data/closed.in, answer_file: data/closed.ans}
      - {name: more, generate: SECRET-argument, seed: 5}
submissions:
  - {path: SECRET-right, expect: AC}
  - {path: SECRET-wrong, expect: WA, hint: SECRET hint}
`,
		"sum/statement.md":    "Add two numbers.\n",
		"sum/data/open.in":    "5 0\r\n" + strings.Repeat("padding\r\n", 400),
		"sum/data/closed.in":  "8 1\nSECRET\n",
		"sum/data/closed.ans": "9\n",
		"sum/notes.txt":       "SECRET notes",
		"sum/SECRET-solve":    right + "# SECRET reference\n",
		"sum/SECRET-validate": testkit.Script("exit 0 # SECRET"),
		"sum/SECRET-generate": testkit.Script(`echo "$2 1" # SECRET`),
		"sum/SECRET-right":    right + "# SECRET\n",
		"sum/SECRET-wrong":    wrong + "# SECRET\n",
		"right":               right,
		"wrong":               wrong,
	})
}

// needPlatform skips where the binary under test is not one that an export can carry.
func needPlatform(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("exports carry a binary for Linux on amd64")
	}
	t.Parallel()
}

func wantNoMarker(t *testing.T, files testkit.Files, prefix string) {
	t.Helper()
	seen := 0
	for name, content := range files {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		if seen++; strings.Contains(name+content, marker) {
			t.Errorf("%s gives a secret away:\n%.2000s", name, content)
		}
	}
	if seen == 0 {
		t.Errorf("nothing was written to %s", prefix)
	}
}

func wantAbsent(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Lstat(path); err == nil {
		t.Errorf("%s exists", path)
	}
}

func edit(t *testing.T, dir testkit.Dir, name, from, to string) {
	t.Helper()
	content := dir.Read(name)
	if !strings.Contains(content, from) {
		t.Fatalf("%s lacks %q", name, from)
	}
	dir.Write(testkit.Files{name: strings.Replace(content, from, to, 1)})
}
