package problems

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/submission/junk"
)

// Limits on what one case passes to a program and takes back.
const (
	mostGiven    = 1000
	largestGiven = 1 << 30
	mostWritten  = 100
	longestCall  = 64 << 10
)

var (
	// callKeys are the keys beside which a case needs no input.
	callKeys        = []string{"args", "command", "given", "writes", "exit", "stderr"}
	expectationKeys = []string{"file", "contains", "regex", "shown", "any"}
)

// call reads how a case starts the program, and what it expects besides the answer.
func (l *loader) call(m yamlfile.Map, c *Case) {
	onlyOne(m, "args", "command")
	c.Args = words(m.Get("args"))
	if v := m.Get("command"); v.Present() {
		c.Command = strings.TrimSpace(v.String())
		if c.Command == "" || strings.Contains(c.Command, "\x00") {
			v.Fail("write a line of sh, such as '$PROGRAM words.txt | sort'", "command is empty or holds a NUL")
		}
	}
	if len(c.Command)+len(strings.Join(c.Args, " ")) > longestCall {
		m.Get("args").Or(m.Get("command")).Fail("pass long data as input or a given file",
			"a command line can have at most %s", text.Size(longestCall))
	}
	c.Exit = exitStatus(m.Get("exit"))
	if v := m.Get("stderr"); v.Present() {
		if e := l.expectation(v); e.Match.Kind != Any {
			c.Stderr = &e
		}
	}
	c.Writes = l.writes(m.Get("writes"))
	if l.p.Interactor != nil {
		refuseKeys(m, "%s cannot go with an interactor, which alone judges the run", "command", "writes", "exit", "stderr")
	}
}

func exitStatus(v yamlfile.Value) Exit {
	word, ok := v.Text()
	status, err := strconv.Atoi(word)
	switch exit := Exit(strings.ToLower(word)); {
	case !ok || err == nil && status == 0:
	case exit == Nonzero || exit == AnyExit:
		return exit
	case err == nil && status > 0 && status <= 255:
		return Exit(strconv.Itoa(status))
	default:
		v.Fail("a program's exit(-1) gives 255", "exit must be a number from 0 to 255, nonzero or any, not %s", yamlfile.Quote(word))
	}
	return ""
}

func (l *loader) expectation(v yamlfile.Value) Expectation {
	if !v.IsMap() {
		return Expectation{Data: Data{Inline: true, Text: v.Data()}}
	}
	m := v.Map(expectationKeys...)
	how := onlyOne(m, "file", "contains", "regex", "any")
	if how.Name != "regex" {
		refuseKeys(m, "%s is only for a regex", "shown")
	}
	switch how.Name {
	case "file":
		return Expectation{Data: Data{File: l.path(how, aFile)}}
	case "contains":
		return Expectation{Data{Inline: true, Text: how.Data()}, Match{Kind: Contained}}
	case "regex":
		pattern := strings.TrimSuffix(how.Data(), "\n")
		if _, err := regexp.Compile(pattern); err != nil {
			how.Fail("patterns are RE2, which has no look-around and no back-references; write them in single quotes",
				"regex does not compile: %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
		return Expectation{Data{Inline: true, Text: pattern}, Match{Kind: Regex, Shown: m.Get("shown").String()}}
	case "any":
		if !how.Bool(true) {
			how.Fail("state what is expected instead", "any can only be true")
		}
	default:
		v.Fail("quote text that starts with {", "%s needs one of file, contains, regex and any", v.Name)
	}
	return Expectation{Match: Match{Kind: Any}}
}

func (l *loader) writes(v yamlfile.Value) (files []Written) {
	add := func(at yamlfile.Value, written string, e Expectation) {
		name := workingName(at, written)
		if slices.ContainsFunc(files, func(w Written) bool { return fspath.Within(w.Name, name) || fspath.Within(name, w.Name) }) {
			at.Fail("remove one", "writes names %s twice", yamlfile.Quote(name))
		}
		files = append(files, Written{name, e})
	}
	if v.IsMap() {
		for _, entry := range v.Entries() {
			add(entry, entry.Name, l.expectation(entry))
		}
	} else {
		for _, item := range v.OneOrMore() {
			add(item, item.String(), Expectation{})
		}
		if len(files) > 0 && l.p.Reference == nil {
			v.Fail("write writes: {NAME: TEXT}, or give the problem a reference",
				"writes lists names, and there is no reference to write those files")
		}
	}
	if len(files) > mostWritten {
		v.Fail("", "a case can check at most %d written files", mostWritten)
	}
	return files
}

// workingName checks the name of a file in the working folder.
func workingName(at yamlfile.Value, written string) string {
	name := path.Clean(written)
	switch {
	case name == "." || !fs.ValidPath(name):
		at.Fail("use a name such as out.txt or data/in.txt", "%s is not inside the working folder", yamlfile.Quote(written))
	case strings.ContainsAny(name, "\\\x00") || len(name) > longestName:
		at.Fail("part folders with /", "the name %s holds a backslash or a NUL, or is longer than %d bytes", yamlfile.Quote(written), longestName)
	case fspath.Within(name, ".grader"):
		at.Fail("use another name", "the name .grader is kept for the grader's own files")
	}
	return name
}

// given adds files to those that a case inherits. A later one of the same name wins.
func (l *loader) given(v yamlfile.Value, inherited []Given) []Given {
	if !v.Present() {
		return inherited
	}
	files := slices.Clone(inherited)
	add := func(at yamlfile.Value, g Given) {
		files = slices.DeleteFunc(files, func(old Given) bool { return old.Name == g.Name })
		nests := func(old Given) bool { return fspath.Within(old.Name, g.Name) || fspath.Within(g.Name, old.Name) }
		if i := slices.IndexFunc(files, nests); i >= 0 {
			at.Fail("rename one", "%s and %s cannot both be given, as one would be a folder", yamlfile.Quote(files[i].Name), yamlfile.Quote(g.Name))
		}
		files = append(files, g)
	}
	addPath := func(at yamlfile.Value, name, source string) {
		for _, file := range l.filesBelow(at, source) {
			add(at, Given{workingName(at, name+strings.TrimPrefix(file, source)), Data{File: file}})
		}
	}
	if !v.IsMap() {
		for _, item := range v.OneOrMore() {
			source := l.path(item, aProgram)
			addPath(item, path.Base(source), source)
		}
	} else {
		for _, entry := range v.Entries() {
			if !entry.IsMap() {
				add(entry, Given{workingName(entry, entry.Name), Data{Inline: true, Text: entry.Data()}})
			} else if file := entry.Map("file").Get("file"); file.Present() {
				addPath(entry, entry.Name, l.path(file, aProgram))
			} else {
				entry.Fail("write NAME: TEXT or NAME: {file: PATH}", "the given file %s has no content", yamlfile.Quote(entry.Name))
			}
		}
	}
	if len(files) > mostGiven {
		v.Fail("", "a case can be given at most %d files", mostGiven)
	}
	return files
}

// filesBelow lists a file, or the files in a folder, up to one more than may be given.
func (l *loader) filesBelow(at yamlfile.Value, source string) (files []string) {
	for queue := []string{source}; len(queue) > 0 && len(files) <= mostGiven; queue = queue[1:] {
		file := queue[0]
		switch info, err := fs.Stat(l.fsys, file); {
		case err != nil: // reported with the path
		case info.IsDir():
			entries, _ := fs.ReadDir(l.fsys, file)
			for _, entry := range entries {
				if !junk.Generated(entry.Name()) {
					queue = append(queue, path.Join(file, entry.Name()))
				}
			}
		case info.Size() > largestGiven:
			at.Fail("", "%s is larger than %s, the most for a given file", yamlfile.Quote(file), text.Size(largestGiven))
		case info.Mode().IsRegular():
			files = append(files, file)
		}
	}
	return files
}
