// Package gotest holds Go's package testing.
package gotest

import (
	"embed"
	"path"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is Go's one framework.
var Family = &unittest.Family{
	Files:   embedded,
	Finders: []unittest.Finder{{Name: "go", Find: func(src string, _ []string) ([]unittest.Test, error) { return findGo(src), nil }}},
	Languages: map[string]unittest.Support{"go": {
		Arrange:     arrangeGo,
		SharesNames: goUses,
		Names:       namesData,
		Around: func(file string, _ unittest.Layout) ([]string, string) {
			return nil, path.Join(path.Dir(file), "testdata")
		},
		Dialect: unittest.Dialect{Declare: declare, LineEnds: true},
	}},
	StandsIn: func(f submission.File) bool { return strings.HasSuffix(f.Path, "_test.go") },
}
