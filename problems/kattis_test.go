package problems

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const modern = "problem_format_version: 2025-09\n"

var smallPackage = files{
	specFile: "name: Sum\n", "submissions/accepted/a.py": "",
	"data/sample/1.in": "sample\n", "data/sample/1.ans": "",
}.with(pairs("data/secret/1", "data/secret/2"))

func pairs(stems ...string) files {
	f := files{}
	for _, stem := range stems {
		f[stem+".in"], f[stem+".ans"] = "1\n", "1\n"
	}
	return f
}

func openPackage(t *testing.T, more files) *Problem {
	t.Helper()
	return mustOpen(t, smallPackage.with(more).write(t))
}

func TestPackageDefaults(t *testing.T) {
	p := openPackage(t, pairs("data/secret/10", "data/secret/1-b", "data/secret/a/1", "data/invalid_input/1").with(files{
		specFile: "# nothing\nlimits:\n", "problem_statement/problem.sv.tex": "", "problem_statement/problem.en.tex": `\problemname{A {B}}` + "\n",
		"input_format_validators/v.cpp": "", "input_format_validators/w/run": "", "input_format_validators/v.h": "", "data/secret/._1.in": "",
	}))
	wantEqual(t, []string{p.Name, p.Title, p.Statement, p.Spec}, []string{"sum", "A {B}", "problem_statement/problem.en.tex", ""})
	wantEqual(t, caseNames(p), "sample/1 secret/1-b secret/1 secret/10 secret/2 secret/a/1")
	wantEqual(t, scoring(p), "sample 0 each/1; secret 100 all/5<sample")
	wantEqual(t, []bool{p.Groups[0].Hidden, p.Groups[1].Hidden}, []bool{false, true})
	wantEqual(t, p.Compare, Compare{Mode: Tokens, IgnoreCase: true, KeepBOM: true})
	wantEqual(t, p.Validators, []Program{{Path: "input_format_validators/v.cpp", Protocol: Kattis}, {Path: "input_format_validators/w", Protocol: Kattis}})
	wantEqual(t, p.Limits, Limits{time.Minute, 181 * time.Second, 2 << 30, 8 << 20})
	wantEqual(t, p.DeriveTime, &DerivedTime{5, time.Second})

	p = openPackage(t, pairs("data/secret/1-b").with(files{specFile: modern + "name: {sv: Summa, en: Sum}\nlimits: {time_resolution: 0.1}\n"}))
	wantEqual(t, p.Title+" "+caseNames(p), "Sum sample/1 secret/1 secret/1-b secret/2")
	wantEqual(t, p.DeriveTime, &DerivedTime{2, 100 * time.Millisecond})
}

func TestPackageTimeLimit(t *testing.T) {
	for _, more := range []files{
		{specFile: modern + "limits: {time_limit: 2.3}", ".timelimit": "9"}, {".timelimit": "\ufeff2.3\r\n"}, {"domjudge-problem.ini": "name=a\ntimelimit='2.3'\n"},
	} {
		p := openPackage(t, more)
		wantEqual(t, []any{p.Limits.Time, p.DeriveTime == nil}, []any{2300 * time.Millisecond, true})
	}
}

func TestTellingTheFormatsApart(t *testing.T) {
	wantEqual(t, caseNames(openPackage(t, files{specFile: "name: sum\ncases: [{files: data/secret/*.in}]"})), "1 2")
	wantEqual(t, caseNames(mustOpen(t, pairs("data/secret/1").with(files{".timelimit": "1"}).write(t))), "secret/1")
	for source, want := range map[string]string{
		"csaes: []":                  `did you mean "cases"?`,
		"title: a\ncompare: tokens":  "the problem has no cases",
		"validator_flag: a":          `did you mean "validator_flags"?`,
		"limits: {time: 2s}":         `did you mean "time_limit"?`,
		"name: a\nlimits: {memory: ": "problem.yaml:2: not valid YAML",
	} {
		_, err := Open(smallPackage.with(files{specFile: source}).write(t))
		wantError(t, err, want)
	}
	_, err := Open(files{specFile: "name: a\nlicense: cc0\n"}.write(t))
	wantError(t, err, "this Kattis package has no secret cases")
}

func TestPackageValidators(t *testing.T) {
	p := openPackage(t, files{specFile: "validator_flags: float_tolerance 0.5 case_sensitive",
		"data/secret/testdata.yaml": "output_validator_flags: float_relative_tolerance 0 space_change_sensitive\ninput_validator_flags: n=1 m=2"})
	wantEqual(t, p.Compare, Compare{Mode: Float, Absolute: new(0.5), Relative: new(0.5), KeepBOM: true})
	wantEqual(t, p.Groups[0].Cases[0].Compare, nil)
	wantEqual(t, p.Groups[1].Cases[0].Compare, &Compare{Mode: Float, Absolute: new(0.5), Relative: new(0.0), KeepBOM: true, ExactSpace: true})
	wantEqual(t, p.Groups[1].Cases[0].ValidatorArgs, []string{"n=1", "m=2"})

	p = openPackage(t, files{specFile: "validation: custom\nvalidator_flags: a", "output_validators/x/x.cc": "", "output_validators/y.py": "",
		"data/testdata.yaml": "output_validator_flags: b"})
	wantEqual(t, p.Compare.Checkers, []Program{{"output_validators/x", "", Kattis, []string{"a"}}, {"output_validators/y.py", "", Kattis, []string{"a"}}})
	wantEqual(t, p.Groups[1].Cases[0].CheckerArgs, []string{"b"})

	p = openPackage(t, files{specFile: modern + "type: [pass-fail, interactive]", "output_validator/x.cc": "", "input_validators/v.py": "", "data/secret/3.in": "",
		"data/secret/test_group.yaml": "output_validator_args: [a b]", "data/secret/2.yaml": "output_validator_args: [c]\ninput_validator_args: {v: [d]}"})
	wantEqual(t, p.Interactor, &Program{Path: "output_validator", Protocol: Kattis})
	cases := p.Groups[1].Cases
	wantEqual(t, [][]string{cases[0].CheckerArgs, cases[1].CheckerArgs, cases[1].ValidatorArgs}, [][]string{{"a b"}, {"c"}, {"d"}})
}

func TestPackageDataIsRawOnlyWhenItIsNotText(t *testing.T) {
	for answer, raw := range map[string]bool{
		"1": false, "1\r\n": false, "\xff\xfe3\x00": false, "a" + strings.Repeat("😀", sniffSize): false,
		"caf\xe9": true, strings.Repeat("\x81", 2*sniffSize): true,
	} {
		if got := openPackage(t, files{"data/sample/1.ans": answer}).Groups[0].Cases[0].Raw; got != raw {
			t.Errorf("answer %.20q: Raw is %v", answer, got)
		}
	}
}

func TestPackageLanguages(t *testing.T) {
	p := openPackage(t, files{specFile: modern + "languages: [python3, cpp, haskell]", "include/default/a.txt": "", "include/python3/b.py": ""})
	wantEqual(t, p.Allow, []string{"python", "cpp"})
	wantEqual(t, []Language{p.Languages["python"], p.Languages["cpp"]}, []Language{{Include: "include/python3", Limits: p.Limits}, {Include: "include/default", Limits: p.Limits}})
}

func expectations(p *Problem) string {
	var lines []string
	for _, s := range p.Submissions {
		lines = append(lines, fmt.Sprint(strings.TrimPrefix(s.Path, "submissions/"), " ", s.Expect, s.Permit, s.Language))
	}
	return strings.Join(lines, "\n")
}

func TestPackageSubmissions(t *testing.T) {
	labelled := files{"submissions/wrong_answer/d/a.c": "", "submissions/time_limit_exceeded/a.c": "", "submissions/run_time_error/a.c": "", "submissions/slow/a.c": ""}
	p := openPackage(t, labelled.with(files{"submissions/accepted/a.hs": "", "submissions/accepted/old.py": "#!/usr/bin/python2\n",
		"input_validators/v.ctd": "", "data/secret/9.ans": "", specFile: "colour: red"}))
	wantEqual(t, expectations(p), `accepted/a.py [AC] []
run_time_error/a.c [RE MLE OLE] [WA TLE]
time_limit_exceeded/a.c [TLE] [WA]
wrong_answer/d [WA] []`)
	wantEqual(t, p.Warnings, []string{
		`problem.yaml:1: the unknown key "colour" is ignored`,
		"skipped, in Python 2: submissions/accepted/old.py",
		"skipped, not in a supported language: input_validators/v.ctd, submissions/accepted/a.hs",
		"skipped, under an unknown label: submissions/slow/a.c",
		"skipped, with no .in file beside it: data/secret/9.ans",
	})

	p = openPackage(t, labelled.with(files{specFile: modern, submissionsFile: `
wrong_answer: {permitted: [AC, WA, RTE]}
time_limit_exceeded/*: {permitted: [AC, WA, TLE]}
slow/a.{c,py}: {permitted: [AC, TLE], language: cpp}
`}))
	wantEqual(t, expectations(p), `accepted/a.py [AC] []
run_time_error/a.c [RE MLE OLE] []
slow/a.c [AC TLE] []cpp
time_limit_exceeded/a.c [TLE] []
wrong_answer/d [WA] [RE MLE OLE]`)
}

func TestPackageRefusals(t *testing.T) {
	for want, more := range map[string]files{
		"unknown version of the Kattis format": {specFile: "problem_format_version: 2031-01"},
		"multi-pass":                           {specFile: modern + "type: multi-pass"},
		"submit-answer":                        {specFile: modern + "type: submit-answer"},
		"lower is better":                      {specFile: "type: scoring\ngrading: {objective: min}"},
		"size of the source code":              {specFile: "limits: {code: 1}"},
		"static validators":                    {"static_validator/a.py": ""},
		"custom graders":                       {"data/testdata.yaml": "grading: custom"},
		"command-line arguments":               {"data/secret/1.yaml": "args: [a]"},
		"files that a case gives":              {"data/secret/1.files/a": ""},
		"which fails a case":                   {"data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted"},
		"pass-fail problem cannot have":        {specFile: modern, "data/secret/test_group.yaml": "max_score: 5"},
		"needs an output validator":            {specFile: "validation: custom"},
		"validator in Python 2":                {specFile: "validation: custom", "output_validators/a.py2": ""},
		"{{constants}}":                        {specFile: modern + "constants: {n: 5}", "output_validator/a.c": "int n = {{n}};"},
		`has no flag "case_sensitiv"`:          {specFile: "validator_flags: case_sensitiv"},
		"needs a number after it":              {specFile: "validator_flags: float_tolerance"},
		"set twice":                            {specFile: modern, "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1, float_absolute_tolerance, 2]"},
		"3.in: has no .ans":                    {"data/secret/3.in": ""},
		"gone: is a link to something":         {"data/secret/gone": "-> nowhere"},
		"too many levels":                      {"data/secret/loop": "-> ."},
		".timelimit: the time limit must be":   {".timelimit": "2,5"},
		"states no time limit":                 {"submissions/accepted/a.py": "#!python2"},
		"permits no supported language":        {specFile: modern + "languages: [haskell]"},
	} {
		_, err := Open(smallPackage.with(more).write(t))
		wantError(t, err, want)
	}
}
