package needs

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func TestAListBringsTheFilesThatItNames(t *testing.T) {
	others := []string{"wheels/a.whl", "b.whl", "more.txt", "vendor/x/index.js", "lib/c.jar", "package-lock.json", "solution/a.py"}
	for _, row := range []struct {
		tool       *Tool
		file, text string
		want       string // the other files, or a part of the error
	}{
		{pip, "r.txt", "solution\npandas>=2 # ./b.whl\nx @ https://example.invalid/x.whl\n", ""},
		{pip, "r.txt", "\ufeff--find-links=wheels\r\n./b.whl[fast] ; python_version > '3'\r\n-r more.txt\r\n", "wheels/a.whl b.whl more.txt"},
		{pip, "r.txt", "-e .\n", "remove -e"},
		{pip, "r.txt", ".\n", "names its own folder"},
		{pip, "r.txt", "../x.whl\n", "outside the problem's folder"},
		{pip, "r.txt", "-f absent\n", `names "absent"`},
		{npm, "package.json", `{"devDependencies": {"x": "file:vendor/x", "solution": "^1"}}`, "package-lock.json vendor/x/index.js"},
		{npm, "package.json", `{"dependencies": {"x": "file:"}}`, "names its own folder"},
		{npm, "package.json", `{"dependencies": `, "not a valid package.json"},
		{maven, "pom.xml", "<project><systemPath>${project.basedir}/lib/c.jar</systemPath></project>", "lib/c.jar"},
		{maven, "pom.xml", "junit", "neither a Maven pom"},
		{maven, "build.gradle", "dependencies { implementation fileTree(dir: 'lib', include: ['*.jar']) }", "lib/c.jar"},
	} {
		files := map[string]string{row.file: row.text, "gradle.properties": "password=secret"}
		for _, name := range others {
			files[name] = ""
		}
		got, err := row.tool.Files(folder(files), row.file)
		if err != nil && (row.want == "" || !strings.Contains(err.Error(), row.want)) || err == nil && strings.Join(got[1:], " ") != row.want {
			t.Errorf("%q: got %q and %v, want %q", row.text, got, err, row.want)
		}
	}
}

func TestANameIsNeverAnOptionOrAShellWord(t *testing.T) {
	checks := map[string]func(string) bool{"g++": IsDebianPackage, "pandas[excel]>=2,<3": pip.IsPackage,
		"@babel/core@^7.1": npm.IsPackage, "junit:junit:4.13.2": maven.IsPackage}
	for good, isPackage := range checks {
		if !isPackage(good) {
			t.Errorf("%q is refused", good)
		}
		for _, bad := range []string{"", "-rx", "--index-url=x", "a; b", "a\n--pre", "$(a)", "../a", "a:b:<c>", good + "\n"} {
			if isPackage(bad) {
				t.Errorf("%q passes where %q does", bad, good)
			}
		}
	}
}

func TestGradleDependencies(t *testing.T) {
	settings := map[string]string{"gradle.properties": "fromFile = 3\n", "gradle/libs.versions.toml": `[versions]
some-lib = "4" # a comment
[libraries]
first-lib = { module = "g:first", version.ref = "some-lib" }
second = { group = "g", name = "second", version = "5" }
third = "g:third:6"
[bundles]
both = ["second",
  "third"]`}
	for code, want := range map[string]string{
		"testImplementation 'g:a:1', 'g:b:2' // api 'g:c:3'\n/* api 'g:d:4' */":               "g:a:1 g:b:2",
		"testCompile group: 'g', name: 'a',\n version: '4.+'":                                 "g:a:[4,4.999999]",
		"dependencies { api(\"g:a:1\") { exclude(module = \"x\") }; runtimeOnly(\"g:b:2\") }": "g:a:1 g:b:2",
		"val v = \"2\"\nimplementation(\"g:a:$v\")\nimplementation(\"g:b:${fromFile}\")":      "g:a:2 g:b:3",
		"testImplementation(platform('g:bom:1'))\ntestImplementation 'g:a'":                   "bom g:bom:1 g:a:",
		"implementation libs.first.lib\ntestImplementation(libs.bundles.both)":                "g:first:4 g:second:5 g:third:6",
		"testRuntimeOnly 'org.junit.platform:junit-platform-launcher'":                        "",
		"compileJava { options.encoding = 'UTF-8' }\nruntime { modules = ['a'] }":             "",
		"implementation project(':core')":                                                     "error",
		"implementation \"g:a:$unknown\"":                                                     "error",
		"implementation libs.absent":                                                          "error",
	} {
		got := []string{"error"}
		if g, err := readGradle(folder(settings), "app/build.gradle", []byte(code)); err == nil {
			got = nil
			for _, a := range g.wanted() {
				if a.platform {
					got = append(got, "bom")
				}
				got = append(got, a.group+":"+a.name+":"+a.version)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func FuzzLists(f *testing.F) {
	f.Add("-r a.txt\n-f b")
	f.Add("api libs.a\nimplementation \"g:a:${v}\"\n[libraries]\na = \"g:a:1\"")
	f.Add(`{"dependencies": {"a": "file:b"}}`)
	f.Fuzz(func(t *testing.T, content string) {
		fsys := folder(map[string]string{"a.txt": content, "b/c": "", "build.gradle": content, "gradle/libs.versions.toml": content})
		for _, tool := range Tools {
			for _, list := range []string{"a.txt", "build.gradle"} {
				files, _ := tool.Files(fsys, list)
				if slices.ContainsFunc(files, func(name string) bool { return fsys[name] == nil }) {
					t.Errorf("%s lists %q", tool.Name, files)
				}
			}
		}
	})
}

// fakeNeed is installed as one file, which holds what content returns.
func fakeNeed(content func() (string, error)) Need {
	install := func(_ context.Context, j job) error {
		data, err := content()
		return errors.Join(write(filepath.Join(j.target, "a.jar"), []byte(data)), err)
	}
	return Need{Tool: &Tool{Name: "fake", install: install, offer: maven.offer}, Packages: []string{"a"}}
}

func TestInstalling(t *testing.T) {
	cache := t.TempDir()
	var runs atomic.Int32
	content, failure := "first", errors.New("refused")
	need := fakeNeed(func() (string, error) { runs.Add(1); return content, failure })
	install := func() error {
		_, err := need.Install(t.Context(), cache, func(string) {})
		return err
	}
	find := func(wantMet bool) Met {
		t.Helper()
		met, unmet, err := Find(cache, []Need{need}, nil)
		if err != nil || wantMet != (len(unmet) == 0) {
			t.Fatalf("got %d unmet and %v", len(unmet), err)
		}
		return met
	}
	if err := install(); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	find(false)

	failure = nil
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if err := install(); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if runs.Load() != 2 {
		t.Errorf("four setups at once ran the installer %d times", runs.Load()-1)
	}
	first := find(true)

	if err := os.Truncate(first.Jars[0], 1); err != nil {
		t.Fatal(err)
	}
	find(false)
	content = "other"
	if err := install(); err != nil {
		t.Fatal(err)
	}
	if find(true).Key == first.Key {
		t.Error("other content has the same key")
	}
}
