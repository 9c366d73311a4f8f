package classroom

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
)

// selection is some tests of one file.
type selection struct {
	file      string
	framework string               // empty where the file's imports tell
	takes     func(id string) bool // nil takes all
}

// invocation is a command that starts a framework, in some folder of the repository.
type invocation struct {
	*repository
	folder  string
	tool    string
	args    []string            // those that are no options
	options map[string][]string // the values of the options that choose tests
}

// tool is how one command line chooses tests. An option that is not listed might change what passes, so the command is then kept whole.
type tool struct {
	start    string // a pattern for the command's first words
	choosing string // options that take a value, and choose tests
	idle     string // a pattern for options, with any value, that change only what is printed
	choose   func(in invocation) []selection
}

var tools = []tool{
	{`(python[\d.]* -m )?py\.?test(-?3)?`, "-k",
		`-[qvsxl]+|-r\w+|--(verbose|quiet|disable-warnings|no-header|exitfirst)|--(tb|color|maxfail|junit-?xml|durations)[= ]\S+|` +
			`-p no:\w+|--(capture|import-mode)=\w+|-W ignore\S*|--cov(-report)?(=\S+)?`, pytest},
	{`python[\d.]* -m doctest`, "", `-v`, func(in invocation) []selection {
		return each(in.args, "-", func(file string) []selection { return whole(in.below(file, "-"), "doctest", nil) })
	}},
	{`python[\d.]* -m unittest( discover)?`, "-s -p -k", `-[vqbf]+|--(verbose|quiet|buffer|failfast)`, pythonUnittest},
	{`python[\d.]*`, "", `-[uvB]`, unittestScript},
	{`(\S*/|bash |sh )?mvnw?`, "-Dtest -f --file", `-[BqeUV]|-ntp|--(batch-mode|quiet|no-transfer-progress)|clean|compile|-D\S*failIfNo\w*Tests=\w+`, maven},
	{`(\S*/|bash |sh )?gradlew?`, "--tests -p",
		`-[iq]|--(info|quiet|no-daemon|stacktrace|rerun-tasks|continue|console[= ]\w+)|clean(Test)?`, gradle},
	{`java (-cp \S+ |-classpath \S+ )?org\.junit\.runner\.JUnitCore`, "", ``, junitCore},
	{`java -jar \S*junit-platform-console\S*( execute)?`, "-c --select-class", `(-cp|--class-?path)[= ]\S+|--scan-class-?path|--details[= ]\w+`, junitCore},
	{`go test`, "-run", `-v|-cover|-(count|timeout)[= ]\S+`, goTest},
	{`cargo test`, "--test", `-[qv]|--(quiet|verbose|release|nocapture|no-fail-fast)|--`, cargo},
	{`(npx |\S*/)?(jest|react-scripts test)`, "-t --testNamePattern",
		`-i|--(ci|verbose|silent|runInBand|colors?|coverage|forceExit|detectOpenHandles|watchAll=false)|--`, script("jest")},
	{`(npx |\S*/)?vitest( run)?`, "-t --testNamePattern", `--(run|silent|reporter[= ]\w+)|--`, script("vitest")},
	{`(npx |\S*/)?mocha`, "-g --grep", `--(recursive|exit|colors?)|(-R|--reporter)[= ]\w+|--`, script("mocha")},
	{`node --test`, "--test-name-pattern", `--test-reporter[= ]\w+|--`, script("node")},
	{`ctest`, "", `-V+|--(verbose|output-on-failure)|--test-dir \S+`, native},
	{`(?:\./\S+|build/\S+)`, "", `-s|--success|--gtest_color=\w+|(-d|--durations|--use-colour) \w+`, testProgram},
}

// selections returns the tests that a command runs in a framework. It is empty for any other command.
func (r *repository) selections(folder string, words []string) []selection {
	line := strings.Join(lists.Map(words, func(w string) string { return strings.ReplaceAll(w, " ", "\x00") }), " ") + " "
	for _, tool := range tools {
		start := regexp.MustCompile(`^(` + tool.start + `) `).FindString(line)
		if start == "" {
			continue
		}
		in, idle := invocation{r, folder, words[0], nil, map[string][]string{}}, regexp.MustCompile(`^(`+tool.idle+`) `)
		next := func(rest string) (word, after string) {
			word, after, _ = strings.Cut(rest, " ")
			return strings.ReplaceAll(word, "\x00", " "), after
		}
		for rest := line[len(start):]; rest != ""; {
			word, after := next(rest)
			option, value, joined := strings.Cut(word, "=")
			switch skipped := idle.FindString(rest); {
			case skipped != "":
				after = rest[len(skipped):]
			case slices.Contains(strings.Fields(tool.choosing), option):
				if !joined {
					value, after = next(after)
				}
				in.options[option] = append(in.options[option], value)
			case strings.HasPrefix(word, "-"):
				return nil
			default:
				in.args = append(in.args, word)
			}
			rest = after
		}
		return tool.choose(in)
	}
	return nil
}

var startsFramework = text.Pattern(`\b(py\.?test|unittest|jest|vitest|mocha|(mvnw?|gradlew?|go|npm) (.* )?test)( |$)`)

// lacksTests reports a command that could only run tests which a student brings.
func (r *repository) lacksTests(line string) bool {
	all, _ := calls(line) // its conversion reports it
	return !slices.ContainsFunc(r.withHidden(), isTest) && slices.ContainsFunc(all, func(s step) bool {
		words := texts(s.command())
		return !isInstall(words) && startsFramework().MatchString(strings.Join(words, " "))
	})
}

func (in invocation) values(options ...string) (all []string) {
	for _, option := range options {
		all = append(all, in.options[option]...)
	}
	return all
}

func (in invocation) last(otherwise string, options ...string) string {
	all := append([]string{otherwise}, in.values(options...)...)
	return all[len(all)-1]
}

// below returns the file at a path, or the files that match a glob, or those in a folder that match the usual glob.
func (in invocation) below(place, usual string) []string {
	place = path.Join(in.folder, place)
	return lists.Filter(in.files, func(file string) bool {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
		return file == place || matches(place) || matches(path.Join(place, usual))
	})
}

// whole takes the same tests of each file. A framework that is not built in selects nothing.
func whole(files []string, framework string, takes func(string) bool) []selection {
	if framework != "" && unittest.Named(framework).Name == "" {
		return nil
	}
	return lists.Map(files, func(file string) selection { return selection{file, framework, takes} })
}

// each joins what several arguments select. If one selects nothing, so does the command.
func each(args []string, otherwise string, choose func(arg string) []selection) (all []selection) {
	if len(args) == 0 {
		args = []string{otherwise}
	}
	for _, arg := range args {
		chosen := choose(arg)
		if len(chosen) == 0 {
			return nil
		}
		all = append(all, chosen...)
	}
	return all
}

// named takes a test with its rows, or all those of a class.
func named(parts []string) func(string) bool {
	if len(parts) == 0 {
		return nil
	}
	name := strings.Join(parts, ".")
	return func(id string) bool { return unittest.WithoutRow(id) == name || strings.HasPrefix(id, name+".") }
}

// matching narrows selections to the ids in which a pattern is found. The file's name may count too.
func matching(chosen []selection, pattern string, withFile bool) []selection {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil
	}
	return lists.Map(chosen, func(s selection) selection {
		if before := s.takes; pattern != "" {
			inName := withFile && re.MatchString(path.Base(s.file))
			s.takes = func(id string) bool { return (before == nil || before(id)) && (inName || re.MatchString(id)) }
		}
		return s
	})
}

var (
	keywords     = text.Pattern(`^(\w+( or \w+)*)?$`)
	pytestRules  = text.Pattern(`(?m)^\s*(python_files|python_classes|python_functions|norecursedirs|addopts.*(\s-[km]\s|--ignore|--doctest))`)
	pytestPaths  = text.Pattern(`(?m)^\s*testpaths\s*=\s*\[?\s*["']?([\w./-]+)["']?,?\s*\]?\s*$`)
	pytestConfig = []string{"pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"}
)

func pytest(in invocation) []selection {
	config := strings.Join(lists.Map(pytestConfig, func(name string) string { return in.text(path.Join(in.folder, name)) }), "\n")
	keyword, usual := in.last("", "-k"), "."
	if pytestRules().MatchString(config) || !keywords().MatchString(keyword) {
		return nil
	}
	if stated := pytestPaths().FindStringSubmatch(config); stated != nil {
		usual = stated[1]
	}
	if keyword != "" {
		keyword = "(?i)" + strings.ReplaceAll(keyword, " or ", "|")
	}
	return matching(each(in.args, usual, func(arg string) []selection {
		parts := strings.Split(arg, "::")
		return whole(in.below(parts[0], "**/{test_*,*_test}.py"), "pytest", named(parts[1:]))
	}), keyword, true)
}

func pythonUnittest(in invocation) []selection {
	top := in.last(".", "-s")
	return matching(each(in.args, top, func(arg string) []selection {
		parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(arg, "./"), ".py"), ".")
		for n := len(parts); n > 0; n-- {
			if file := path.Join(in.folder, path.Join(parts[:n]...)+".py"); in.has(file) {
				return whole([]string{file}, "unittest", named(parts[n:]))
			}
		}
		return whole(lists.Filter(in.below(arg, "**/"+in.last("test*.py", "-p")), func(file string) bool {
			return path.Dir(file) == path.Join(in.folder, arg) || in.has(path.Join(path.Dir(file), "__init__.py"))
		}), "unittest", nil)
	}), strings.ReplaceAll(strings.Join(in.values("-k"), "|"), "*", ".*"), true)
}

// unittestScript is a file with tests that starts unittest for itself.
func unittestScript(in invocation) []selection {
	if len(in.args) == 0 {
		return nil
	}
	file := path.Join(in.folder, in.args[0])
	if !strings.Contains(in.text(file), "unittest.main(") {
		return nil
	}
	return each(in.args[1:], "", func(name string) []selection { return whole([]string{file}, "unittest", named(strings.Fields(name))) })
}

// classes selects by a class's name, with or without its package, and its methods. Both may have stars.
func classes(files []string, class string, methods ...string) []selection {
	files = lists.Filter(files, func(file string) bool {
		return doublestar.MatchUnvalidated("**/"+strings.ReplaceAll(strings.TrimSuffix(class, ".java"), ".", "/")+".java", file)
	})
	if len(methods) == 0 {
		return whole(files, "", nil)
	}
	return whole(files, "", func(id string) bool {
		id = unittest.WithoutRow(id)
		return doublestar.MatchUnvalidated("{"+strings.Join(methods, ",")+"}", id[strings.LastIndexByte(id, '.')+1:])
	})
}

// testsAtSomePoint reports whether a build's goals include its tests.
func testsAtSomePoint(goals []string) bool {
	return len(goals) > 0 && !slices.ContainsFunc(goals, func(goal string) bool {
		return !slices.Contains(strings.Fields("test verify package install check build"), goal[strings.LastIndexByte(goal, ':')+1:])
	})
}

var testSources = text.Pattern(`<testSourceDirectory>(?:\$\{[\w.]*basedir\}/)?([^<]+)<`)

func maven(in invocation) []selection {
	if !testsAtSomePoint(in.args) {
		return nil
	}
	top, sources := path.Clean(strings.TrimSuffix(in.last(".", "-f", "--file"), "pom.xml")), "**/src/test"
	if stated := testSources().FindStringSubmatch(in.text(path.Join(in.folder, top, "pom.xml"))); stated != nil {
		sources = stated[1]
	}
	files := in.below(top, path.Join(sources, "**/*.java"))
	names := strings.FieldsFunc(in.last("", "-Dtest"), func(r rune) bool { return r == ',' })
	return each(names, "{Test*,*Test,*Tests,*TestCase}", func(name string) []selection {
		class, methods, _ := strings.Cut(name, "#")
		return classes(files, class, strings.Fields(strings.ReplaceAll(methods, "+", " "))...)
	})
}

func gradle(in invocation) []selection {
	if !testsAtSomePoint(in.args) {
		return nil
	}
	project := in.args[0][:strings.LastIndexByte(in.args[0], ':')+1]
	files := in.below(path.Join(in.last(".", "-p"), strings.ReplaceAll(project, ":", "/")), "**/src/test/**/*.java")
	return each(in.values("--tests"), "*", func(name string) []selection {
		if chosen := classes(files, name); len(chosen) > 0 {
			return chosen
		}
		if dot := strings.LastIndexByte(name, '.'); dot > 0 {
			return classes(files, name[:dot], name[dot+1:])
		}
		return classes(files, "*", name)
	})
}

func junitCore(in invocation) []selection {
	return each(append(in.args, in.values("-c", "--select-class")...), "{Test*,*Test,*Tests}", func(name string) []selection {
		return classes(in.files, name)
	})
}

func goTest(in invocation) []selection {
	pattern := in.last("", "-run")
	if strings.Contains(pattern, "/") { // subtests are no cases
		return nil
	}
	return matching(each(in.args, ".", func(arg string) []selection {
		folder, deep := strings.CutSuffix(arg, "...")
		if deep {
			return whole(in.below(folder, "**/*_test.go"), "", nil)
		}
		return whole(in.below(folder, "*_test.go"), "", nil)
	}), pattern, false)
}

func cargo(in invocation) []selection {
	filter := strings.Join(lists.Map(in.args, regexp.QuoteMeta), "|")
	return matching(each(in.values("--test"), "", func(name string) []selection {
		files := in.below("tests", cmp.Or(name, "*")+".rs")
		if name == "" {
			files = append(files, lists.Filter(in.below("src", "**/*.rs"), func(file string) bool { return in.framework(file) != "" })...)
		}
		return whole(files, "", nil)
	}), filter, false)
}

// script selects for one of JavaScript's frameworks. Some take a part of a path, where others want it whole.
func script(framework string) func(invocation) []selection {
	const code = ".{js,mjs,cjs,jsx,ts,tsx}"
	usual := map[string]string{"mocha": "test/**/*", "node": "**/{test/**/*,test,test-*,*[._-]test}"}[framework]
	return func(in invocation) []selection {
		files := in.below(".", cmp.Or(usual, "**/{__tests__/**/*,{,*.}{test,spec}}")+code)
		return matching(each(in.args, "", func(arg string) []selection {
			if usual != "" && arg != "" {
				return whole(in.below(arg, "**/*"+code), framework, nil)
			}
			return whole(lists.Filter(files, func(file string) bool { return strings.Contains(file, strings.TrimPrefix(arg, "./")) }), framework, nil)
		}), in.last("", "-t", "--testNamePattern", "-g", "--grep", "--test-name-pattern"), false)
	}
}

// native takes every suite that a build of C or C++ could hold.
func native(in invocation) []selection {
	return whole(lists.Filter(in.suite(), func(file string) bool {
		l := languageOf(file)
		return len(in.args) == 0 && l.knownToMake() && slices.Contains(l.Extensions, path.Ext(file)) && !vendored().MatchString(file)
	}), "", nil)
}

// testProgram is a built suite. Its source has its name, or is the only one that it could have.
func testProgram(in invocation) []selection {
	all := native(in)
	if !isTest(in.tool) || path.Ext(in.tool) != "" {
		return nil
	} else if len(all) == 1 {
		return all
	}
	return lists.Filter(all, func(s selection) bool { return fspath.Stem(s.file) == path.Base(in.tool) })
}

var vendored = text.Pattern(`(?i)(^|/)(googletest|gtest|catch2|third_?party|extern(al)?|vendor|_deps)[^/]*/`)
