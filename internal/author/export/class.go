package export

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/platform/git"
	"grader/internal/platform/roster"
)

// Class is what a staff pipeline collects and grades. Its files lie in the staff's repository.
type Class struct {
	URL       string
	Roster    string
	Decisions string   // optional
	Marks     []string // optional
}

// webHost matches the start of an address, up to its path.
var webHost = text.Pattern(`^(https?://[\w.:-]+)/`)

// script returns what the pipeline runs. grade is its command for grading, without the class and its files.
func (c *Class) script(name, grade, out string) ([]byte, error) {
	host := webHost().FindStringSubmatch(c.URL)
	switch {
	case strings.HasPrefix(c.URL, "http") && git.WithoutToken(c.URL) != c.URL:
		return nil, refuse("--url has a user or a token in it, which would be committed; the pipeline takes its token from GRADER_TOKEN")
	case host == nil:
		return nil, refuse("--url must start with https:// and a host, as the pipeline signs in there with a token")
	}
	rosterPath, err := staffFile("--roster", c.Roster, out)
	if err != nil {
		return nil, err
	}
	students, err := roster.Read(c.Roster)
	if err == nil {
		_, err = git.Targets(students, c.URL)
	}
	if err != nil {
		return nil, RefusedError{err}
	}
	grade += ` "$run/class" --out "$run/grades" --roster ` + rosterPath
	add := func(flag, file string) error {
		path, err := staffFile(flag, file, out)
		grade += fmt.Sprintf(" %s %s", flag, path)
		return err
	}
	if c.Decisions != "" {
		if err := add("--decisions", c.Decisions); err != nil {
			return nil, err
		}
	}
	for _, file := range c.Marks {
		if err := add("--marks", file); err != nil {
			return nil, err
		}
	}
	return fill("class.sh", "@NAME@", name, "@HOST@", text.ShellQuote(host[1]), "@URL@", text.ShellQuote(c.URL),
		"@ROSTER@", rosterPath, "@GRADE@", grade), nil
}

// staffFile returns the path of a file from the top of the repository out, as a word of a script.
func staffFile(flag, file, out string) (string, error) {
	if _, err := os.Stat(file); err != nil {
		return "", refuse("cannot read %s %s: %w", flag, file, fspath.Cause(err))
	}
	absolute, _ := filepath.Abs(file)
	location, inside := pathWithin(out, absolute)
	if !inside {
		return "", refuse("the pipeline reads %s from its repository, and %s is not in %s", flag, file, out)
	}
	return argument(flag, location)
}
