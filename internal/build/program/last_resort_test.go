package program

import (
	"testing"

	"grader/internal/build/langfile"
	"grader/internal/submission"
)

func TestBashRunsWhenNamedOrWhenNothingElseFits(t *testing.T) {
	const sum = "read -r a b\necho $((a + b))\n"
	named := Settings{Allow: []string{"python", "bash"}}
	for name, c := range map[string]struct {
		files    tree
		settings Settings
		language string
	}{
		"alone":                  {tree{"sum.sh": sum}, Settings{}, "bash"},
		"from Windows":           {tree{"SUM.SH": "\uFEFFread -r a b\r\necho $((a + b))\r\n", "README.md": "mine"}, Settings{}, "bash"},
		"with a helper":          {tree{"a.sh": "source ./lib.sh\nadd\n", "lib.sh": "add() {\n" + sum + "}\n"}, Settings{}, "bash"},
		"that bash -n refuses":   {tree{"a.bash": "shopt -s extglob\ncase x in @(x|y)) ;; esac\n" + sum}, Settings{}, "bash"},
		"with #!":                {tree{"sum.sh": "#!/bin/bash\n" + sum}, Settings{}, Executable},
		"with #! and a helper":   {tree{"sum.sh": "#!/bin/sh\n" + sum, "main.sh": "echo 0"}, Settings{}, Executable},
		"allowed":                {tree{"sum.sh": "#!/bin/bash\n" + sum}, named, "bash"},
		"allowed, no extension":  {tree{"sum": "#!/usr/bin/env bash\n" + sum}, named, "bash"},
		"forced":                 {tree{"sum.txt": sum}, Settings{Language: "bash"}, "bash"},
		"beside a program":       {tree{"main.sh": "echo 0", "sum.py": "print(3)"}, Settings{}, "python"},
		"beside one named .txt":  {tree{"main.sh": "echo 0", "sum.py.txt": "print(3)"}, Settings{}, "python"},
		"beside one with its #!": {tree{"main.sh": "echo 0", "sum": "#!/usr/bin/python3\nprint(3)"}, Settings{}, "python"},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := buildOnly(t, shared, c.files.source(t), c.settings)
			must(t, err)
			if wantOutput(t, p, "1 2\n", "3"); p.Language != c.language {
				t.Errorf("ran as %s, want %s", p.Language, c.language)
			}
		})
	}
}

func TestBashDoesNotStandInForWorkThatCannotBeGraded(t *testing.T) {
	for _, c := range []struct {
		file, content string
		settings      Settings
		reason        string
		held          bool
	}{
		{"Main.zig", "pub fn main() void {}", Settings{}, "no source code in a known language", true},
		{"sum.py", "#!/usr/bin/python2\nprint 3", Settings{}, "is Python 2", true},
		{"Main.class", "\xca\xfe\xba\xbe\x00", Settings{}, "is compiled Java", false},
		{"work.rar", "Rar!\x00", Settings{}, "cannot be opened", false},
		{"notes.txt", "see run.sh", Settings{Allow: []string{"python"}}, "no source code in a known language", true},
	} {
		_, err := shared.Plan(t.Context(), tree{"run.sh": "echo 0", c.file: c.content}.source(t), c.settings)
		if e := wantError[*submission.UnusableError](t, err, c.reason); e.UnknownLanguage != c.held {
			t.Errorf("%s: held is %v", c.file, e.UnknownLanguage)
		}
	}
}

func TestACourseKeepsItsOwnBash(t *testing.T) {
	script := tree{"a.sh": "#!/bin/false\necho own$ONLINE_JUDGE"}
	own := langfile.Keys{"extensions": []string{".sh"}, "tool": []string{"sh"}, "run": []string{"{tool}", "{main}"}}
	ofProblem, fault := shared.For(map[string]langfile.Keys{"bash": own})
	if fault != nil {
		t.Fatal(fault)
	}
	ofCourse := openHost(t, t.TempDir(), `bash: {extensions: [.sh], tool: [sh], run: ["{tool}", "{main}"]}`)
	for _, h := range []*Host{ofProblem, ofProblem.Plain(), ofCourse} {
		wantOutput(t, build(t, h, script), "", "own")
	}
	changed := openHost(t, t.TempDir(), "bash: {env: [WORD=changed]}")
	wantOutput(t, build(t, changed, tree{"a.sh": "echo $WORD"}), "", "changed")
}
