package problems

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"grader/internal/base/fspath"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

const (
	kattisMemory       = 2048 // MiB
	kattisOutput       = 8    // MiB
	kattisCode         = 128  // KiB
	derivedTimeCeiling = time.Minute
	unsupportedHint    = "it can change grades, so the package is not judged without it"
)

// The keys of a Kattis problem.yaml in any version: those that can change a grade, and the rest.
var (
	kattisKeys = []string{"problem_format_version", "type", "limits", "validation", "validator_flags",
		"validator", "grading", "scoring", "languages", "constants"}
	kattisOtherKeys = []string{"name", "uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner",
		"keywords", "embargo_until", "allow_file_writing", "libraries"}
	kattisLimitKeys      = []string{"time_limit", "time_multiplier", "time_multipliers", "time_resolution", "memory", "output", "code"}
	kattisOtherLimitKeys = []string{"time_safety_margin", "compilation_time", "compilation_memory", "validation_time",
		"validation_memory", "validation_output", "validation_passes"}
)

// isKattis tells a Kattis problem.yaml from ours. Keys that only one format has decide, and then the layout.
func (f *folder) isKattis(root yamlfile.Value) bool {
	var m yamlfile.Map
	if root.IsMap() {
		m = root.Entries()
	}
	hasAny := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return m.Get(key).Present() })
	}
	switch {
	case hasAny("cases", "groups"):
		return false
	case hasAny("problem_format_version"):
		return true
	case hasAny("format", "reference", "generator", "interactor", "compare", "submissions", "allow", "tests"),
		slices.ContainsFunc(m, func(v yamlfile.Value) bool {
			return v.IsList() && suggest.Hint(v.Name, []string{"cases", "groups"}) != ""
		}):
		return false
	}
	return f.hasKattisData() || hasAny("uuid", "validation", "validator_flags", "rights_owner", "credits", "license", "source")
}

func (f *folder) hasKattisData() bool { return f.isDir("data/secret") || f.isDir("data/sample") }

// kattis reads a package in the Kattis/ICPC format.
type kattis struct {
	*folder
	p   *Problem
	top yamlfile.Map
	ini map[string]string // from domjudge-problem.ini

	legacy                           bool
	scored, interactive, customScore bool
	custom                           bool     // the package has its own output validator
	flags                            []string // for the output validator, on every case
	constants                        []string

	rules        map[string]*Compare // the default validator's, by their flags
	cases, dirs  int                 // read so far
	oldKey       yamlfile.Value      // the first key of legacy scoring
	newKey       yamlfile.Value      // the first key of 2025-09 scoring
	unvalidated  bool                // the input validators' arguments cannot be expressed
	skippedFiles map[string][]string // programs left out, by the reason
}

func (f *folder) loadKattis(root yamlfile.Value) (*Problem, error) {
	k := &kattis{folder: f, p: &Problem{Name: f.name, FS: f.fsys}, rules: map[string]*Compare{}, skippedFiles: map[string][]string{}}
	k.top = k.mapping(root, specFile, kattisKeys, kattisOtherKeys)
	version := k.top.Get("problem_format_version")
	switch s := version.String(); s {
	case "", "legacy", "legacy-icpc":
		k.legacy = true
	case "2023-07-draft", "2023-07", "2025-09-draft", "2025-09":
	default:
		version.Fail("this grader reads legacy, legacy-icpc, 2023-07-draft and 2025-09",
			"unknown version of the Kattis format: %s", yamlfile.Quote(s))
		return nil, f.errs.Err()
	}
	for _, constant := range k.top.Get("constants").Entries() {
		k.constants = append(k.constants, constant.Name)
	}
	k.ini = k.readDOMjudge()
	k.kind()
	k.statement()
	k.outputValidators()
	k.inputValidators()
	k.languages()
	k.limits()
	k.groups()
	k.submissions()
	k.nameUnusedFiles()
	k.warnOfSkipped()
	if k.p.DeriveTime != nil && !slices.ContainsFunc(k.p.Submissions, isAccepted) && !k.errs.Any() {
		k.fail(".", "write the limit, in seconds, in a file named .timelimit",
			"the package states no time limit, and has no accepted submission in a supported language to derive one from")
	}
	return f.finish(k.p)
}

// mapping reads a package's YAML, where null means absent. An unknown key is ignored, as other judges do,
// unless it looks like a misspelling of a significant one, which can change a grade.
func (k *kattis) mapping(v yamlfile.Value, file string, significant, other []string) yamlfile.Map {
	if v.IsNull() {
		return nil
	}
	m := slices.DeleteFunc(v.Entries(), yamlfile.Value.IsNull)
	for _, entry := range m {
		if slices.Contains(significant, entry.Name) || slices.Contains(other, entry.Name) {
			continue
		}
		if hint := suggest.Hint(entry.Name, significant); hint != "" {
			entry.Fail(hint, "unknown key %s in a Kattis package", yamlfile.Quote(entry.Name))
		} else {
			k.warn("%s:%d: the unknown key %s is ignored", file, entry.Line, yamlfile.Quote(entry.Name))
		}
	}
	return m
}

// yaml reads a file that may be missing.
func (k *kattis) yaml(file string) yamlfile.Value {
	if !k.has(file) {
		return yamlfile.Value{}
	}
	root, _ := yamlfile.Read(k.fsys, file, k.show(file), &k.errs)
	return root
}

func unsupported(v yamlfile.Value, feature string) {
	v.Fail(unsupportedHint, "not supported: %s", feature)
}

func (k *kattis) kind() {
	for _, v := range []yamlfile.Value{k.top.Get("type"), k.top.Get("validation")} {
		for _, word := range v.Words() {
			switch word {
			case "pass-fail", "default":
			case "scoring":
				k.scored = true
			case "custom":
				k.custom = true
			case "interactive":
				k.interactive = true
			case "score":
				k.customScore = true
			case "multi-pass", "submit-answer":
				unsupported(v, word+" problems")
			default:
				choices := []string{"pass-fail", "scoring", "interactive"}
				if v.Name == "validation" {
					choices = []string{"default", "custom", "interactive", "score"}
				}
				v.Fail(yamlfile.Choices(word, choices), "%s cannot be %s", v.Name, yamlfile.Quote(word))
			}
		}
	}
	if v := k.top.Get("validator"); v.Present() {
		v.Fail("use validation and validator_flags", "not supported: the validator key of packages older than the legacy format")
	}
	for _, scoring := range []yamlfile.Value{k.top.Get("scoring"), k.top.Get("grading")} {
		if !scoring.IsMap() {
			continue
		}
		m := k.mapping(scoring, specFile, []string{"objective"}, []string{"show_test_data_groups"})
		if objective := m.Get("objective"); objective.Choice("max", "min") == "min" {
			unsupported(objective, "scores where lower is better")
		}
	}
	if k.has("static_validator") {
		k.fail("static_validator", unsupportedHint, "not supported: static validators")
	}
}

// head returns the start of a file as it is, or nothing when it cannot be read.
func (f *folder) head(file string, size int64) []byte {
	if f.fault(file, aFile) != "" {
		return nil
	}
	data, _ := fspath.ReadAtMost(f.fsys.Open, file, size)
	return data
}

func (f *folder) headText(file string, size int64) string {
	data, _ := text.Decode(f.head(file, size))
	return string(data)
}

func (k *kattis) statement() {
	files := append(k.list("statement"), k.list("problem_statement")...)
	for _, pattern := range []string{"problem.en.md", "problem.en.tex", "problem.md", "problem.tex", "problem.*.md", "problem.*.tex"} {
		i := slices.IndexFunc(files, func(file string) bool {
			matched, _ := path.Match(pattern, path.Base(file))
			return matched && k.fault(file, aFile) == ""
		})
		if i >= 0 {
			k.p.Statement = files[i]
			break
		}
	}
	name := k.top.Get("name")
	if name.IsMap() {
		names := append(name.Entries(), yamlfile.Value{})
		name = names.Get("en").Or(names[0])
	}
	k.p.Title = name.String()
	if k.p.Title == "" && k.p.Statement != "" {
		_, rest, _ := strings.Cut(k.headText(k.p.Statement, 4096), `\problemname{`)
		line, _, _ := strings.Cut(rest, "\n")
		k.p.Title = line[:max(0, strings.LastIndex(line, "}"))]
	}
}

func (k *kattis) limits() {
	m := k.mapping(k.top.Get("limits"), specFile, kattisLimitKeys, kattisOtherLimitKeys)
	k.nameUnusedKeys(m)
	l := Limits{
		Time:   k.timeLimit(m.Get("time_limit")),
		Memory: k.sizeLimit(m.Get("memory"), "memlimit", kattisMemory),
		Output: k.sizeLimit(m.Get("output"), "outputlimit", kattisOutput),
	}
	if code := m.Get("code"); code.Int(kattisCode, 1, largestSize) < kattisCode {
		unsupported(code, "a limit on the size of the source code")
	}
	if l.Time == 0 {
		multiplier := 2.0
		if k.legacy {
			multiplier = 5
		}
		multipliers := k.mapping(m.Get("time_multipliers"), specFile, []string{"ac_to_time_limit"}, []string{"time_limit_to_tle"})
		older := m.Get("time_multiplier")
		stated := multipliers.Get("ac_to_time_limit").Or(older)
		if older.Present() && older.Float(0, 1, 1000) != stated.Float(0, 1, 1000) {
			k.disagree("ac_to_time_limit in "+specFile, "time_multiplier")
		}
		k.p.DeriveTime = &DerivedTime{Multiplier: stated.Float(multiplier, 1, 1000), Resolution: seconds(m.Get("time_resolution"), time.Second)}
		l.Time = derivedTimeCeiling
	}
	l.Wall = DefaultWall(l.Time)
	k.p.Limits = l
	for id, language := range k.p.Languages {
		language.Limits = l
		k.p.Languages[id] = language
	}
}

func seconds(v yamlfile.Value, fallback time.Duration) time.Duration {
	return fromSeconds(v.Float(fallback.Seconds(), 0.001, longestTime.Seconds()))
}

func fromSeconds(n float64) time.Duration {
	return time.Duration(n * float64(time.Second)).Round(time.Microsecond)
}

// timeLimit returns the stated limit, or else one from where problemtools and DOMjudge keep it. It is 0 when there is none.
func (k *kattis) timeLimit(stated yamlfile.Value) time.Duration {
	limit, from := seconds(stated, 0), "limits.time_limit in "+specFile
	consider := func(file, s string) {
		s = strings.Trim(s, " \t\r\n'\"")
		n, ok := yamlfile.Number(s)
		switch valid := ok && n >= 0.001 && n <= longestTime.Seconds(); {
		case limit != 0 && (!valid || fromSeconds(n) != limit):
			k.disagree(fmt.Sprintf("%s (%g s)", from, limit.Seconds()), fmt.Sprintf("the time limit in %s (%.20s s)", file, s))
		case !valid:
			k.fail(file, "write it as 2 or 1.5", "the time limit must be a number of seconds, not %s", yamlfile.Quote(s))
			limit = time.Second
		case limit == 0:
			limit, from = fromSeconds(n), file
		}
	}
	if k.has(".timelimit") {
		k.require(".timelimit", aFile)
		consider(".timelimit", k.headText(".timelimit", 100))
	}
	if s, found := k.ini["timelimit"]; found {
		consider(domjudgeFile, s)
	}
	return limit
}
