package classroom

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"grader/internal/base/lists"
	"grader/internal/e2e/testkit"
	"grader/problems"
)

func surveyed(t *testing.T, files map[string]string) *converter {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	c := newConverter(".", folder, "", nil)
	testkit.Must(t, c.repository.survey())
	return c
}

func TestACommandChoosesTheTestsThatItsToolWould(t *testing.T) {
	files := map[string]string{"test_top.py": "unittest.main()", "package.json": `{"scripts": {"test": "pytest tests", "test:a": "npm test -- -k pop"}}`}
	for _, name := range strings.Fields(`main.py tests/test_a.py tests/b_test.py tests/helper.py x_test.go p/y_test.go
		app/src/test/java/p/ATest.java app/src/test/java/p/Util.java app/src/main/java/p/BTest.java`) {
		files[name] = ""
	}
	files["ci/prepare"], files["ci/all.sh"] = "#!/bin/bash\nset -e\npip install x\n", "set -e\r\nci/prepare\r\npytest test_top.py\r\n"
	files["loop.sh"], files["src/a.test.js"] = "./loop.sh", ""
	c, ids := surveyed(t, files), []string{"A.pop", "A.push[1/2]", "pop", "popAll"}
	for line, want := range map[string]string{
		"pip install pytest && python3 -m pytest -q --tb short": "test_top.py tests/b_test.py tests/test_a.py",
		"cd tests; pytest test_a.py::A":                         "tests/test_a.py[A.pop A.push[1/2]]",
		"pytest tests/test_a.py::A::push ./test_top.py::pop":    "tests/test_a.py[A.push[1/2]] test_top.py[pop]",
		"npm run test:a":                               "tests/b_test.py[A.pop pop popAll] tests/test_a.py[A.pop pop popAll]",
		"python -m unittest":                           "test_top.py",
		"python -m unittest discover -s tests":         "tests/test_a.py",
		"python -m unittest -v tests.test_a.A":         "tests/test_a.py[A.pop A.push[1/2]]",
		"uv sync && uv run pytest test_top.py || true": "test_top.py",
		"python test_top.py":                           "test_top.py",
		"mvn -B clean test":                            "app/src/test/java/p/ATest.java",
		"./mvnw test -Dtest=ATest#pop+push":            "app/src/test/java/p/ATest.java[A.pop A.push[1/2] pop]",
		"gradle test":                                  "app/src/test/java/p/ATest.java app/src/test/java/p/Util.java",
		"./gradlew :app:test --tests 'p.ATest.pop*'":   "app/src/test/java/p/ATest.java[A.pop pop popAll]",
		"go test -v ./...":                             "p/y_test.go x_test.go",
		"go test -run '^pop$' ./p":                     "p/y_test.go[pop]",
		"bash ci/all.sh":                               "test_top.py",
		"react-scripts test --watchAll=false":          "src/a.test.js",
		// What may change the outcome is not guessed at.
		"pytest -m slow": "", "pytest -k 'not pop'": "", "pytest gone.py tests": "", "pytest | grep passed": "", "pytest || ./lint": "",
		"pytest && ./lint": "", "mvn test -Pother": "", "mvn exec:java": "", "python main.py": "", "./loop.sh": "",
	} {
		got := lists.Map(c.frameworkRun(".", line, mostScripts), func(s selection) string {
			if s.takes == nil {
				return s.file
			}
			return fmt.Sprint(s.file, lists.Filter(ids, s.takes))
		})
		if got := strings.ReplaceAll(strings.Join(got, " "), " [", "["); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestNeedsAreWhatNoFrameworkBrings(t *testing.T) {
	const pom = "<dependency><artifactId>junit-jupiter-api</artifactId></dependency><dependency><artifactId>junit</artifactId></dependency>"
	for _, c := range []struct{ file, content, line, want string }{
		{"requirements.txt", "# none\r\npytest==7\r\n", "sudo -H pip3 install -U pip pytest", "[] []"},
		{"requirements.txt", "pytest\nnumpy\n", "", "[] [pip[requirements.txt]]"},
		{"a.py", "", "python -m pip install numpy==1.2; sudo apt-get -y install -q cmake gcc", "[cmake] [pip[numpy==1.2]]"},
		{"pyproject.toml", "[project]\ndependencies = [\n  'a[b]>=1',\n  \"c\",\n]\nx = ['d']", "uv add e pytest", "[] [pip[e a[b]>=1 c]]"},
		{"web/package.json", `{"devDependencies": {"jest": "29"}}`, "npm ci", "[] [npm[web/package.json]]"},
		{"setup.sh", "set -e\npip install numpy\n./setup.sh", "./setup.sh", "[] [pip[numpy]]"},
		{"pom.xml", pom + "<!-- <dependency><artifactId>gson</artifactId></dependency> -->", "", "[] []"},
		{"build.gradle", "testImplementation 'org.junit.jupiter:junit-jupiter:5.+'", "", "[] []"},
		{"app/build.gradle.kts", `testImplementation("org.assertj:assertj-core:3.+")`, "", "[] [maven[app/build.gradle.kts]]"},
		{"pom.xml", "<project>" + pom + "<dependency><artifactId>gson</artifactId></dependency></project>", "", "[] [maven[pom.xml]]"},
	} {
		in := installs{}
		converter := surveyed(t, map[string]string{c.file: c.content})
		in.note(converter.repository, c.line, mostScripts)
		needs := converter.findNeeds(in)
		got := fmt.Sprint(needs.Apt, lists.Map(needs.Setup, func(n problems.Need) string { return fmt.Sprintf("%s%v", n.Tool, append(n.Paths(), n.Packages...)) }))
		if got != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.content, c.line, got, c.want)
		}
	}
}

func TestASolutionIsAnotherVersionOfTheStarter(t *testing.T) {
	for names, want := range map[string]string{
		"a.py solution/a.py": "solution .", "starter/a.py Solutions/a.py": "Solutions starter", "solution/a.py test_a.py": " .",
	} {
		files := map[string]string{}
		for _, name := range strings.Fields(names) {
			files[name] = ""
		}
		if r := surveyed(t, files).repository; r.solution+" "+r.starter != want {
			t.Errorf("%s: got %q and %q, want %q", names, r.solution, r.starter, want)
		}
	}
}

func TestAGradingScriptNamesTheWorkThatItChecks(t *testing.T) {
	c := surveyed(t, map[string]string{"check_prime.py": "def check(n): pass", "letter_grade.py": "", "test_all.py": "import letter_grade",
		"check.py": "import check_prime", "grading/run.py": "", "autograder.py": ""})
	if got := strings.Join(c.teachersFiles(), " "); got != "autograder.py check.py grading/run.py test_all.py" {
		t.Errorf("got %s", got)
	}
}
