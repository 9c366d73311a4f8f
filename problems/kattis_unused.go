package problems

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/suggest"
	"grader/internal/base/yamlfile"
)

// What a package states and is not applied is named here, if it could change a verdict.

func (k *kattis) disagree(used, unused string) {
	k.warn("%s disagrees with %s; the first is used", used, unused)
}

// unappliedLimits are those that the grader sets for itself.
var unappliedLimits = []string{"code", "compilation_time", "compilation_memory",
	"validation_time", "validation_memory", "validation_output"}

func (k *kattis) nameUnusedKeys(limits yamlfile.Map) {
	for _, key := range unappliedLimits {
		if v := limits.Get(key); v.Present() {
			k.warn("%s:%d: limits.%s is not applied; the grader has a limit of its own", specFile, v.Line, key)
		}
	}
	if v := k.top.Get("libraries"); v.Present() {
		k.warn("%s:%d: libraries is not applied; programs get the libraries of this machine", specFile, v.Line)
	}
	if v := k.top.Get("allow_file_writing"); strings.EqualFold(v.String(), "false") {
		k.warn("%s:%d: allow_file_writing: false is not applied; programs may write in their working folder", specFile, v.Line)
	}
	kind, validation := k.top.Get("type").Words(), k.top.Get("validation").Words()
	if k.scored && slices.Contains(kind, "pass-fail") {
		k.disagree("type: scoring in "+specFile, "type: pass-fail")
	}
	if k.custom && slices.Contains(validation, "default") {
		k.disagree("the package's output validator", "validation: default in "+specFile)
	}
	if k.customScore && !k.scored {
		k.warn("%s has validation: custom score without type: scoring, so the problem is pass-fail", specFile)
	}
}

// nameUnusedSettings looks at the keys of one YAML file under data/.
func (k *kattis) nameUnusedSettings(n *dataNode) {
	for _, stem := range []string{"input_validator", "output_validator"} {
		newer, older := n.own.Get(stem+"_args"), n.own.Get(stem+"_flags")
		differ := func() bool { return newer.IsMap() || older.IsMap() || !slices.Equal(newer.Words(), older.Words()) }
		if newer.Present() && older.Present() && differ() {
			used := n.setting(newer.Name, older.Name)
			k.warn("%s has both %s and %s; %s is used", n.file, newer.Name, older.Name, used.Name)
		}
	}
	for _, v := range n.own {
		switch isOld, isNew := slices.Contains(oldScoreKeys, v.Name), slices.Contains(newScoreKeys, v.Name); {
		case (isOld || isNew) && n.test != nil:
			k.warn("%s:%d: %s is not applied to a single case", n.file, v.Line, v.Name)
		case isNew && !strings.HasPrefix(n.name, secretGroup):
			k.warn("%s:%d: %s is not applied outside data/secret", n.file, v.Line, v.Name)
		case !k.scored && slices.Contains([]string{"accept_score", "reject_score", "range"}, v.Name):
			k.warn("%s:%d: %s is not applied, as %s does not say type: scoring", n.file, v.Line, v.Name, specFile)
		}
	}
}

// isStray reports whether a file under data/ looks like settings or a case, and yet is neither.
func isStray(file string, listed func(string) bool) bool {
	base, extension := path.Base(file), path.Ext(file)
	if extension == ".yaml" {
		return base != "test_group.yaml" && base != "testdata.yaml" && !listed(strings.TrimSuffix(file, extension)+".in")
	}
	return slices.Contains([]string{".yml", ".yaml", ".in", ".args", ".gz", ".xz", ".bz2", ".zst", ".zip"},
		strings.ToLower(extension)) && extension != ".in"
}

// The entries at the top of a package: those that can change a grade, and the rest.
var (
	packageEntries      = []string{specFile, domjudgeFile, "output_validator", "output_validators", "static_validator", "include"}
	packageOtherEntries = []string{"input_validators", "input_format_validators", "answer_validators", "input_visualizer", "output_visualizer",
		"problem.pdf", "problem.html", "problem.txt", "problem.tex", "problem.md", "problem.xml"}
)

func (k *kattis) nameUnusedFiles() {
	for _, file := range k.list(".") {
		if slices.Contains(packageEntries, file) || slices.Contains(packageOtherEntries, file) {
			continue
		}
		switch hint := suggest.Hint(file, packageEntries); {
		case file == "graders" || file == "grader":
			k.warn("%s is not used: scores are combined by the default grader", file)
		case strings.HasPrefix(file, "input_"):
		case hint != "":
			k.warn("%s is not read; %s", file, hint)
		case isJudgeFile(file) && !k.custom, isSettingsFile(file):
			k.warn("%s is not used, as it is no part of the Kattis format", file)
		}
	}
}

// refuseStandIn catches a file that is not the data, but what a tool left in its place.
func (k *kattis) refuseStandIn(file string, head []byte) {
	if len(head) > 512 {
		return
	}
	content := string(head)
	switch {
	case strings.HasPrefix(content, "version https://git-lfs.github.com/spec/"):
		k.fail(file, "fetch the data with git lfs pull", "is a Git LFS pointer, not the data")
	case path.Ext(content) == path.Ext(file) && path.Join(path.Dir(file), content) != file &&
		k.fault(path.Join(path.Dir(file), content), aFile) == "":
		k.fail(file, "check out or unpack the package with its links, or copy that file here",
			"was a link, and now holds only the name %s", yamlfile.Quote(content))
	}
}
