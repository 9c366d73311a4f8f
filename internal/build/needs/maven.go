package needs

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
)

var maven = &Tool{
	Name:      "maven",
	Example:   "org.assertj:assertj-core:3.26.3",
	For:       "javac",
	isFile:    func(word string) bool { return !strings.Contains(word, ":") },
	isPackage: func(word string) bool { return coordinates().MatchString(word) && artifactOf(word).version != "" },
	local:     mavenPaths,
	install:   installMaven,
	offer: func(m *Met, dir string, files []string) {
		m.Jars = append(m.Jars, lists.Map(files, func(name string) string { return filepath.Join(dir, name) })...)
	},
}

// None of these parts can hold a character that XML would take for its own.
var coordinates = text.Pattern(`^(\w[\w.-]*):(\w[\w.-]*)(?::([\w.+,()\[\]-]+)(?::([\w.-]+))?)?$`)

type artifact struct {
	group, name, version, classifier string
	platform                         bool // it only gives the versions of others
}

// artifactOf reads a word that matches coordinates.
func artifactOf(word string) artifact {
	m := coordinates().FindStringSubmatch(word)
	return artifact{group: m[1], name: m[2], version: m[3], classifier: m[4]}
}

func pomOf(artifacts []artifact) []byte {
	var platforms, dependencies string
	for _, a := range artifacts {
		entry := "<groupId>" + a.group + "</groupId><artifactId>" + a.name + "</artifactId>"
		if a.version != "" {
			entry += "<version>" + a.version + "</version>"
		}
		if a.classifier != "" {
			entry += "<classifier>" + a.classifier + "</classifier>"
		}
		if a.platform {
			platforms += "<dependency>" + entry + "<type>pom</type><scope>import</scope></dependency>\n"
		} else {
			dependencies += "<dependency>" + entry + "</dependency>\n"
		}
	}
	return fmt.Appendf(nil, `<project><modelVersion>4.0.0</modelVersion>
<groupId>grader</groupId><artifactId>needs</artifactId><version>1</version>
<dependencyManagement><dependencies>%s</dependencies></dependencyManagement>
<dependencies>%s</dependencies></project>`, platforms, dependencies)
}

var (
	xmlComment   = text.Pattern(`(?s)<!--.*?-->`)
	belowProject = text.Pattern(`<(?:systemPath|url)>\s*(?:file:/*)?\$\{(?:project\.|pom\.)?basedir\}/([^<]+?)\s*<`)
	parentPath   = text.Pattern(`<relativePath>\s*([^<]+\.xml)\s*<`)
)

var dependencyName = text.Pattern(`(?s)<dependency>.*?<artifactId>\s*([^<\s]+)`)

// Artifacts names the libraries that a pom.xml or a Gradle build file lists. Any other file has none.
func Artifacts(fsys fs.FS, file string) ([]string, error) {
	if !slices.Contains([]string{"pom.xml", "build.gradle", "build.gradle.kts"}, path.Base(file)) {
		return nil, nil
	}
	data, err := readList(fsys, file)
	if err != nil || !isGradle(file) {
		found := dependencyName().FindAllStringSubmatch(xmlComment().ReplaceAllString(string(data), ""), -1)
		return lists.Map(found, func(m []string) string { return m[1] }), err
	}
	g, err := readGradle(fsys, file, data)
	if err != nil {
		return nil, err
	}
	return lists.Map(g.wanted(), func(a artifact) string { return a.name }), nil
}

func mavenPaths(fsys fs.FS, file string, data []byte) (named []reference, err error) {
	if isGradle(file) {
		g, err := readGradle(fsys, file, data)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Concat(g.settings, g.local) {
			named = append(named, reference{path: name, optional: true})
		}
		return named, nil
	}
	pom := xmlComment().ReplaceAllString(string(data), "")
	if !strings.Contains(pom, "<project") {
		return nil, fmt.Errorf("%s is neither a Maven pom nor a Gradle build file", path.Base(file))
	}
	for _, m := range belowProject().FindAllStringSubmatch(pom, -1) {
		named = append(named, reference{path: m[1], optional: true})
	}
	if m := parentPath().FindStringSubmatch(pom); m != nil {
		named = append(named, reference{path: m[1], optional: true, follow: true})
	} else if strings.Contains(pom, "<parent>") {
		named = append(named, reference{path: "../pom.xml", optional: true, follow: true})
	}
	return named, nil
}

func installMaven(ctx context.Context, j job) error {
	jars, err := j.jars(ctx)
	if runners := junitRunners(jars); err == nil && len(runners) > 0 {
		var more []string
		more, err = j.resolve(ctx, runners)
		jars = append(jars, lists.Filter(more, func(jar string) bool { return !slices.Contains(jars, jar) })...)
	}
	if err != nil {
		return err
	}
	for i, jar := range lists.Filter(jars, func(file string) bool { return filepath.Ext(file) == ".jar" }) {
		data, err := os.ReadFile(jar)
		if err == nil { // the number keeps Maven's order
			err = write(filepath.Join(j.target, fmt.Sprintf("%04d-%s", i, filepath.Base(jar))), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j job) jars(ctx context.Context) ([]string, error) {
	if len(j.Files) == 0 {
		return j.resolve(ctx, lists.Map(j.Packages, artifactOf))
	}
	file := j.Files[0]
	if !isGradle(file) {
		return j.classpath(ctx, path.Base(file))
	}
	data, err := readList(j.FS, file)
	if err != nil {
		return nil, err
	}
	g, err := readGradle(j.FS, file, data)
	if err != nil {
		return nil, err
	}
	jars, err := j.resolve(ctx, g.wanted())
	return append(jars, lists.Map(j.Files[1:], func(name string) string { return filepath.Join(j.source, name) })...), err
}

// junitRunners lists what a build tool adds by itself to run JUnit 5. They must be of the version that the tests use.
func junitRunners(jars []string) (runners []artifact) {
	versionOf := func(name string) string {
		for _, jar := range jars { // a repository keeps it in name/version/
			if folder := filepath.Dir(jar); filepath.Base(filepath.Dir(folder)) == name {
				return filepath.Base(folder)
			}
		}
		return ""
	}
	for _, a := range []artifact{
		{group: "org.junit.platform", name: "junit-platform-launcher", version: versionOf("junit-platform-commons")},
		{group: "org.junit.jupiter", name: "junit-jupiter-engine", version: versionOf("junit-jupiter-api")},
	} {
		if a.version != "" && versionOf(a.name) == "" {
			runners = append(runners, a)
		}
	}
	return runners
}

func (j job) resolve(ctx context.Context, artifacts []artifact) ([]string, error) {
	const pom = "grader-pom.xml"
	if len(artifacts) == 0 {
		return nil, nil
	}
	if err := write(filepath.Join(j.dir, pom), pomOf(artifacts)); err != nil {
		return nil, err
	}
	return j.classpath(ctx, pom)
}

// classpath has Maven fetch what a pom's tests need. None of the pom's own plugins is run.
func (j job) classpath(ctx context.Context, pom string) ([]string, error) {
	list := filepath.Join(j.dir, "grader-classpath.txt")
	err := j.run(ctx, "mvn", "--batch-mode", "--quiet", "--non-recursive", "--file", "./"+pom,
		"dependency:build-classpath", "-Dmdep.outputFile="+list)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(list)
	return filepath.SplitList(strings.TrimSpace(string(data))), err
}
