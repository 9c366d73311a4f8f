package program

import (
	"testing"

	"grader/internal/submission"
)

func TestMissingLibraryIsNamed(t *testing.T) {
	for log, want := range map[string]string{
		"E   ModuleNotFoundError: No module named 'scipy'\n":                        "scipy",
		"loading raised ModuleNotFoundError: No module named 'scipy' (a.py:1)":      "scipy",
		"ModuleNotFoundError: No module named 'os.pth'; 'os' is not a package":      "",
		"  | ^^^^ use of unresolved module or unlinked crate `rand`":                "rand",
		"Error: Cannot find module 'lodash'\n":                                      "lodash",
		"Error: Cannot find module './helper'\n":                                    "",
		"/usr/bin/ld: cannot find -lgmp: No such file or directory":                 "-lgmp",
		"A.java:1: error: package java.utils does not exist":                        "",
		"A.java:1: error: package javafx.stage does not exist":                      "javafx.stage",
		"a.hs:1:1: error:\n    Could not find module ‘Data.Vector’":                 "Data.Vector",
		"Error in library(dplyr) : there is no package called ‘dplyr’":              "dplyr",
		"error: failed to resolve: undeclared crate `io`\nhelp: consider importing": "",
	} {
		if got := MissingLibrary(log); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestAProgramsOwnModuleIsNoLibrary(t *testing.T) {
	for _, row := range []struct {
		module, main, other, content string
		own                          bool
	}{
		{"helpr", "import helpr", "helper.py", "", true},
		{"Helper", "import Helper", "lib/helper.py", "", true},
		{"pkg.helpr", "import pkg.helpr", "pkg/helper.py", "", true},
		{"list.h", `#include "list.h"`, "list.c", "", true},
		{"numpy", "import numpy", "helper.py", "", false},
		{"requests", "import request", "request.py", "import requests", false},
		{"org.json", "import org.json.A;", "org/course/Json.java", "", false},
		{"gmp.h", "#include <gmp.h>", "gmp.c", "", false},
		{"SDL2/SDL.h", `#include "SDL2/SDL.h"`, "game.c", "", false},
	} {
		files := []submission.File{{Path: "main", Data: []byte(row.main)}, {Path: row.other, Data: []byte(row.content)}}
		if got := IsOwnModule(files, row.module); got != row.own {
			t.Errorf("%+v: got %v", row, got)
		}
	}
}
