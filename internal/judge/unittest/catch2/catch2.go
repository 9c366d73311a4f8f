// Package catch2 holds Catch2: an installed one, or a course's copy of any version.
package catch2

import (
	"embed"
	"path/filepath"

	"grader/internal/judge/unittest/cpp"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is the one framework.
var Family = cpp.Framework{
	Names:     []string{"catch2"},
	Copies:    []string{"catch.hpp", "catch_amalgamated.hpp", "catch_amalgamated.cpp"},
	Folders:   []string{"Catch2", "catch2", "catch2-src"},
	Options:   "CATCH_CONFIG_",
	Installed: installed,
	Libraries: libraries,
	WithMain: "algorithm cassert cctype cerrno cfloat chrono cmath cstdio cstdlib cstring ctime fstream functional iomanip iostream " +
		"iterator limits map memory numeric random regex set sstream stack stdexcept tuple utility vector",
}.Family(embedded)

// Systems have version 2 or version 3, so tests get either under the other's most used names.
const installed = `#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#include <catch2/reporters/catch_reporters_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
namespace Catch {
using Detail::Approx;
namespace Matchers {
inline StdString::ContainsMatcher ContainsSubstring(const std::string& part) { return Contains(part); }
}
}
#endif
`

// libraries is empty for version 2, which is all in its header.
func libraries() []string {
	for _, folder := range []string{"/usr", "/usr/local"} {
		if found, _ := filepath.Glob(folder + "/include/catch2/catch_all.hpp"); found != nil {
			return []string{"-lCatch2"}
		}
	}
	return nil
}
