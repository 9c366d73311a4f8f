package problems

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/submission/junk"
)

// Files that lie among programs without being one.
var companionExtensions = []string{".h", ".hh", ".hpp", ".md", ".txt", ".yaml", ".class"}

// Why a program cannot be used. Each follows "skipped, " in a warning.
const (
	otherLanguage = "not in a supported language"
	python2       = "in Python 2"
	usesConstants = "using {{constants}}"
)

// programsIn returns the programs of a folder that holds one in each entry.
func (k *kattis) programsIn(dir string) []string {
	return slices.DeleteFunc(k.list(dir), func(file string) bool {
		isCompanion := slices.Contains(companionExtensions, path.Ext(file))
		if isCompanion && k.fault(file, aProgram) != "" {
			k.skip(k.whyUnusable(file), file)
		}
		return isCompanion || junk.Leftover(path.Base(file), false)
	})
}

// filesOf returns a file, or the files below a folder.
func (k *kattis) filesOf(program string) []string {
	var files []string
	_ = fspath.EachFile(k.fsys, program, junk.Hidden, func(file string) error { // fault reports what cannot be read
		files = append(files, file)
		return nil
	})
	return files
}

// whyUnusable says why a program cannot be used, or returns "".
func (k *kattis) whyUnusable(program string) string {
	if fault := k.fault(program, aProgram); fault != "" {
		return "as it " + fault
	}
	if k.hasConstants(program) {
		return usesConstants
	}
	if k.isDir(program) && (k.fault(program+"/build", aFile) == "" || k.fault(program+"/run", aFile) == "") {
		return ""
	}
	reason := otherLanguage
	for _, file := range k.filesOf(program) {
		switch extension := path.Ext(file); {
		case extension == ".py2", extension == ".py" && k.legacy && k.asksForPython2(file):
			return python2
		case langfile.IsKattisSource(extension):
			reason = ""
		}
	}
	return reason
}

func (k *kattis) asksForPython2(file string) bool {
	line, _, _ := strings.Cut(k.headText(file, 200), "\n")
	return strings.HasPrefix(line, "#!") && (strings.Contains(line, "python2") || strings.Contains(line, "pypy2"))
}

func (k *kattis) hasConstants(program string) bool {
	return len(k.constants) > 0 && slices.ContainsFunc(k.filesOf(program), func(file string) bool {
		source := k.headText(file, yamlfile.MaxSize)
		return slices.ContainsFunc(k.constants, func(name string) bool {
			return strings.Contains(source, "{{"+name+"}}") || strings.Contains(source, "{{"+name+".")
		})
	})
}

func (k *kattis) refuseConstants(file string) bool {
	found := k.hasConstants(file)
	if found {
		k.fail(file, "write each constant's value in its place", "not supported: {{constants}} where they can change grades")
	}
	return found
}

func (k *kattis) skip(reason, file string) {
	k.skippedFiles[reason] = append(k.skippedFiles[reason], file)
}

func (k *kattis) warnOfSkipped() {
	const mostNamed = 10
	for _, reason := range slices.Sorted(maps.Keys(k.skippedFiles)) {
		files := k.skippedFiles[reason]
		if more := len(files) - mostNamed; more > 0 {
			files = append(files[:mostNamed], fmt.Sprintf("and %d more", more))
		}
		k.warn("skipped, %s: %s", reason, strings.Join(files, ", "))
	}
}

func (k *kattis) inputValidators() {
	for _, program := range append(k.programsIn("input_validators"), k.programsIn("input_format_validators")...) {
		if reason := k.whyUnusable(program); reason != "" {
			k.skip(reason, program)
		} else {
			k.p.Validators = append(k.p.Validators, Program{Path: program, Protocol: Kattis})
		}
	}
}

func (k *kattis) outputValidators() {
	programs := k.programsIn("output_validators")
	if inside := k.programsIn("output_validator"); len(inside) == 1 && k.isDir(inside[0]) {
		programs = inside // the drafts kept it one folder deeper
	} else if len(inside) > 0 {
		programs = []string{"output_validator"}
	}
	if k.has("output_validators") && len(programs) > 0 && !fspath.Within(programs[0], "output_validators") {
		k.disagree("output_validator/", "output_validators/")
	}
	k.custom = k.custom || k.interactive || k.customScore || !k.legacy && len(programs) > 0
	k.flags = k.validatorFlags()
	k.domjudgePrograms()
	if !k.custom {
		if len(programs) > 0 {
			k.warn("%s is not used, as problem.yaml does not say validation: custom", programs[0])
		}
		k.p.Compare = *k.defaultRule(k.top.Get("validator_flags"), k.flags)
		return
	}
	var checkers []Program
	for _, program := range programs {
		k.require(program, aProgram)
		// One in a language that we do not know is kept, as a course may have added it.
		if !k.refuseConstants(program) && k.whyUnusable(program) == python2 {
			k.fail(program, "port it to Python 3", "not supported: an output validator in Python 2")
		}
		checkers = append(checkers, Program{Path: program, Protocol: Kattis, Args: k.flags})
	}
	k.p.Compare = Compare{Mode: Lines}
	switch {
	case len(checkers) == 0:
		k.fail(specFile, "add it in output_validator/, or output_validators/ in the legacy format", "the package needs an output validator, and has none")
	case !k.interactive:
		k.p.Compare = Compare{Mode: Checker, Checkers: checkers, AnswerIsData: true}
	case len(checkers) > 1:
		k.fail("output_validators", "keep one", "an interactive problem has one output validator, not %d", len(checkers))
	default:
		k.p.Interactor = &checkers[0]
	}
}

// defaultRule returns the default output validator under flags. Faults are reported at v.
func (k *kattis) defaultRule(v yamlfile.Value, flags []string) *Compare {
	key := strings.Join(flags, "\x00")
	if k.rules[key] == nil {
		rule, err := parseDefaultFlags(flags, !k.legacy)
		if err != nil {
			v.Fail("the flags are case_sensitive, space_change_sensitive, float_tolerance E, float_absolute_tolerance E and float_relative_tolerance E",
				"%s: %v", v.Name, err)
		}
		k.rules[key] = rule
	}
	return k.rules[key]
}

// parseDefaultFlags lets the last tolerance win, as the legacy format does, unless strict.
func parseDefaultFlags(flags []string, strict bool) (*Compare, error) {
	c := &Compare{Mode: Tokens, IgnoreCase: true, KeepBOM: true}
	for i := 0; i < len(flags); i++ {
		var tolerances []**float64
		switch flags[i] {
		case "case_sensitive":
			c.IgnoreCase = false
			continue
		case "space_change_sensitive":
			c.ExactSpace = true
			continue
		case "float_absolute_tolerance":
			tolerances = []**float64{&c.Absolute}
		case "float_relative_tolerance":
			tolerances = []**float64{&c.Relative}
		case "float_tolerance":
			tolerances = []**float64{&c.Absolute, &c.Relative}
		default:
			return c, fmt.Errorf("the default output validator has no flag %s", yamlfile.Quote(flags[i]))
		}
		i++
		if i == len(flags) {
			return c, fmt.Errorf("%s needs a number after it", flags[i-1])
		}
		n, ok := yamlfile.Number(flags[i])
		if !ok || n < 0 || n > largestTolerance {
			return c, fmt.Errorf("%s cannot be %s", flags[i-1], yamlfile.Quote(flags[i]))
		}
		for _, tolerance := range tolerances {
			if strict && *tolerance != nil {
				return c, errors.New("a tolerance is set twice")
			}
			*tolerance, c.Mode = new(n), Float
		}
	}
	return c, nil
}

func (k *kattis) languages() {
	stated := k.top.Get("languages")
	if codes := stated.Words(); len(codes) > 0 && !slices.Contains(codes, "all") {
		for _, code := range codes {
			if id := langfile.ByKattisCode(code); id == "" {
				k.skip(otherLanguage, "languages: "+code)
			} else if !slices.Contains(k.p.Allow, id) {
				k.p.Allow = append(k.p.Allow, id)
			}
		}
		if k.p.Allow == nil {
			stated.Fail("the supported ones are "+strings.Join(langfile.InKattis(), ", "), "the package permits no supported language")
		}
	}
	include := func(id, dir string) {
		if k.p.Languages == nil {
			k.p.Languages = map[string]Language{}
		}
		k.require(dir, aFolder)
		k.refuseConstants(dir)
		k.p.Languages[id] = Language{Include: dir}
	}
	if k.has("include/default") {
		for _, id := range langfile.InKattis() {
			include(id, "include/default")
		}
	}
	for _, dir := range k.programsIn("include") {
		if id := langfile.ByKattisCode(path.Base(dir)); id != "" {
			include(id, dir)
		} else if dir != "include/default" {
			k.skip(otherLanguage, dir)
		}
	}
}
