package git

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/platform/roster"
)

// Target is a repository that a roster leads to. Students whose addresses are the same are a team.
type Target struct {
	address string // may hold a token
	members []Member
	problem string // why there is no address
}

// Targets fills a pattern such as git@example.edu:cs1/hw1-{login}.git with each row of a roster.
func Targets(r *roster.Roster, pattern string) ([]*Target, error) {
	placeholder := regexp.MustCompile(`\{[^{}]*\}`)
	fields := placeholder.FindAllString(pattern, -1)
	if len(fields) == 0 {
		return nil, errors.New("the address is the same for every student; put {login}, {id} or another column in it")
	}
	cells := map[string]func(roster.Student) string{}
	for _, field := range fields {
		var err error
		if cells[field], err = column(r, strings.Trim(field, "{}")); err != nil {
			return nil, err
		}
	}
	fits := isName
	if pattern == fields[0] {
		fits = isHosted
	}
	var targets []*Target
	teams := map[string]*Target{}
	for _, student := range r.Students {
		t := &Target{}
		address := placeholder.ReplaceAllStringFunc(pattern, func(field string) string {
			cell := cells[field](student)
			if cell == "" {
				t.problem = "the roster has no " + field + " for this student"
			} else if !fits(cell) {
				t.problem = fmt.Sprintf("the roster's %s, %q, cannot stand in an address", field, WithoutToken(cell))
			}
			return cell
		})
		if t.problem == "" && mayHideToken(address) {
			t.problem = "the address is not of the form https://USER:TOKEN@HOST/PATH; in a token, write / as %2F"
		}
		if t.problem == "" {
			t.address = absolute(address)
			t = cmp.Or(teams[t.address], t)
			teams[t.address] = t
		}
		if len(t.members) == 0 {
			targets = append(targets, t)
		}
		t.members = append(t.members, memberOf(r, student))
	}
	return targets, nil
}

func cell(r *roster.Roster, s roster.Student, column int) string {
	return roster.Tidy(r.Table.Rows[s.Rows[0]].At(column))
}

func memberOf(r *roster.Roster, s roster.Student) Member {
	m := Member{ID: s.ID, Name: s.Name}
	for _, i := range r.Columns.Logins {
		if login := cell(r, s, i); login != "" && login != s.ID {
			m.Aliases = append(m.Aliases, login)
		}
	}
	return m
}

// column finds what a placeholder stands for: the column of that heading, or else the one that has that role.
func column(r *roster.Roster, name string) (func(roster.Student) string, error) {
	at := r.Table.Named(name)
	if at < 0 {
		switch roster.Squash(name) {
		case "id":
			return func(s roster.Student) string { return s.ID }, nil
		case "team", "group":
			at = r.Columns.Group
		case "login":
			isNumber := func(cell string) bool { return strings.Trim(cell, "0123456789") == "" }
			logins := slices.Clone(r.Columns.Logins)
			if len(logins) > 1 { // a host's number for an account may stand beside its name
				logins = slices.DeleteFunc(logins, func(i int) bool { return r.Table.All(i, isNumber) })
			}
			if len(logins) > 1 {
				return nil, fmt.Errorf("{login} could be the roster's {%s} or {%s}; write one of those",
					r.Table.Header[logins[0]], r.Table.Header[logins[1]])
			} else if len(logins) == 1 {
				at = logins[0]
			}
		}
	}
	if at < 0 {
		return nil, fmt.Errorf("the roster has no column for {%s}; it has %s", name, text.List(append([]string{"id"}, r.Table.Header...)))
	}
	return func(s roster.Student) string { return cell(r, s, at) }, nil
}

// isName reports whether a cell can be part of an address without changing its host or its folder.
func isName(cell string) bool {
	foreign := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("._-+", r)
	}
	return !strings.ContainsFunc(cell, foreign) && cell[0] != '-' && cell[0] != '.'
}

// isHosted reports whether a cell is a whole address on some host. A path would let a roster name the staff's own files.
func isHosted(cell string) bool {
	hosted, _ := regexp.MatchString(`^((https?|ssh|git)://|\w[\w.-]*@\w[\w.-]*:)[\w/~][^\s]*$`, cell)
	return hosted
}

// mayHideToken reports whether a web address could hold a token where WithoutToken would not find it.
func mayHideToken(address string) bool {
	if scheme, _, _ := strings.Cut(strings.ToLower(address), "://"); scheme != "http" && scheme != "https" {
		return false
	}
	parsed, err := url.Parse(address)
	return err != nil || strings.ContainsAny(address, "?#") || strings.Contains(parsed.Path, "@")
}

// absolute makes an address that is a path lead to the same place from any folder.
func absolute(address string) string {
	if before, _, found := strings.Cut(address, ":"); found && !strings.Contains(before, "/") {
		return address
	}
	if path, err := filepath.Abs(address); err == nil {
		return path
	}
	return address
}

// project is the owner and name in an address, which stay when a course changes from https to ssh.
func project(address string) string {
	address = strings.TrimSuffix(strings.TrimRight(strings.ToLower(address), "/"), ".git")
	parts := strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == ':' })
	return strings.Join(parts[max(0, len(parts)-2):], "/")
}
