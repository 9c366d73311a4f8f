package classroom

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/problems"
)

func isJar(file string) bool { return path.Ext(file) == ".jar" }

var aroundTested = text.Pattern(`^Test|Tests?$`)

// holdsWork reports a jar with a class that the repository has the source of, or that one of its tests is named after.
// As a library, it would be tested in place of the student's code.
func (r *repository) holdsWork(jar string) bool {
	data, _ := fs.ReadFile(r, jar) // one that cannot be read holds nothing
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	classes := map[string]bool{}
	for _, f := range archive.File {
		if class, isClass := strings.CutSuffix(f.Name, ".class"); isClass && class != "module-info" {
			classes[class] = true
		}
	}
	return slices.ContainsFunc(r.files, func(file string) bool {
		l := languageOf(file)
		if l == nil || !l.traits.ClassPath {
			return false
		}
		class := path.Base(withoutExtension(file))
		if isTest(file) {
			class = aroundTested().ReplaceAllString(class, "")
		}
		return classes[path.Join(strings.ReplaceAll(r.packageOf(file), ".", "/"), class)]
	})
}

// dropBuiltWork leaves such jars out of the repository.
func (c *converter) dropBuiltWork() {
	r := c.repository
	built := lists.Filter(lists.Filter(r.files, isJar), r.holdsWork)
	for _, jar := range built {
		c.note("%s is left out, as it holds the code under test; students must hand in source, since their jars are ignored", jar)
	}
	r.files = slices.DeleteFunc(r.files, func(file string) bool { return slices.Contains(built, file) })
}

// libraries puts the repository's jars on the class path.
func (c *converter) libraries(limits problems.Limits) map[string]problems.Language {
	var jars []problems.Data
	for _, file := range c.repository.files {
		if isJar(file) && slices.Contains([]string{"lib", "libs"}, path.Base(path.Dir(file))) {
			jars = append(jars, problems.Data{File: file})
		}
	}
	id := cmp.Or(commonLanguage(c.repository.files), "-")
	if l := languageByID(id); l == nil || !l.traits.ClassPath || len(jars) == 0 {
		return map[string]problems.Language{}
	}
	return map[string]problems.Language{id: {Classpath: jars, Limits: limits}}
}

func (r *repository) packageOf(file string) string {
	if l := syntax.ByExtension(file); l != nil {
		return l.Outline(r.text(file)).Package
	}
	return ""
}
