package needs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/text"
)

var npm = &Tool{
	Name:      "npm",
	Example:   "jest@29",
	For:       "node",
	isFile:    func(word string) bool { return path.Ext(word) == ".json" },
	isPackage: func(word string) bool { return npmPackage().MatchString(word) },
	local:     npmPaths,
	install:   installNPM,
	offer: func(m *Met, dir string, _ []string) {
		m.NodeModules = filepath.Join(dir, "node_modules")
		m.paths = append(m.paths, searchPath{"NODE_PATH", m.NodeModules}, searchPath{"PATH", m.NodeModules + "/.bin"})
	},
}

var npmPackage = text.Pattern(`^((?:@[\w.-]+/)?[A-Za-z0-9][\w.-]*)(?:@([\w^~<>=*][\w.^~<>=*+ |-]*))?$`)

func npmPaths(_ fs.FS, _ string, data []byte) ([]reference, error) {
	var manifest struct{ Dependencies, DevDependencies, OptionalDependencies map[string]string }
	if err := json.Unmarshal(data, &manifest); err != nil {
		return nil, fmt.Errorf("it is not a valid package.json: %w", err)
	}
	named := []reference{{path: "package-lock.json", optional: true}, {path: "npm-shrinkwrap.json", optional: true}}
	for _, declared := range []map[string]string{manifest.Dependencies, manifest.DevDependencies, manifest.OptionalDependencies} {
		for _, name := range slices.Sorted(maps.Keys(declared)) {
			where, isFile := strings.CutPrefix(declared[name], "file:")
			if (isFile || strings.HasPrefix(where, ".")) && !path.IsAbs(where) {
				named = append(named, reference{path: where})
			}
		}
	}
	return named, nil
}

// manifestOf returns the package.json to install.
func manifestOf(n Need) ([]byte, error) {
	if len(n.Files) == 0 {
		versions := map[string]string{}
		for _, word := range n.Packages {
			m := npmPackage().FindStringSubmatch(word)
			versions[m[1]] = m[2]
		}
		return json.Marshal(map[string]any{"dependencies": versions})
	}
	data, err := readList(n.FS, n.Files[0])
	var manifest map[string]any
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	if err != nil {
		return nil, err
	}
	delete(manifest, "scripts") // they expect the whole project
	return json.Marshal(manifest)
}

func installNPM(ctx context.Context, j job) error {
	manifest, err := manifestOf(j.Need)
	if err != nil {
		return err
	}
	if err := write(filepath.Join(j.dir, "package.json"), manifest); err != nil {
		return err
	}
	// An install script is a stranger's program, and may fetch what no lock file pins. Few packages need theirs.
	scripts := "--ignore-scripts=" + cmp.Or(os.Getenv("npm_config_ignore_scripts"), "true")
	// --install-links copies a local package, where npm would link to it.
	err = j.run(ctx, "npm", "install", "--prefix", j.dir, "--include=dev", "--install-links", "--no-audit", "--no-fund",
		"--no-update-notifier", "--loglevel=error", scripts)
	if err != nil {
		return err
	}
	modules := filepath.Join(j.dir, "node_modules")
	if err := os.MkdirAll(modules, 0o755); err != nil { // there may have been nothing to install
		return err
	}
	return os.Rename(modules, filepath.Join(j.target, "node_modules"))
}
