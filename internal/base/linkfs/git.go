package linkfs

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/submission/junk"
)

// repository is what Git's index lists. Git itself is not asked, as a repository's settings can make it run programs.
type repository struct {
	dir     string
	links   map[string]bool
	files   map[string][sha1.Size]byte
	folders map[string]bool
}

const (
	largestIndex  = 256 << 20
	largestShared = 1 << 30
)

// findRepository returns the nearest repository at or above dir, or nil.
func findRepository(dir string) *repository {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		git := filepath.Join(dir, ".git")
		if _, err := os.Lstat(git); err != nil {
			continue
		}
		if pointer, ok := strings.CutPrefix(string(readFile(git, 4096)), "gitdir: "); ok { // a worktree or a submodule
			if git = strings.TrimSpace(pointer); !filepath.IsAbs(git) {
				git = filepath.Join(dir, git)
			}
		}
		r := &repository{dir: dir, links: map[string]bool{}, files: map[string][sha1.Size]byte{}, folders: map[string]bool{}}
		r.readIndex(readFile(filepath.Join(git, "index"), largestIndex))
		return r
	}
	return nil
}

// readFile returns nothing unless the file is a regular one of at most that size.
func readFile(file string, largest int64) []byte {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, _ := os.ReadFile(file) // a part matches no digest
	return data
}

// readIndex reads versions 2 to 4, and stops at anything that it does not understand.
func (r *repository) readIndex(data []byte) {
	const header, modeAt, sumAt, flagsAt, nameAt, extended, linkMode = 12, 24, 40, 60, 62, 0x40, 0o120000
	if len(data) < header || string(data[:4]) != "DIRC" {
		return
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	name := ""
	for data = data[header:]; count > 0 && len(data) > nameAt+4; count-- {
		at, kept := nameAt, 0
		if data[flagsAt]&extended != 0 {
			at += 2
		}
		if version == 4 { // a name is the one before, less so many bytes, and then its own
			dropped := int(data[at] & 0x7f)
			if data[at]&0x80 != 0 {
				at++
				dropped = (dropped+1)<<7 | int(data[at])
			}
			at, kept = at+1, len(name)-dropped
		}
		length := bytes.IndexByte(data[at:], 0)
		if length < 0 || kept < 0 || kept+length > 4096 {
			return
		}
		name = name[:kept] + string(data[at:at+length])
		r.add(name, binary.BigEndian.Uint32(data[modeAt:]) == linkMode, [sha1.Size]byte(data[sumAt:]))
		end := at + length + 1
		if version < 4 {
			end = (end + 7) &^ 7
		}
		data = data[min(end, len(data)):]
	}
}

func (r *repository) add(name string, isLink bool, sum [sha1.Size]byte) {
	file := filepath.Join(r.dir, name)
	switch {
	case !fspath.Within(file, r.dir):
	case isLink:
		r.links[file] = true
	case !junk.Hidden(name):
		r.files[file] = sum
		for dir := filepath.Dir(file); len(dir) > len(r.dir) && !r.folders[dir]; dir = filepath.Dir(dir) {
			r.folders[dir] = true
		}
	}
}

func (r *repository) tracksLink(file string) bool { return r.links[file] }

// holds reports whether a path is a folder of tracked files, or a file that is as Git last saw it.
func (r *repository) holds(file string) bool {
	sum, tracked := r.files[file]
	if !tracked {
		return r.folders[file] && fspath.IsFolder(file)
	}
	data := readFile(file, largestShared)
	return data != nil && (blobSum(data) == sum || blobSum(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == sum)
}

func blobSum(data []byte) [sha1.Size]byte {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return [sha1.Size]byte(hash.Sum(nil))
}
