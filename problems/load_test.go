package problems

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"
)

const everyKey = `format: 1
name: sum
title: 두 수의 합
statement: ./statement.md
limits: {time: 500ms, memory: 1GiB, output: 64KiB}
derive_time: {multiplier: 3, resolution: 100ms}
reference: ok.py
generator: builtin:two-cart
validator: [builtin:two-cart, {path: check.cpp, protocol: kattis, args: -n 5}]
interactor: {path: lib, protocol: testlib}
compare: {checker: [check.cpp, {path: ok.py, protocol: kattis}], protocol: testlib, args: [a b]}
allow: [java, kotlin]
languages:
  java: {driver: ok.py, include: lib, limits: {time: 2s}}
raw: true
withheld: 3
groups:
  - name: samples
    points: 0
    raw: false
    cases:
      - name: small
        input: |
          1 2
        answer: ""
  - name: large
    points: 99.5
    hidden: true
    scoring: prefix
    requires: samples
    compare: {float: 1e-6}
    validator_args: big
    checker_args: [x]
    cases:
      - {input_file: data/1.in, answer_file: data/2.out, compare: {mode: tokens, ignore_case: true}, checker_args: []}
      - {name: random, generate: "3 4", seed: 7, count: 2}
      - {files: "data/*.in", name: old}
submissions:
  - {path: ok.py, expect: AC}
  - {path: lib, expect: [RE, MLE], permit: WA, language: c, hint: Too deep.}
`

func TestEveryKey(t *testing.T) {
	got := mustLoad(t, everyKey)
	float := &Compare{Mode: Float, Absolute: new(1e-6), Relative: new(1e-6)}
	large := func(c Case) Case {
		c.Raw, c.ValidatorArgs = true, []string{"big"}
		if c.Compare == nil {
			c.Compare, c.CheckerArgs = float, []string{"x"}
		}
		return c
	}
	wantEqual(t, got, &Problem{
		Name: "sum", Title: "두 수의 합", Statement: "statement.md", FS: got.FS, Spec: specFile, Withheld: 3, stated: got.stated,
		Limits:     Limits{500 * time.Millisecond, 2500 * time.Millisecond, 1 << 30, 64 << 10},
		DeriveTime: &DerivedTime{3, 100 * time.Millisecond},
		Reference:  &Program{Path: "ok.py"}, Generator: &Program{Builtin: "two-cart"}, Interactor: &Program{Path: "lib", Protocol: Testlib},
		Validators: []Program{{Builtin: "two-cart"}, {Path: "check.cpp", Protocol: Kattis, Args: []string{"-n", "5"}}},
		Compare: Compare{Mode: Checker, Checkers: []Program{
			{Path: "check.cpp", Protocol: Testlib, Args: []string{"a b"}}, {Path: "ok.py", Protocol: Kattis, Args: []string{"a b"}}}},
		Allow:     []string{"java", "kotlin"},
		Languages: map[string]Language{"java": {Driver: "ok.py", Include: "lib", Limits: Limits{2 * time.Second, 7 * time.Second, 1 << 30, 64 << 10}}},
		Groups: []Group{
			{Name: "samples", Scoring: Each, Cases: []Case{{Name: "small", Line: 22, Input: Data{Inline: true, Text: "1 2\n"}, Answer: Data{Inline: true}}}},
			{Name: "large", Points: 99.5, Hidden: true, Scoring: Prefix, Requires: []string{"samples"}, Cases: []Case{
				large(Case{Name: "2", Line: 35, Input: Data{File: "data/1.in"}, Answer: Data{File: "data/2.out"}, Compare: &Compare{Mode: Tokens, IgnoreCase: true}}),
				large(Case{Name: "random-1", Line: 36, Generate: &Generate{[]string{"3", "4"}, 7}}),
				large(Case{Name: "random-2", Line: 36, Generate: &Generate{[]string{"3", "4"}, 8}}),
				large(Case{Name: "old-1", Line: 37, Input: Data{File: "data/1.in"}, Answer: Data{File: "data/1.ans"}}),
				large(Case{Name: "old-2", Line: 37, Input: Data{File: "data/2.in"}, Answer: Data{File: "data/2.out"}}),
			}},
		},
		Submissions: []Submission{{Path: "ok.py", Expect: []string{"AC"}},
			{Path: "lib", Language: "c", Expect: []string{"RE", "MLE"}, Permit: []string{"WA"}, Hint: "Too deep."}},
	})
}

func TestDefaults(t *testing.T) {
	p := mustLoad(t, "cases: [{input: a, answer: b}, {name: 1, input: a, answer: b}, {input: a, answer: b}]")
	wantEqual(t, p.Limits, Limits{time.Second, 4 * time.Second, 256 << 20, 8 << 20})
	wantEqual(t, p.Compare, Compare{Mode: Lines})
	wantEqual(t, scoring(p), "cases 3 each/3")
	wantEqual(t, caseNames(p), "2 1 3")
	wantEqual(t, scoring(mustLoad(t, "groups: [{cases: []}, {cases: [{files: data/*.in}]}]")), "group-1 0 each/0; group-2 2 each/2")
}

func TestTitleIsSafeToShow(t *testing.T) {
	for source, want := range map[string]string{`"a\n b\e"`: "a b⟨ESC⟩", "👨\u200d💻": "👨\u200d💻", `""`: "problem"} {
		wantEqual(t, mustLoad(t, oneCase+"title: "+source).Title, want)
	}
}

func TestStatedWallIsNotLoweredForALanguage(t *testing.T) {
	p := mustLoad(t, "limits: {wall: 20s}\nlanguages: {c: {limits: {time: 2s}}, java: {limits: {time: 10s}}}\n"+oneCase)
	wantEqual(t, []time.Duration{p.LimitsFor("c").Wall, p.LimitsFor("java").Wall}, []time.Duration{20 * time.Second, 31 * time.Second})
}

func TestDataIsTextAsWritten(t *testing.T) {
	for _, s := range []string{"010", "1.10", "1e3", "no", "null", "~", "2024-01-01", "0x1F", "-0", ".inf", "1  2", "가 나", "<<"} {
		c := mustLoad(t, fmt.Sprintf("cases:\n- name: %[1]s\n  input: %[1]s # a comment\n  answer: &a\n    %[1]s\n", s)).Groups[0].Cases[0]
		wantEqual(t, []string{c.Name, c.Input.Text, c.Answer.Text}, []string{s, s, s})
	}
	for source, want := range map[string]string{
		`"a\r\nb"`: "a\r\nb", "'it''s so'": "it's so", `"a \" b"`: `a " b`, "\"a \\\n    b\"": "a b", "'a b\n\n    c'": "a b\nc",
		">\n    a\n    b\n": "a b\n", "!!binary /wA=": "\xff\x00", "!!str 1 2": "1 2",
	} {
		wantEqual(t, mustLoad(t, "cases:\n- answer: x\n  input: "+source).Groups[0].Cases[0].Input.Text, want)
	}
}

func TestAnchorsAndMerges(t *testing.T) {
	p := mustLoad(t, "cases:\n- &first {input: &in 1 2, answer: 3}\n- {<<: *first, answer: 4}\n- *first\n- {input: *in, answer: 5}\n")
	var got []string
	for _, c := range p.Groups[0].Cases {
		got = append(got, fmt.Sprintf("%d:%s=%s", c.Line, c.Input.Text, c.Answer.Text))
	}
	wantEqual(t, got, []string{"2:1 2=3", "3:1 2=4", "4:1 2=3", "5:1 2=5"})
}

func TestHoweverItWasSaved(t *testing.T) {
	crlf := strings.ReplaceAll(everyKey, "\n", "\r\n")
	saved := []string{crlf, "\ufeff" + crlf, strings.ReplaceAll(everyKey, "\n", "\r"), strings.TrimSpace(everyKey), everyKey + "---\n"}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		saved = append(saved, wide)
	}
	want := mustLoad(t, everyKey)
	for _, source := range saved {
		got := mustLoad(t, source)
		got.FS = want.FS
		wantEqual(t, got, want)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{2_000, 10_000} {
		var source strings.Builder
		source.WriteString("cases:\n")
		for i := range count {
			fmt.Fprintf(&source, "  - name: case-%d\n    input: |\n      %d 2\n      3 4\n    answer: %d 5\n", i, i, i)
		}
		b.Run(fmt.Sprintf("cases=%d/load", count), func(b *testing.B) {
			for b.Loop() {
				if p, err := loadSource(source.String()); err != nil || len(p.Groups[0].Cases) != count {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprintf("cases=%d/baseline-yaml-alone", count), func(b *testing.B) {
			for b.Loop() {
				if err := yaml.Unmarshal([]byte(source.String()), new(yaml.Node)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestStatedLimitsStandBesideADerivedOne(t *testing.T) {
	const rest = "derive_time: {multiplier: 2}\nsubmissions: [{path: a, expect: AC}]\ncases: [{input: a, answer: a}]\n"
	for spec, want := range map[string][2]time.Duration{
		"limits: {time: 10s}":                                            {2, 7},
		"limits: {time: 10s, wall: 20s}":                                 {2, 20},
		"limits: {time: 10s, wall: 31s}":                                 {2, 31},
		"limits: {time: 10s}\nlanguages: {c: {limits: {wall: 12s}}}":     {2, 12},
		"limits: {time: 10s}\nlanguages: {c: {limits: {time: 10s}}}":     {10, 31},
		"limits: {time: 10s}\nlanguages: {c: {limits: {memory: 64MiB}}}": {2, 7},
	} {
		p, err := Load(fstest.MapFS{"problem.yaml": {Data: []byte(rest + spec)}, "a": {}}, "problem.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if l := p.LimitsAt("c", 2*time.Second); l.Time != want[0]*time.Second || l.Wall != want[1]*time.Second {
			t.Errorf("%s: got %v", spec, l)
		}
	}
}
