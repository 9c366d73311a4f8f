package java

import (
	"archive/zip"
	"context"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/memo"
	"grader/internal/build/program"
	"grader/internal/submission"
)

// frameworkArchive holds the classes that a run of unit tests loads, the framework's among them. It is nil if a plan can have none.
// A JVM takes such an archive only if the same jars, at the same paths, start its class path.
func frameworkArchive(p *program.Plan) *program.Prebuilt {
	if p.Suite() == nil || len(p.Jars) == 0 || !hasOnlyInstalledJars(p) {
		return nil
	}
	training, stamps := p.Suite().Library().Training, jarStamps(p)
	if training == "" || p.Resources || sharesPackage(p, stamps) {
		return nil
	}
	files := append(trainingProgram(), submission.File{Path: "TrainingTests.java", Data: []byte(training)})
	jars := strings.Join(p.Jars, ":")
	return &program.Prebuilt{
		Key:   digest.Of("java tests", p.Tool, submission.Digest(files), stamps),
		Files: files,
		Read:  p.Needs.Read,
		Steps: func(string) [][]string {
			return [][]string{
				compileOwn(p.Tool, files, "-cp", jars),
				javaCommand(p.Tool.Home, "-XX:DumpLoadedClassList=classes.txt", "-cp", jars+":"+program.OutFolder, "TrainingTests"),
				append(dumpClasses(p.Tool.Home), "-cp", jars),
			}
		},
		Flags:     useArchive,
		JarsFirst: true,
	}
}

func hasOnlyInstalledJars(p *program.Plan) bool {
	return !slices.ContainsFunc(p.Jars, func(jar string) bool { return !path.IsAbs(jar) })
}

func jarStamps(p *program.Plan) string { return digest.Of(lists.Map(p.Jars, program.StampOf), p.Jars) }

var jarPackages memo.Map[map[string]bool]

// sharesPackage reports whether a source may be in a package of a jar's, so that the order of the class path could matter.
func sharesPackage(p *program.Plan, stamps string) bool {
	packages, err := jarPackages.Get(context.Background(), stamps, func() (map[string]bool, error) { return packagesIn(p.Jars) })
	return err != nil || slices.ContainsFunc(p.Files, func(f submission.File) bool {
		return slices.Contains(p.Packages[0].Files, f.Path) && packages[grammar.Outline(string(f.Data)).Package]
	})
}

func packagesIn(jars []string) (map[string]bool, error) {
	packages := map[string]bool{}
	for _, jar := range jars {
		if program.StampOf(jar) == "" { // a JVM skips it too
			continue
		}
		archive, err := zip.OpenReader(jar)
		if err != nil {
			return nil, err
		}
		for _, f := range archive.File {
			if folder, name := path.Split(f.Name); path.Ext(name) == ".class" && name != "module-info.class" {
				packages[strings.ReplaceAll(strings.TrimSuffix(folder, "/"), "/", ".")] = true
			}
		}
		_ = archive.Close() // it was only read
	}
	return packages, nil
}
