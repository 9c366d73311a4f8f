//go:build linux && (amd64 || arm64) && !portable

package program

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"grader/internal/submission"
)

// builtFiles returns what lies in a draft.
func builtFiles(t *testing.T, d *draft) tree {
	sizes, err := publish(d.dir)
	must(t, err)
	files := tree{}
	for name := range sizes {
		data, err := os.ReadFile(filepath.Join(d.dir, name))
		must(t, err)
		files[name] = string(data)
	}
	return files
}

func TestWarmJavacBuildsWhatAPlainOneDoes(t *testing.T) {
	need(t, "java")
	tool, err := shared.toolchain(t.Context(), shared.languages.byID("java"))
	must(t, err)
	shared.compiled.Store(tool.Stamp, true)
	main := func(body string) string {
		return "import java.util.*;\npublic class Main { public static void main(String[] a) {\n" + body + "\n} }"
	}
	library := func(value string) Settings {
		p := build(t, shared, tree{"Main.java": main("") + "class Library { static final int N = " + value + "; }"})
		class, err := os.ReadFile(filepath.Join(p.built.dir, OutFolder, "Library.class"))
		must(t, err)
		jar := tree{"Library.class": string(class)}.zip(t)
		return Settings{Jars: map[string][]submission.File{"java": {{Path: "library.jar", Data: []byte(jar)}}}}
	}
	usesLibrary := tree{"Main.java": main("System.out.println(Library.N);")}
	for _, c := range []struct {
		name     string
		files    tree
		settings Settings
		refused  bool
		log      string
	}{
		{name: "packages, lambdas and a note", log: "Note: Main.java uses unchecked", files: tree{
			"work/Main.java":        main(`List l = new ArrayList(); l.add("é" + a.length); l.forEach(x -> new util.Helper() {});`),
			"work/util/Helper.java": "package util; public class Helper { enum E { A } }"}},
		{name: "an earlier student's class", files: tree{"Main.java": main("new util.Helper();")}, refused: true},
		{name: "a jar", files: usesLibrary, settings: library("1")},
		{name: "another jar of that name", files: usesLibrary, settings: library("2")},
		{name: "an installed jar", files: tree{"Main.java": main("org.junit.Assert.fail();")},
			settings: Settings{Jars: map[string][]submission.File{"java": {{Path: "/usr/share/java/junit4.jar"}}}}},
		{name: "an earlier build's jar", files: usesLibrary, refused: true},
		{name: "the server's own class", files: tree{"Main.java": main("GraderWarm w;")}, refused: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if jars := c.settings.Jars["java"]; jars != nil && jars[0].Data == nil && StampOf(jars[0].Path) == "" && os.Getenv("CI") != "true" {
				t.Skip("JUnit 4 is not installed")
			}
			plans, err := shared.Plan(t.Context(), c.files.source(t), c.settings)
			must(t, err)
			draft := func() *draft {
				d, err := shared.cache.draft(plans[0].Files)
				must(t, err)
				t.Cleanup(d.discard)
				return d
			}
			warm, plain := draft(), draft()
			got, done := shared.compileWarm(t.Context(), plans[0], warm)
			want, err := shared.compile(t.Context(), plans[0], plain, nil)
			must(t, err)
			if done == c.refused || want.Failed != c.refused {
				t.Fatalf("done warm: %v; a plain javac said %q", done, want.Log)
			}
			wantContains(t, got.Log, c.log)
			if done && (got.Log != want.Log || !maps.Equal(builtFiles(t, warm), builtFiles(t, plain))) {
				t.Errorf("the class files or the messages differ: %q, want %q", got.Log, want.Log)
			}
		})
	}
}
