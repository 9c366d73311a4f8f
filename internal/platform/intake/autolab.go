package intake

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// autolabName is <address>_<version>_<file>. An address may hold underscores, but not after its @.
type autolabName struct {
	address string
	version int
	file    string
}

var autolabPatterns = sync.OnceValues(func() (address, version *regexp.Regexp) {
	return regexp.MustCompile(`(?s)^([^@\s]+@[^@_\s]+\.[^@_\s]+)_(.+)$`), regexp.MustCompile(`(?s)^(\d{1,5})_(.+)$`)
})

func parseAutolab(name string) (autolabName, bool) {
	addressed, numbered := autolabPatterns()
	m := addressed.FindStringSubmatch(name)
	if m == nil {
		return autolabName{}, false
	}
	// Autolab puts the address before the last two parts of its stored name. So the address
	// may come twice, and the version comes first when the file's name has an underscore.
	address, file := m[1], strings.TrimPrefix(m[2], m[1]+"_")
	if m = numbered.FindStringSubmatch(file); m != nil {
		file = strings.TrimPrefix(m[2], address+"_")
	} else if m = numbered.FindStringSubmatch(address); m != nil && strings.Contains(file, "_") {
		address = m[2]
	} else {
		return autolabName{}, false
	}
	version, _ := strconv.Atoi(m[1])
	return autolabName{address, version, file}, true
}

func (c *Class) readAutolab(entries []*node) {
	var addresses []string
	versions, latest := map[string]map[int][]file{}, map[string]int{}
	for _, n := range entries {
		name, ok := parseAutolab(n.name)
		if !ok {
			c.addMisnamed(n, "Autolab", "address_version_file")
			continue
		}
		if versions[name.address] == nil {
			versions[name.address], addresses = map[int][]file{}, append(addresses, name.address)
		}
		versions[name.address][name.version] = append(versions[name.address][name.version], file{name.file, n})
		latest[name.address] = max(latest[name.address], name.version)
	}
	for _, address := range addresses {
		s := &Submission{ID: address}
		if count := len(versions[address]); count > 1 {
			s.note("took the latest of %d attempts, version %d", count, latest[address])
		}
		for _, f := range versions[address][latest[address]] {
			s.source = f.name
			s.add(f.node, f.path)
		}
		c.Submissions = append(c.Submissions, s)
	}
}
