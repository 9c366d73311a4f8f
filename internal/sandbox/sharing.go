package sandbox

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/lists"
)

// Sharing lets the processes of a server that Forks serve many programs, so that what it loads is loaded once for all.
//
// Its sandbox does not show a program's folder, which is Command.Read[0], but a copy that is filled anew for each program.
// The server starts before any program is there. The copy's path replaces the folder's in arguments, and is put back in what a run writes.
type Sharing struct {
	Key    string            // servers with equal keys are one
	Files  map[string][]byte // all that the copy holds while the server starts
	Parent string            // where copies are made, on the file system of the programs
	Args   []string          // sent before the arguments of each run
}

// mostLost is how many programs in a row may cost a shared server its life before no other is given to it.
const mostLost = 6

func (p *Pool) hasGivenUp(s *Server) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return s.isShared() && len(p.lost[s.Sharing.Key]) >= mostLost
}

// noteShared follows whether a shared server suits a class at all, which no one program's account shows.
func (p *Pool) noteShared(s *Server, u Usage) {
	if !s.isShared() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch key := s.Sharing.Key; {
	case u.Warm && !u.endedServer:
		delete(p.lost, key)
	case u.endedServer && !slices.Contains(p.lost[key], s):
		p.lost[key] = append(p.lost[key], s)
	}
}

// programCopy is the folder that a shared server's sandbox shows.
type programCopy struct {
	dir string
	of  string // the folder whose files it holds, or ""
}

// create makes the path as long as a program's, since output is wrapped, cut and counted before restorePaths sees it.
func (p *programCopy) create(parent, program string) error {
	dir := filepath.Join(parent, rand.Text())
	dir += strings.Repeat("_", max(len(program)-len(dir), 0))
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	p.dir = dir
	return os.Chmod(dir, 0o755)
}

// empty keeps the folder itself, which the sandbox holds on to.
func (p *programCopy) empty() error {
	p.of = ""
	entries, err := os.ReadDir(p.dir)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(p.dir, entry.Name())))
	}
	return err
}

// write leaves only these files in the copy.
func (p *programCopy) write(files map[string][]byte) error {
	err := p.empty()
	for name, data := range files {
		name = filepath.Join(p.dir, name)
		folder := filepath.Dir(name)
		err = errors.Join(err, os.MkdirAll(folder, 0o755), os.Chmod(folder, 0o755), os.WriteFile(name, data, 0o644), os.Chmod(name, 0o644))
	}
	return err
}

// fill leaves only a program's files in the copy, as hard links.
func (p *programCopy) fill(program string) error {
	if p.of == program {
		return nil
	}
	if err := p.empty(); err != nil {
		return err
	}
	err := filepath.WalkDir(program, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == program {
			return err
		}
		target := p.dir + file[len(program):]
		if entry.IsDir() {
			return errors.Join(os.Mkdir(target, 0o755), os.Chmod(target, 0o755))
		}
		return os.Link(file, target)
	})
	if err == nil {
		p.of = program
	}
	return err
}

// inArgs makes arguments name the copy in place of a program's folder.
func (p *programCopy) inArgs(args []string, program string) []string {
	return lists.Map(args, func(arg string) string { return strings.ReplaceAll(arg, program, p.dir) })
}

// restorePaths makes what a run wrote name the program's folder in place of the copy.
func (p *programCopy) restorePaths(u *Usage) {
	restore := func(data []byte) []byte {
		if !bytes.Contains(data, []byte(p.dir)) {
			return data
		}
		return bytes.ReplaceAll(data, []byte(p.dir), []byte(p.of))
	}
	u.Stdout, u.Reply, u.Stderr.Head, u.Stderr.Tail = restore(u.Stdout), restore(u.Reply), restore(u.Stderr.Head), restore(u.Stderr.Tail)
	for name, data := range u.Collected {
		u.Collected[name] = restore(data)
	}
}

func (p *programCopy) remove() error {
	if p.dir == "" {
		return nil
	}
	return removeTree(p.dir)
}
