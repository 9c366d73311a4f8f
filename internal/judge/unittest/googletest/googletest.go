// Package googletest holds GoogleTest and GoogleMock, and serves the frameworks for C or C++ that problems describe.
package googletest

import (
	"embed"

	"grader/internal/judge/unittest"
	"grader/internal/judge/unittest/cpp"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

var framework = cpp.Framework{
	Names:     []string{"googlemock", "googletest"},
	Folders:   []string{"gtest", "gmock", "googletest", "googletest-src"},
	Installed: "#include <gtest/gtest.h>\n",
}

// Family is GoogleMock and GoogleTest.
var Family = &unittest.Family{
	Files: embedded,
	Own:   framework.Support(),
	Finders: []unittest.Finder{{
		Name:      "googletest",
		Find:      func(src string, _ []string) ([]unittest.Test, error) { return findGoogleTest(src), nil },
		NeedScope: true,
	}},
	Languages: map[string]unittest.Support{
		"c": {Arrange: cpp.Arrange, Dialect: unittest.Dialect{Macro: macroNames}},
		"cpp": {
			Headers: []string{".h", ".hpp", ".hh"},
			Arrange: cpp.Arrange,
			Dialect: unittest.Dialect{Macro: macroNames, TestsInMacros: true, Lister: "REGISTER_TYPED_TEST"},
		},
	},
	StandsIn: framework.StandsIn,
}
