package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/internal/sandbox"
	"grader/internal/submission"
)

func TestLanguageFileErrorsNameTheLine(t *testing.T) {
	for yaml, want := range map[string]string{
		"cpp:\n  flag: [-O0]":                   "l.yaml:2: unknown key \"flag\" in cpp\n  hint: did you mean \"flags\"?",
		"cpp:\n  flags: -O0 -g":                 "l.yaml:2: flags must be a list",
		"cpp:\n  flags:":                        "l.yaml:2: flags must be a list",
		"cpp:\n  build: [g++, x]":               "l.yaml:2: build must be a list of commands",
		"cpp:\n\n  run: [{out}]":                "l.yaml:3: run must be a list of words",
		"cpp:\n  run: ['{sources}']":            "l.yaml:2: run cannot use {sources}",
		"\npyton:\n  flags: []":                 "l.yaml:2: the new language pyton needs extensions, tool and run\n  hint: did you mean \"python\"?",
		"c: {}\nc: {}":                          `l.yaml:2: "c" is given twice`,
		"c: {extensions: [c]}":                  `l.yaml:1: c: write the extension "c"`,
		"c: {syntax: pascal}":                   "l.yaml:1: c: syntax is one of",
		"c: {env: [A]}":                         "l.yaml:1: c: each word of env",
		"- cpp":                                 "l.yaml:1: the file must be a mapping",
		"c:\n\tflags: []":                       "l.yaml:2: not valid YAML: found character",
		"c: {}\n---\ncpp: {}":                   "l.yaml:2: a second YAML document",
		"c: {}\n# " + hongCP949 + "\ncpp: {}\n": "l.yaml:2: this line is not UTF-8",
	} {
		if _, err := builtinLanguages().with("l.yaml", []byte(yaml)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", yaml, err, want)
		}
	}
	_, err := Open(Options{LanguageFile: "no-such.yaml"})
	if e := wantError[*LanguageFileError](t, err, "no-such.yaml"); !os.IsNotExist(e.Err) {
		t.Errorf("got %v", e)
	}
}

func TestCourseChangesFlagsAndAddsALanguage(t *testing.T) {
	need(t, "c")
	h := openHost(t, t.TempDir(), utf16(t, "c:\r\n  flags: [-DWORD=\"course\"]\r\n")+utf16(t, shellLanguage)[2:])
	wantOutput(t, build(t, h, tree{"a.c": "#include <stdio.h>\nint main(void) { puts(WORD); }"}), "", "course")
	wantOutput(t, build(t, h, tree{"A.SH": "echo added"}), "", "added")
	if got := strings.Join(h.LanguageIDs(), " "); got != strings.Join(BuiltinIDs(), " ")+" shell" {
		t.Errorf("the languages are %s", got)
	}
	if slices.Contains(builtinLanguages().byID("c").Flags, `-DWORD="course"`) {
		t.Error("the course changed the built-in table")
	}
}

func TestToolchainBehindAShimInTheHomeFolder(t *testing.T) {
	home, cache := realPath(t.TempDir()), t.TempDir()
	write := func(name, data string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(home, name), []byte(data), 0o755))
		must(t, os.Chmod(filepath.Join(home, name), 0o755))
	}
	for _, version := range []string{"1.0", "2.0"} {
		write(".pyenv/versions/"+version+"/bin/toy", "#!/bin/sh\ncase $1 in --where) echo $0;; --version) echo toy "+version+";; *) . $1;; esac")
	}
	write(".pyenv/shims/toy", "#!/bin/sh\necho >>$HOME/calls\nexec $HOME/.pyenv/versions/$(cat $HOME/.pyenv/version)/bin/toy \"$@\"")
	write(".pyenv/version", "1.0")
	write("secret", "secret")
	t.Setenv("HOME", home)
	t.Setenv("PATH", home+"/.pyenv/shims:"+os.Getenv("PATH"))
	look := func(wantVersion string, wantCalls int) string {
		t.Helper()
		h := openHost(t, cache, `toy: {extensions: [.toy], tool: [toy], locate: ["{tool}", --where], version: ["{tool}", --version], run: ["{tool}", "{main}"]}`)
		p := build(t, h, tree{"a.toy": "cat " + home + "/secret || echo hidden"})
		if h.Pool.Level() != sandbox.None {
			wantOutput(t, p, "", "hidden")
		}
		if calls, _ := os.ReadFile(home + "/calls"); p.plan.Tool.Version != wantVersion || len(calls) != wantCalls {
			t.Errorf("got version %s after %d calls of the shim, want %s after %d", p.plan.Tool.Version, len(calls), wantVersion, wantCalls)
		}
		return p.Key
	}
	first := look("1.0", 1)
	if look("1.0", 1) != first {
		t.Error("the key is not stable")
	}
	write(".pyenv/version", "2.0\n")
	second := look("2.0", 2)
	write(".pyenv/versions/2.0/bin/toy", "#!/bin/sh\ncase $1 in --where) echo $0;; --version) echo toy 2.0.1;; *) . $1;; esac")
	if look("2.0.1", 3) == second || second == first {
		t.Error("the key ignores the toolchain's version")
	}
}

func TestPersonalFoldersAreNeverShownWhole(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	for _, folder := range []string{"/", "/opt", "/home", "/home/someone", "/home/other", "/home/someone/.local"} {
		if slices.Contains(installation(folder), folder) {
			t.Errorf("%s is shown", folder)
		}
	}
}

func TestVersionIn(t *testing.T) {
	for banner, want := range map[string]string{
		"g++ (Debian 12.2.0-14) 12.2.0\nCopyright": "12.2.0", "go version go1.26.8 linux/amd64": "1.26.8",
		"v20.20.2\n": "20.20.2", "rustc 1.95.0 (59807616e 2026-04-14)": "1.95.0", "javac 21\n": "21", "toy": "toy",
	} {
		if got := versionIn(banner); got != want {
			t.Errorf("%q: got %q, want %q", banner, got, want)
		}
	}
}

func TestLanguagesReportsEachToolchain(t *testing.T) {
	for _, info := range shared.Languages(t.Context()) {
		if (info.Err == nil) != (info.Version != "" && isProgram(info.Path)) {
			t.Errorf("got %+v", info)
		}
	}
	t.Setenv("PATH", t.TempDir())
	for _, info := range openHost(t, t.TempDir(), "").Languages(t.Context()) {
		wantOurError(t, info.Err, info.Name+" needs", "install")
	}
}

func TestCourseLanguageIsCleanedUpLikeABuiltInOne(t *testing.T) {
	h := openHost(t, t.TempDir(), shellLanguage)
	const work = "echo work"
	starter := tree{"main.sh": "echo starter", "check.py": "print()"}.zip(t)
	for want, files := range map[string]tree{
		"ignored starter.zip":    {"main.sh": work, "starter.zip": starter},
		"ignored broken.tar.gz":  {"main.sh": work, "broken.tar.gz": "not an archive"},
		"ignored hw.zip/old.zip": {"report.pdf": "%PDF", "hw.zip": tree{"main.sh": work, "old.zip": starter}.zip(t)},
		"ignored build":          {"main.sh": work, "build/main.sh": "echo stale"},
		"":                       {"main.sh": work, "tidy": "#!/usr/bin/python3\nprint()"},
	} {
		unpacked, err := submission.Unpack("hw", files.list()) // as a class does first
		must(t, err)
		for _, list := range [][]submission.File{files.list(), unpacked} {
			s, err := submission.FromFiles("hw", list)
			must(t, err)
			p, err := buildOnly(t, h, s, Settings{})
			must(t, err)
			wantOutput(t, p, "", "work")
			wantContains(t, strings.Join(p.Notes, "\n"), want)
		}
	}
	_, err := buildOnly(t, h, tree{"notes.tex": "see the zip", "hw.zip": "broken"}.source(t), Settings{})
	wantContains(t, wantError[*submission.UnusableError](t, err).Reason, "hw.zip is not a zip")
}

func TestTheTokeniserKnowsTheBuiltInExtensions(t *testing.T) {
	for _, l := range builtinLanguages() {
		if known := l.grammar().Extensions; l.Syntax != "" && !slices.Equal(known, l.Extensions) {
			t.Errorf("%s has %v in the table and %v in the tokeniser", l.ID, l.Extensions, known)
		}
	}
}

func TestNullWordsOfALanguageFileAreLeftOut(t *testing.T) {
	languages, err := builtinLanguages().with("course.yaml", []byte("c:\n  flags:\n    - -O2\n    - # -Wall\n    - ~\n    - -g\n"))
	must(t, err)
	if got := strings.Join(languages.byID("c").Flags, ","); got != "-O2,-g" {
		t.Errorf("got the flags %q", got)
	}
}
