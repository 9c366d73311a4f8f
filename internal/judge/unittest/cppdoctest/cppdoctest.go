// Package cppdoctest holds doctest for C++: an installed one, or a course's copy.
package cppdoctest

import (
	"embed"

	"grader/internal/judge/unittest/cpp"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is the one framework.
var Family = cpp.Framework{
	Names:     []string{"doctest-cpp"},
	Copies:    []string{"doctest.h"},
	Folders:   []string{"doctest-src"},
	Options:   "DOCTEST_CONFIG_",
	Installed: "#include <doctest/doctest.h>\n",
	WithMain: "algorithm atomic cctype cfloat climits cmath csignal cstdint cstdio cstdlib cstring ctime fstream iomanip iostream " +
		"limits map mutex set sstream stdexcept string unordered_set utility vector",
}.Family(embedded)
