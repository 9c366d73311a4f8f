package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/author/spec"
	"grader/internal/base/atomicfile"
	"grader/internal/base/fspath"
	"grader/internal/class/assignment"
	"grader/internal/report"
	"grader/internal/submission"
	"grader/runner"
)

// reportFile is one --report.
type reportFile struct {
	format report.Format
	path   string // as typed
	target string // absolute and free of links; empty for a stream
}

// parseReports finds every reason that a report could not be written, before any time is spent on judging.
func parseReports(values []string) ([]reportFile, error) {
	var files []reportFile
	for _, value := range values {
		name, path, _ := strings.Cut(value, "=")
		if path == "" || path == "-" {
			return nil, usagef("--report %s needs a format and a file, as in --report json=result.json; --format chooses what is printed", value)
		}
		format, err := report.ParseFormat(name)
		if err != nil {
			return nil, usage(err)
		}
		if err := atomicfile.Check(path); err != nil {
			return nil, usage(err)
		}
		file := reportFile{format, path, atomicfile.Target(path)}
		if file.target != "" && slices.ContainsFunc(files, func(other reportFile) bool { return other.target == file.target }) {
			return nil, usagef("two reports would be written to %s", path)
		}
		files = append(files, file)
	}
	return files, nil
}

func (f reportFile) write(result *runner.Result, options report.Options) error {
	data, err := report.Render(f.format, result, options)
	if err != nil {
		return fmt.Errorf("%s is not written: %w", f.path, err)
	}
	return atomicfile.Write(f.path, data, 0o666)
}

// refuseOverwrite refuses a report that would replace something the run reads.
func (f reportFile) refuseOverwrite(work *assignment.Assignment, handedIn string, source *submission.Source, languageFile string) error {
	existing, err := os.Stat(f.target)
	if err != nil {
		return nil // a new file, or a stream
	}
	same := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, existing)
	}
	inProblem := func(part assignment.Part) bool {
		problem := part.Problem
		return same(problem.Path) || within(f.target, problem.Path) && slices.ContainsFunc(spec.OwnFiles(problem), func(name string) bool {
			path := filepath.Join(problem.Path, name)
			return name != "" && (same(path) || name != "." && within(f.target, path))
		})
	}
	// A report may be kept in the submission's folder, and is then replaced by the next.
	inSubmission := func(file submission.File) bool {
		return strings.HasSuffix(f.target, "/"+file.Path) && len(file.Data) > 0 && !report.Recognize(file.Data)
	}
	var input string
	switch {
	case same(handedIn), within(f.target, handedIn) && slices.ContainsFunc(source.Files, inSubmission):
		input = "the submission"
	case same(languageFile):
		input = "the language file"
	case same(work.Path), slices.ContainsFunc(work.Parts, inProblem):
		input = "the problem"
	default:
		return nil
	}
	return usagef("the report %s would overwrite a file of %s; choose another name", f.path, input)
}

// within reports whether target, a path free of links, lies in folder.
func within(target, folder string) bool {
	info, err := os.Stat(folder)
	for err == nil && info.IsDir() && target != filepath.Dir(target) {
		target = filepath.Dir(target)
		if parent, err := os.Stat(target); err == nil && os.SameFile(info, parent) {
			return true
		}
	}
	return false
}

// tellGitHub adds annotations and a step summary. The annotations go to standard
// error, which GitHub reads too, so that standard output stays one valid report.
func (a *app) tellGitHub(result *runner.Result, options report.Options, files []reportFile) {
	_, _ = a.stderr.Write(report.Annotations(result, options))
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	target := atomicfile.Target(path)
	if path == "" || target != "" && slices.ContainsFunc(files, func(f reportFile) bool { return f.target == target }) {
		return
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		var info fs.FileInfo
		if info, err = file.Stat(); err == nil {
			_, err = file.Write(report.StepSummary(result, options, info.Size()))
		}
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		a.warn("no step summary: " + err.Error())
	}
}

// repositoryPaths names a submission's files as annotations must: from the top of the checkout.
func repositoryPaths(handedIn string, source *submission.Source) []string {
	candidates := []string{handedIn}
	if fspath.IsFolder(handedIn) {
		candidates = nil
		for _, file := range source.Files {
			// The files may have been taken out of a folder that only wraps them.
			for _, wrapper := range []string{"", "*", "*/*", "*/*/*"} {
				if found, _ := fs.Glob(os.DirFS(handedIn), filepath.Join(wrapper, file.Path)); len(found) > 0 {
					candidates = append(candidates, filepath.Join(handedIn, found[0]))
					break
				}
			}
		}
	}
	var paths []string
	top, _ := filepath.Abs(os.Getenv("GITHUB_WORKSPACE")) // without it, the current folder
	for _, candidate := range candidates {
		absolute, _ := filepath.Abs(candidate)
		if path, err := filepath.Rel(top, absolute); err == nil && filepath.IsLocal(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
