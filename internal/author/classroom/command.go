package classroom

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/judge/unittest"
	"grader/problems"
)

// needsNetwork lists the tools that cannot work in the sandbox.
var (
	needsServer  = strings.Fields("ssh docker docker-compose podman psql mysql service systemctl")
	needsNetwork = append(strings.Fields("curl wget git gh mvn mvnw gradle gradlew sbt dotnet"), needsServer...)
)

// addCommand keeps a test's own command, which then runs among a copy of the student's files.
func (c *converter) addCommand(t *test, earlierBuild string) error {
	if c.repository.lacksTests(t.run) {
		return errors.New("it runs a framework, and the repository has no file of tests")
	}
	if t.server != "" {
		return fmt.Errorf("an earlier step runs %s, and the sandbox has no server", t.server)
	}
	setup, err := c.localLine(".", t.setup, mostScripts)
	if err != nil {
		return fmt.Errorf("its setup %w", err)
	}
	line, err := c.localLine(".", t.run, mostScripts)
	bare := line
	switch {
	case err != nil:
		return fmt.Errorf("it %w", err)
	case line == "":
		return errors.New("it has no command to run, besides installing")
	case setup != "":
		line = subshell(setup) + " </dev/null >&2 && " + subshell(line)
	case earlierBuild != "":
		line = subshell(earlierBuild) + " </dev/null >&2; " + line
	}
	named := c.namedFiles(t.setup + "\n" + t.run)
	id := cmp.Or(commonLanguage(lists.Filter(c.repository.files, func(file string) bool { return !c.isTeachers(file) })),
		commonLanguage(c.repository.files), commonLanguage(strings.Fields(t.setup+" "+t.run)))
	if id == "" {
		return errors.New("the repository has no code in a known language")
	}
	for _, file := range lists.Filter(strings.Fields(t.run), func(word string) bool { return isCode(word) && isTest(word) }) {
		if !strings.ContainsAny(file, "*$\"'") && !slices.ContainsFunc(named, func(other string) bool { return path.Base(other) == path.Base(file) }) {
			return fmt.Errorf("it runs %s, which is not in the repository", file)
		}
	}
	one := problems.Case{Command: line, Exit: t.exit}
	if err := c.expect(t, &one); err != nil {
		return err
	}
	c.named = append(c.named, named...)
	c.project.allow(id)
	c.project.language, c.project.keys = id, map[string]any{"build": langfile.None, "env": []string{"CI=true"}}
	if c.canReport(t) {
		c.reporting = append(c.reporting, reporting{t, len(c.project.groups), line, bare})
		one.Name = unused(t.name, c.project.hasCase)
		c.project.addGroup(problems.Group{Name: t.name, Points: t.points, Hidden: t.hidden, Cases: []problems.Case{one}}, t)
	} else {
		c.project.addCase(one, t)
	}
	c.commands, c.lines = append(c.commands, t.name), append(c.lines, line)
	return nil
}

func subshell(line string) string {
	if strings.ContainsAny(line, "\n#") {
		line += "\n"
	}
	return "( " + line + " )"
}

const mostScripts = 3 // one of npm's may run another

// localLine rewrites a line for the sandbox, where the packages are installed already. It is empty if nothing else is left.
func (c *converter) localLine(folder, line string, scriptsLeft int) (string, error) {
	line = strings.TrimSpace(string(text.LF([]byte(line))))
	if strings.Contains(line, "${{") {
		return "", errors.New("uses an expression of GitHub's")
	}
	all, err := calls(line)
	if err != nil {
		return "", errors.New("is not a line of sh: " + err.Error())
	}
	acts := false
	var out strings.Builder
	from := 0
	for _, s := range all {
		command := s.command()
		words, first, last := texts(command), command[0], command[len(command)-1]
		start, end, replacement := first.start, first.end, line[first.start:first.end]
		if s.words[0].text == "sudo" || len(s.words) > 2 && inEnvironment(s.words) {
			start = s.words[0].start
		}
		installs := c.repository.installs(folder, words)
		file, _ := c.repository.scriptFile(folder, words)
		switch script := c.repository.npmScript(folder, words); {
		case start < from: // it lies within what was replaced
			continue
		case installs:
			end, replacement = last.end, "true"
		case slices.Contains(needsNetwork, path.Base(words[0])):
			return "", fmt.Errorf("runs %s %w", words[0], errNetwork)
		case file != "" && scriptsLeft > 0:
			if err := c.localScript(folder, file, scriptsLeft-1); err != nil {
				return "", err
			}
		case c.repository.lacksScript(folder, words):
			return "", fmt.Errorf("runs %s, and package.json has no such script", strings.Join(words, " "))
		case script != "" && scriptsLeft > 0:
			if replacement, err = c.localLine(folder, script, scriptsLeft-1); err != nil {
				return "", err
			}
			if end = last.end; strings.ContainsAny(replacement, ";&|") {
				replacement = subshell(replacement)
			}
		case words[0] == "npx" && len(words) > 1 && words[1][0] != '-':
			end, replacement = command[1].start, ""
		case words[0] == "python":
			replacement = "python3"
		case words[0] == "pytest":
			replacement = "python3 -m pytest"
		case words[0] == "cd" && len(words) == 2:
			folder = path.Join(folder, words[1])
		}
		acts = acts || !installs && words[0] != "cd"
		out.WriteString(line[from:start] + replacement)
		from = end
	}
	if !acts {
		return "", nil
	}
	return out.String() + line[from:], nil
}

var errNetwork = errors.New("in a way that needs a network or a server")

// localScript rewrites a script as a line would be, since an installer in it would wait for a network until the time is up.
func (c *converter) localScript(folder, file string, scriptsLeft int) error {
	local, err := c.localLine(folder, c.repository.text(file), scriptsLeft)
	if errors.Is(err, errNetwork) {
		return fmt.Errorf("runs %s, which %w", file, err)
	} else if local != "" { // one that cannot be read, or that calls nothing, may still test
		c.scripts[file] = local + "\n"
	}
	return nil
}

// namedFiles lists the repository's files whose names are in a line.
func (c *converter) namedFiles(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'<>|&;:=()/", r) })
	return lists.Filter(c.repository.withHidden(), func(file string) bool { return slices.Contains(words, path.Base(file)) })
}

var (
	buildFile = text.Pattern(`(?i)(^|/)((gnu)?makefile|CMakeLists\.txt|package\.json|Cargo\.toml|go\.mod|conftest\.py|pytest\.ini|catch\.hpp|doctest\.h|` +
		`manage\.py|[\w.]*\.config\.[cm]?[jt]s|\.babelrc|\.mocharc\.\w+)$`)
	quoted      = text.Pattern(`"[^"\n]*"|'[^'\n]*'`)
	gradingFile = text.Pattern(`(?i)(^|[/_-])(auto)?(grade|grader|grading|check|checker|expected)([/._\d-]|$)`)
)

// isTeachers reports whether a file must replace the student's: a test, a library, a build's rules, or a script or data that a command names.
func (c *converter) isTeachers(file string) bool {
	l := languageOf(file)
	isScript := path.Ext(file) == shellScript
	isGrading := gradingFile().MatchString(file) && (l == nil || isScript || l.traits.Script && c.repository.grades(file))
	isNamed := (isScript || dataFile().MatchString(file)) && slices.Contains(c.named, file)
	isLibrary := isJar(file) && !strings.Contains(file, "wrapper") // a submission's own are ignored
	return isTest(file) || isGrading || isNamed || isLibrary || buildFile().MatchString(file)
}

// grades tells a script that checks students' work, and so names it, from work such as check_prime.py.
func (r *repository) grades(file string) bool {
	if gradingFile().MatchString(path.Dir(file)) || strings.Contains(strings.ToLower(file), "autograd") {
		return true
	}
	names := unittest.ImportsOf(unittest.LanguageOf(file), r.text(file))
	names = append(names, quoted().FindAllString(r.text(file), -1)...)
	words := unittest.WordsOf(strings.Join(names, " "))
	return slices.ContainsFunc(r.files, func(other string) bool {
		return other != file && isCode(other) && !isTest(other) && slices.Contains(words, fspath.Stem(other))
	})
}

// teachersFiles are laid over each submission that the course's own commands run in.
func (c *converter) teachersFiles() []string {
	files := lists.Filter(c.repository.files, func(file string) bool { return c.isTeachers(file) && !strings.HasSuffix(file, ".class") })
	return append(files, c.repository.hidden...)
}

// drivesTests reports whether a command that seems to start the student's program may be running the teacher's tests.
func (c *converter) drivesTests(t *test, p program) bool {
	made, byMake := p.keys["program"].(string)
	needs, _ := c.repository.rule(".", made)
	return slices.ContainsFunc(c.teachersFiles(), func(file string) bool {
		l := languageOf(file)
		inLanguage := l != nil && (l.ID == p.language || byMake && l.knownToMake())
		return inLanguage && (t.input == "" && t.output == "" || byMake && strings.Contains(needs, withoutExtension(file)+"."))
	})
}
