package junk

import "testing"

func TestEachTestDropsMoreThanTheLast(t *testing.T) {
	for file, want := range map[string][3]bool{ // generated, hidden, leftover
		"Thumbs.db": {true, true, true}, "._1.in": {true, true, true}, "__MACOSX": {true, true, true},
		".gitignore": {false, true, true}, "a/__pycache__/b": {false, true, true},
		"a.py~": {false, false, true}, "x/node_modules/a.js": {false, false, true}, "MAIN.O": {false, false, true},
		"main.c": {}, "node_modules": {}, "a.o/main.c": {},
	} {
		if got := [3]bool{Generated(file), Hidden(file), Leftover(file, false)}; got != want {
			t.Errorf("%s: got %v, want %v", file, got, want)
		}
	}
	if !Leftover("a/node_modules", true) || Leftover("a.o", true) {
		t.Error("a folder was judged as a file")
	}
}
