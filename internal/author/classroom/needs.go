package classroom

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/needs"
	"grader/internal/judge/unittest"
	"grader/problems"
)

var (
	installer = text.Pattern(`^(?:python[\d.]* -m |uv )?(pip|uv|poetry|pipenv|apt|npm|yarn|pnpm)(?:[\d.]*|-get)(?: -\S+)* ` +
		`(install|i|ci|update|upgrade|add|sync)(?: |$)|^yarn$|^add-apt-repository `)
	pythonItself = text.Pattern(`^python3[\d.]*(-pip|-venv)?$`)
	// A new environment would hide the packages that setup installed.
	environment = text.Pattern(`^((python[\d.]* -m )?(venv|virtualenv) |(source|\.) \S*bin/activate$)`)
)

func isInstall(words []string) bool {
	line := strings.Join(words, " ")
	return installer().MatchString(line) || environment().MatchString(line)
}

// installs reports whether a command is an installer, or a script that only runs some.
func (r *repository) installs(folder string, words []string) bool {
	all, _ := steps(r.shellScript(folder, words)) // a script that is too hard has none
	all = slices.DeleteFunc(all, func(s step) bool { return s.words[0].text == "set" })
	return isInstall(words) || len(all) > 0 && !slices.ContainsFunc(all, func(s step) bool { return !isInstall(texts(s.command())) })
}

func isBuild(words []string) bool { return (&builds{made: map[string]program{}}).note(words) }

// installs gathers what a course's commands install.
type installs map[string][]string

func (in installs) note(r *repository, line string, scriptsLeft int) {
	all, _ := calls(line) // the line's own conversion reports it
	for _, s := range all {
		words := texts(s.command())
		if scriptsLeft > 0 {
			in.note(r, r.shellScript(".", words), scriptsLeft-1)
		}
		found := installer().FindStringSubmatch(strings.Join(words, " "))
		if found == nil {
			continue
		}
		for _, word := range words[len(strings.Fields(found[0])):] {
			if !slices.Contains(in[found[1]], word) {
				in[found[1]] = append(in[found[1]], word)
			}
		}
	}
}

var packageName = text.Pattern(`^[\w.-]+`)

// isAtHand reports whether a package is an installer, or comes with a built-in framework or language.
func isAtHand(name string) bool {
	name = strings.ToLower(packageName().FindString(name))
	provides := func(f unittest.Framework) bool {
		isJar := func(jar string) bool {
			return strings.HasPrefix(name, strings.TrimRight(withoutExtension(path.Base(jar)), "0123456789"))
		}
		return name == f.Package || name == f.Name || slices.ContainsFunc(f.Classpath, isJar)
	}
	return slices.ContainsFunc(unittest.Builtin(), provides) || pythonItself().MatchString(name) ||
		slices.Contains(strings.Fields("pip uv poetry pipenv wheel setuptools build-essential gcc make gradescope-utils gradescope_utils"), name)
}

var projectList = text.Pattern(`(?m)^dependencies\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]`)

// projectPackages reads the dependencies of a pyproject.toml.
func projectPackages(settings string) []string {
	return lists.Map(quoted().FindAllString(projectList().FindString(settings), -1), func(word string) string { return word[1 : len(word)-1] })
}

// findNeeds reads the packages that the repository's files list, and those that its commands install.
func (c *converter) findNeeds(in installs) (all problems.Needs) {
	r := c.repository
	wanted := func(names []string, isPackage func(string) bool) []string {
		return lists.Filter(names, func(name string) bool { return isPackage(name) && !isAtHand(name) && !r.has(name) })
	}
	called := func(name string) func(string) bool { return func(file string) bool { return path.Base(file) == name } }
	nearest := func(is func(string) bool) (file string) {
		for _, other := range r.files {
			if is(other) && (file == "" || strings.Count(other, "/") < strings.Count(file, "/")) {
				file = other
			}
		}
		return file
	}
	add := func(tool, file string) {
		files, err := needs.Named(tool).Files(r, file)
		if err != nil {
			c.note("%s is left out of needs: %v", file, err)
			return
		}
		all.Setup = append(all.Setup, problems.Need{Tool: tool, Files: lists.Map(files, func(f string) problems.Data { return problems.Data{File: f} })})
	}
	all.Apt = wanted(in["apt"], needs.IsDebianPackage)

	requirements := nearest(called("requirements.txt"))
	if at := slices.Index(in["pip"], "-r"); at >= 0 && at+1 < len(in["pip"]) && r.has(path.Clean(in["pip"][at+1])) {
		requirements = path.Clean(in["pip"][at+1])
	}
	required := lists.Filter(lists.Map(strings.Split(r.text(requirements), "\n"), strings.TrimSpace), func(line string) bool {
		return line != "" && line[0] != '#' && !isAtHand(line)
	})
	words := slices.Concat(in["pip"], in["uv"], in["poetry"], in["pipenv"])
	if len(required) == 0 {
		words = append(words, projectPackages(r.text("pyproject.toml"))...)
	}
	named := wanted(words, func(word string) bool { return needs.Named("pip").IsPackage(word) && !strings.HasSuffix(word, ".txt") })
	if len(required) > 0 {
		add("pip", requirements)
		named = lists.Filter(named, func(name string) bool {
			return !strings.Contains(strings.ToLower(r.text(requirements)), strings.ToLower(packageName().FindString(name)))
		})
		if len(named) > 0 {
			c.note("commands install %s, which %s does not name; add any that the tests need", text.List(named), requirements)
		}
	} else if len(named) > 0 {
		all.Setup = append(all.Setup, problems.Need{Tool: "pip", Packages: named})
	}

	if project := nearest(called("package.json")); strings.Contains(r.text(project), `ependencies"`) {
		add("npm", project)
	} else if named := lists.Filter(in["npm"], needs.Named("npm").IsPackage); len(named) > 0 {
		all.Setup = append(all.Setup, problems.Need{Tool: "npm", Packages: named})
	}
	project := nearest(func(file string) bool {
		names, err := needs.Artifacts(r, file)
		return err != nil || slices.ContainsFunc(names, func(name string) bool { return !isAtHand(name) })
	})
	if project != "" {
		add("maven", project)
	}
	return all
}

// needPytest adds pytest for the commands that are kept. Unlike unit tests, they get no Python that is known to have it.
func (c *converter) needPytest(ctx context.Context) error {
	namesIt := pytestWord().MatchString
	isListed := slices.ContainsFunc(c.needs.Setup, func(n problems.Need) bool {
		return n.Tool == "pip" && slices.ContainsFunc(lists.Map(n.Paths(), c.repository.text), namesIt)
	})
	if isListed || !slices.ContainsFunc(slices.AppendSeq(slices.Clone(c.lines), maps.Values(c.scripts)), namesIt) {
		return nil
	}
	c.needs.Apt, c.Unmet = append(c.needs.Apt, unittest.Named("pytest").Package), false
	return c.checkNeeds(ctx)
}

var pytestWord = text.Pattern(`(?m)(^| -m )pytest\b`)
