package problems

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/base/yamlfile"
)

const oneCase = "cases: [{input: a, answer: b}]\n"

// fault is a file with one thing wrong, and the start of the message about it.
type fault struct{ source, want string }

// shapeFaults are those that the JSON Schema must find too.
var shapeFaults = []fault{
	{"titel: x\n" + oneCase, "1: unknown key \"titel\" in the file\n  hint: did you mean \"title\"?"},
	{"cases:\n- input: a\n  anwser: b\n", "3: unknown key \"anwser\" in a case\n  hint: did you mean \"answer\"?"},
	{"title: x\n", "1: the problem has no cases"},
	{"cases: []\n", "1: the problem has no cases"},
	{"- a\n", "1: the file must be a mapping"},
	{"format: 2\nnew_key: 1\n", "1: this problem is in format 2, and this grader reads format 1"},
	{"limits: {time: 2}\n" + oneCase, "1: time must be a number with a unit of time"},
	{"limits: {time: -1s}\n" + oneCase, "1: time must be from 1ms to 1h"},
	{"limits: {memory: 256}\n" + oneCase, "1: memory must be a number with a unit of size"},
	{"compare: token\n" + oneCase, "1: compare cannot be \"token\"\n  hint: did you mean \"tokens\"?"},
	{"compare: float\n" + oneCase, "1: float needs a tolerance"},
	{"compare: {float: nan}\n" + oneCase, "1: float must be a number from 0"},
	{"compare: {float: -1}\n" + oneCase, "1: float must be a number from 0"},
	{"compare: {ignore_case: true}\n" + oneCase, "1: compare has no mode"},
	{"compare: {checker: check.cpp}\n" + oneCase, "1: the checker needs a protocol"},
	{"compare: {mode: tokens, protocol: kattis}\n" + oneCase, "1: protocol needs a checker"},
	{"interactor: ok.py\n" + oneCase, "1: the interactor needs a protocol"},
	{"interactor: {path: ok.py}\n" + oneCase, "1: the interactor needs a protocol"},
	{"validator: {protocol: kattis}\n" + oneCase, "1: validator has no path"},
	{"reference: ../ok.py\n" + oneCase, `1: reference: "../ok.py" is outside the problem's folder`},
	{"reference: /ok.py\n" + oneCase, `1: reference: "/ok.py" is outside the problem's folder`},
	{`statement: lib\a.h` + "\n" + oneCase, `1: statement: "lib\a.h" holds a backslash`},
	{"allow: []\n" + oneCase, "1: allow is empty"},
	{"languages: [java]\n" + oneCase, "1: languages holds settings by language"},
	{"submissions: [{path: ok.py}]\n" + oneCase, "1: a submission needs path and expect"},
	{"submissions: [{path: ok.py, expect: RTE}]\n" + oneCase, "1: expect cannot be \"RTE\"\n  hint: did you mean \"RE\"?"},
	{"groups: [{cases: []}]\n" + oneCase, "2: a problem has groups or cases, not both"},
	{"groups:\n- points: -1\n  " + oneCase, "2: points must be a number from 0"},
	{"groups:\n- points: 2,5\n  " + oneCase, "2: points must be a number from 0"},
	{"groups:\n- hidden: ture\n  " + oneCase, "2: hidden must be true or false"},
	{"groups:\n- name: a\n", "2: this group has no cases"},
	{"cases: [{answer: b}]", "1: this case has no input"},
	{"cases: [{input: [1, 2], answer: b}]", "1: input must be text"},
	{"cases: [{input: a, input_file: ok.py, answer: b}]", "1: a case cannot have both input and input_file"},
	{"cases: [{input: a, answer: b, seed: 1}]", "1: seed is only for a case with generate"},
	{"cases: [{files: data/*.in, answer: b}]", "1: answer cannot go with files"},
	{`cases: [{name: "a\nb", input: a, answer: b}]`, `1: the name "a⟨LF⟩b" holds a line break`},
	{"reference: ok.py\ngenerator: ok.py\ncases: [{generate: a, count: 2.5}]", "3: count must be a whole number"},
}

var otherFaults = []fault{
	{"", " is empty"},
	{"title: a\n" + oneCase + "title: b\n", `3: "title" is given twice; the first is on line 1`},
	{oneCase + "---\ntitle: b\n", "2: a second YAML document"},
	{oneCase + "\n# \xc7\xd1\xb1\xdb\n", "3: this line is not UTF-8"},
	{"title: x\ncases:\n  - input: a\n    answer: b\n   name: c\n\n", "5: not valid YAML"},
	{"cases:\n  - input: a\n\tanswer: b\n", "3: not valid YAML: found a tab character that violates indentation\n  hint: indent with spaces"},
	{"cases:\n- input: a\n  answer: *b\n\n", "3: not valid YAML: unknown anchor"},
	{"cases:\n- input: a\n  answer: \x1b\n\n", "3: not valid YAML: control characters"},
	{"cases:\n- input: \"a\n  answer: b\n", "2: not valid YAML: found unexpected end of stream\n  hint: close the quotes"},
	{"```yaml\n" + oneCase + "```\n", "1: not valid YAML: found character that cannot start any token\n  hint: remove the ``` lines"},
	{"format: 1\ntitle:\u00a0a\n" + oneCase, "2: not valid YAML: could not find expected ':'\n  hint: this line holds no-break"},
	{"title:\u00a0a\n" + oneCase, "2: not valid YAML: mapping values are not allowed in this context\n  hint: the line above has a no-break"},
	{"cases: &a [*a]", "1: the alias *a is inside its own anchor"},
	{"cases:\n- input: a\n  answer:\n", "3: answer has no value\n  hint: write answer: \"\""},
	{"cases:\n- input: a\n  answer: #.#\n", "3: answer has no value"},
	{"cases:\n- input: a\n  answer: !b c\n", `3: answer starts with "!b"`},
	{"cases:\n- answer: a\n  input:\n    1 2\n    3 4\n", "3: input runs over several lines"},
	{"cases:\n- answer: a\n  input: 1\n\n    2\n", "3: input runs over several lines"},
	{"cases:\n- answer: a\n  input: \"1\n    2\"\n", "3: input runs over several lines"},
	{"cases: [{input: a}]", "1: this case has no answer"},
	{"cases: [{generate: a, answer: b}]", "1: generate needs a generator"},
	{"generator: ok.py\ncases: [{generate: a, count: 2, answer: b}]", "2: one answer cannot serve several"},
	{"reference: ok.py\ngenerator: ok.py\ncases: [{generate: a, seed: 9223372036854775807, count: 2}]", "3: seed plus count"},
	{"reference: ok.py\ngenerator: ok.py\ncases:\n" + strings.Repeat("- {generate: a, count: 60000}\n", 1000), "5: the problem has more than 100000 cases"},
	{"cases:\n- {name: 1, input: a, answer: b}\n- {files: data/*.in}\n", `3: two cases are named "1"; the first is on line 2`},
	{`cases: [{name: "a\e[0m", input: a, answer: b}]`, `1: the name "a⟨ESC⟩[0m" holds`},
	{"cases: [{files: data/*.txt}]", "1: files matches nothing"},
	{"cases: [{files: data/*}]", "1: files matches the answer file"},
	{"cases: [{files: lib/*.h}]", `1: "lib/a.h" has no .ans or .out file`},
	{"cases: [{input_file: data/1.im, answer: b}]", "1: input_file: \"data/1.im\" does not exist\n  hint: did you mean \"data/1.in\"?"},
	{"cases: [{input_file: data, answer: b}]", `1: input_file: "data" is a folder`},
	{"languages: {c: {include: .}}\n" + oneCase, "1: include names no file"},
	{"reference: builtin:twocart\n" + oneCase, "1: there is no builtin \"twocart\"\n  hint: did you mean \"two-cart\"?"},
	{"limits: {time: 2s, wall: 1s}\n" + oneCase, "1: wall (1s) is less than time (2s)"},
	{"limits: {memory: 256B}\n" + oneCase, "1: memory must be from 1 MiB"},
	{"compare: {mode: lines, ignore_case: true}\n" + oneCase, "1: ignore_case needs mode tokens or float"},
	{"derive_time: {}\n" + oneCase, "1: derive_time needs a submission"},
	{"name: a/b\n" + oneCase, "1: the problem's name cannot be a path"},
	{"groups:\n- points: 1\n  " + oneCase + "- " + oneCase, "4: this group has no points, but the one on line 2 has"},
	{"groups:\n- points: 1\n  " + oneCase + "- {points: 1, cases: []}\n", "4: this group has points but no cases"},
	{"groups:\n- {name: a, cases: []}\n- requires: a\n  " + oneCase, `3: the required group "a" has no cases`},
	{"groups:\n- name: a\n  requires: a\n  " + oneCase, `3: no earlier group is named "a"`},
	{"groups:\n- {name: a, cases: []}\n- name: a\n  " + oneCase, `3: two groups are named "a"`},
	{oneCase + "#" + strings.Repeat(" ", yamlfile.MaxSize), " is larger than 16 MiB"},
	{oneCase + "languages: {" + manyKeys(1001) + "}", "2: languages has more than 1000 keys"},
	{aliasBomb(), "7: with aliases expanded"},
}

func manyKeys(count int) (source string) {
	for i := range count {
		source += fmt.Sprintf("k%d: {}, ", i)
	}
	return source
}

func aliasBomb() string {
	source := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		source += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	return source
}

func TestEachFaultGetsOneMessage(t *testing.T) {
	for _, f := range append(otherFaults, shapeFaults...) {
		_, err := loadSource(f.source)
		if err == nil || !strings.HasPrefix(err.Error(), "problem.yaml:"+f.want) || strings.Contains(err.Error(), "\nproblem.yaml") {
			t.Errorf("%.200q\ngot  %v\nwant problem.yaml:%s", f.source, err, f.want)
		}
	}
}

func TestAllFaultsComeAtOnceInOrder(t *testing.T) {
	_, err := loadSource("cases:\n- {input: a}\nlimits: {time: fast}\nstatement: gone.md\nextra: 1\n")
	var places []string
	for line := range strings.Lines(fmt.Sprint(err)) {
		if place, _, _ := strings.Cut(line, " "); place != "" {
			places = append(places, place)
		}
	}
	wantEqual(t, places, []string{"problem.yaml:2:", "problem.yaml:3:", "problem.yaml:4:", "problem.yaml:5:"})

	_, err = loadSource("cases:\n" + strings.Repeat("- {input: a}\n", 80))
	wantError(t, err, "problem.yaml:51:", "and 30 more")
}

func FuzzLoad(f *testing.F) {
	f.Add(everyKey)
	f.Add("problem_format_version: 2025-09\nname: {sv: a}\nlimits: {time_multipliers: {ac_to_time_limit: 2}}\ntype: [scoring]\nconstants: {a: 1}\n")
	for _, fault := range shapeFaults {
		f.Add(fault.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := loadSource(source)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r") {
				t.Errorf("the error is not safe to show: %q", err)
			}
			return
		}
		seen := map[string]bool{}
		for _, g := range p.Groups {
			for _, c := range g.Cases {
				if c.Name == "" || seen[c.Name] || c.Input.Absent() == (c.Generate == nil) {
					t.Errorf("loaded a broken case: %+v", c)
				}
				seen[c.Name] = true
			}
		}
	})
}
