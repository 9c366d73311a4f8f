// Package testkit runs the built command in tests, as a user would.
//
//	func TestMain(m *testing.M) { testkit.Main(m) }
//
//	dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": spec, "sum.sh": testkit.Script("echo 3")})
//	dir.Grader("run", "sum", "sum.sh").Want(0, "Accepted")
package testkit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is how long a command may take on a loaded machine before it counts as hung.
const patience = 5 * time.Minute

// scratch holds the binary and the cache that one package's tests share.
var scratch string

// Main runs a package's tests, and then removes the binary and the cache.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "grader-test-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	if err := os.RemoveAll(scratch); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}

// MainInProcess runs the tests of a package that opens hosts itself, with a cache of their own.
func MainInProcess(m *testing.M) {
	cache, err := os.MkdirTemp("", "grader-test-")
	if err != nil || os.Setenv("GRADER_CACHE", cache) != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(cache)
	os.Exit(status)
}

// Root returns the top folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	root, err := findRoot()
	Must(t, err)
	return root
}

var findRoot = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

// Binary returns the path of the command, which a plain go build makes once.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	Must(t, err)
	return path
}

var build = sync.OnceValues(func() (string, error) {
	if scratch == "" {
		return "", errors.New("this package's TestMain must call testkit.Main")
	}
	root, err := findRoot()
	if err != nil {
		return "", err
	}
	// go test reuses a result until a file that the test looked at changes, and it cannot see what
	// go build reads. Listing a folder counts as looking at the files in it.
	_ = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	path := filepath.Join(scratch, "bin", "grader")
	command := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".")
	command.Dir = root
	if out, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
})

// Slow skips a test under -short. It is for one that takes a second or more.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// Need skips a test when a tool is not installed. Under CI=true that is a failure.
// A test that needs more than Python or bash also counts as Slow.
func Need(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if tool != "python3" && tool != "bash" {
			Slow(t)
		}
		_, err := exec.LookPath(tool)
		if filepath.IsAbs(tool) { // a library
			_, err = os.Stat(tool)
		}
		if err != nil && os.Getenv("CI") == "true" {
			t.Fatalf("%s must be installed in CI", tool)
		} else if err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Files maps slash-separated paths to contents. A file that starts with #! is made executable.
type Files map[string]string

// Script returns a shell script, a submission that needs no toolchain.
func Script(body string) string { return "#!/bin/sh\n" + body + "\n" }

// Dir is a temporary folder to run commands in.
type Dir struct {
	Path  string
	t     testing.TB
	stdin string
	env   []string
}

// Folder makes a temporary folder that holds files.
func Folder(t testing.TB, files Files) Dir {
	t.Helper()
	d := Dir{Path: t.TempDir(), t: t}
	d.Write(files)
	return d
}

// Join returns the absolute path of a file in the folder.
func (d Dir) Join(name string) string { return filepath.Join(d.Path, name) }

// Write adds or replaces files.
func (d Dir) Write(files Files) {
	d.t.Helper()
	for name, content := range files {
		mode := fs.FileMode(0o644)
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		Must(d.t, os.MkdirAll(filepath.Dir(d.Join(name)), 0o755))
		Must(d.t, os.WriteFile(d.Join(name), []byte(content), mode))
	}
}

// Read returns the content of a file.
func (d Dir) Read(name string) string {
	d.t.Helper()
	data, err := os.ReadFile(d.Join(name))
	Must(d.t, err)
	return string(data)
}

// Snapshot returns every regular file, to show what a command changed.
func (d Dir) Snapshot() Files {
	d.t.Helper()
	files := Files{}
	Must(d.t, fs.WalkDir(os.DirFS(d.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = d.Read(name)
		}
		return err
	}))
	return files
}

// Stdin returns the same folder, in which commands read input.
func (d Dir) Stdin(input string) Dir {
	d.stdin = input
	return d
}

// Env returns the same folder, in which commands also get variables, each as NAME=VALUE.
func (d Dir) Env(variables ...string) Dir {
	d.env = slices.Concat(d.env, variables)
	return d
}

// Command prepares any program to run in the folder, with grader on its PATH. It
// gets the shared cache, and none of the variables by which CI would change the outcome.
func (d Dir) Command(name string, args ...string) *exec.Cmd {
	d.t.Helper()
	binary := Binary(d.t)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	d.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.Stdin, command.WaitDelay = d.Path, strings.NewReader(d.stdin), 10*time.Second
	inherited := slices.DeleteFunc(command.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GITHUB_") || strings.HasPrefix(variable, "GRADER_") || strings.HasPrefix(variable, "NO_COLOR=")
	})
	own := []string{"GRADER_CACHE=" + filepath.Join(scratch, "cache"), "PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH")}
	command.Env = slices.Concat(inherited, own, d.env)
	return command
}

// Grader runs the built command.
func (d Dir) Grader(args ...string) Outcome {
	d.t.Helper()
	command := d.Command(Binary(d.t), args...)
	command.Args[0] = "grader"
	return d.Run(command)
}

// Shell runs a line of sh.
func (d Dir) Shell(line string) Outcome {
	d.t.Helper()
	return d.Run(d.Command("sh", "-c", line))
}

// Run runs a prepared command to its end.
func (d Dir) Run(command *exec.Cmd) Outcome {
	d.t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		d.t.Fatal(err)
	}
	return Outcome{Status: command.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String(), t: d.t, args: command.Args}
}

// Outcome is what a command did.
type Outcome struct {
	Status         int
	Stdout, Stderr string
	t              testing.TB
	args           []string
}

func (o Outcome) String() string {
	return fmt.Sprintf("%q gave status %d\n--- standard output\n%.8000s\n--- standard error\n%.8000s", o.args, o.Status, o.Stdout, o.Stderr)
}

// Want checks the status, and that standard output holds each text.
func (o Outcome) Want(status int, texts ...string) Outcome {
	o.t.Helper()
	o.check(status, "output", o.Stdout, texts)
	return o
}

// WantError checks the status, that standard error holds each text, and that standard output is empty.
func (o Outcome) WantError(status int, texts ...string) Outcome {
	o.t.Helper()
	if o.check(status, "error", o.Stderr, texts) && o.Stdout != "" {
		o.t.Errorf("want nothing on standard output, but %v", o)
	}
	return o
}

func (o Outcome) check(status int, stream, content string, texts []string) bool {
	o.t.Helper()
	missing := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.Contains(content, text) })
	if o.Status != status || len(missing) > 0 {
		o.t.Errorf("want status %d and %q on standard %s, but %v", status, missing, stream, o)
		return false
	}
	return true
}

// JSON decodes standard output into value.
func (o Outcome) JSON(value any) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.Stdout), value); err != nil {
		o.t.Fatalf("%v, as %v", err, o)
	}
}
