package classroom

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const usual = "repo/.github/classroom/autograding.json"

type entry = map[string]any

func repository(t *testing.T, tests ...entry) testkit.Dir {
	t.Helper()
	data, err := json.MarshalIndent(entry{"tests": tests}, "", "  ")
	testkit.Must(t, err)
	return testkit.Folder(t, testkit.Files{usual: string(data), "repo/data/in.txt": "1 2\n"})
}

func TestCommandsAreConvertedOrNamed(t *testing.T) {
	for _, c := range []struct{ setup, run, want string }{
		{"", `python3 main.py 13 "two words"`, `args: ["13", "two words"]`},
		{"", "timeout 3m node app.js", "allow: [javascript]"},
		{"", "A=1 python main.py", "A=1 $PROGRAM"},
		{"", "echo '1 | 2' | python main.py | grep -q 3 && echo OK", "echo '1 | 2' | $PROGRAM | grep -q 3 && echo OK"},
		{"javac Main.java", "java -cp . Main < data/in.txt", "{file: data/in.txt}"},
		{"", "g++ -Wall -std=c++11 a.cpp -o a && ./a", `flags: ["-Wall", "-std=c++11"]`},
		{"make clean; make", "./speller", "build: make, program: speller"},
		{"sudo pip3 install numpy", "python main.py", "only compiling is converted"},
		{"", "python main.py > out.txt; cat out.txt", "$PROGRAM > out.txt; cat out.txt"},
		{"", "python main.py | diff - gone.txt", "it reads gone.txt"},
		{"", "python main.py < ../../outside", "not in the repository"},
		{"", "pytest", `"pytest" does not start`},
		{"make", "./check.sh", "no known compiler"},
		{"", "make test", "does not start"},
		{"", "python test_main.py", "looks like a file of tests"},
		{"", "python latest.py", "allow: [python]"},
		{"", "gcc a.c", "only builds"},
		{"", "python a.py | python b.py", "runs both a and b"},
		{"", "python a.py $(cat x)", "more of the shell"},
		{"", "python 'a.py", "more of the shell"},
		{"", "(python a.py)", "more of the shell"},
		{"", "python a.py <<< 3", "more of the shell"},
		{"", `python a.py '$(x) << y' # a comment`, `args: ["$(x) << y"]`},
		{"", "gcc a.c \\\n  -o a &&\r\n./a 2>&1 | sort", "$PROGRAM 2>&1 | sort"},
		{"", "gcc a.c || ./a.out", `"gcc a.c" does not start`},
		{"", "python a.py $HOME", "$PROGRAM $HOME"},
		{"", "go run main.go 7", "allow: [go]"},
		{"rustc -O src/sum.rs", "./sum", "allow: [rust]\ncases:"},
		{"cc a.c", "./a.out", "allow: [c]"},
		{"make", "./a", "allow: [c, cpp]"},
		{"", "python3.12 -u a.py", "allow: [python]"},
		{"", "java a.b.Main", "allow: [java]"},
		{"", "node a.py", "does not start"},
		{"", "bash a.sh", "does not start"},
		{"", "", "no run command"},
	} {
		dir := repository(t, entry{"name": "one", "setup": c.setup, "run": c.run, "output": "3"})
		done, err := Convert(dir.Join(usual), dir.Join("out"))
		got := strings.Join(done.Notes, "\n")
		if err == nil {
			got += dir.Read("out/problem.yaml")
		} else if _, absent := os.Stat(dir.Join("out")); absent == nil || !strings.Contains(got, `autograding.json:3: "one" is left out`) {
			t.Errorf("%s: want no folder and the test's line, got %v\n%s", c.run, err, got)
		}
		if unquoted := strings.NewReplacer(`"`, "").Replace; !strings.Contains(unquoted(got), unquoted(c.want)) {
			t.Errorf("%s: want %q, got %v\n%s", c.run, c.want, err, got)
		}
	}
}

func TestAnUnknownComparisonIsNamed(t *testing.T) {
	dir := repository(t, entry{"run": "python a.py", "output": "3", "comparison": "Exact"})
	done, err := Convert(dir.Join(usual), dir.Join("out"))
	if err != nil || !strings.Contains(done.Notes[0], `"Exact", which GitHub Classroom takes for included`) {
		t.Errorf("got %v, %q", err, done.Notes)
	}
}

func TestPatternsKeepTheirMeaning(t *testing.T) {
	for _, c := range []struct {
		pattern, output string
		want            bool
	}{{`^5$`, " 5\n", true}, {`^5$`, "4\n5\n", false}, {`[^$]\$`, "a$", true}, {`caf\u00e9`, "café", true}, {`\\u00e9`, `\u00e9`, true}} {
		if got := regexp.MustCompile("(?m)" + translate(c.pattern)).MatchString(c.output); got != c.want {
			t.Errorf("%s on %q gave %v", c.pattern, c.output, got)
		}
	}
}

func TestAConvertedLabTellsRightFromWrong(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := repository(t,
		entry{"name": "exact", "run": "python3 sum.py", "input": "1\r\n2", "output": "Sum: 3\r\n", "comparison": "exact", "points": 2},
		entry{"name": "exact", "run": "python3 sum.py < data/in.txt", "output": 3, "points": "3"},
		entry{"name": "regex", "run": "python3 hi/main.py Ann", "output": `^Hi,? Ann$`, "comparison": "regex", "points": 5, "timeout": 0.1},
		entry{"name": "ahead", "run": "python3 hi/main.py", "output": `(?=a)`, "comparison": "regex", "points": 7})
	dir.Grader("new", "lab", "--from", "repo").Want(0, "an assignment of 2 problems, with 3 of 4 tests and 10 of 17 points")
	dir.Write(testkit.Files{"s/sum.py": "print('Sum:', sum(map(int, open(0).read().split())))", "s/hi/main.py": "import sys\nprint('Hi', sys.argv[1])"})
	dir.Grader("run", "lab", "s").Want(0, "score 10/10")
	dir.Write(testkit.Files{"s/sum.py": "print(3)"})
	dir.Grader("run", "lab", "s").Want(1, "score 8/10")
	dir.Grader("new", "lab", "--from", usual).WantError(2, "exists already")
}

func TestABrokenFileNamesItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"{\"tests\": [\n{\"run\": \"a\",}\n]}":              ":2: this is not JSON",
		"\ufeff{\"tests\": [{},\r\n{\"points\": \"ten\"}]}": ":2: points must be a number",
		"{\"tests\": [\n\n{\"input\": []}]}":                ":3: a test holds a list",
		"{\"tests\": [\n7]}":                                ":2: a test must be an object",
		`{"tests": []}`:                                     "lists no tests",
	} {
		dir := testkit.Folder(t, testkit.Files{usual: content})
		if _, err := Convert(dir.Join(usual), dir.Join("out")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", content, want, err)
		}
	}
}
