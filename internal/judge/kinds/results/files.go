package results

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/internal/submission/junk"
)

// The scratch folder is laid out as Gradescope's is, and takes its place in the command and the teacher's files.
const (
	gradescopeRoot = "/autograder"
	entryScript    = "run_autograder"
	workFolder     = "source/"
	ownFolder      = ".grader/"
)

//go:embed python/*.py
var standIns embed.FS

// metadata is what Gradescope says of a first submission that is on time.
const metadata = `{"id": 1, "created_at": "2000-01-01T12:00:00.000000-00:00", "submission_method": "upload", "previous_submissions": [],
"users": [{"id": 1, "name": "student", "email": "student@example.edu"}],
"assignment": {"id": 1, "course_id": 1, "title": "assignment", "total_points": "100.0", "group_submission": false, "group_size": null,
"release_date": "2000-01-01T00:00:00.000000-00:00", "due_date": "2000-01-02T00:00:00.000000-00:00", "late_due_date": null}}`

// filesIn reads a folder of the problem, or one file. It leaves out what tools made, and grades.
func (l *reader) filesIn(top string, withheld []string) (files []submission.File, _ error) {
	isLeftover := func(name string) bool {
		return junk.Generated(name) || junk.Settings(name) && name != ".gitkeep" || name == "node_modules"
	}
	room, made := int64(submission.MaxSize), map[string]bool{}
	var isMade func(folder string) bool
	isMade = func(folder string) bool {
		if _, known := made[folder]; !known && folder != "." && folder != top {
			has := func(mark string) bool { return l.Has(path.Join(folder, mark)) }
			isGrades := has(".grader") || has("grades.csv") && has("results.json")
			made[folder] = isMade(path.Dir(folder)) || isGrades || slices.ContainsFunc(junk.EnvironmentMarks, has)
		}
		return made[folder]
	}
	err := fspath.EachFile(l.Problem.FS, top, isLeftover, func(file string) error {
		if within(file, withheld) || file != top && isMade(path.Dir(file)) {
			return nil
		}
		data, err := fspath.ReadAtMost(l.Problem.FS.Open, file, room+1)
		if room -= int64(len(data)); room < 0 || len(files) == submission.MaxFiles {
			return fmt.Errorf("there are more than %d, or more than %s", submission.MaxFiles, text.Size(submission.MaxSize))
		}
		name := strings.TrimPrefix(file, top+"/")
		if file == top {
			name = path.Base(file)
		}
		files = append(files, repaired(submission.File{Path: name, Data: data}))
		return err
	})
	return files, err
}

// repaired gives code plain UTF-8 and line ends. Data stays as it is.
func repaired(f submission.File) submission.File {
	isScript := program.InterpreterOf(f.Data) != "" || slices.Contains([]string{".sh", ".bats"}, path.Ext(f.Path))
	if (isScript || syntax.ForReading(f.Path) != nil) && submission.IsText(f.Data) {
		f.Data, _ = submission.RepairText(f.Data)
	}
	return f
}

func (s *suite) isReport(file string) bool {
	return s.Report != "" && fspath.Within(file, strings.TrimPrefix(s.Report, gradescopeRoot+"/"+workFolder))
}

// reportPlaces lists where in the scratch folder the report may be.
func (s *suite) reportPlaces() []string {
	if inside, absolute := strings.CutPrefix(s.Report, gradescopeRoot+"/"); absolute {
		return []string{inside}
	} else if s.Report == "" {
		return nil
	}
	return []string{"results/" + s.Report, workFolder + s.Report, s.Report}
}

// inOwnFolder puts back the end of the folder that reading took off a submission, such as src, if more files then lie where the solution's do.
func (s *suite) inOwnFolder(folder string, files []submission.File) []submission.File {
	inPlace := func(files []submission.File) int {
		return len(lists.Filter(files, func(f submission.File) bool { return slices.Contains(s.Submit, f.Path) }))
	}
	best, moved := files, files
	for _, name := range slices.Backward(strings.Split(folder, "/")) {
		moved = submission.InFolder(name, moved)
		if inPlace(moved) > inPlace(best) {
			best = moved
		}
	}
	return best
}

// placed moves a student's files to where the solution has its own: from another folder, or another name for the only one of its type.
func (s *suite) placed(handedIn []submission.File) []submission.File {
	files := lists.Map(lists.Filter(handedIn, func(f submission.File) bool { return path.Base(f.Path) != path.Base(s.Report) }), repaired)
	for _, wanted := range s.Submit {
		if slices.ContainsFunc(files, func(f submission.File) bool { return f.Path == wanted }) {
			continue
		}
		sameType := func(file string) bool { return strings.EqualFold(path.Ext(file), path.Ext(wanted)) }
		var named, typed []int
		for i, f := range files {
			if slices.Contains(s.Submit, f.Path) || s.has(f.Path) {
				continue
			} else if strings.EqualFold(path.Base(f.Path), path.Base(wanted)) {
				named = append(named, i)
			} else if sameType(f.Path) {
				typed = append(typed, i)
			}
		}
		if len(named) == 1 {
			s.moveFolder(files, path.Dir(files[named[0]].Path), path.Dir(wanted))
			files[named[0]].Path = wanted
		} else if len(named) == 0 && len(typed) == 1 && len(lists.Filter(s.Submit, sameType)) == 1 {
			files[typed[0]].Path = wanted
		}
	}
	return files
}

// moveFolder lets a file's neighbours go with it, but for those that are in place.
func (s *suite) moveFolder(files []submission.File, from, to string) {
	for i, f := range files {
		moved := path.Join(to, path.Base(f.Path))
		taken := slices.ContainsFunc(files, func(other submission.File) bool { return other.Path == moved })
		if path.Dir(f.Path) == from && !slices.Contains(s.Submit, f.Path) && !s.has(f.Path) && !taken {
			files[i].Path = moved
		}
	}
}

func (s *suite) has(file string) bool {
	return slices.ContainsFunc(s.files, func(f submission.File) bool { return f.Path == file })
}

// takes reports whether a student's file goes among the teacher's. Data does, and source like the solution's.
// No test does, and nothing that could steer a tool, as a json.py would steer the Python that tests a C program.
func (s *suite) takes(f submission.File) bool {
	if slices.Contains(s.Submit, f.Path) {
		return true
	}
	extension := strings.ToLower(path.Ext(f.Path))
	likeSolution := extension != "" && slices.ContainsFunc(s.Submit, func(file string) bool { return path.Ext(file) == extension })
	isHeader := syntax.ForReading(f.Path) != nil && syntax.ByExtension(f.Path) == nil
	isWork := likeSolution || isHeader || slices.Contains([]string{".txt", ".csv", ".tsv", ".dat"}, extension)
	steers := unittest.Layout{}.ForTesting(f.Path) || unittest.StandsIn(f) || strings.Contains(f.Path, ".config.")
	return isWork && !steers
}

// Where Gradescope's folder starts a path, or is all of one.
var gradescopePath = text.Pattern(`(^|[^\w./~$)}]|\s-[A-Za-z]|\$\{\w+:-)` + gradescopeRoot + `($|[^\w.-])`)

const scratchMark = "@GRADER_SCRATCH@"

func marked(data []byte) []byte {
	if !bytes.Contains(data, []byte(gradescopeRoot)) || !submission.IsText(data) {
		return data
	}
	return gradescopePath().ReplaceAll(data, []byte("${1}"+scratchMark+"${2}"))
}

// call lays out the working folder. Only the sandbox knows its path, so a script writes that into the files that need it.
func (s *suite) call(plan *program.Plan, handedIn []submission.File, given []jury.File) jury.Call {
	call := jury.Call{Collect: s.reportPlaces()}
	script := []string{"mkdir -p results submission " + workFolder, "[ ! -e node_modules ] || ln -s ../node_modules " + workFolder}
	add := func(name string, data []byte) {
		call.Given = append(call.Given, jury.File{Name: name, Data: jury.InMemory(data)})
	}
	addTeachers := func(name string, data []byte) {
		if changed := marked(data); !bytes.Equal(changed, data) {
			template := ownFolder + "marked/" + name
			add(template, changed)
			script = append(script, `LC_ALL=C sed "s|`+scratchMark+`|$HOME|g" <`+text.ShellQuote(template)+" >"+text.ShellQuote(name))
			data = nil
		}
		add(name, data)
	}
	// Gradescope's script starts above the teacher's files, and takes what it wants of the student's.
	start, asGradescope := workFolder, strings.Contains(s.Command, entryScript) && s.has(entryScript)
	for _, f := range s.placed(s.inOwnFolder(plan.HandedInFolder(), handedIn)) {
		if add("submission/"+f.Path, f.Data); !asGradescope && s.takes(f) {
			add(workFolder+f.Path, f.Data)
		}
	}
	for _, f := range s.files { // a later file wins
		if addTeachers(workFolder+f.Path, f.Data); asGradescope && f.Path == entryScript {
			addTeachers(f.Path, f.Data)
			start = "."
		}
	}
	for _, f := range given {
		call.Given = append(call.Given, jury.File{Name: workFolder + f.Name, Data: f.Data})
	}
	add("submission_metadata.json", []byte(metadata))
	modules, _ := fs.Glob(standIns, "*/*")
	for _, name := range modules {
		data, _ := standIns.ReadFile(name)
		addTeachers(ownFolder+name, data)
	}
	if tool := plan.Tool.Path; tool != "" {
		script = append(script, "PATH="+text.ShellQuote(path.Dir(tool))+`:$PATH`)
	}
	command := strings.ReplaceAll(string(marked([]byte(s.Command))), scratchMark, "$HOME")
	script = append(script, `export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$HOME/`+ownFolder+`python"`, "cd "+start, command)
	call.Command = strings.Join(script, "\n")
	return call
}
