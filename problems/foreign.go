package problems

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/build/langfile"
)

// foreignFormats are other judges' problems, by a file that marks them. None is read.
var foreignFormats = []struct{ file, name string }{
	{"init.yml", "DMOJ"}, {"init.yaml", "DMOJ"}, {"problem.xml", "Polygon"}, {"task.yaml", "CMS"}, {"task.yml", "CMS"}, {"gen/GEN", "CMS"},
	{"problem.json", "TPS or CMS"}, {"problem.conf", "UOJ"}, {"testdata/config.yaml", "Hydro"}, {domjudgeFile, "DOMjudge"},
}

const foreignHint = "write its limits, points, checker and cases in a problem.yaml, or convert it to a Kattis package"

// foreignFormat returns the judge that the folder was made for, and the file that shows it.
func (f *folder) foreignFormat() (name, file string) {
	for _, format := range foreignFormats {
		if f.fault(format.file, aFile) == "" {
			return format.name, format.file
		}
	}
	return "", ""
}

// foreignName returns the judge that keeps its settings in a file of this name, or "".
func foreignName(file string) string {
	for _, format := range foreignFormats {
		if format.file == file {
			return format.name
		}
	}
	return ""
}

func foreignProblem(shown, name, file string) error {
	msg := "this is a " + name + " problem (it has " + file + "), a format that is not read"
	if file == domjudgeFile {
		return notAProblem(shown, "this is part of a DOMjudge package", "give the folder that holds "+file+" and data/secret")
	}
	return notAProblem(shown, msg, foreignHint)
}

// isJudgeFile reports whether a name is one that checkers and interactors go by.
func isJudgeFile(file string) bool {
	stem := strings.ToLower(fspath.Stem(file))
	return slices.Contains([]string{"check", "checker", "chk", "spj", "interactor", "output_validator", "output_validators"}, stem) &&
		(path.Ext(file) == "" || langfile.IsKattisSource(path.Ext(file)))
}

// isSettingsFile reports whether a name is one that judges keep limits and points under.
func isSettingsFile(file string) bool {
	stem, extension := strings.ToLower(fspath.Stem(file)), path.Ext(file)
	return slices.Contains([]string{"timelimit", "time_limit", "memlimit", "memorylimit", "memory_limit",
		"limits", "config", "subtasks", "testdata", "test_group"}, stem) &&
		slices.Contains([]string{"", ".txt", ".yaml", ".yml", ".json", ".ini", ".conf"}, extension) && file != "testdata"
}

// Unread names the files of a plain folder by which another judge might pass what fails here.
type Unread struct {
	Checker string `digest:"Unread.Checker"`
	Limits  string `digest:"Unread.Limits"`
}

// namePassedOver warns of what a plain folder holds that another judge would obey. The cases came from dir.
func (f *folder) namePassedOver(dir string) (unread Unread) {
	name, mark := f.foreignFormat()
	if name != "" {
		unread = Unread{Checker: mark, Limits: mark}
		f.warn("this is a %s problem, and %s is not read: its limits, points and checker are lost, and each case is worth 1; %s",
			name, mark, foreignHint)
	}
	files := f.list(".")
	if dir != "." {
		files = append(files, f.list(dir)...)
	}
	if f.has(".timelimit") {
		unread.Limits = ".timelimit"
		f.warn(".timelimit is not used in a plain folder; state the limit in a problem.yaml")
	}
	for _, file := range files {
		switch {
		case name == "" && (isJudgeFile(file) || isSettingsFile(file)):
			if isJudgeFile(file) {
				unread.Checker = file
			} else {
				unread.Limits = file
			}
			f.warn("%s is not used in a plain folder, which has the default limits and comparison; %s", file, foreignHint)
		case file != dir && f.isDir(file) && f.holdsCases(file):
			f.warn("the cases in %s are not used; list them in a problem.yaml", file)
		}
	}
	return unread
}
