// Package autolab reads Autolab's downloads.
package autolab

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"grader/internal/base/text"
	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Platform is Autolab.
var Platform = platform.Platform{
	ID: "autolab", Name: "Autolab",
	Download: intake.Layout{Fits: fits, Read: read},
	Matching: roster.Matching{Find: find},
}

// entryName is <address>_<version>_<file>. An address may hold underscores, but not after its @.
type entryName struct {
	address string
	version int
	file    string
}

var namePatterns = sync.OnceValues(func() (address, version *regexp.Regexp) {
	return regexp.MustCompile(`(?s)^([^@\s]+@[^@_\s]+\.[^@_\s]+)_(.+)$`), regexp.MustCompile(`(?s)^(\d{1,5})_(.+)$`)
})

func parseName(name string) (entryName, bool) {
	addressed, numbered := namePatterns()
	m := addressed.FindStringSubmatch(name)
	if m == nil {
		return entryName{}, false
	}
	// Autolab puts the address before the last two parts of its stored name. So the address
	// may come twice, and the version comes first when the file's name has an underscore.
	address, file := m[1], strings.TrimPrefix(m[2], m[1]+"_")
	if m = numbered.FindStringSubmatch(file); m != nil {
		file = strings.TrimPrefix(m[2], address+"_")
	} else if m = numbered.FindStringSubmatch(address); m != nil && strings.Contains(file, "_") {
		address = m[2]
	} else {
		return entryName{}, false
	}
	version, _ := strconv.Atoi(m[1])
	return entryName{address, version, file}, true
}

// twoNumbers before an address are more likely another platform's, before a file that a student named so.
var twoNumbers = text.Pattern(`^[^@]*_\d+_\d+_`)

func fits(n *intake.Entry) bool {
	_, ok := parseName(n.Name)
	return ok && !n.IsFolder() && !twoNumbers().MatchString(n.Name)
}

func read(c *intake.Class, entries []*intake.Entry) {
	var addresses []string
	versions := map[string]map[int][]intake.File{}
	for _, n := range entries {
		name, ok := parseName(n.Name)
		if !ok {
			c.Misnamed(n, "address_version_file")
			continue
		}
		if versions[name.address] == nil {
			versions[name.address], addresses = map[int][]intake.File{}, append(addresses, name.address)
		}
		versions[name.address][name.version] = append(versions[name.address][name.version], intake.File{Path: name.file, Entry: n})
	}
	for _, address := range addresses {
		s := &intake.Submission{ID: address}
		var attempts []intake.Attempt
		for _, version := range slices.Sorted(maps.Keys(versions[address])) {
			work := &intake.Submission{}
			for _, f := range versions[address][version] {
				s.Origin, work.Origin = f.Name, f.Name
				work.Add(f.Entry, f.Path)
			}
			attempts = append(attempts, intake.Upload(version, work, ""))
		}
		s.Offer(attempts)
		c.Submissions = append(c.Submissions, s)
	}
}

// find takes the part before the @ for a login or an ID, but only of a student who has no address to say otherwise.
func find(r *roster.Roster, s *intake.Submission) []int {
	x, address := r.Index, s.ID
	mailbox, _, _ := strings.Cut(address, "@")
	for _, l := range []roster.Lookup{x.Logins, x.Numbers} {
		if found := l.Find(address); len(found) > 0 {
			return found
		}
	}
	found := slices.Concat(x.Logins.Find(mailbox), x.Numbers.Find(mailbox))
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(i int) bool { return r.Students[i].Email != "" })
}
