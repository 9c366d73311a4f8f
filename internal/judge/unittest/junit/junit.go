// Package junit holds JUnit 4, which also runs the tests of JUnit 3, and JUnit 5.
package junit

import (
	"embed"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is JUnit 5 and 4.
var Family = &unittest.Family{
	Files:   embedded,
	Common:  "Common.java",
	Finders: []unittest.Finder{{Name: "junit", Find: findJUnit}},
	Languages: map[string]unittest.Support{"java": {
		Arrange:  arrangeProject,
		Provides: provides,
		Narrow:   withoutOtherProjects,
		Names:    namesFile,
		Around:   around,
		Dialect:  unittest.Dialect{Members: true},
		// The second JIT compiler would spend a sixth of a run on JUnit's own start. Hot code still reaches it within milliseconds.
		Runtime: submission.Runtime{RunFlags: []string{"-XX:Tier4InvocationThreshold=50000", "-XX:Tier4MinInvocationThreshold=6000",
			"-XX:Tier4CompileThreshold=150000"}},
	}},
	StandsIn: standsIn,
}

func namesFile(t syntax.Token, file string, alike bool) bool {
	if alike {
		return t.Text == fspath.Stem(file)
	}
	return unittest.NamesFile(t, file)
}

// around gives a test in Maven's layout the resources that it finds on the class path.
func around(file string, _ unittest.Layout) (unasked []string, dataFolder string) {
	if project, _, maven := strings.Cut(file, "test/java/"); maven {
		return nil, project + "test/resources"
	}
	return nil, ""
}

func standsIn(f submission.File) bool {
	if path.Base(f.Path) == "Test.java" || configuresJUnit(f.Path) {
		return true
	}
	language := syntax.ByExtension(f.Path)
	if language == nil || language.ID != "java" {
		return false
	}
	name := language.Outline(string(f.Data)).Package + "."
	libraries := []string{"org.junit.", "junit.", "org.hamcrest.", "org.opentest4j."}
	return slices.ContainsFunc(libraries, func(start string) bool { return strings.HasPrefix(name, start) })
}
