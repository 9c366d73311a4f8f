package golang

import (
	"bytes"
	"encoding/json"
	gobuild "go/build"
	"go/version"
	"io"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/submission"
)

// dropOtherPlatforms removes the files that go build would pass over, by name or by constraint.
// If that leaves no main function, the files with one stay, as go run FILE starts any.
func dropOtherPlatforms(w *program.Workspace) {
	context := gobuild.Context{GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc",
		ReleaseTags: gobuild.Default.ReleaseTags, BuildTags: []string{"ONLINE_JUDGE"}}
	matching := lists.Filter(w.Units, func(u *program.Unit) bool {
		context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(u.Data)), nil }
		name := path.Base(u.Path)
		if u.Path != u.Original {
			name = "renamed.go" // safePath may have made an underscore
		}
		matches, err := context.MatchFile("", name)
		return matches || err != nil // the compiler explains a broken file
	})
	startable := slices.ContainsFunc(matching, func(u *program.Unit) bool { return u.Entry })
	if kept := lists.Filter(w.Units, func(u *program.Unit) bool {
		return slices.Contains(matching, u) || !startable && (u.Entry || u.Solution)
	}); len(kept) > 0 {
		w.Units = kept
	}
}

// goModule is a folder with a go.mod.
type goModule struct{ name, folder, version string }

// goModules lists the submission's modules, outermost first.
func goModules(files []submission.File) (modules []goModule) {
	for _, f := range files {
		if path.Base(f.Path) != "go.mod" {
			continue
		}
		m := goModule{folder: path.Dir(f.Path)}
		data, _ := submission.RepairText(f.Data)
		for line := range strings.Lines(string(data)) {
			switch words := strings.Fields(line); {
			case len(words) < 2:
			case words[0] == "module":
				m.name = strings.Trim(words[1], `"`)
			case words[0] == "go":
				m.version = version.Lang("go" + words[1])
			}
		}
		modules = append(modules, m)
	}
	slices.SortStableFunc(modules, func(a, b goModule) int { return len(a.folder) - len(b.folder) })
	return modules
}

// goFolders returns where in the submission an imported package may lie.
func goFolders(modules []goModule, imported string) (folders []string) {
	for _, m := range slices.Backward(modules) {
		if m.name != "" && fspath.Within(imported, m.name) {
			folders = append(folders, path.Join(m.folder, imported[len(m.name):]))
		}
		folders = append(folders, path.Join(m.folder, "vendor", imported))
	}
	return folders
}

// goVersionFlag keeps the meaning that an older go.mod gives to code: before 1.22 a loop has one variable for all its rounds.
func goVersionFlag(modules []goModule, file string, tool *program.Toolchain) []string {
	for _, m := range slices.Backward(modules) {
		if m.folder != "." && !fspath.Within(file, m.folder) {
			continue
		}
		if m.version != "" && version.Compare(m.version, "go1.22") < 0 && version.Compare(m.version, "go"+tool.Version) < 0 {
			return []string{"-lang=" + m.version}
		}
		break
	}
	return nil
}

func goLeniencies(p *program.Plan) []program.Leniency {
	return []program.Leniency{{Signs: []string{"-lang was set to"}, Flags: []string{"-lang=" + version.Lang("go"+p.Tool.Version)},
		Warning: "built with a newer version of Go than go.mod names"}}
}

// embedFlags copies the files that a package's //go:embed lines name, and tells the compiler of them.
func embedFlags(p *program.Plan, w *program.Workspace, units []*program.Unit) []string {
	config := struct {
		Patterns map[string][]string
		Files    map[string]string
	}{map[string][]string{}, map[string]string{}}
	for _, u := range units {
		folder := strings.TrimPrefix(path.Dir(u.Path)+"/", "./")
		for _, pattern := range embedPatterns(u) {
			for _, f := range w.Everything() {
				name, inside := strings.CutPrefix(f.Path, folder)
				if inside && embeds(pattern, name) && !slices.Contains(config.Patterns[pattern], name) {
					stored := program.OutFolder + "/embedded/" + f.Path
					config.Patterns[pattern], config.Files[name] = append(config.Patterns[pattern], name), stored
					p.Put(stored, f.Data)
				}
			}
		}
	}
	if !slices.ContainsFunc(units, func(u *program.Unit) bool { return slices.Contains(u.Imports, "embed") }) {
		return nil
	}
	data, _ := json.Marshal(config) // strings only
	file := program.OutFolder + "/embed" + strconv.Itoa(len(p.Packages)) + ".json"
	p.Put(file, data)
	return []string{"-embedcfg", file}
}

func embedPatterns(u *program.Unit) (patterns []string) {
	if !slices.Contains(u.Imports, "embed") {
		return nil
	}
	_, comments := grammar.Tokenize(string(u.Data))
	for _, comment := range comments {
		rest, found := strings.CutPrefix(comment.Text, "//go:embed ")
		for rest = strings.TrimSpace(rest); found && rest != ""; rest = strings.TrimSpace(rest) {
			var pattern string
			if quoted, err := strconv.QuotedPrefix(rest); err == nil {
				pattern, _ = strconv.Unquote(quoted)
				rest = rest[len(quoted):]
			} else {
				pattern = strings.Fields(rest)[0]
				rest = rest[len(pattern):]
			}
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// embeds reports whether a pattern names a file, or a folder that holds it in plain sight.
func embeds(pattern, file string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; file != "."; file = path.Dir(file) {
		if matches, _ := path.Match(pattern, file); matches {
			return true
		}
		if !all && strings.HasPrefix(path.Base(file), "_") {
			break
		}
	}
	return false
}
