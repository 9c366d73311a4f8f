package catches

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
	"grader/problems"
)

var testWord = text.Pattern(`(?:^|[^a-zA-Z])(?:tests?|specs?)(?:$|[^a-z])|Test`)

func isTestName(file string) bool { return testWord().MatchString(file) }

// handedIn puts the files back in their folder, if that was a folder of tests: their imports count on it.
func handedIn(plan *program.Plan) []submission.File {
	parts := strings.Split(plan.HandedInFolder(), "/")
	first := slices.IndexFunc(parts, func(part string) bool { return slices.Contains([]string{"test", "tests", "__tests__", "spec"}, part) })
	if first < 0 {
		return plan.HandedIn()
	} else if first > 0 && parts[first-1] == "src" {
		first--
	}
	return submission.InFolder(path.Join(parts[first:]...), plan.HandedIn())
}

// suites finds the student's files of tests.
func (e *entry) suites(handedIn []submission.File) (found []*unittest.Suite) {
	isSolution := func(f submission.File) bool {
		return !isTestName(path.Dir(f.Path)) && slices.ContainsFunc(e.right.source.Files, func(own submission.File) bool {
			return path.Base(own.Path) == path.Base(f.Path) && !isTestName(own.Path) && unittest.LanguageOf(own.Path) != nil
		})
	}
	// The student's own solution must not come along as a helper, and be tested in place of ours.
	helpers := lists.Filter(handedIn, func(f submission.File) bool { return !isSolution(f) })
	hasOwnFile := false // for tests, even one that is still empty
	for _, f := range handedIn {
		if unittest.LanguageOf(f.Path) == nil && !isTestName(f.Path) {
			continue
		}
		s := e.suiteOf(f, helpers)
		if s == nil {
			continue
		}
		framework := s.Framework()
		inline := framework.Support().Reduce != nil // its tests may stand in a solution's file
		tests, fault := framework.Find(s.File, s.Support)
		mayHaveTests := !framework.ReadsSource() && (inline || isTestName(f.Path))
		if (len(tests) > 0 || fault != nil || mayHaveTests) && (inline || !isSolution(f)) {
			found = append(found, s)
		}
		hasOwnFile = hasOwnFile || !inline && !isSolution(f) && (len(tests) > 0 || isTestName(f.Path))
	}
	// Beside such a file, the examples in a solution's docstrings are documentation, and most often the teacher's own.
	return slices.DeleteFunc(found, func(s *unittest.Suite) bool {
		return hasOwnFile && isSolution(s.File) && unittest.LanguageOf(s.File.Path).Script
	})
}

// suiteOf reads a file as a problem would that named it under tests. So every framework finds its helpers in its own way.
func (e *entry) suiteOf(f submission.File, helpers []submission.File) *unittest.Suite {
	const spec, reference = unittest.DriverFolder + ".yaml", unittest.DriverFolder
	files := fstest.MapFS{}
	for _, own := range e.right.source.Files {
		files[path.Join(reference, own.Path)] = &fstest.MapFile{Data: own.Data}
	}
	for _, own := range slices.Concat(helpers, lists.Filter(e.right.source.Files, isSettings), e.settings, []submission.File{f}) {
		if !unittest.HasPart(own.Path, reference) {
			files[own.Path] = &fstest.MapFile{Data: own.Data}
		}
	}
	item := map[string]string{"tests": f.Path}
	if e.Framework != "" {
		if language := unittest.LanguageOf(f.Path); language == nil || language.ID != unittest.Named(e.Framework).Language {
			return nil
		}
		item["framework"] = e.Framework
	}
	written, _ := json.Marshal(map[string]any{"reference": reference, "cases": []any{item}}) // only strings
	files[spec] = &fstest.MapFile{Data: written}
	p, err := problems.Load(files, spec)
	if err != nil || len(p.Probes()) == 0 { // it shows no framework
		return nil
	}
	return p.Probes()[0].Case.Unit.Suite
}

func isSettings(file submission.File) bool {
	return slices.ContainsFunc(unittest.Builtin(), func(f unittest.Framework) bool {
		is := f.Support().IsSettings
		return is != nil && is(file.Path)
	})
}
