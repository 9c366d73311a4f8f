// Package googletest holds GoogleTest and GoogleMock, and arranges any tests in C or C++.
package googletest

import (
	"embed"

	"grader/internal/judge/unittest"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is GoogleMock and GoogleTest.
var Family = &unittest.Family{
	Files: embedded,
	Finders: []unittest.Finder{{
		Name:      "googletest",
		Find:      func(src string, _ []string) ([]unittest.Test, error) { return findGoogleTest(src), nil },
		NeedScope: true,
	}},
	Languages: map[string]unittest.Support{
		"c": {Arrange: arrangeC, Dialect: unittest.Dialect{Macro: macroNames}},
		"cpp": {
			Headers: []string{".h", ".hpp", ".hh"},
			Arrange: arrangeC,
			Dialect: unittest.Dialect{Macro: macroNames, TestsInMacros: true, Lister: "REGISTER_TYPED_TEST"},
		},
	},
	StandsIn: func(f submission.File) bool { return unittest.HasPart(f.Path, "gtest", "gmock", "googletest") },
}
