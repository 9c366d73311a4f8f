// Package dpkg finds the files that a toolchain from Debian or Ubuntu keeps outside /usr, by asking the package database.
package dpkg

import (
	"bytes"
	"crypto/md5"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files are what a toolchain needs under /etc and /var/lib.
type Files struct {
	// Public hold only what anyone can download. A setting that was changed on this machine may be a secret, and is left out.
	Public []string
	// Examined are the paths on whose state that answer rests.
	Examined []string
}

type record struct {
	name      string
	installed bool // and not only remembered
	provides  []string
	section   string
	base      bool // every system has it, so it is no part of a toolchain
	depends   []string
	settings  map[string]string // a file's MD5 sum as it was shipped
	list      []byte            // its paths, a line each
}

// database is that of the system whose root folder is root. The paths in it are as that system sees them.
type database struct {
	root     string
	packages map[string]*record
	listed   map[string]bool   // by the toolchain's packages
	shipped  map[string]string // the MD5 sums of their settings
	examined []string
}

const statusFile = "/var/lib/dpkg/status"

// FilesOf returns the files of the package that holds a program, and of those that it depends on. With libraries,
// all the packages of its section count, such as python or haskell. Root is "" but in tests.
func FilesOf(root, program string, libraries bool) Files {
	d := open(root)
	return d.filesOf(d.withDependencies(d.toolchain(program, libraries)))
}

func open(root string) *database {
	d := &database{root: root, listed: map[string]bool{}, shipped: map[string]string{}, examined: []string{root + statusFile}}
	d.read()
	return d
}

func (d *database) filesOf(packages []*record) Files {
	var public []string
	for _, p := range packages {
		public = append(public, d.add(p)...)
	}
	for line := range strings.Lines(string(d.file("/var/lib/ucf/hashfile"))) { // settings that a package's script installed
		if fields := strings.Fields(line); len(fields) == 2 && filepath.Dir(fields[1]) != "/etc" && d.listed[filepath.Dir(fields[1])] {
			d.shipped[fields[1]] = fields[0]
		}
	}
	if len(d.shipped) > 0 {
		settings, _ := d.unchangedIn("/etc")
		public = append(public, settings...)
	}
	slices.Sort(public)
	return Files{Public: slices.Compact(public), Examined: d.examined}
}

func (d *database) file(name string) []byte {
	data, _ := os.ReadFile(d.root + name) // a system without it has no such packages
	return data
}

func (d *database) read() {
	d.packages = map[string]*record{}
	p := new(record)
	var name, field string
	for line := range strings.Lines(string(d.file(statusFile))) {
		value := line
		if line[0] != ' ' {
			field, value, _ = strings.Cut(line, ":")
		}
		switch value = strings.TrimSpace(value); field {
		case "Package":
			name, p = value, &record{name: value, settings: map[string]string{}}
			d.packages[name] = p
		case "Status":
			p.installed = strings.HasSuffix(value, " installed")
		case "Provides":
			p.provides = namesIn(value)
		case "Section":
			p.section = filepath.Base(value) // Ubuntu may put universe/ first
		case "Priority":
			p.base = value == "required"
		case "Architecture":
			info := "/var/lib/dpkg/info/" + name
			p.list = slices.Concat([]byte("\n"), d.file(info+".list"), d.file(info+":"+value+".list"))
		case "Depends", "Pre-Depends":
			p.depends = append(p.depends, namesIn(value)...)
		case "Conffiles":
			if fields := strings.Fields(value); len(fields) >= 2 {
				p.settings[fields[0]] = fields[1]
			}
		}
	}
}

// namesIn reads a list of packages, with its alternatives and without its versions.
func namesIn(list string) (names []string) {
	for _, choice := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '|' }) {
		name, _, _ := strings.Cut(strings.TrimSpace(choice), " ")
		names = append(names, strings.TrimSuffix(name, ":any"))
	}
	return names
}

func (d *database) toolchain(program string, libraries bool) (found []*record) {
	line := []byte("\n" + program + "\n")
	for _, owner := range d.packages {
		if !bytes.Contains(owner.list, line) {
			continue
		}
		found = append(found, owner)
		for _, p := range d.packages {
			if libraries && !owner.base && p.section == owner.section {
				found = append(found, p)
			}
		}
	}
	return found
}

// withDependencies leaves out what every system has.
func (d *database) withDependencies(packages []*record) (found []*record) {
	add := func(p *record) {
		if p != nil && !p.base && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	for _, p := range packages {
		add(p)
	}
	for i := 0; i < len(found); i++ {
		for _, name := range found[i].depends {
			add(d.packages[name])
		}
	}
	return found
}

// add notes a package's settings. It returns the folders of /var/lib that the package links into its installation.
func (d *database) add(p *record) (linked []string) {
	for name, sum := range p.settings {
		d.shipped[name] = sum
	}
	keepsState := bytes.Contains(p.list, []byte("\n/var/lib/"))
	for name := range strings.SplitSeq(string(p.list), "\n") {
		if strings.HasPrefix(name, "/etc/") {
			d.listed[name] = true
		}
		if !keepsState || !strings.HasPrefix(name, "/usr/") {
			continue
		}
		target := d.target(name)
		if strings.HasPrefix(target, "/var/lib/") && bytes.Contains(p.list, []byte("\n"+target+"\n")) && d.openToAll(target) {
			linked = append(linked, d.root+target)
		}
	}
	return linked
}

// target is where a link points, or "" for any other file.
func (d *database) target(name string) string {
	target, err := os.Readlink(d.root + name)
	if err != nil {
		return ""
	}
	if !filepath.IsAbs(target) {
		return filepath.Join(filepath.Dir(name), target)
	}
	return filepath.Clean(target)
}

func (d *database) openToAll(dir string) bool {
	return filepath.WalkDir(d.root+dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			d.examined = append(d.examined, name)
		}
		if !anyoneReads(name) {
			return fs.ErrPermission
		}
		return nil
	}) == nil
}

func anyoneReads(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode()&0o004 != 0
}

func (d *database) unchanged(name string) bool {
	sum, known := d.shipped[name]
	if !known {
		return false
	}
	d.examined = append(d.examined, d.root+name)
	return anyoneReads(d.root+name) && fmt.Sprintf("%x", md5.Sum(d.file(name))) == sum
}

// unchangedIn returns the unchanged settings beneath a folder, and whether it holds nothing else.
// Such a folder stands for its files, as each path that a sandbox shows takes time.
func (d *database) unchangedIn(dir string) (public []string, whole bool) {
	entries, err := os.ReadDir(d.root + dir)
	whole = err == nil && anyoneReads(d.root+dir)
	for _, entry := range entries {
		name := dir + "/" + entry.Name()
		switch {
		case entry.IsDir() && d.listed[name]:
			inner, all := d.unchangedIn(name)
			public, whole = append(public, inner...), whole && all
		case entry.Type().IsRegular() && d.unchanged(name), entry.Type() == fs.ModeSymlink && d.unchanged(d.target(name)):
			public = append(public, d.root+name)
		default:
			whole = false
		}
	}
	if whole {
		d.examined = append(d.examined, d.root+dir)
	}
	if whole && len(public) > 0 {
		public = []string{d.root + dir}
	}
	return public, whole
}
