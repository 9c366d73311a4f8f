package export

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/problems"
)

// Platform is a CI service.
type Platform string

// The platforms.
const (
	GitHub Platform = "github"
	GitLab Platform = "gitlab"
)

// Pipeline says what a repository's CI is to do.
type Pipeline struct {
	Platform   Platform
	Staff      bool   // verify the problem, and judge nothing
	Submission string // a path in the student's repository
	Class      *Class // beside Staff: collect, grade and return this class, in place of verifying
}

const (
	gitlabFile    = ".gitlab-ci.yml"
	gitlabInclude = ".grader/gitlab/*.yml"
)

// Write adds the pipeline to the repository at options.Out. Each problem has files of its own there.
func (p Pipeline) Write(ctx context.Context, work *assignment.Work, options Options) error {
	name := slug(work.Name)
	copyDir := ".grader/problems/" + name
	job, location, own, err := p.job(work, copyDir, options.Out)
	if err != nil {
		return err
	}
	files, err := sharedFiles(options)
	if err != nil {
		return err
	}
	languageFlag, err := addLanguageFile(files, ".grader/languages/"+name+".yaml", options)
	if err != nil {
		return err
	}
	file, scope := ".github/workflows/"+job+"-"+name+".yml", copyDir+"/"
	if p.Platform == GitLab {
		file = ".grader/gitlab/" + job + "-" + name + ".yml"
		addGitLabFile(files, options)
	}
	if p.Staff {
		scope = file
	}
	command, err := p.command(location)
	if err != nil {
		return err
	}
	command += languageFlag
	if p.Class != nil {
		script := ".grader/class/" + name + ".sh"
		if files[script], err = p.Class.script(name, command, options.Out); err != nil {
			return err
		}
		command = "bash " + script
		options.Tell("keep this repository private, and give it the secret GRADER_TOKEN, which can read and write the students' repositories")
		if p.Platform == GitLab {
			options.Tell("the job runs when you add a pipeline schedule to the project")
		}
	}
	files[file] = fill(string(p.Platform)+"-"+job+".yml", "@NAME@", name, "@COMMAND@", command,
		"@LANGUAGES@", toolchainArguments(allNeeded(ctx, work, own), options)+needsArguments(work),
		"@SETUP@", ifSetup(work, ` && "$bin/grader" setup `+location+languageFlag))
	err = withDraft(func(d draft) error {
		if !p.Staff {
			if err := d.addStudentCopy(ctx, work, copyDir, options); err != nil {
				return err
			}
		}
		if err := d.add(files); err != nil {
			return err
		}
		return d.place(options.Out, ".grader/exported.json", scope)
	})
	if err == nil && !p.Staff {
		options.Tell("nothing in a student's repository is secret, and a student can change the pipeline: take grades from grader grade")
		for _, part := range work.Parts {
			if reference := part.Problem.Reference; reference != nil && reference.Builtin != "" {
				options.Tell("warning: the grader in the export holds the bundled problem %s, with its hidden cases and solutions",
					reference.Builtin)
			}
		}
	}
	return err
}

// command is what a job runs on the problem at a location.
func (p Pipeline) command(location string) (string, error) {
	switch {
	case !p.Staff:
		submission, err := argument("--submission", p.Submission)
		return "grader run " + location + " " + submission, err
	case p.Class != nil:
		return "grader grade " + location, nil
	}
	return "grader verify " + location, nil
}

// job returns the kind of job, the problem's location as a word of a script, and what lists the programs of a problem's own that it runs.
func (p Pipeline) job(work *assignment.Work, copyDir, out string) (job, location string, own func(*problems.Problem) []string, err error) {
	if !p.Staff {
		return "grade", copyDir, judgePaths, checkApart(work, out)
	}
	outside := func(name string) error {
		return refuse("a staff pipeline reads the problem where it is, and %s is not in %s; give the top of its repository as --out", name, out)
	}
	var inside bool
	for _, part := range work.Parts {
		problem := part.Problem
		location, inside = pathWithin(out, problem.Path)
		if !inside && (work.Lone() || problem.Path != "") { // an assignment may name a bundled problem
			return "", "", nil, outside(problem.Name)
		}
		if fspath.IsFolder(problem.Path) && problem.Spec != "" && problem.Spec != "problem.yaml" {
			location = path.Join(location, problem.Spec)
		}
	}
	if !work.Lone() {
		file, _ := filepath.Abs(work.Path)
		if location, inside = pathWithin(out, file); !inside {
			return "", "", nil, outside(work.Path)
		}
	}
	location, err = argument("the problem's path", location)
	if p.Class != nil {
		return "class", location, programPaths, err
	}
	return "verify", location, programPaths, err
}

// argument quotes a path for a script in a pipeline.
func argument(what, file string) (string, error) {
	switch {
	case !filepath.IsLocal(file):
		return "", refuse("%s is %q, and must be a path from the top of the repository, such as src or .", what, file)
	case strings.Contains(file, "${{") || strings.Contains(file, "$[[") || text.OneLine(file) != file:
		return "", refuse("%s is %q, which a pipeline would not take as written", what, file)
	}
	file = path.Clean(file)
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	return text.ShellQuote(file), nil
}

// sharedFiles are the same for every problem. The binary is compressed, which makes it
// small enough for a browser to upload, and leaves no executable bit to lose.
func sharedFiles(options Options) (map[string][]byte, error) {
	binary, err := platformBinary(options.Binary)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(binary)
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	return map[string][]byte{
		".grader/grader.gz":      packed.Bytes(),
		".grader/toolchains.sh":  toolchainScript(),
		".grader/README.md":      fill("README.md"),
		".grader/.gitattributes": []byte("* -text\n"),
		".grader/.gitignore":     []byte("# All of this folder must be committed, whatever the repository ignores.\n!*\n"),
	}, nil
}

// addGitLabFile leaves a repository's own pipeline alone.
func addGitLabFile(files map[string][]byte, options Options) {
	file := filepath.Join(options.Out, gitlabFile)
	switch existing, err := os.ReadFile(file); {
	case err != nil:
		files[gitlabFile] = []byte("include:\n  - local: " + gitlabInclude + "\n")
	case !bytes.Contains(existing, []byte(gitlabInclude)):
		options.Tell("warning: %s is left as it is; for the job to run, add to it\n  include:\n    - local: %s", file, gitlabInclude)
	}
}
