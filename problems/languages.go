package problems

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/submission/junk"
)

func (l *loader) languages(top yamlfile.Map) {
	allow := top.Get("allow")
	for _, v := range allow.OneOrMore() {
		l.p.Allow = append(l.p.Allow, name(v))
	}
	if allow.Present() && len(l.p.Allow) == 0 {
		allow.Fail("remove it to permit every language", "allow is empty")
	}
	languages := top.Get("languages")
	if languages.IsList() {
		languages.Fail("to restrict the languages, write allow: [java, python]", "languages holds settings by language, not a list")
		return
	}
	statedWall := l.p.Limits.Wall
	if statedWall == DefaultWall(l.p.Limits.Time) {
		statedWall = 0
	}
	for _, v := range languages.Entries() {
		if l.p.Languages == nil {
			l.p.Languages = map[string]Language{}
		}
		l.p.Languages[v.Name] = l.language(v, statedWall)
	}
}

func (l *loader) language(v yamlfile.Value, statedWall time.Duration) Language {
	m := v.Entries()
	for _, key := range m {
		if slices.Contains(langfile.OfHost, key.Name) {
			key.Fail("put it in a file for --languages", "a problem cannot set %s, which reaches outside the sandbox", key.Name)
		} else if !slices.Contains(languageKeys, key.Name) {
			key.Fail(yamlfile.Choices(key.Name, languageKeys), "unknown key %s in %s", yamlfile.Quote(key.Name), v.Name)
		}
	}
	driver, function := m.Get("driver"), m.Get("function")
	if driver.IsMap() {
		long := driver.Map("path", "function")
		driver, function = long.Get("path"), long.Get("function").Or(function)
	}
	if function.Present() && !driver.Present() {
		function.Fail("add driver: FILE, or list signatures under functions at the top", "function names what a driver calls, and there is no driver")
	}
	language := Language{
		Driver:   l.path(driver, aFile),
		Function: function.String(),
		Include:  l.path(m.Get("include"), aFolder),
		Limits:   limits(m.Get("limits"), l.p.Limits, statedWall),
		Keys:     langfile.Read(m),
	}
	if language.Keys["build"] == langfile.Make {
		refuseKeys(m, "%s cannot be used with build: make, where the Makefile says what is built", "driver")
		if !m.Get("program").Present() {
			m.Get("build").Fail("add program: NAME", "build: make needs program, the file that the Makefile makes")
		}
	}
	if traits, builtin := langfile.Builtin(v.Name); builtin && !traits.ClassPath {
		refuseKeys(m, "%s is for Java", "classpath")
	}
	for _, pattern := range m.Get("classpath").OneOrMore() {
		for _, file := range l.jars(pattern, language.Include) {
			if jar := (Data{File: file}); !slices.Contains(language.Classpath, jar) {
				language.Classpath = append(language.Classpath, jar)
			}
		}
	}
	return language
}

// jars returns the files that a pattern matches in the problem's folder, or else in the included one.
func (l *loader) jars(v yamlfile.Value, include string) (files []string) {
	pattern := localPath(v)
	if pattern == "" {
		return nil
	}
	for _, place := range []string{pattern, path.Join(include, pattern)} {
		if l.has(place) { // a name may look like a pattern
			l.check(v, place, aFile)
			return []string{place}
		}
		found, err := doublestar.Glob(l.fsys, place, doublestar.WithNoFollow())
		if err != nil {
			v.Fail("close every [ and {", "classpath is not a valid pattern: %s", yamlfile.Quote(pattern))
			return nil
		}
		for _, file := range slices.Sorted(slices.Values(found)) {
			if strings.EqualFold(path.Ext(file), ".jar") && !junk.Hidden(path.Base(file)) {
				l.check(v, file, aFile)
				files = append(files, file)
			}
		}
		if len(files) > 0 {
			return files
		}
	}
	v.Fail("the pattern starts from the folder of this file", "classpath: %s matches no jar", yamlfile.Quote(pattern))
	return nil
}
