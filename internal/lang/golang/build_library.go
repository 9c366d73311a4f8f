package golang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/build/program"
)

// importGo records an import if it is a standard package, and reports whether it is.
func importGo(p *program.Plan, name string) bool {
	parts := strings.Split(name, "/")
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789/") != "" || slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"", "cmd", "internal", "vendor", "testdata", "builtin", "unsafe"}, part)
	}) {
		return false
	}
	files, _ := os.ReadDir(filepath.Join(p.Tool.Home, "src", name))
	standard := slices.ContainsFunc(files, func(f os.DirEntry) bool { return path.Ext(f.Name()) == ".go" })
	if standard {
		p.Imports = append(p.Imports, name)
	}
	return standard
}

// standardLibrary is the compiled standard packages that a Go program needs, in a
// folder that the compiler and linker search. Most programs share one.
func standardLibrary(p *program.Plan) *program.Prebuilt {
	packages := append([]string{"bufio", "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "io", "log", "math",
		"math/bits", "os", "runtime", "runtime/debug", "slices", "sort", "strconv", "strings", "sync", "syscall", "time", "unicode"},
		p.Imports...)
	slices.Sort(packages)
	packages = slices.Compact(packages)
	return &program.Prebuilt{
		Key:      digest.Of("std", p.Tool, packages),
		Required: true,
		Make: func(ctx context.Context, dir string) error {
			return exportPackages(ctx, p.Tool, packages, dir)
		},
		Flags: func(dir string) []string { return []string{dir} },
	}
}

// exportPackages runs outside the sandbox, so that it can use what the user's own Go cache already holds.
func exportPackages(ctx context.Context, tool *program.Toolchain, packages []string, dir string) error {
	list := append([]string{tool.Path, "list", "-e", "-export", "-deps", "-f",
		"{{if .Export}}package {{.ImportPath}} {{.Export}}{{end}}"}, packages...)
	env := []string{"GOROOT=" + tool.Home, "GOOS=", "GOARCH=", "GOENV=off",
		"GOFLAGS=", "GOEXPERIMENT=", "GOWORK=off", "GOPROXY=off", "CGO_ENABLED=0"}
	out, err := program.RunTrusted(ctx, list, env...)
	if err != nil || !strings.Contains(out, "package runtime ") {
		private := filepath.Join(dir, "cache")
		defer os.RemoveAll(private) //nolint:errcheck // it only takes space
		if out, err = program.RunTrusted(ctx, list, append(env, "GOCACHE="+private, "GOTMPDIR="+dir)...); err != nil {
			return err
		}
	}
	found := map[string]bool{}
	for line := range strings.Lines(out) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if len(words) < 3 || words[0] != "package" {
			continue
		}
		target := filepath.Join(dir, words[1]+".a")
		data, err := os.ReadFile(words[2])
		if err == nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, 0o755))
		}
		if err != nil {
			return err
		}
		found[words[1]] = true
	}
	for _, name := range []string{"runtime", "runtime/debug", "fmt"} {
		if !found[name] {
			return fmt.Errorf("%s cannot compile its own package %s", tool.Path, name)
		}
	}
	return nil
}
