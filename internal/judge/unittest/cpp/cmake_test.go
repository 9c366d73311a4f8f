package cpp

import (
	"strings"
	"testing"

	"grader/internal/submission"
)

func TestCMakeFlagsAreThoseSetOutright(t *testing.T) {
	for source, want := range map[string]string{
		"set(CMAKE_CXX_STANDARD 17)":                                         "-std=gnu++17",
		"set(CMAKE_CXX_STANDARD 11)":                                         "-std=gnu++14",
		"set_target_properties(t PROPERTIES\n  CXX_STANDARD 20\n)":           "-std=gnu++20",
		"target_compile_features(t PUBLIC cxx_std_23)":                       "-std=gnu++2b",
		"# set(CMAKE_CXX_STANDARD 17)\n#[[\nadd_definitions(-DA)\n]]":        "",
		"target_compile_definitions(t PRIVATE A B=2 C=${X} NDEBUG)":          "-DA -DB=2",
		"IF(X)\n  add_definitions(-DA)\nENDIF()\nADD_DEFINITIONS(-DB -Wall)": "-DB",
		`add_compile_definitions(DATA="a.txt" CATCH_CONFIG_MAIN)`:            `-DDATA="a.txt"`,
	} {
		if got := strings.Join(cmakeFlags([]submission.File{{Data: []byte(source)}}), " "); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func FuzzCMakeFlags(f *testing.F) {
	f.Add("if(A)\nendif()\ntarget_compile_definitions(t PRIVATE A B=2)\nset(CMAKE_CXX_STANDARD 17)")
	f.Fuzz(func(t *testing.T, source string) {
		for _, flag := range cmakeFlags([]submission.File{{Data: []byte(source)}}) {
			if !strings.HasPrefix(flag, "-D") && !strings.HasPrefix(flag, "-std=") {
				t.Errorf("got the flag %q", flag)
			}
		}
	})
}
