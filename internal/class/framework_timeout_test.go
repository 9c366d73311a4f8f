package class_test

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// The test b is slow only after a, as it would be on a machine that was busy for a while. The test c is always slow.
func TestFrameworkTimeoutIsConfirmedAlone(t *testing.T) {
	const work = `class Work {
    static boolean tired;
    static void tire() { tired = true; }
    static void rest() throws Exception { if (tired) Thread.sleep(2500); }
    static void sleep() throws Exception { Thread.sleep(2500); }
}`
	const jupiter = `import org.junit.jupiter.api.*;
@TestMethodOrder(MethodOrderer.MethodName.class)
class WorkTest {
    @Test void a() { Work.tire(); }
`
	for name, row := range map[string]struct{ jar, tests string }{
		"JUnit 4": {"junit4", `import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class WorkTest {
    @Test public void a() { Work.tire(); }
    @Test(timeout = 2000) public void b() throws Exception { Work.rest(); }
    @Test(timeout = 2000) public void c() throws Exception { Work.sleep(); }
    @Test(timeout = 60000) public void d() { Assert.fail("timed out"); }
}`},
		"JUnit 5": {"junit-jupiter-api", jupiter + `    @Test void b() { Assertions.assertTimeout(java.time.Duration.ofSeconds(2), () -> Work.rest()); }
    @Test @Timeout(2) void c() throws Exception { Work.sleep(); }
    @Test void d() { Assertions.assertTimeout(java.time.Duration.ofSeconds(60), () -> { Assertions.fail("timed out"); }); }
}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testkit.Need(t, "javac", "/usr/share/java/"+row.jar+".jar")
			dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": "limits: {time: 10s}\ncases: [{tests: WorkTest.java}]",
				"sum/WorkTest.java": row.tests, "class/ada/Work.java": work})
			got := grade(dir)
			var verdicts []string
			for _, c := range read(t, dir, "out").students["ada"].Results[0].Cases {
				if strings.Contains(c.Message, "too busy") {
					t.Skip(c.Message)
				}
				if verdicts = append(verdicts, string(c.Verdict)); c.Verdict == runner.TLE && c.FirstRun == nil {
					t.Errorf("%s was not run alone", c.Name)
				}
			}
			if want := "AC AC TLE WA"; strings.Join(verdicts, " ") != want {
				t.Errorf("got %s, want %s: %v", verdicts, want, got)
			}
		})
	}
}
