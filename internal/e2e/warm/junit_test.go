package warm

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"grader/cases"
	"grader/internal/e2e/testkit"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
	"grader/problems"
)

func TestJUnitStartsFromItsArchive(t *testing.T) {
	testkit.Need(t, "javac", "/usr/share/java/junit-platform-launcher.jar", "/usr/share/java/junit4.jar")
	for _, framework := range []struct{ api, asserts string }{{"org.junit", "Assert"}, {"org.junit.jupiter.api", "Assertions"}} {
		t.Run(framework.api, func(t *testing.T) {
			tests := fmt.Sprintf("import %s.*;\npublic class FTest { @Test public void one() { %s.assertEquals(1, Work.f()); } }",
				framework.api, framework.asserts)
			problem, err := problems.Load(fstest.MapFS{"problem.yaml": {Data: []byte("cases: [{tests: FTest.java}]")},
				"FTest.java": {Data: []byte(tests)}}, "problem.yaml")
			testkit.Must(t, err)
			for _, student := range []struct {
				value    string
				verdict  jury.Verdict
				archived bool
			}{
				{"0", jury.WA, false}, // it is made for the second build
				{"1", jury.AC, true},
				{"2", jury.WA, true},
				{`Work.class.getResource("") == null ? 0 : 1`, jury.AC, false}, // the order of the class path could show
			} {
				work := program{files: testkit.Files{"Work.java": "class Work { static int f() { return " + student.value + "; } }"}}
				verdict, loaded := runAndListClasses(t, problem, work)
				archived := strings.Contains(loaded, framework.api+".Test source: shared objects file")
				if verdict != student.verdict || archived != student.archived {
					t.Errorf("got %s and archived %v, want %v", verdict, archived, student)
				}
			}
		})
	}
}

func TestAClassSharesOnlyTheDriverThatNoStudentTouched(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "javac", "/usr/share/java/junit4.jar")
	const right = "class Work { static int f() { return 1; } }"
	given := testkit.Files{"FTest.java": `import org.junit.*;
public class FTest { @Test public void one() { Assert.assertEquals(1, Work.f()); } }`}
	for _, student := range []struct {
		files testkit.Files
		want  jury.Verdict
	}{
		// The driver would be compiled to call this class, which the others lack.
		{testkit.Files{"Work.java": right, "Math.java": `package _grader;
public class Math { static int min(int a, int b) { return a < b ? a : b; } static long max(long a, long b) { return a > b ? a : b; } }`}, jury.AC},
		{testkit.Files{"Work.java": right + "// a class"}, jury.AC},
		{testkit.Files{"Work.java": strings.Replace(right, "1", "7", 1)}, jury.WA},
	} {
		p := program{files: student.files, given: given, spec: "cases: [{tests: FTest.java}]"}
		if runs, _ := runAll(t, classHost, p.problem(t), p.source(t)); runs[0].Verdict != student.want {
			t.Errorf("got %v, want %s", runs[0], student.want)
		}
	}
}

// runAndListClasses returns the verdict on the first case, and the JVM's log of where it finds each class.
func runAndListClasses(t *testing.T, p *problems.Problem, work program) (jury.Verdict, string) {
	suite, err := cases.Open(warmHost, p)
	testkit.Must(t, err)
	defer func() { testkit.Must(t, suite.Close()) }()
	test, err := suite.Test(t.Context(), suite.Cases()[0])
	testkit.Must(t, err)
	plans, err := suite.Jury.Plan(t.Context(), work.source(t), "", test.Call.Build)
	testkit.Must(t, err)
	player, err := suite.Jury.Build(t.Context(), plans[0])
	testkit.Must(t, err)
	_, ruling, err := suite.Jury.Try(t.Context(), player, test, jury.RunOptions{})
	testkit.Must(t, err)
	command := player.Command(player.Limits)
	command.Args = slices.Insert(command.Args, len(command.Args)-1, "-Xlog:class+load")
	command.Files, command.Reply = []sandbox.Input{{Data: []byte("token\n")}}, true
	usage, err := warmHost.Pool.Run(t.Context(), command)
	testkit.Must(t, err)
	return ruling.Verdict, string(usage.Stdout)
}
