package program

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/lang/diagnostic"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// systemPath is where a sandbox looks for programs.
var systemPath = []string{"/usr/local/bin", "/usr/bin", "/bin"}

// For returns the host with a problem's keys laid over its languages. The two share all else, so close only one.
// The keys are not trusted: nothing that they name runs outside the sandbox, or adds to what it shows.
func (h *Host) For(byLanguage map[string]langfile.Keys) (*Host, *KeysError) {
	adapted := *h
	for _, id := range slices.Sorted(maps.Keys(byLanguage)) {
		keys, before := byLanguage[id], h.languages.byID(id)
		if len(keys) == 0 {
			continue
		}
		var fault *KeysError
		if adapted.languages, fault = adapted.languages.changed(id, keys); fault != nil {
			return nil, fault
		}
		l := adapted.languages.byID(id)
		if isNew := before == nil || before.builtin != l.builtin; isNew {
			before, adapted.plain = &Spec{}, append(table{l}, adapted.plain.without(before)...) // first, so that it takes over no extension
		}
		l.ProblemTool, l.ProblemVersion = !slices.Equal(l.Tool, before.Tool), !slices.Equal(l.Version, before.Version)
		l.ProblemFlags = keys["flags"] != nil
		l.Locate, l.Read = before.Locate, before.Read
		if l.ProblemTool {
			l.Locate = nil
		}
		if l.traits().RunsToolOutside && (l.ProblemTool || l.Syntax != before.Syntax) {
			name := builtinLanguages().byID(l.Syntax).Name
			err := fmt.Errorf("%s: a problem cannot choose the tool for %s, which is run outside the sandbox", id, name)
			return nil, &KeysError{err, id, "set it in a file for --languages"}
		}
		if keys["sample"] == nil && !l.Make && spellsOutFiles(keys) {
			l.Sample = ""
		}
	}
	return &adapted, nil
}

// spellsOutFiles reports whether build or run is made for one layout, and so would fail on a language's sample.
func spellsOutFiles(keys langfile.Keys) bool {
	build, listed := keys["build"].([][]string)
	run, stated := keys["run"].([]string)
	return listed && !text.ContainsAny(strings.Join(slices.Concat(build...), " "), "{sources}", "{source}", "{main}") ||
		stated && !text.ContainsAny(strings.Join(run, " "), "{main}", "{out}/program")
}

// Plain returns the host for checkers, validators and generators.
// It knows a problem's new languages, but none of its changes to the others.
func (h *Host) Plain() *Host {
	plain := *h
	plain.languages, plain.isPlain = h.plain, true
	return &plain
}

// FindSystemTool returns the first of the names that every sandbox shows anyway.
func FindSystemTool(names []string) string {
	for _, name := range names {
		folders := systemPath
		if filepath.IsAbs(name) {
			folders = []string{"/"}
		}
		for _, folder := range folders {
			if file := filepath.Join(folder, name); isProgram(file) && isSystem(file) && isSystem(realPath(file)) {
				return file
			}
		}
	}
	return ""
}

// askVersion runs a language's version command: in the sandbox, if a problem had a say in it.
func (h *Host) askVersion(ctx context.Context, l *Spec, t *Toolchain) (string, error) {
	args := t.values().expand(l.Version)
	if !l.ProblemTool && !l.ProblemVersion {
		return RunTrusted(ctx, args)
	}
	args[0] = absoluteProgram(args[0], "/")
	command := sandbox.Command{Args: args, Read: t.Read, Limits: buildLimits}
	usage, err := h.runTool(ctx, command)
	out := clipLog(string(usage.Stdout) + string(usage.Stderr.Head))
	if err == nil && !usage.OK() {
		err = errors.New(text.OneLine(args[0] + ": " + usage.Failure(command.Limits) + ": " + diagnostic.ErrorLine(out)))
	}
	return out, err
}

// Extras names the programs that a language's submissions need beyond its built-in toolchain.
func (h *Host) Extras(id string, included []submission.File) (names []string) {
	l := h.languages.byID(id)
	if l == nil {
		return nil
	}
	if builtin := l.builtin; builtin != nil && !slices.Contains(l.Tool, builtin.Tool[0]) {
		names = append(names, strings.TrimSuffix(path.Base(l.Tool[0]), "++"))
	}
	if l.Make {
		names = append(names, "make")
		if f := makefileIn(included, "."); f != nil && hasWord(string(f.Data), "clang") {
			names = append(names, "clang")
		}
	}
	return names
}

// links reports whether an included file belongs on the class path.
func (l *Spec) links(f submission.File) bool {
	return l.traits().ClassPath && strings.EqualFold(path.Ext(f.Path), ".jar")
}

// addJars puts the problem's jars in the working copy, under names that a class path can hold.
func (p *Plan) addJars(settings Settings) {
	for i, f := range slices.Concat(settings.Jars[p.Language], lists.Filter(settings.Includes[p.Language], p.Spec.links)) {
		name := f.Path
		if !path.IsAbs(name) { // or else it is installed on this machine
			name = fmt.Sprintf("%s/jars/%d/%s", OutFolder, i, SafePath(path.Base(f.Path)))
			p.Put(name, f.Data)
		}
		p.Jars, p.BaseOnly = append(p.Jars, name), false // a library may use any module
	}
}

func (p *Plan) classpath(dir string, jarsFirst bool) string {
	names := append([]string{OutFolder}, p.Jars...)
	if jarsFirst {
		names = append(names[1:], OutFolder)
	}
	return strings.Join(lists.Map(names, func(name string) string {
		if path.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}), ":")
}
