package class_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/similar"
)

// Solutions of sumProblem that have little in common. The first is wrong on large numbers.
const (
	byDigits = `# Author: Ann Archer <ann@example.edu>
# we carry the one just like in school
def add(left, right):
    digits, carry = [], 0
    while left or right or carry:
        carry += left % 10 + right % 10
        digits.append(carry % 10)
        left, right, carry = left // 10, right // 10, carry // 10
    return sum(d * 10 ** place for place, d in enumerate(digits[:5]))
left, right = map(int, input().split())
print(add(left, right))
`
	byBits = `import sys
class Adder:
    def __init__(self, words):
        self.values = [int(word) for word in words]
    def total(self):
        x, y = self.values[0], self.values[1]
        while y != 0:
            x, y = x ^ y, (x & y) << 1
        return x
sys.stdout.write("%d\n" % Adder(sys.stdin.read().split()).total())
`
	byParsing = `text = input() + " "
numbers = {"done": 0, "open": ""}
for letter in text:
    if letter.isdigit():
        numbers["open"] = numbers["open"] + letter
    elif len(numbers["open"]) > 0:
        numbers.update(done=numbers["done"] + int(numbers["open"]), open="")
print(f"{numbers['done']}".strip())
`
)

var renamedDigits = strings.NewReplacer("left", "p", "right", "q", "digits", "out", "add", "plus").Replace(byDigits)

func copyingClass(t *testing.T) testkit.Dir {
	return classroom(t, testkit.Files{"class/ann.py": byDigits, "class/ben.py": byBits, "class/cyril.py": byParsing, "class/dee.py": renamedDigits})
}

func pairsOf(dir testkit.Dir, args ...string) []similar.Pair {
	var found struct{ Pairs []similar.Pair }
	dir.Grader(append([]string{"similar", "--format", "json"}, args...)...).Want(0, `"format": 1`).JSON(&found)
	return found.Pairs
}

// standingOut returns the pairs that score over a half: "ann+dee ben+cy".
func standingOut(dir testkit.Dir, args ...string) string {
	var names []string
	for _, p := range pairsOf(dir, args...) {
		if p.Score > 0.5 {
			names = append(names, p.A+"+"+p.B)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestSimilarReadsADownload(t *testing.T) {
	t.Parallel()
	dir := copyingClass(t)
	dir.Write(testkit.Files{"old/zed.py": byBits, "old/yan/main.py": byBits, "web.py": byParsing, "handout/start.py": byDigits, "notes.txt": "none"})
	dir.Grader("similar", "class", "--out", "alike").Want(0, "4 submissions, 6 pairs", "ann and dee: 1 passage", "never a verdict")
	wantText(t, dir, "alike/similar.json", "we carry the one just like in school")
	wantText(t, dir, "alike/similar.html", `"a":"ann","b":"dee"`)
	for want, flags := range map[string][]string{
		"ann+dee": nil,
		"":        {"--starter", "handout"},
		"ann+dee ben+known:old/yan ben+known:old/zed cyril+known:web.py": {"--known", "old", "--known", "web.py"},
	} {
		if got := standingOut(dir, append(flags, "class")...); got != want {
			t.Errorf("with %q the pairs are %q, want %q", flags, got, want)
		}
	}
	for want, args := range map[string][]string{
		"--starter: nowhere does not exist": {"class", "--starter", "nowhere"},
		"--known: notes.txt has no code":    {"class", "--known", "notes.txt"},
		"--known is empty":                  {"class", "--known", ""},
		"--top":                             {"class", "--top", "-1"},
		"nowhere":                           {"nowhere"},
	} {
		dir.Grader(append([]string{"similar"}, args...)...).WantError(2, want)
	}
}

func TestAnonymousShowsNoName(t *testing.T) {
	t.Parallel()
	dir := copyingClass(t)
	got := dir.Grader("similar", "class", "--anonymous", "--out", "hearing").Want(0, "Student ")
	for _, name := range []string{`"ann`, " ann", "Archer", "dee.py", `"dee"`, "cyril"} {
		if all := got.Stdout + dir.Read("hearing/similar.json") + dir.Read("hearing/similar.html"); strings.Contains(all, name) {
			t.Errorf("%s is shown", name)
		}
	}
}

func TestGradeAndMergeLookForSimilarWork(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	dir := copyingClass(t)
	dir.Write(testkit.Files{"web.py": byParsing})
	grade(dir, "--known", "web.py").Want(0, "Similar work: report.html shows 2 groups")
	wantText(t, dir, "out/report.html", `"a":"ann","b":"dee"`, `"wrong_outputs":["large"]`, "known:web.py")
	if got := standingOut(dir, "out"); got != "ann+dee cyril+known:web.py" {
		t.Errorf("the output folder gives the pairs %q", got)
	}
	whole := reports(dir, "out")
	for i := range 2 {
		part := fmt.Sprint("part-", i+1)
		dir.Write(testkit.Files{part + "/.grader/store.db": dir.Read("out/.grader/store.db")})
		dir.Grader("grade", "sum", "class", "--out", part, "--shard", fmt.Sprint(i+1, "/2")).Want(0)
	}
	dir.Grader("merge", "part-2", "part-1", "--out", "merged", "--known", "web.py").Want(0, "2 groups")
	wantSame(t, reports(dir, "merged"), whole)

	if got := grade(dir, "--no-similar").Want(0); strings.Contains(got.Stdout, "Similar") {
		t.Error(got)
	}
	wantText(t, dir, "out/report.html", `"similar":[]`)
	off := reports(dir, "out")
	for _, name := range []string{"report.html", "results.json"} {
		whole[name] = off[name]
	}
	wantSame(t, off, whole) // the grades and the feedback
	grade(dir, "--no-similar", "--known", "web.py").WantError(2, "--no-similar turns off")
}

func TestWhatTheProblemGivesAndATeamSharesIsNoPair(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	who := func(ids ...string) (list string) {
		for _, id := range ids {
			list += fmt.Sprintf("  - {':name': %s, ':sid': %[1]s}\n", id)
		}
		return "  :submitters:\n" + list
	}
	dir := classroom(t, testkit.Files{
		"sum/problem.yaml": sumProblem + "statement: statement.md\nreference: answer.py\n", "sum/answer.py": byBits,
		"sum/statement.md":              "Start from this:\n\n```python\n" + byDigits + "```\n",
		"class/submission_metadata.yml": "submission_1:\n" + who("ann") + "submission_2:\n" + who("ben") + "submission_3:\n" + who("cy", "dee") + "submission_4:\n" + who("eve") + "submission_5:\n" + who("fay"),
		"class/submission_1/a.py":       byDigits, "class/submission_2/a.py": renamedDigits, "class/submission_3/a.py": byParsing,
		"class/submission_4/a.py": byBits, "class/submission_5/a.py": byBits})
	grade(dir).Want(0)
	for class, want := range map[string]string{"class": "ann+ben eve+fay", "out": "eve+fay"} {
		if got := standingOut(dir, class); got != want {
			t.Errorf("%s gives the pairs %q, want %q", class, got, want)
		}
	}
}
