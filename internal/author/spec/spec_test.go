package spec

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gopkg.in/yaml.v3"

	"grader/problems"
)

var pieces = []string{" ", " ", "  ", "\t", "\n", "\n", "\n", "\r", "\r\n", "a", "1 2", "010", "*", "#", " #", ": ", "- ", "---", "...", "|", ">", "'", `"`, `\`,
	"null", "~", "{", "]", ",", "?", "&x", "!", "%", "<<", "한글", "😀", "\u0085", "\u00a0", "\u2028", "\ufeff", "\ufffd", "\x1b", "\x7f"}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func awkward(r *rand.Rand) string {
	from := pieces[:pick(r, 7, 16, len(pieces))]
	var s strings.Builder
	for range r.IntN(7) {
		s.WriteString(pick(r, pick(r, from...), pick(r, from...), "x", "y\n"))
	}
	return s.String()
}

func TestScalarAndWordReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	blocks := 0
	for range 10_000 {
		s := awkward(r) + pick(r, "", "", "", "", "", "", "\xff", "\x00")
		scalar := Scalar(s, 4)
		if strings.HasPrefix(scalar, "|") {
			blocks++
		}
		word := strings.ToValidUTF8(s, "")
		source := fmt.Sprintf("- a: %s\n\n  # a comment\n  b: [%s]\n", scalar, Word(word))
		var got []map[string]any
		if err := yaml.Unmarshal([]byte(source), &got); err != nil || !reflect.DeepEqual(got, []map[string]any{{"a": s, "b": []any{word}}}) {
			t.Fatalf("%q was written as\n%s\nand read as %q (%v)", s, source, got, err)
		}
	}
	if blocks < 500 {
		t.Errorf("only %d strings became blocks", blocks)
	}
}

func TestScalarStyle(t *testing.T) {
	for s, want := range map[string]string{
		"1 2\n\n3\n": "|\n  1 2\n\n  3", "a\nb": "|-\n  a\n  b", "": `""`, "7": `"7"`,
		"  *\n***\n": `"  *\n***\n"`, "a \n": `"a \n"`, "a\n\n": `"a\n\n"`, "\xff": "!!binary /w==",
	} {
		if got := Scalar(s, 2); got != want {
			t.Errorf("Scalar(%q) = %q, want %q", s, got, want)
		}
	}
}

func sampleFiles() fstest.MapFS {
	files := fstest.MapFS{"tools/run": {Data: []byte("#!/bin/sh\n"), Mode: 0o755}}
	for name, data := range map[string]string{
		"statement.md": "![a maze](img/maze.png)", "img/maze.png": "", "img/secret.png": "", "data/1.in": "1", "data/odd, name.ans": "2",
		"tools/check.cpp": "#include <vector>\n# include \"lib.h\" // ours\n", "tools/lib.h": `#include "deep/more.h"`,
		"tools/deep/more.h": `#include "../lib.h"`, "tools/unused.h": "",
		"solve.py": "import util\n", "util.py": "x = 1\n", "unused.py": "", "folder/a.py": "", "folder/sub/b.py": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return files
}

func randomArgs(r *rand.Rand) []string {
	return pick(r, nil, nil, []string{"3", "4"}, []string{awkward(r), awkward(r)})
}

func randomProgram(r *rand.Rand) problems.Program {
	return problems.Program{Path: pick(r, "tools/run", "tools/check.cpp", "folder"), Protocol: pick(r, problems.Testlib, problems.Kattis), Args: randomArgs(r)}
}

func randomCompare(r *rand.Rand) problems.Compare {
	flagged := problems.Compare{Mode: problems.Tokens, IgnoreCase: pick(r, true, false), ExactSpace: pick(r, true, false), KeepBOM: pick(r, true, false)}
	float := flagged
	float.Mode, float.Absolute, float.Relative = problems.Float, pick(r, nil, new(1e-6), new(0.0)), new(1e-6)
	checkers := []problems.Program{randomProgram(r), randomProgram(r)}
	return pick(r, problems.Compare{Mode: problems.Lines}, problems.Compare{Mode: problems.Exact}, flagged, float,
		problems.Compare{Mode: problems.Checker, Checkers: checkers[:1+r.IntN(2)]})
}

func randomLimits(r *rand.Rand) problems.Limits {
	cpu := pick(r, time.Second, 1500*time.Microsecond, 90*time.Second)
	return problems.Limits{Time: cpu, Wall: pick(r, cpu, problems.DefaultWall(cpu), time.Hour), Memory: pick[int64](r, 256<<20, 1<<30, 1<<20+1), Output: pick[int64](r, 1, 8<<20)}
}

func randomGroup(r *rand.Rand, name string) problems.Group {
	g := problems.Group{Name: name, Hidden: pick(r, false, false, true), Scoring: pick(r, problems.Each, problems.Each, problems.All, problems.Prefix)}
	g.GiveUpAfter = pick(r, 0, 0, 2)
	var c problems.Case
	series := r.IntN(3) == 0
	for i := range 1 + r.IntN(4) {
		if i == 0 || r.IntN(3) == 0 {
			c = problems.Case{Raw: pick(r, false, true), Compare: pick(r, nil, nil, new(randomCompare(r))), ValidatorArgs: randomArgs(r), CheckerArgs: randomArgs(r)}
		}
		c.Name = fmt.Sprintf("%s-%d", name, i+1)
		if series {
			c.Generate = &problems.Generate{Args: c.CheckerArgs, Seed: int64(i + pick(r, -1, -1, -1, 7))}
			c.Answer = pick(r, problems.Data{}, problems.Data{}, problems.Data{}, problems.Data{Inline: true})
		} else {
			c.Input = pick(r, problems.Data{Inline: true, Text: awkward(r)}, problems.Data{File: "data/1.in"})
			c.Answer = pick(r, problems.Data{Inline: true, Text: awkward(r) + pick(r, "", "\n", "\xfe")}, problems.Data{File: "data/odd, name.ans"}, problems.Data{})
		}
		g.Cases = append(g.Cases, c)
	}
	g.Points = pick(r, float64(len(g.Cases)), float64(len(g.Cases)), 0, 100.0/3)
	return g
}

func randomExpectation(r *rand.Rand) problems.Expectation {
	inline := problems.Data{Inline: true, Text: awkward(r)}
	return pick(r, problems.Expectation{Data: inline}, problems.Expectation{Data: problems.Data{File: "data/odd, name.ans"}},
		problems.Expectation{Data: inline, Match: problems.Match{Kind: problems.Contained}},
		problems.Expectation{Data: problems.Data{Inline: true, Text: `^\d+ "coins?": #$`}, Match: problems.Match{Kind: problems.Regex, Shown: pick(r, "", "4: coins")}})
}

func randomCall(r *rand.Rand, c *problems.Case) {
	anything := problems.Expectation{Match: problems.Match{Kind: problems.Any}}
	if c.Args = randomArgs(r); c.Args == nil {
		c.Command = pick(r, "", "$PROGRAM 'a b' | sort # c", "a\nb")
	}
	c.Given = pick(r, nil, []problems.Given{{Name: "in: 1", Data: problems.Data{Inline: true, Text: awkward(r) + pick(r, "", "\xfe")}},
		{Name: "sub/no", Data: problems.Data{File: "data/1.in"}}})
	c.Exit, c.Stderr = pick(r, "", "", "3", problems.Nonzero, problems.AnyExit), pick(r, nil, new(randomExpectation(r)))
	c.Writes = pick(r, nil, []problems.Written{{Name: "010"}, {Name: "a/b"}},
		[]problems.Written{{Name: "out", Expectation: randomExpectation(r)}, {Name: "log", Expectation: anything}})
	if answer := pick(r, anything, randomExpectation(r), problems.Expectation{}); c.Generate == nil {
		c.Answer, c.Match = answer.Data, answer.Match
		c.Input = pick(r, c.Input, problems.Data{})
	}
	// No file can say that the reference answers beside these keys.
	if c.Answer.Absent() && (c.Exit != "" || c.Stderr != nil || c.Writes != nil) {
		c.Match.Kind = problems.Any
	}
}

func randomProblem(r *rand.Rand) *problems.Problem {
	p := &problems.Problem{
		Name: pick(r, "out", "010"), Title: pick(r, "out", "A: title #1"), Statement: pick(r, "", "statement.md"), FS: sampleFiles(),
		Limits: randomLimits(r), DeriveTime: pick(r, nil, &problems.DerivedTime{Multiplier: 4.75, Resolution: time.Second / 4}),
		Reference: &problems.Program{Path: "folder"}, Generator: &problems.Program{Builtin: "two-cart"}, Interactor: pick(r, nil, new(randomProgram(r))),
		Validators: pick(r, nil, []problems.Program{randomProgram(r)}, []problems.Program{{Builtin: "maze-path"}, {Path: "tools/run"}, randomProgram(r)}),
		Compare:    randomCompare(r), Allow: pick(r, nil, []string{"c", "no"}), Withheld: r.IntN(3),
		Languages: pick(r, nil, map[string]problems.Language{"java": {Driver: "tools/run", Limits: randomLimits(r)}, "c": {Include: "folder", Limits: randomLimits(r)}}),
		Manual:    pick(r, nil, []problems.Mark{{Name: "style", Points: 7.5}, {Name: "no", Points: 1}, {Name: "010", Points: 2}}),
		Submissions: []problems.Submission{
			{Path: "tools/run", Expect: []string{"AC"}},
			{Path: "folder", Language: "python", Expect: []string{"RE", "MLE"}, Permit: []string{"WA"}, Hint: awkward(r)},
		},
	}
	for _, name := range []string{"cases", "null", "a: b"}[:1+r.IntN(3)] {
		g := randomGroup(r, name)
		if name != "cases" {
			g.Requires = pick(r, nil, []string{"cases"})
		}
		for i := range g.Cases {
			if p.Interactor == nil && r.IntN(2) == 0 {
				randomCall(r, &g.Cases[i])
			}
		}
		p.Groups = append(p.Groups, g)
	}
	return p
}

// meaning is a problem without where it came from.
func meaning(p *problems.Problem) problems.Problem {
	var m problems.Problem
	from, to := reflect.ValueOf(*p), reflect.ValueOf(&m).Elem()
	for _, field := range reflect.VisibleFields(from.Type()) {
		if field.IsExported() {
			to.FieldByIndex(field.Index).Set(from.FieldByIndex(field.Index))
		}
	}
	m.FS, m.Path, m.Spec, m.Warnings = nil, "", "", nil
	for _, g := range m.Groups {
		for i := range g.Cases {
			g.Cases[i].Line = 0
		}
	}
	return m
}

func roundTrip(t *testing.T, p *problems.Problem) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	if err := Write(p, dir); err != nil {
		t.Fatalf("%v\n%s", err, render(p, "out"))
	}
	got, err := problems.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(meaning(got), meaning(p)) {
		a, _ := json.Marshal(meaning(got))
		b, _ := json.Marshal(meaning(p))
		t.Fatalf("wrote\n%s\ngot  %s\nwant %s", render(p, "out"), a, b)
	}
	if err := got.Close(); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestWrittenProblemsLoadTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 150 {
		roundTrip(t, randomProblem(r))
	}
	for _, name := range problems.Bundled() {
		p, err := problems.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		roundTrip(t, p)
	}
}

func load(t *testing.T, source string) *problems.Problem {
	t.Helper()
	files := sampleFiles()
	files[specFile] = &fstest.MapFile{Data: []byte(source)}
	p, err := problems.Load(files, specFile)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func listing(t *testing.T, dir string) string {
	t.Helper()
	var names []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == "." {
			return err
		}
		info, err := entry.Info()
		if err == nil && !entry.IsDir() && info.Mode()&0o100 != 0 {
			file += "*"
		}
		names = append(names, file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(names, " ")
}

const tidy = `format: 1
name: sum
statement: statement.md
limits: {time: 1s, memory: 256MiB, output: 8MiB}
reference: solve.py
generator: tools/run
compare: {checker: tools/check.cpp, protocol: testlib}
groups:
  - name: samples
    points: 0
    cases:
      - name: small
        input: |
          1 2
        answer: |
          3
  - name: large
    points: 100
    hidden: true
    validator_args: [big]
    cases:
      - {name: one, input_file: data/1.in}
      - {name: random, generate: "300 300", seed: 1, count: 20}
`

func TestWriteIsTidyAndCopiesOnlyWhatIsNeeded(t *testing.T) {
	dir := roundTrip(t, load(t, tidy))
	if got, _ := os.ReadFile(filepath.Join(dir, specFile)); string(got) != tidy {
		t.Errorf("wrote\n%s", got)
	}
	want := "data data/1.in img img/maze.png problem.yaml solve.py statement.md tools tools/check.cpp tools/deep tools/deep/more.h tools/lib.h tools/run* util.py"
	if got := listing(t, dir); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWriteOverwritesNothing(t *testing.T) {
	for _, name := range []string{specFile, "statement.md"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o644); err != nil {
			t.Fatal(err)
		}
		err := Write(load(t, tidy), dir)
		if data, _ := os.ReadFile(filepath.Join(dir, name)); !errors.Is(err, fs.ErrExist) || string(data) != "mine" || listing(t, dir) != name {
			t.Errorf("with %s there: error %v, left %s", name, err, listing(t, dir))
		}
	}
}

func TestWriteLeavesNothingOfAnInvalidProblem(t *testing.T) {
	p, parent := load(t, tidy), t.TempDir()
	p.Groups[1].Cases = nil
	if err := Write(p, filepath.Join(parent, "a", "b")); err == nil || !strings.Contains(err.Error(), "no cases") || listing(t, parent) != "" {
		t.Errorf("error %v, left %q", err, listing(t, parent))
	}
}
