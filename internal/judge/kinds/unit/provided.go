package unit

import (
	"slices"

	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
)

// provide adds to a suite the files that an entry lists as provided, and those that its project shows to be. It returns their names.
func (l reader) provide(s *unittest.Suite, m yamlfile.Map) (names []string) {
	add := func(more []string) {
		for _, name := range more {
			if name != "" && !hasFile(s, name) {
				names, s.Support = append(names, name), append(s.Support, l.readSource(m.Get("tests"), name))
			}
		}
	}
	for _, pattern := range m.Get("provided").OneOrMore() {
		add(l.testFiles(pattern))
	}
	if provides := s.Framework().Support().Provides; provides != nil {
		add(provides(l.project(), s.Files()))
	}
	return names
}

func hasFile(s *unittest.Suite, name string) bool {
	return slices.ContainsFunc(s.Files(), func(f submission.File) bool { return f.Path == name })
}
