package problems

import (
	"cmp"
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
)

const domjudgeFile = "domjudge-problem.ini"

// The keys of domjudge-problem.ini: those that can change a grade, and the rest.
var (
	domjudgeKeys = []string{"timelimit", "memlimit", "outputlimit", "special_compare", "special_compare_args", "special_run",
		"combined_run_compare", "points"}
	domjudgeOtherKeys = []string{"name", "short-name", "shortname", "probid", "externalid", "color", "rgb", "allow_submit", "allow_judge",
		"lazy_eval_results"}
)

// readDOMjudge returns the settings that have a value. As in DOMjudge, the last of two wins.
func (k *kattis) readDOMjudge() map[string]string {
	settings := map[string]string{}
	if !k.has(domjudgeFile) {
		return settings
	}
	k.require(domjudgeFile, aFile)
	for i, line := range strings.Split(strings.ReplaceAll(k.headText(domjudgeFile, yamlfile.MaxSize), "\r\n", "\n"), "\n") {
		key, value, isSetting := strings.Cut(line, "=")
		key, value = strings.ToLower(strings.TrimSpace(key)), iniValue(value)
		switch {
		case key == "" || strings.ContainsAny(key[:1], ";#["), slices.Contains(domjudgeOtherKeys, key):
		case !isSetting:
			k.warn("%s:%d: the line %s is ignored, as it has no =", domjudgeFile, i+1, yamlfile.Quote(strings.TrimSpace(line)))
		case !slices.Contains(domjudgeKeys, key):
			k.warn("%s:%d: the unknown key %s is ignored", domjudgeFile, i+1, yamlfile.Quote(key))
		default:
			if earlier := settings[key]; earlier != "" && earlier != value {
				k.warn("%s:%d: %s is given twice; %s is used, and not %s", domjudgeFile, i+1, key, yamlfile.Quote(value), yamlfile.Quote(earlier))
			}
			settings[key] = value
		}
	}
	return settings
}

// iniValue takes off quotes, and a comment.
func iniValue(s string) string {
	s, end := strings.TrimSpace(s), ";"
	if strings.HasPrefix(s, "'") || strings.HasPrefix(s, `"`) {
		s, end = s[1:], s[:1]
	}
	s, _, _ = strings.Cut(s, end)
	return strings.TrimSpace(s)
}

// domjudgePrograms refuses a package that names a program of its DOMjudge server, and does not bring it.
func (k *kattis) domjudgePrograms() {
	if name := k.ini["special_compare"]; !k.custom && cmp.Or(name, "compare") != "compare" {
		k.fail(domjudgeFile, "put that program in output_validators/ "+
			"and say validation: custom in problem.yaml, or remove the line",
			"special_compare names the checker %s, and the package uses no output validator", yamlfile.Quote(name))
	}
	const cure = "for an interactive problem, put the interactor in output_validators/ " +
		"and say validation: custom interactive in problem.yaml; or remove the line"
	if name := k.ini["special_run"]; !k.interactive && cmp.Or(name, "run") != "run" {
		k.fail(domjudgeFile, cure, "not supported: special_run, which runs submissions through %s", yamlfile.Quote(name))
	}
	if !k.interactive && !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(k.ini["combined_run_compare"])) {
		k.fail(domjudgeFile, cure, "combined_run_compare is set, and the package is not interactive")
	}
	if points := k.ini["points"]; cmp.Or(points, "1") != "1" {
		k.warn("%s: points = %s is not applied; give the problem its points in an assignment.yaml", domjudgeFile, points)
	}
}

// validatorFlags returns the output validator's arguments for every case.
func (k *kattis) validatorFlags() []string {
	stated, other := k.top.Get("validator_flags"), strings.Fields(k.ini["special_compare_args"])
	if !stated.Present() {
		if _, err := parseDefaultFlags(other, !k.legacy); err != nil && !k.custom || strings.Contains(k.ini["special_compare_args"], "\x00") {
			k.fail(domjudgeFile, "correct it, or remove the line", "special_compare_args cannot be %s",
				yamlfile.Quote(k.ini["special_compare_args"]))
			return nil
		}
		return slices.Concat(other) // nil when there are none
	}
	flags := words(stated)
	if len(other) > 0 && !slices.Equal(flags, other) {
		k.disagree("validator_flags in "+specFile, "special_compare_args in "+domjudgeFile)
	}
	return flags
}

// sizeLimit returns a limit that problem.yaml gives in MiB, or else DOMjudge's key in KiB.
func (k *kattis) sizeLimit(stated yamlfile.Value, key string, fallbackMiB int64) int64 {
	limit := stated.Int(fallbackMiB, 1, largestSize/mebibyte) * mebibyte
	if k.ini[key] == "" {
		return limit
	}
	n, ok := yamlfile.Number(k.ini[key])
	switch other := int64(n * 1024); {
	case !ok || n < 1 || n > largestSize/1024:
		k.fail(domjudgeFile, "write it as 262144", "%s must be a number of KiB, not %s", key, yamlfile.Quote(k.ini[key]))
	case !stated.Present():
		return other
	case other != limit:
		k.disagree("limits."+stated.Name+" in "+specFile, key+" in "+domjudgeFile)
	}
	return limit
}
