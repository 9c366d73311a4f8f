package program

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/build/dpkg"
)

// Toolchain is a language's compiler or interpreter, as found behind any shim.
type Toolchain struct {
	Path    string   // the real program
	Home    string   // its installation
	Read    []string // what the sandbox must show besides the system's folders
	Version string   // as in 3.11.7
	Banner  string   // all that the version command printed
	Stamp   string   // of Path, to notice an upgrade
}

// probed is a toolchain as the cache keeps it.
type probed struct {
	Toolchain *Toolchain
	Stamps    map[string]string // of the files on which it rests
}

func (p probed) current() bool {
	for file, stamp := range p.Stamps {
		if StampOf(file) != stamp {
			return false
		}
	}
	return p.Toolchain != nil && p.Toolchain.Stamp != ""
}

func (h *Host) toolchain(ctx context.Context, l *Spec) (*Toolchain, error) {
	return h.toolchains.Get(ctx, fmt.Sprintf("%q %q %q", l.ID, l.Tool, l.Version), func() (*Toolchain, error) {
		found := findTool(l.Tool)
		if l.ProblemTool {
			if found = FindSystemTool(l.Tool); found == "" {
				return nil, fmt.Errorf("%s needs %s, which is not among this system's programs%s; "+
					"for one that is installed elsewhere, name it in a file for --languages too",
					l.Name, text.OneLine(l.Tool[0]), l.installHint())
			}
		}
		if found == "" {
			return nil, fmt.Errorf("%s needs %s, which is not on the PATH%s", l.Name, l.Tool[0], l.installHint())
		}
		record := "toolchains/" + digest.Of(l.Tool, l.Locate, l.Version, l.Read, l.Run, found, StampOf(found), versionChoices())
		var known probed
		if json.Unmarshal(h.cache.readNote(record), &known) == nil && known.current() {
			return known.Toolchain, nil
		}
		known, err := h.probe(ctx, l, found)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("%s does not work here: %w%s", l.Name, err, l.installHint())
		}
		data, _ := json.Marshal(known) // strings only
		h.cache.writeNote(record, data)
		return known.Toolchain, nil
	})
}

func (l *Spec) installHint() string {
	if l.Install == "" {
		return ""
	}
	return "; " + text.OneLine(l.Install)
}

// findTool returns the first of the names that is on the PATH. It passes over
// compiler caches, which would need to write outside the sandbox.
func findTool(names []string) string {
	for _, name := range names {
		folders := filepath.SplitList(os.Getenv("PATH"))
		if filepath.IsAbs(name) {
			folders = []string{"/"}
		}
		for _, folder := range folders {
			file := filepath.Join(folder, name)
			if filepath.IsAbs(file) && isProgram(file) && !strings.HasSuffix(realPath(file), "ccache") {
				return file
			}
		}
	}
	return ""
}

func isProgram(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

func realPath(file string) string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return resolved
	}
	return file
}

// StampOf changes when a file is replaced. It is empty for a missing one.
func StampOf(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(realPath(file), " ", info.Size(), " ", info.ModTime().UnixNano())
}

// versionChoices returns all that a version manager's shim consults to choose a program.
func versionChoices() []string {
	var choices []string
	for _, variable := range os.Environ() {
		for _, prefix := range []string{"PATH=", "HOME=", "PYENV_", "RBENV_", "NODENV_", "JENV_", "GOENV_", "RUSTUP_", "ASDF_",
			"MISE_", "VOLTA_", "JAVA_HOME=", "GOROOT=", "DEVELOPER_DIR="} {
			if strings.HasPrefix(variable, prefix) {
				choices = append(choices, variable)
			}
		}
	}
	slices.Sort(choices)
	home, _ := os.UserHomeDir()
	for _, file := range []string{".pyenv/version", ".rbenv/version", ".nodenv/version", ".jenv/version", ".goenv/version",
		".rustup/settings.toml", ".tool-versions", ".config/mise/config.toml", ".volta/tools/user/platform.json"} {
		choices = append(choices, StampOf(filepath.Join(home, file)))
	}
	for _, root := range [][2]string{{"PYENV_ROOT", "version"}, {"RUSTUP_HOME", "settings.toml"}} {
		if folder := os.Getenv(root[0]); folder != "" {
			choices = append(choices, StampOf(filepath.Join(folder, root[1])))
		}
	}
	return choices
}

// RunTrusted runs a toolchain outside the sandbox, on nothing of a student's. It
// runs in the root folder, since a submission's rust-toolchain.toml or go.mod
// in the current one could choose the program.
func RunTrusted(ctx context.Context, args []string, env ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.WaitDelay = "/", time.Second
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOTOOLCHAIN=local", "RUSTUP_AUTO_INSTALL=0", "NODE_OPTIONS="}, env)
	cmd.Env = slices.DeleteFunc(cmd.Env, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return strings.Contains(name, "JAVA") && strings.HasSuffix(name, "_OPTIONS") // the JVM would echo them
	})
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", args[0], err, text.OneLine(strings.TrimSpace(string(out[:min(len(out), 400)]))))
	}
	return string(out), nil
}

func (h *Host) probe(ctx context.Context, l *Spec, found string) (probed, error) {
	t := &Toolchain{Path: found}
	var others []string
	if len(l.Locate) > 0 {
		out, err := RunTrusted(ctx, t.values().expand(l.Locate))
		if err != nil {
			return probed{}, err
		}
		paths := printedPaths(out)
		if len(paths) == 0 {
			return probed{}, fmt.Errorf("%s did not say where it is installed", found)
		}
		if inHome := filepath.Join(paths[0], "bin", filepath.Base(found)); isProgram(inHome) {
			t.Path, t.Home = inHome, paths[0]
		} else if isProgram(paths[0]) {
			t.Path = paths[0]
		}
		others = paths[1:]
	}
	if t.Home == "" {
		t.Home = filepath.Dir(realPath(t.Path))
		if filepath.Base(t.Home) == "bin" {
			t.Home = filepath.Dir(t.Home)
		}
	}
	t.Home = realPath(t.Home)
	for _, folder := range append(others, t.Home) {
		if !l.ProblemTool {
			t.Read = append(t.Read, installation(realPath(folder))...)
		}
	}
	t.Path = t.reachable(t.Path)
	for _, pattern := range l.Read {
		matches, _ := filepath.Glob(pattern) // a bad pattern matches nothing
		t.Read = append(t.Read, matches...)
	}
	var packaged dpkg.Files
	if program := realPath(t.Path); isSystem(program) {
		interpreted := len(l.Run) > 1 // its libraries then read their own settings
		packaged = dpkg.FilesOf("", program, interpreted)
	}
	stamps := map[string]string{t.Path: StampOf(t.Path)}
	for _, file := range packaged.Examined {
		stamps[file] = StampOf(file)
	}
	t.Read = append(t.Read, packaged.Public...)
	slices.Sort(t.Read)
	t.Read, t.Stamp = slices.Compact(t.Read), StampOf(t.Path)
	if len(l.Version) > 0 {
		out, err := h.askVersion(ctx, l, t)
		if err != nil {
			return probed{}, err
		}
		t.Banner, t.Version = out, versionIn(out)
	}
	return probed{t, stamps}, nil
}

// printedPaths returns the lines that are absolute paths, or the JVM's java.home.
func printedPaths(out string) []string {
	var paths []string
	for line := range strings.Lines(out) {
		line = strings.TrimSpace(line)
		if home, ok := strings.CutPrefix(line, "java.home = "); ok {
			return []string{home}
		}
		if filepath.IsAbs(line) {
			paths = append(paths, line)
		}
	}
	return paths
}

// isSystem reports whether every sandbox shows the path.
func isSystem(file string) bool {
	return slices.ContainsFunc([]string{"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec",
		"/usr/share", "/usr/local"}, func(folder string) bool { return fspath.Within(file, folder) })
}

// installation returns what to show of the folder that a toolchain is installed
// in. Of a folder that also holds personal files, that is only the libraries.
func installation(folder string) []string {
	home, _ := os.UserHomeDir()
	home = realPath(home)
	parent := filepath.Dir(folder)
	switch brew, _, inBrew := strings.Cut(folder, "/Cellar/"); {
	case isSystem(folder), folder == "/usr", folder == "/":
		return nil
	case fspath.Within(folder, "/nix/store"):
		return []string{"/nix/store"}
	case inBrew:
		return []string{brew + "/Cellar", brew + "/opt", brew + "/lib"}
	case fspath.Within(home, folder), parent == "/", parent == "/home", parent == "/Users",
		slices.Contains([]string{".local", ".cargo"}, filepath.Base(folder)):
		return []string{folder + "/lib", folder + "/lib64", folder + "/libexec", folder + "/include"}
	}
	return []string{folder}
}

// reachable follows links only until the sandbox can see the program, because
// the name that it is called by may matter: clang++ is a link to clang.
func (t *Toolchain) reachable(file string) string {
	target := realPath(file)
	shown := func(file string) bool {
		return isSystem(file) || slices.ContainsFunc(t.Read, func(folder string) bool { return fspath.Within(file, folder) })
	}
	if !shown(target) {
		t.Read = append(t.Read, target)
		return target
	}
	var chain []string
	for range 40 {
		file = filepath.Join(realPath(filepath.Dir(file)), filepath.Base(file))
		chain = append(chain, file)
		if !shown(file) && !fspath.Within(file, "/etc/alternatives") {
			chain = nil
		}
		next, err := os.Readlink(file)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(filepath.Dir(file), next)
		}
		file = next
	}
	return append(chain, target)[0]
}

// versionIn returns the first word outside parentheses that starts with a digit, or else the first line.
func versionIn(banner string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(banner), "\n")
	depth := 0
	for word := range strings.FieldsSeq(line) {
		number := strings.TrimLeft(word, "gov")
		if depth == 0 && number != "" && number[0] >= '0' && number[0] <= '9' {
			return number
		}
		depth += strings.Count(word, "(") - strings.Count(word, ")")
	}
	return line
}
