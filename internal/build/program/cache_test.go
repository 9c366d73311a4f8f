package program

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"grader/internal/submission"
)

// shellLanguage's compiler is the shell. It obeys a file's "#build" lines, and gives each build a number of its own.
const shellLanguage = `
shell:
  extensions: [.sh]
  tool: [sh]
  sample: "echo ok"
  build:
    - ["{tool}", -c, 'od -An -N8 -tx8 /dev/urandom | tee {out}/id; eval "$(sed -n "s/^#build //p" "$0")"', "{main}"]
  run: ["{tool}", "{main}"]
`

func entries(t *testing.T, h *Host) int {
	t.Helper()
	list, err := os.ReadDir(h.cache.path("entries"))
	must(t, err)
	drafts, err := os.ReadDir(h.cache.path("tmp"))
	must(t, err)
	if len(drafts) > 0 {
		t.Errorf("%d unfinished builds are left", len(drafts))
	}
	return len(list)
}

func TestUnchangedSourceIsBuiltOnce(t *testing.T) {
	dir := t.TempDir()
	hosts := []*Host{openHost(t, dir, shellLanguage), openHost(t, dir, shellLanguage)}
	source := tree{"a.sh": "echo ok"}.source(t)
	programs, errs := make([]*Program, 8), make([]error, 8)
	var all sync.WaitGroup
	for i := range programs {
		all.Go(func() { programs[i], errs[i] = buildOnly(t, hosts[i%2], source, Settings{}) })
	}
	all.Wait()
	must(t, errors.Join(errs...))
	for _, p := range programs {
		if wantOutput(t, p, "", "ok"); p.Log != programs[0].Log || p.Log == "" {
			t.Errorf("got the builds %q and %q", p.Log, programs[0].Log)
		}
	}
	if changed := build(t, hosts[0], tree{"a.sh": "echo new"}); changed.Key == programs[0].Key || entries(t, hosts[0]) != 2 {
		t.Error("a changed source did not get an entry of its own")
	}
	if flagged := build(t, openHost(t, dir, shellLanguage+"  flags: [-e]"), tree{"a.sh": "echo ok"}); flagged.Key == programs[0].Key {
		t.Error("the key ignores flags")
	}
}

func TestCompileErrorsAreCachedAndClipped(t *testing.T) {
	h := openHost(t, t.TempDir(), shellLanguage)
	var logs [2]string
	for i := range logs {
		_, err := buildOnly(t, h, tree{"a.sh": "#build seq 100000 >&2; exit 1"}.source(t), Settings{})
		logs[i] = wantError[*CompileError](t, err, "left out", "100000").Log
	}
	if logs[0] != logs[1] || len(logs[0]) > logLimit+100 {
		t.Errorf("got logs of %d and %d bytes, equal: %v", len(logs[0]), len(logs[1]), logs[0] == logs[1])
	}
}

func TestOurFailuresAreNeitherCompileErrorsNorCached(t *testing.T) {
	for name, c := range map[string]struct{ languages, code, want string }{
		"killed":    {shellLanguage, "#build kill -9 $$", "SIGKILL"},
		"full disk": {shellLanguage, "#build echo No space left 'on device'; exit 1", "No space left"},
		"broken":    {strings.Replace(shellLanguage, "eval", "exit 1;", 1), "echo ok", "known to be right"},
		"bad flag":  {strings.Replace(shellLanguage, `run: ["{tool}",`, `run: ["{tool}", --no-such-flag,`, 1), "echo ok", "known to be right"},
		"missing":   {"shell: {extensions: [.sh], tool: [no-such-tool], run: [x], install: get it}", "echo ok", "not on the PATH; get it"},
	} {
		t.Run(name, func(t *testing.T) {
			h := openHost(t, t.TempDir(), c.languages)
			_, err := buildOnly(t, h, tree{"a.sh": c.code}.source(t), Settings{})
			if wantOurError(t, err, c.want); entries(t, h) != 0 {
				t.Error("the failure was cached")
			}
		})
	}
	h := openHost(t, t.TempDir(), shellLanguage)
	plans, err := h.Plan(t.Context(), tree{"a.sh": "#build sleep 60"}.source(t), Settings{})
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := h.Build(ctx, plans[0]); !errors.Is(err, context.DeadlineExceeded) || entries(t, h) != 0 {
		t.Errorf("an interrupted build gave %v", err)
	}
}

func TestBuildOverItsLimitIsACompileErrorButNotCached(t *testing.T) {
	h := openHost(t, t.TempDir(), shellLanguage)
	_, err := buildOnly(t, h, tree{"a.sh": "#build head -c 20000000 /dev/zero"}.source(t), Settings{})
	if log := wantError[*CompileError](t, err).Log; !strings.Contains(log, "the build was stopped") || entries(t, h) != 0 {
		t.Errorf("got %d entries and a log that ends %q", entries(t, h), log[len(log)-80:])
	}
}

func TestDeletedOrDamagedCacheIsRepaired(t *testing.T) {
	h := openHost(t, t.TempDir(), shellLanguage)
	files := tree{"a.sh": "echo ok"}
	p := build(t, h, files)
	wantOutput(t, p, "", "ok")
	old := p.Command(testLimits())
	if p.Vanished(old) {
		t.Error("an untouched program has vanished")
	}
	must(t, os.RemoveAll(h.CacheDir))
	wantOutput(t, p, "", "ok")
	if !p.Vanished(old) || p.Vanished(p.Command(testLimits())) {
		t.Error("Vanished does not tell the old command from the new")
	}

	must(t, os.Truncate(build(t, h, files).built.dir+"/a.sh", 0))
	wantOutput(t, build(t, openHost(t, h.CacheDir, shellLanguage), files), "", "ok")
}

func TestUnwritableCacheGivesWayToATemporaryOne(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	t.Setenv("GRADER_CACHE", file+"/cache")
	h, err := Open(Options{Jobs: 1})
	must(t, err)
	wantOutput(t, build(t, h, tree{"a": "#!/bin/sh\necho ok"}), "", "ok")
	must(t, h.Close())
	if _, err := os.Stat(h.CacheDir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is left: %v", h.CacheDir, err)
	}
}

func TestProgramRunsUnderAStrictUmaskAndCannotChangeItsBuild(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	h := openHost(t, t.TempDir(), shellLanguage)
	p := build(t, h, tree{"lib/x.txt": "", "a.sh": "#build umask 077; echo ok >made\ncat ${0%/*}/made; (echo no >${0%/*}/made) 2>/dev/null; true"})
	wantOutput(t, p, "", "ok")
	if h.Pool.Level() != "none" {
		wantOutput(t, p, "", "ok")
	}
}

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	h := openHost(t, t.TempDir(), "")
	var keys []string
	script := func(i int) tree { return tree{"a": fmt.Sprintf("#!/bin/sh\n# %d %s", i, strings.Repeat("x", 1<<20))} }
	for i := range 4 {
		keys = append(keys, build(t, h, script(i)).Key)
		when := time.Now().Add(time.Duration(i-10) * time.Hour)
		must(t, os.Chtimes(h.cache.path("entries/"+keys[i]+"/record.json"), when, when))
	}
	build(t, h, script(0))
	abandoned, long := h.cache.path("tmp/killed"), time.Now().Add(-2*abandonedAge)
	must(t, os.Mkdir(abandoned, 0o700))
	must(t, os.Chtimes(abandoned, long, long))
	h.cache.limit = 5 << 19
	h.cache.trim()
	if entries(t, h) != 2 || h.cache.find(keys[0]) == nil || h.cache.find(keys[3]) == nil {
		t.Errorf("%d entries are left, want the first and the last", entries(t, h))
	}
}

func TestHeaderIsPrecompiledOnceItPays(t *testing.T) {
	need(t, "cpp")
	// -H lists the headers read, and marks a precompiled one with "!".
	h := openHost(t, t.TempDir(), "cpp: {flags: [-H, -std=gnu++11]}")
	if tool, err := h.toolchain(t.Context(), h.languages.byID("cpp")); err != nil || strings.Contains(tool.Banner, "clang") {
		t.Skip("the listing is GCC's")
	}
	driver := Settings{Drivers: map[string]submission.File{"cpp": {Path: "d.cpp", Data: []byte("int first;\n#include \"{{file}}\"\nint main() { solution(); }")}}}
	for i, c := range []struct {
		code        string
		precompiled bool
	}{
		{"#include <iostream>\nint main() { std::cout << 0; }", false},
		{"// hw\n#include <cstdio>\n#include <iostream>\nint main() { std::cout << 1; }", true},
		{"#include <iostream>\nvoid solution() { std::cout << 2; }", true},
		{"#define _GLIBCXX_ASSERTIONS\n#include <iostream>\nint main() { std::cout << 3; }", false},
	} {
		p, err := buildOnly(t, h, tree{"a.cpp": c.code}.source(t), driver)
		must(t, err)
		if wantOutput(t, p, "", fmt.Sprint(i)); strings.Contains(p.Log, "! precompiled.h.gch") != c.precompiled {
			t.Errorf("build %d: want precompiled %v, got the log %.200s", i, c.precompiled, p.Log)
		}
	}
}

func TestJavaStartsFromItsArchives(t *testing.T) {
	need(t, "java")
	h := openHost(t, t.TempDir(), "")
	for i, value := range []string{"in.nextInt()", "in.nextInt() + 0", "new java.awt.Point(in.nextInt(), 0).x", "new java.awt.Point(0, in.nextInt()).y"} {
		p := build(t, h, tree{"A.java": "class A { public static void main(String[] a) { var in = new java.util.Scanner(System.in); System.out.println(" + value + "); } }"})
		wantOutput(t, p, "7", "7")
		if (p.prebuilt != nil) != (i%2 == 1) {
			t.Fatalf("build %d has the prebuilt %v", i, p.prebuilt)
		}
		if p.prebuilt != nil {
			command := p.Command(testLimits())
			command.Args = slices.Insert(command.Args, len(command.Args)-1, "-Xshare:on", "-Xlog:class+load")
			command.Stdin.Data = []byte("7")
			u, err := h.Pool.Run(t.Context(), command)
			must(t, err)
			if !strings.Contains(string(u.Stdout), "java.util.Scanner source: shared objects file") {
				t.Errorf("build %d did not load Scanner from the archive: %s", i, u.Stderr.Head)
			}
		}
		if i == 1 && h.findPrebuilt(buildPrebuilt(p.plan)) == nil {
			t.Error("javac has no archive")
		}
	}
}
