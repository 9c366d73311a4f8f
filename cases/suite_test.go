package cases

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/problems"
)

func open(t *testing.T, files map[string]string) (*Suite, error) {
	t.Helper()
	t.Setenv("GRADER_CACHE", t.TempDir())
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text), Mode: 0o755}
	}
	p, err := problems.Load(fsys, "problem.yaml")
	if err != nil {
		t.Fatal(err)
	}
	host, err := program.Open(program.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = host.Close() })
	suite, err := Open(host, p)
	if err == nil {
		t.Cleanup(func() { _ = suite.Close() })
	}
	return suite, err
}

func get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDataIsTheSameHoweverItWasSaved(t *testing.T) {
	for _, lines := range []int{2, largestHeld} {
		clean := strings.Repeat("한 1\n", lines)
		digests := map[string]bool{}
		for _, saved := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n")} {
			s := get(open(t, map[string]string{"problem.yaml": `cases: [{input_file: a.in, answer: ""}]`, "a.in": saved}))
			input := get(s.Input(t.Context(), s.Cases()[0]))
			if !bytes.Equal(get(input.Bytes()), []byte(clean)) {
				t.Errorf("%d lines saved as %.12q reach programs as %.12q", lines, saved, get(input.Bytes()))
			}
			if streamed := input.Open != nil; streamed != (lines > 2) || streamed && saved == clean && s.store.file != nil {
				t.Errorf("%d lines: streamed is %v, and the copy on disk is %v", lines, streamed, s.store.file)
			}
			digests[get(s.Digest(t.Context()))] = true
		}
		if len(digests) != 1 {
			t.Errorf("one problem has %d digests", len(digests))
		}
	}
}

func TestRawDataIsUntouched(t *testing.T) {
	s := get(open(t, map[string]string{"problem.yaml": `cases: [{input_file: a.in, answer: "", raw: true}]`, "a.in": "\xff\xfe\r"}))
	if got := get(s.Input(t.Context(), s.Cases()[0])).Data; string(got) != "\xff\xfe\r" {
		t.Errorf("got %q", got)
	}
}

func TestProgramsMakeTheCases(t *testing.T) {
	s := get(open(t, map[string]string{
		"problem.yaml": `{reference: solve, generator: make, validator: valid, cases: [{generate: "a $b", seed: 4, count: 2}, {input: x, answer: stored}]}`,
		"make":         "#!/bin/sh\necho \"$@\"\n", "solve": "#!/bin/sh\ntr a-z A-Z\n", "valid": "#!/bin/sh\ngrep -q a || { echo no a >&2; exit 1; }\n",
	}))
	var got []string
	for _, c := range s.Cases() {
		got = append(got, string(get(s.Answer(t.Context(), c)).Data))
	}
	if strings.Join(got, "") != "A $B 4\nA $B 5\nstored" {
		t.Errorf("the answers are %q", got)
	}
	_, err := s.Solve(t.Context(), []byte("x"))
	if illegal := new(jury.IllegalError); !errors.As(err, &illegal) || illegal.Reason != "no a" {
		t.Errorf("an illegal input gave %v", err)
	}
}

func TestDigestFollowsWhatDecidesAGrade(t *testing.T) {
	digestOf := func(spec, reference string) string {
		return get(get(open(t, map[string]string{"problem.yaml": spec, "solve": reference})).Digest(t.Context()))
	}
	const spec, reference = "reference: solve\ncases: [{input: a}]\n", "#!/bin/sh\ncat\n"
	base := digestOf(spec, reference)
	if digestOf("# a comment\ntitle: New\n"+spec, reference) != base {
		t.Error("a title changed the digest")
	}
	for _, changed := range []string{digestOf(spec, reference+"echo\n"), digestOf(spec+"compare: exact", reference),
		digestOf(spec+"limits: {time: 2s}", reference), digestOf(strings.Replace(spec, ": a", ": b", 1), reference)} {
		if changed == base {
			t.Error("a change that moves grades left the digest as it was")
		}
	}
	const derived = spec + "derive_time: {multiplier: 2}\nsubmissions: [{path: solve, expect: AC}]\nlanguages: {java: {limits: {time: "
	if digestOf(derived+"5s}}}", reference) == digestOf(derived+"7s}}}", reference) {
		t.Error("beside a derived limit, a language's own left the digest as it was")
	}
}

func TestMistypedLanguageIsRefused(t *testing.T) {
	_, err := open(t, map[string]string{"problem.yaml": `{allow: [pyton], cases: [{input: a, answer: a}]}`})
	if err == nil || !strings.Contains(err.Error(), `did you mean "python"`) {
		t.Errorf("got %v", err)
	}
}

func TestSolveNeedsNoCase(t *testing.T) {
	s := get(open(t, map[string]string{"problem.yaml": `{reference: solve, cases: [{input: x}]}`, "solve": "#!/bin/sh\ntr a-z A-Z\n"}))
	s.cases = nil
	if got := get(s.Solve(t.Context(), []byte("abc"))); string(got) != "ABC\n" {
		t.Errorf("got %q", got)
	}
}

func TestReferenceOutlivesItsCache(t *testing.T) {
	s := get(open(t, map[string]string{"problem.yaml": `{reference: solve, cases: [{input: x}]}`, "solve": "#!/bin/sh\ntr a-z A-Z\n"}))
	for range 2 {
		if got, err := s.Solve(t.Context(), []byte("abc")); string(got) != "ABC\n" {
			t.Fatalf("got %q, %v", got, err)
		}
		if err := os.RemoveAll(s.Host.CacheDir); err != nil {
			t.Fatal(err)
		}
	}
}
