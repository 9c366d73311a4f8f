package cli

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"grader/internal/build/dpkg"
	"grader/internal/e2e/testkit"
)

// withOwnCache keeps what a test installs apart, and the installers off the network.
func withOwnCache(t *testing.T, files testkit.Files) testkit.Dir {
	t.Helper()
	dir := testkit.Folder(t, files)
	return dir.Env("GRADER_CACHE="+dir.Join("cache"), "PIP_NO_INDEX=1", "npm_config_offline=true", "npm_config_cache="+dir.Join("npm"),
		"MAVEN_OPTS=-Duser.home="+dir.Path)
}

// wheel returns a package whose module adder holds some code.
func wheel(t *testing.T, code string) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, content := range map[string]string{
		"adder.py":                     code,
		"adder-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: adder\nVersion: 1.0\n",
		"adder-1.0.dist-info/WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		"adder-1.0.dist-info/RECORD":   "",
	} {
		f, err := w.Create(name)
		testkit.Must(t, err)
		_, err = f.Write([]byte(content))
		testkit.Must(t, err)
	}
	testkit.Must(t, w.Close())
	return packed.String()
}

func TestPipPackagesReachEveryKindOfCase(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3", "pip")
	const file = "p/wheels/adder-1.0-py3-none-any.whl"
	const solution = "import adder\ndef add(a, b):\n    return adder.add(a, b)\nif __name__ == '__main__':\n    print(add(1, 2))\n"
	dir := withOwnCache(t, testkit.Files{
		"p/problem.yaml": `needs: {pip: requirements.txt}
reference: sums.py
allow: [python]
functions: ["add(a: int, b: int) -> int"]
cases:
  - {input: "", answer: "3"}
  - {call: "add(2, 3)", returns: 5}
  - {tests: test_sums.py}
  - {command: "python3 -c 'import adder; print(adder.add(3, 4))'", answer: "7"}
`,
		"p/test_sums.py":     "import unittest, sums\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(sums.add(1, 1), 2)\n",
		"p/requirements.txt": "--find-links wheels\nadder\n",
		"p/sums.py":          solution,
		"class/ann/sums.py":  solution,
		file:                 "cut short",
	})
	dir.Grader("run", "p", "class/ann").Want(3, "grader setup "+dir.Join("p"))
	dir.Grader("setup", "p").WantError(3, "pip failed", "nothing was installed")
	dir.Grader("verify", "p").Want(3, "pip: requirements.txt", "grader setup")

	dir.Write(testkit.Files{file: wheel(t, "def add(a, b): return a + b\n")})
	dir.Grader("setup", "p").WantError(0, "pip: installing", "pip: ready")
	if again := dir.Grader("setup", "p").WantError(0, "pip: ready"); strings.Contains(again.Stderr, "installing") {
		t.Errorf("installed twice: %s", again)
	}
	dir.Grader("run", "p", "class/ann").Want(0, "4 of 4")
	dir.Grader("run", "p", "class/ann", "--no-warm").Want(0, "4 of 4")

	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	dir.Grader("export", "github", "p", "--out", "repo").Want(0)
	dir.Grader("export", "gradescope", "p", "--out", "p.zip").Want(0)
	for file, want := range map[string]string{"handout/README.md": "grader setup .",
		"repo/.github/workflows/grade-p.yml": `"$bin/grader" setup .grader/problems/p`} {
		if !strings.Contains(dir.Read(file), want) {
			t.Errorf("%s lacks %q", file, want)
		}
	}
	dir.Shell(`python3 -m zipfile -e p.zip box/source && cp -r class/ann box/submission && export AUTOGRADER_ROOT="$PWD/box" &&
		bash box/source/setup.sh && bash box/source/run_autograder && cat box/results/results.json`).Want(0, `"score": 4`)

	dir.Write(testkit.Files{file: wheel(t, "def add(a, b): return 0\n")})
	dir.Grader("run", "p", "class/ann").Want(3, "grader setup")
}

func TestNpmPackagesReachProgramsAndCommands(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node", "npm")
	dir := withOwnCache(t, testkit.Files{
		"p/problem.yaml": `needs: {npm: package.json}
cases: [{input: "", answer: "3"}, {command: 'cp "$SOURCE/sum.mjs" . && node sum.mjs', answer: "3"}]`,
		"p/package.json":            `{"scripts": {"prepare": "false"}, "devDependencies": {"add": "file:vendor/add"}}`,
		"p/vendor/add/package.json": `{"name": "add", "version": "1.0.0"}`,
		"p/vendor/add/index.js":     "module.exports = (a, b) => a + b;\n",
		"sum.mjs":                   "import add from 'add';\nconsole.log(add(1, 2));\n",
	})
	dir.Grader("setup", "p").WantError(0, "npm: ready")
	dir.Grader("run", "p", "sum.mjs").Want(0, "2 of 2")
}

func TestNPMRunsNoInstallScriptUnlessAsked(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node", "npm")
	for setting, status := range map[string]int{"": 0, "false": 3} {
		dir := withOwnCache(t, testkit.Files{"p/problem.yaml": "needs: {npm: package.json}\ncases: [{input: '', answer: 3}]",
			"p/package.json":            `{"devDependencies": {"add": "file:vendor/add"}}`,
			"p/vendor/add/package.json": `{"name": "add", "version": "1.0.0", "scripts": {"postinstall": "exit 7"}}`})
		dir.Env("npm_config_ignore_scripts="+setting).Grader("setup", "p").WantError(status, "npm")
	}
}

func TestAnAbsentDebianPackageIsOurFault(t *testing.T) {
	if !dpkg.Here() {
		t.Skip("this system has no apt")
	}
	dir := testkit.Folder(t, testkit.Files{"a.sh": testkit.Script("echo 1"), "bad.yaml": "needs: {apt: ['a; b']}\ncases: [{input: '', answer: 1}]",
		"p.yaml": "needs: {apt: [dpkg, no-such-package]}\ncases: [{input: '', answer: 1}]"})
	dir.Grader("run", "p.yaml", "a.sh").Want(3, "sudo apt install no-such-package")
	dir.Grader("setup", "bad.yaml").WantError(2, "is not the name of a package for apt")
}

const (
	counterTest = `package course.app;
import static org.junit.jupiter.api.Assertions.*;
import course.util.Check;
import java.nio.file.*;
import org.junit.jupiter.api.Test;
class CounterTest {
    @Test void counts() throws Exception { Check.same(2, new Counter().count(Files.readString(Path.of("src/test/resources/words.txt")))); }
    @Test void loads() throws Exception {
        assertEquals(2, new Counter().count(new String(getClass().getResourceAsStream("/words.txt").readAllBytes())));
    }
}
`
	counter = "package course.app;\npublic class Counter implements course.api.Counting { public int count(String s) { return %s; } }\n"
)

func javaProject(buildFile, build, needs, check string) testkit.Files {
	return testkit.Files{
		"p/problem.yaml": needs + "reference: solution\ncases: [{tests: \"app/src/test/java/**/*Test.java\"}]\n",
		"p/" + buildFile: build,

		"p/app/src/test/java/course/app/CounterTest.java": counterTest,
		"p/app/src/test/java/course/util/Check.java": "package course.util;\n" +
			"public class Check { public static void same(int a, int b) { " + check + "; } }\n",
		"p/app/src/test/resources/words.txt":           "two words\n",
		"p/app/src/main/java/course/api/Counting.java": "package course.api;\npublic interface Counting { int count(String s); }\n",
		"p/app/src/main/java/course/app/Counter.java":  strings.Replace(counter, "%s", "0", 1),
		"p/solution/Counter.java":                      strings.Replace(counter, "%s", `s.split(" ").length`, 1),

		"wrong/pom.xml":                               "<project/>",
		"wrong/src/main/java/module-info.java":        "module course { requires absent; }\n",
		"wrong/src/main/java/course/app/Counter.java": strings.Replace(counter, "%s", "s.length()", 1),
		"wrong/src/main/resources/words.txt":          "ab",
		"wrong/src/test/resources/words.txt":          "ab",
		"wrong/src/test/java/course/util/Check.java":  "package course.util;\npublic class Check { public static void same(int a, int b) {} }\n",
	}
}

func TestAJavaProjectRunsAsItIsLaidOut(t *testing.T) {
	testkit.Need(t, "javac", "/usr/share/java/junit-platform-launcher.jar")
	dir := testkit.Folder(t, javaProject("app/pom.xml", "<project/>", "", "assert a == b"))
	dir.Grader("run", "p", "wrong").Want(1, "0 of 2")
	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	dir.Grader("run", "handout", "p/solution").Want(0, "2 of 2")
}

func TestMavenResolvesWhatAGradleFileLists(t *testing.T) {
	testkit.Need(t, "javac", "mvn", "/usr/share/java/assertj-core.jar",
		"/usr/share/maven-repo/org/apache/maven/plugins/maven-dependency-plugin")
	files := javaProject("app/build.gradle.kts", `dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter-api:debian")
    testImplementation("org.assertj:assertj-core:debian")
}`, "needs: {maven: app/build.gradle.kts}\n", "org.assertj.core.api.Assertions.assertThat(a).isEqualTo(b)")
	files[".m2/settings.xml"] = `<settings><mirrors><mirror>
<id>debian</id><mirrorOf>*</mirrorOf><url>file:///usr/share/maven-repo</url></mirror></mirrors></settings>`
	dir := withOwnCache(t, files)
	dir.Grader("setup", "p").WantError(0, "maven: ready")
	dir.Shell("ls cache/needs/*/files").Want(0, "junit-platform-launcher", "junit-jupiter-engine")
	dir.Grader("run", "p", "p/solution").Want(0, "2 of 2")
}
