package program

import (
	"testing"

	"grader/internal/submission"
)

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
