package program

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// shared serves the tests that do not look at the cache.
var shared *Host

func TestMain(m *testing.M) { os.Exit(runTests(m)) }

func runTests(m *testing.M) int {
	dir, err := os.MkdirTemp("", "program-test-")
	if err == nil {
		defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
		err = os.Setenv("GRADER_CACHE", dir)
	}
	if err == nil {
		shared, err = Open(Options{Jobs: 2, Isolation: sandbox.Level(os.Getenv("GRADER_TEST_ISOLATION"))})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer shared.Close() //nolint:errcheck // the tests are over
	return m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openHost opens a host on the cache in dir, with a language file unless that is empty.
func openHost(t testing.TB, dir, languages string) *Host {
	t.Helper()
	t.Setenv("GRADER_CACHE", dir)
	options := Options{Jobs: 2, Isolation: shared.Pool.Level()}
	if languages != "" {
		options.LanguageFile = t.TempDir() + "/languages.yaml"
		must(t, os.WriteFile(options.LanguageFile, []byte(languages), 0o600))
	}
	h, err := Open(options)
	must(t, err)
	t.Cleanup(func() { must(t, h.Close()) })
	return h
}

func need(t testing.TB, language string) {
	t.Helper()
	if language != "c" && language != "python" {
		testkit.Slow(t)
	}
	if shared.Installed(t.Context(), language) {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", language)
	}
	t.Skipf("%s is not installed", language)
}

// tree is files by path.
type tree map[string]string

func (files tree) list() []submission.File {
	var list []submission.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = append(list, submission.File{Path: name, Data: []byte(files[name])})
	}
	return list
}

func (files tree) source(t testing.TB) *submission.Source {
	t.Helper()
	name, list := "submission", files.list()
	if len(list) == 1 {
		name = list[0].Path
	}
	s, err := submission.FromFiles(name, list)
	must(t, err)
	return s
}

func (files tree) zip(t testing.TB) string {
	t.Helper()
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, f := range files.list() {
		w, err := z.Create(f.Path)
		must(t, err)
		_, err = w.Write(f.Data)
		must(t, err)
	}
	must(t, z.Close())
	return out.String()
}

// buildOnly builds a source that can be run in exactly one way.
func buildOnly(t testing.TB, h *Host, s *submission.Source, settings Settings) (*Program, error) {
	t.Helper()
	plans, err := h.Plan(t.Context(), s, settings)
	if err != nil {
		return nil, err
	}
	if len(plans) != 1 {
		t.Fatalf("got %d plans, want 1", len(plans))
	}
	return h.Build(t.Context(), plans[0])
}

func build(t testing.TB, h *Host, files tree) *Program {
	t.Helper()
	p, err := buildOnly(t, h, files.source(t), Settings{})
	must(t, err)
	return p
}

func testLimits() sandbox.Limits {
	return sandbox.Limits{CPU: 20 * time.Second, Wall: 2 * time.Minute, Memory: 256 << 20}
}

func run(t testing.TB, p *Program, input string, args ...string) sandbox.Usage {
	t.Helper()
	command := p.Command(testLimits(), args...)
	command.Stdin.Data = []byte(input)
	usage, err := p.host.Pool.Run(t.Context(), command)
	must(t, err)
	return usage
}

func wantOutput(t testing.TB, p *Program, input, want string, args ...string) {
	t.Helper()
	u := run(t, p, input, args...)
	if got := strings.TrimSpace(string(u.Stdout)); !u.OK() || got != want {
		t.Fatalf("printed %q, want %q; %s (%d MiB)\n%s", got, want, u.Failure(testLimits()), u.Memory>>20, u.Stderr.Head)
	}
}

func wantContains(t testing.TB, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func wantError[E error](t testing.TB, err error, wanted ...string) E {
	t.Helper()
	e, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got error %v (%T), want a %T", err, err, e)
	}
	wantContains(t, err.Error(), wanted...)
	return e
}

func wantOurError(t testing.TB, err error, wanted ...string) {
	t.Helper()
	_, compile := errors.AsType[*CompileError](err)
	_, unusable := errors.AsType[*submission.UnusableError](err)
	if err == nil || compile || unusable {
		t.Fatalf("got %v (%T), want an error of ours", err, err)
	}
	wantContains(t, err.Error(), wanted...)
}
