package needs

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
)

// Gradle cannot be asked without its daemon and the whole project. So the dependencies that a build file
// spells out are read from it, and go to Maven. One that only Gradle could work out is an error.

func isGradle(file string) bool {
	return strings.HasSuffix(file, ".gradle") || strings.HasSuffix(file, ".gradle.kts")
}

// gradleSettings are where a build file's variables may be set, from its folder or that of the whole project.
var gradleSettings = []string{"gradle.properties", "../gradle.properties", "gradle/libs.versions.toml", "../gradle/libs.versions.toml"}

var (
	gradleCommentOrString = text.Pattern(`(?s)"[^"\n]*"|'[^'\n]*'|/\*.*?\*/|//[^\n]*`)
	gradleDependency      = text.Pattern(`(?m)(?:^|[{;])[ \t]*(?:api|implementation|compile|compileOnly|runtime|runtimeOnly|` +
		`test(?:Implementation|Compile|CompileOnly|Runtime|RuntimeOnly))(?:\s*\(\s*|[ \t]+)([^\s={](?:\$\{[^}]*\}|,\s*|[^\n;{}])*)`)
	gradleString     = text.Pattern(`(?:(\w+)\s*[:=]\s*)?["']([^"'\n]*)["']`)
	gradleVariable   = text.Pattern(`(?:(\w+)|\["(\w+)"\])(?:: String)?\s*(?:=|by extra\()\s*["']([^"'\n]*)["']`)
	gradleProperty   = text.Pattern(`(?m)^\s*(\w+)\s*=\s*(\S+)`)
	gradleReference  = text.Pattern(`\$\{(?:\w+\.)*(\w+)\}|\$(\w+)`)
	gradleBareValue  = text.Pattern(`\bversion\s*[:=]\s*(\w+)`)
	gradleCatalogKey = text.Pattern(`\blibs\.([\w.]+)`)
)

type variable struct {
	value string
	from  string // one of gradleSettings, or empty for the build file
}

type gradleBuild struct {
	variables map[string]variable
	catalog   catalog

	artifacts []artifact
	settings  []string // the files that gave a version. The others stay out of exports, as they may hold passwords.
	local     []string // jars, and folders of them
}

// readGradle reads a build file whose text is given.
func readGradle(fsys fs.FS, file string, data []byte) (*gradleBuild, error) {
	g := &gradleBuild{variables: map[string]variable{}, catalog: catalog{}}
	for _, name := range slices.Backward(gradleSettings) {
		settings, _ := readList(fsys, path.Join(path.Dir(file), name)) // each is optional
		if path.Ext(name) == ".toml" {
			g.catalog.read(string(settings))
			g.settings = append(g.settings, name)
			continue
		}
		for _, m := range gradleProperty().FindAllStringSubmatch(string(settings), -1) {
			g.variables[m[1]] = variable{m[2], name}
		}
	}
	code := gradleCommentOrString().ReplaceAllStringFunc(string(data), func(found string) string {
		if found[0] == '/' {
			return ""
		}
		return found
	})
	for _, m := range gradleVariable().FindAllStringSubmatch(code, -1) {
		g.variables[m[1]+m[2]] = variable{value: m[3]}
	}
	for _, m := range gradleDependency().FindAllStringSubmatch(code, -1) {
		if !g.add(m[1]) {
			return nil, fmt.Errorf("only Gradle could tell what %q needs; list the packages, as in maven: [group:name:version]",
				text.Clip(strings.Trim(m[0], "{; \t\n"), 100))
		}
	}
	return g, nil
}

// add takes what follows the name of a configuration, and reports whether that could be read.
func (g *gradleBuild) add(written string) bool {
	var words []string
	named := map[string]string{}
	for _, m := range gradleString().FindAllStringSubmatch(written, -1) {
		value := gradleReference().ReplaceAllStringFunc(m[2], func(reference string) string {
			parts := gradleReference().FindStringSubmatch(reference)
			return g.valueOf(parts[1] + parts[2])
		})
		named[m[1]], words = value, append(words, value)
	}
	if m := gradleBareValue().FindStringSubmatch(written); m != nil {
		named["version"] = g.valueOf(m[1])
	}
	switch key := gradleCatalogKey().FindStringSubmatch(written); {
	case strings.HasPrefix(written, "fileTree") && len(words) > 0:
		g.local = append(g.local, cmp.Or(named["dir"], words[0]))
		return true
	case strings.HasPrefix(written, "files") && len(words) > 0:
		g.local = append(g.local, words...)
		return true
	case strings.HasPrefix(written, "project"):
		return false
	case key != nil && len(words) == 0:
		words = g.catalog.lookUp(key[1])
	case named["name"] != "":
		words = []string{strings.TrimRight(strings.Join([]string{named["group"], named["name"], named["version"], named["classifier"]}, ":"), ":")}
	}
	for _, word := range words {
		if !coordinates().MatchString(word) {
			return false
		}
		a := artifactOf(word)
		a.platform = strings.HasPrefix(written, "platform") || strings.HasPrefix(written, "enforcedPlatform")
		if start, open := strings.CutSuffix(a.version, "+"); open {
			a.version = versionsFrom(start)
		}
		g.artifacts = append(g.artifacts, a)
	}
	return len(words) > 0
}

// valueOf gives an unknown variable a value that no coordinates can hold.
func (g *gradleBuild) valueOf(name string) string {
	v := g.variables[name]
	if v.from != "" {
		g.settings = append(g.settings, v.from)
	}
	return cmp.Or(v.value, "$"+name)
}

// versionsFrom is Maven's range for the versions that start with some numbers, as in Gradle's 4.+.
func versionsFrom(start string) string {
	if start = strings.TrimSuffix(start, "."); start == "" {
		return "[0,)"
	}
	return "[" + start + "," + start + ".999999]"
}

// wanted leaves out JUnit's runners where they have no version. junitRunners adds the right ones.
func (g *gradleBuild) wanted() []artifact {
	return slices.DeleteFunc(slices.Clone(g.artifacts), func(a artifact) bool {
		return a.version == "" && (a.name == "junit-platform-launcher" || a.name == "junit-jupiter-engine")
	})
}

// catalog holds the entries of libs.versions.toml as written, by their section and their name as a build file spells it.
type catalog map[string]string

var (
	catalogEntry = text.Pattern(`(?m)^\s*(?:\[(\w+)\]|([\w.-]+)\s*=\s*(\[[^\]]*\]|.+))`)
	catalogField = text.Pattern(`(?:([\w.]+)\s*=\s*)?["']([^"']*)["']`)
	dotted       = strings.NewReplacer("-", ".", "_", ".")
)

func (c catalog) read(toml string) {
	section := ""
	for _, m := range catalogEntry().FindAllStringSubmatch(hashComment().ReplaceAllString(toml, ""), -1) {
		if section = cmp.Or(m[1], section); m[1] == "" {
			c[section+"."+dotted.Replace(m[2])] = m[3]
		}
	}
}

// lookUp returns the coordinates of a library, or of a bundle's.
func (c catalog) lookUp(key string) (words []string) {
	if !strings.HasPrefix(key, "bundles.") {
		return []string{c.library(key)}
	}
	for _, m := range catalogField().FindAllStringSubmatch(c[key], -1) {
		words = append(words, c.library(dotted.Replace(m[2])))
	}
	return words
}

func (c catalog) library(key string) string {
	fields := map[string]string{}
	for _, m := range catalogField().FindAllStringSubmatch(c["libraries."+key], -1) {
		fields[m[1]] = m[2]
	}
	shared := strings.Trim(c["versions."+dotted.Replace(fields["version.ref"])], "\"' \t")
	module := cmp.Or(fields[""], fields["module"], fields["group"]+":"+fields["name"])
	return strings.TrimSuffix(module+":"+cmp.Or(fields["version"], shared), ":")
}
