package program

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/memo"
	"grader/internal/build/dpkg"
	"grader/internal/build/langfile"
	"grader/internal/build/needs"
)

// Wants are the packages that a problem asks for.
type Wants struct {
	Apt     []string
	Setup   []needs.Need // without their runtimes
	Command string       // that installs those
}

// wanted is a problem's Wants on this machine.
type wanted struct {
	Wants
	host    *Host // the problem's, whose interpreters the packages are for
	met     memo.Once[needs.Met]
	classes memo.Map[bool]
}

// WithDebianTools returns a host that takes Debian's interpreter where a problem asks for its libraries:
// another python3 would not see python3-pandas. A tool that the course chose stays.
func (h *Host) WithDebianTools(packages []string) *Host {
	adapted := *h
	for _, l := range h.languages {
		tool := l.Tool[0]
		isLibrary := func(name string) bool { return strings.HasPrefix(name, tool+"-") }
		if l.builtin != nil && slices.Equal(l.Tool, l.builtin.Tool) && slices.ContainsFunc(packages, isLibrary) && dpkg.Here() {
			keys := langfile.Keys{"tool": append([]string{"/usr/bin/" + tool}, l.Tool...)}
			adapted.languages, _ = adapted.languages.changed(l.ID, keys) // a whole language stays whole
			adapted.plain = adapted.languages
		}
	}
	return &adapted
}

// Wanting returns a host all of whose builds and runs get a problem's packages.
func (h *Host) Wanting(w Wants) *Host {
	adapted := *h
	adapted.wants = &wanted{Wants: w, host: h}
	return &adapted
}

// LanguageFor returns the built-in language whose packages a tool installs.
func LanguageFor(tool *needs.Tool) string {
	all := builtinLanguages()
	return all[slices.IndexFunc(all, func(l *Spec) bool { return l.Tool[0] == tool.For })].ID
}

func (w *wanted) withRuntimes(ctx context.Context) ([]needs.Need, error) {
	all := slices.Clone(w.Setup)
	for i, n := range all {
		tool, err := w.host.toolchain(ctx, w.host.languages.byID(LanguageFor(n.Tool)))
		if err != nil {
			return nil, err
		}
		all[i].Runtime = needs.Runtime{Path: tool.Path, Version: tool.Version, Read: tool.Read}
	}
	return all, nil
}

// Setup installs what the cache lacks of the problem's packages. It tells how each tool is getting on.
func (h *Host) Setup(ctx context.Context, tell func(tool, state string)) error {
	if h.wants == nil {
		return nil
	}
	if _, err := h.debianPackages(); err != nil { // the installers may need them
		return err
	}
	all, err := h.wants.withRuntimes(ctx)
	if err != nil {
		return err
	}
	if h.cache.temporary && len(all) > 0 {
		return errors.New("the cache cannot be written, so packages would not be kept; set GRADER_CACHE to a folder that can")
	}
	for _, n := range all {
		place, err := n.Install(ctx, h.CacheDir, func(state string) { tell(n.Tool.Name, state) })
		if err != nil {
			return err
		}
		tell(n.Tool.Name, "ready in "+place)
	}
	return nil
}

// Needs returns the problem's packages, or says how to install those that are missing. It looks once in a run.
func (h *Host) Needs(ctx context.Context) (needs.Met, error) {
	w := h.wants
	if w == nil {
		return needs.Met{}, nil
	}
	return w.met.Get(ctx, func() (needs.Met, error) {
		debian, err := h.debianPackages()
		if err != nil {
			return needs.Met{}, err
		}
		all, err := w.withRuntimes(ctx)
		if err != nil {
			return needs.Met{}, err
		}
		met, unmet, err := needs.Find(h.CacheDir, all, systemPath)
		if len(unmet) > 0 {
			tools := lists.Map(unmet, func(n needs.Need) string { return n.Tool.Name })
			err = fmt.Errorf("the problem needs %s packages that are not installed; run: %s", strings.Join(tools, " and "), w.Command)
		}
		met.Key = digest.Of(met.Key, debian.Public, debian.Jars)
		met.Read, met.Jars = append(met.Read, debian.Public...), append(met.Jars, debian.Jars...)
		return met, err
	})
}

// debianPackages finds nothing missing on another system, whose user must supply the like.
func (h *Host) debianPackages() (dpkg.Packages, error) {
	var known struct {
		dpkg.Packages
		Stamps []string // of what was examined
	}
	if len(h.wants.Apt) == 0 || !dpkg.Here() {
		return known.Packages, nil
	}
	note := "toolchains/" + digest.Of("packages", h.wants.Apt)
	if json.Unmarshal(h.cache.readNote(note), &known) != nil || !slices.Equal(known.Stamps, lists.Map(known.Examined, StampOf)) {
		known.Packages = dpkg.Find("", h.wants.Apt)
		known.Stamps = lists.Map(known.Examined, StampOf)
		data, _ := json.Marshal(known) // strings only
		h.cache.writeNote(note, data)
	}
	if len(known.Missing) > 0 {
		return known.Packages, fmt.Errorf("the problem needs packages that are not installed; run: sudo apt install %s",
			strings.Join(known.Missing, " "))
	}
	return known.Packages, nil
}

// addNeeds gives a plan the problem's packages.
func (h *Host) addNeeds(p *Plan) {
	if h.wants == nil || p.Needs.Key != "" {
		return
	}
	p.Needs, _ = h.Needs(context.Background()) // planning starts by reporting a failure
	p.Key = digest.Of(p.Key, p.Needs.Key)
	if p.Spec.traits().ClassPath && len(p.Needs.Jars) > 0 {
		p.Jars, p.BaseOnly = slices.Concat(p.Jars, p.Needs.Jars), false
	}
}

// needsHoldClass reports whether a class is among the problem's packages.
func (h *Host) needsHoldClass(ctx context.Context, class string) bool {
	met, _ := h.Needs(ctx) // planning starts by reporting a failure
	if class == "" || len(met.Jars) == 0 {
		return false
	}
	file := strings.ReplaceAll(class, ".", "/") + ".class"
	holds, _ := h.wants.classes.Get(ctx, class, func() (bool, error) {
		return slices.ContainsFunc(met.Jars, func(jar string) bool {
			archive, err := zip.OpenReader(jar)
			if err != nil {
				return false
			}
			defer archive.Close() //nolint:errcheck // only read
			return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == file })
		}), nil
	})
	return holds
}

// linkModules puts npm's packages where Node looks for them, unless the problem includes its own.
func (d *draft) linkModules() error {
	if d.modules == "" {
		return nil
	}
	if err := os.Symlink(d.modules, filepath.Join(d.dir, "node_modules")); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Needs are the problem's packages, as the program sees them.
func (p *Program) Needs() needs.Met { return p.plan.Needs }
