package problems

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// said returns the refusal, or else the warnings.
func said(arg string) string {
	p, err := Open(arg)
	if err != nil {
		return "refused: " + err.Error()
	}
	defer p.Close() //nolint:errcheck // only read
	return strings.Join(p.Warnings, "\n")
}

func TestPackageSettingsAreNamed(t *testing.T) {
	for want, more := range map[string]files{
		`special_compare names the checker "anyorder"`: {domjudgeFile: "special_compare='anyorder'"},
		"special_run":                      {domjudgeFile: "\ufeffspecial_run = \"twice\"\r\n"},
		"combined_run_compare":             {domjudgeFile: "combined_run_compare=1"},
		"special_compare_args cannot be":   {domjudgeFile: "special_compare_args=anyorder"},
		"points = 5":                       {domjudgeFile: "points=5"},
		`unknown key "time_factor"`:        {domjudgeFile: "time_factor=2"},
		"has no =":                         {domjudgeFile: "timelimit: 2"},
		"given twice":                      {domjudgeFile: "timelimit=2\ntimelimit=3"},
		".timelimit (2 s) disagrees":       {domjudgeFile: "timelimit=3", ".timelimit": "2"},
		"time limit in .timelimit (9 s)":   {specFile: modern + "limits: {time_limit: 1}", ".timelimit": "9"},
		"with memlimit":                    {specFile: "limits: {memory: 64}", domjudgeFile: "memlimit=1024"},
		"with special_compare_args":        {specFile: "validator_flags: case_sensitive", domjudgeFile: "special_compare_args=space_change_sensitive"},
		"with time_multiplier":             {specFile: "limits: {time_multiplier: 3, time_multipliers: {ac_to_time_limit: 2}}"},
		`did you mean "ac_to_time_limit"`:  {specFile: modern + "limits: {time_multipliers: {ac_to_timelimit: 2}}"},
		"with validation: default":         {specFile: modern + "validation: default", "output_validator/a.py": ""},
		"with output_validators/":          {specFile: modern, "output_validator/a.py": "", "output_validators/b.py": ""},
		"with data/testdata.yaml":          {"data/testdata.yaml": "output_validator_flags: case_sensitive", "data/test_group.yaml": ""},
		"has both output_validator_args":   {"data/testdata.yaml": "output_validator_flags: case_sensitive\noutput_validator_args: []"},
		"accept_score is not applied, as":  {"data/secret/testdata.yaml": "accept_score: 5"},
		"not applied to a single case":     {specFile: modern + "type: scoring", "data/secret/1.yaml": "max_score: 5"},
		"knows: data/secret/testdata.yml":  {"data/secret/testdata.yml": "output_validator_flags: case_sensitive"},
		"knows: data/secret/3.in.gz":       {"data/secret/3.in.gz": ""},
		"limits.compilation_time is not":   {specFile: "limits: {compilation_time: 1}"},
		"libraries is not applied":         {specFile: "libraries: [gmp]"},
		"graders is not used":              {"graders/g.py": ""},
		"checker.cpp is not used":          {"checker.cpp": ""},
		"output-validators is not read":    {"output-validators/a.py": ""},
		"problem.yml is not read":          {"problem.yml": "validation: custom"},
		"was a link":                       {"data/secret/2.in": "../sample/1.in"},
		"Git LFS pointer":                  {"data/secret/2.in": "version https://git-lfs.github.com/spec/v1\n"},
		"git add the link and its target)": {"input_validators/v/v.c": "", "input_validators/v/v.h": "-> ../../../v.h", "../v.h": ""},
	} {
		if got := said(smallPackage.with(more).write(t)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDOMjudgeSettingsAreHonoured(t *testing.T) {
	p := openPackage(t, files{".timelimit": "2", domjudgeFile: strings.Repeat("; a comment\n", 500) +
		"name='a=b'\ntimelimit=2.0 ; seconds\nmemlimit=\"65536\"\noutputlimit=4\npoints=1\nspecial_compare=''\nspecial_compare_args='case_sensitive'\n"})
	wantEqual(t, p.Limits, Limits{2 * time.Second, 7 * time.Second, 64 << 20, 4 << 10})
	wantEqual(t, p.Compare, Compare{Mode: Tokens, KeepBOM: true})
	wantEqual(t, p.Warnings, nil)
	p = openPackage(t, files{specFile: "validation: custom", "output_validators/a.py": "", domjudgeFile: "special_compare=sum_cmp"})
	wantEqual(t, p.Warnings, nil)
}

func TestOtherJudgesFoldersAreNamed(t *testing.T) {
	for want, tree := range map[string]files{
		"this is a DMOJ problem, and init.yml is not read": pairs("1").with(files{"init.yml": "test_cases: []"}),
		"this is a DMOJ problem (it":                       {"init.yml": "", "cases.zip": ""},
		"this is a Polygon problem (it":                    {"problem.xml": "", "tests/01": "", "tests/01.a": ""},
		"this is a CMS problem (it":                        {"task.yaml": "", "input/input0.txt": "", "Makefile.in": ""},
		"this is a DOMjudge problem, and":                  pairs("1").with(files{domjudgeFile: "timelimit=5"}),
		".timelimit is not used":                           pairs("1").with(files{".timelimit": "5"}),
		"tests/check.cpp is not used":                      pairs("tests/1").with(files{"tests/check.cpp": ""}),
		"the cases in tests are not used":                  pairs("1", "tests/2"),
	} {
		for _, arg := range []string{tree.write(t), tree.zip(t, "a.zip", "sum/")} {
			if got := said(arg); !strings.Contains(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
	_, err := Open(filepath.Join(files{"init.yml": "test_cases: []"}.write(t), "init.yml"))
	wantError(t, err, "DMOJ")
}

func TestLinksInsideAPackage(t *testing.T) {
	tree := smallPackage.with(files{"lib/src/v.c": "", "input_validators/v/src": "-> ../../lib/src", "data/secret/2.in": "-> ../../../sum/data/sample/1.in"})
	for _, arg := range []string{tree.write(t), tree.zip(t, "a.zip", "sum/")} {
		p := mustOpen(t, arg)
		data, err := fs.ReadFile(p.FS, "data/secret/2.in")
		wantEqual(t, []any{string(data), err, len(p.Validators), len(p.Warnings)}, []any{"sample\n", nil, 1, 0})
	}
	_, err := Open(smallPackage.with(files{"data/testdata.yaml": "-> gone.yaml"}).zip(t, "a.zip", ""))
	wantError(t, err, "testdata.yaml")
}

func TestLinksWithinARepository(t *testing.T) {
	testkit.Need(t, "git")
	for _, version := range []string{"2", "4"} {
		dir := smallPackage.with(files{"../shared/v.h": "shared", "../shared/more/1.in": "", "../shared/more/1.ans": "", "../.env": "secret", "../../host": "secret",
			"input_validators/v/v.c": "", "input_validators/v/v.h": "-> ../../../shared/v.h", "data/secret/more": "-> ../../../shared/more",
			"env": "-> ../.env", "git": "-> ../.git/config", "untracked": "-> ../grades.csv", "host": "-> ../../host"}).inFolder("contest/sum").write(t)
		dir = filepath.Join(dir, "contest", "sum")
		for _, args := range [][]string{{"init"}, {"add", "-f", "."}, {"update-index", "--index-version", version}} {
			git := exec.Command("git", args...)
			git.Dir, git.Env = filepath.Dir(dir), []string{"GIT_CONFIG_NOSYSTEM=1"}
			testkit.Must(t, git.Run())
		}
		testkit.Must(t, os.WriteFile(filepath.Join(dir, "../grades.csv"), []byte("secret"), 0o644))
		testkit.Must(t, os.Symlink("../shared/v.h", filepath.Join(dir, "downloaded")))

		p := mustOpen(t, dir)
		data, err := fs.ReadFile(p.FS, "input_validators/v/v.h")
		wantEqual(t, []any{string(data), err, len(p.Validators), len(p.Warnings)}, []any{"shared", nil, 1, 0})
		wantEqual(t, caseNames(p), "sample/1 secret/1 secret/2 secret/more/1")
		for _, link := range []string{"env", "git", "untracked", "host", "downloaded"} {
			_, err := fs.ReadFile(p.FS, link)
			wantError(t, err, "escapes")
		}

		// An index that came with a download may list any name, but cannot know the content.
		testkit.Must(t, os.WriteFile(filepath.Join(dir, "../shared/v.h"), []byte("secret"), 0o644))
		_, err = fs.ReadFile(mustOpen(t, dir).FS, "input_validators/v/v.h")
		wantError(t, err, "escapes")
	}
}

func (f files) inFolder(dir string) files {
	moved := files{}
	for name, content := range f {
		moved[filepath.Join(dir, name)] = content
	}
	return moved
}
