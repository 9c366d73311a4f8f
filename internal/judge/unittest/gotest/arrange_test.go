package gotest

import "testing"

func TestGoCodeGivesUpTheNameMain(t *testing.T) {
	for code, want := range map[string]string{
		"func main() { go main(); run(main); x.main() }": "func student_main() { go student_main(); run(student_main); x.main() }",
		"func main() { main := 1; print(main) }":         "func student_main() { main := 1; print(main) }",
		"func (x T) main() {}":                           "func (x T) main() {}",
	} {
		if got := inPackage("package main\n"+code, "work"); got != "package work\n"+want {
			t.Errorf("%s became %s", code, got)
		}
	}
}
