package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"grader/internal/submission"
)

const (
	cacheLimit   = 2 << 30
	trimInterval = time.Hour
	touchAfter   = 10 * time.Minute // an entry's time of last use is this coarse
	abandonedAge = 24 * time.Hour   // of a folder that a killed run left
	enterOnly    = 0o711            // lets a program that runs as another user reach its own build, and list none
)

// cache keeps finished builds, one folder each:
//
//	programs/entries/KEY/{record.json,files/}
//
// An entry is made under programs/tmp and renamed into place, so it is whole or absent.
type cache struct {
	root      string
	temporary bool
	limit     int64
	added     atomic.Int64 // bytes
}

// entry is a build, a compile error or a prebuilt.
type entry struct {
	Log    string
	Failed bool
	Sizes  map[string]int64 // of every file, to notice one that was deleted or cut short

	dir string // of the files
}

func openCache() (*cache, error) {
	root := os.Getenv("GRADER_CACHE")
	if base, err := os.UserCacheDir(); root == "" && err == nil {
		root = filepath.Join(base, "grader")
	}
	if absolute, err := filepath.Abs(root); root != "" && err == nil && os.MkdirAll(absolute, 0o700) == nil {
		if c := (&cache{root: realPath(absolute), limit: cacheLimit}); c.prepare() == nil {
			return c, nil
		}
	}
	root, err := os.MkdirTemp("", "grader-cache-")
	if err == nil {
		root, err = filepath.Abs(root)
	}
	if err != nil {
		return nil, fmt.Errorf("no folder to build in; set GRADER_CACHE to one that can be written: %w", err)
	}
	c := &cache{root: realPath(root), temporary: true, limit: cacheLimit}
	return c, c.prepare()
}

func (c *cache) path(name string) string { return filepath.Join(c.root, "programs", name) }

// prepare makes the cache's folders, also after they were deleted in mid-run.
func (c *cache) prepare() error {
	for _, name := range []string{"tmp", "entries", "toolchains", "wanted"} {
		if unix.Access(c.path(name), unix.W_OK) == nil {
			continue
		}
		// The root may have been deleted. Its mode alone decides who can reach the rest.
		if err := errors.Join(os.MkdirAll(c.root, 0o700), os.MkdirAll(c.path(name), enterOnly)); err != nil {
			return err
		}
		if err := unix.Access(c.path(name), unix.W_OK); err != nil {
			return &fs.PathError{Op: "write", Path: c.path(name), Err: err}
		}
	}
	return nil
}

// readNote reads a small file that only saves time, so a failure to read or write one is no error.
func (c *cache) readNote(name string) []byte {
	data, _ := os.ReadFile(c.path(name))
	return data
}

func (c *cache) writeNote(name string, data []byte) {
	_ = renameio.WriteFile(c.path(name), data, 0o600, renameio.WithTempDir(c.path("tmp")))
}

// find returns a whole entry, or nil.
func (c *cache) find(key string) *entry {
	folder := c.path("entries/" + key)
	record := filepath.Join(folder, "record.json")
	e := &entry{dir: filepath.Join(folder, "files")}
	data, err := os.ReadFile(record)
	if err != nil || json.Unmarshal(data, e) != nil || !e.intact() {
		return nil
	}
	if info, err := os.Stat(record); err == nil && time.Since(info.ModTime()) > touchAfter {
		_ = os.Chtimes(record, time.Time{}, time.Now()) // at worst it is trimmed early
	}
	return e
}

func (e *entry) intact() bool {
	for name, size := range e.Sizes {
		if info, err := os.Lstat(filepath.Join(e.dir, name)); err != nil || info.Size() != size {
			return false
		}
	}
	return true
}

// draft is an entry being made.
type draft struct {
	folder, dir string
	modules     string // see linkModules
}

func (c *cache) draft(files []submission.File) (*draft, error) {
	if err := c.prepare(); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(c.path("tmp"), "")
	if err != nil {
		return nil, err
	}
	d := &draft{folder: folder, dir: filepath.Join(folder, "files")}
	err = errors.Join(os.Chmod(folder, enterOnly), os.MkdirAll(filepath.Join(d.dir, OutFolder), 0o755))
	for _, f := range files {
		if err == nil {
			err = writeFile(filepath.Join(d.dir, f.Path), f.Data)
		}
	}
	if err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

// writeFile also makes the file's folder, and gives both the mode that publish will.
func writeFile(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o755)
}

func (d *draft) discard() {
	if os.RemoveAll(d.folder) != nil {
		_, _ = publish(d.dir)      // a build may have made a folder that cannot be entered
		_ = os.RemoveAll(d.folder) // trim tries again
	}
}

// publish lets any user read and run what a build left, whatever the umask, and
// removes all but plain files and folders. It returns the files' sizes.
func publish(dir string) (map[string]int64, error) {
	sizes := map[string]int64{}
	return sizes, filepath.WalkDir(dir, func(file string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.Type().IsRegular() {
			info, err := d.Info()
			if err != nil {
				return err
			}
			sizes[file[len(dir)+1:]] = info.Size()
		} else if !d.IsDir() {
			return os.Remove(file)
		}
		return os.Chmod(file, 0o755)
	})
}

// commit puts a draft under its key. If another process was first, its entry is returned.
func (c *cache) commit(d *draft, key string, e entry) (*entry, error) {
	var err error
	if e.Failed {
		err = os.RemoveAll(d.dir)
	} else if e.Sizes, err = publish(d.dir); err == nil {
		err = d.linkModules()
	}
	if err != nil {
		return nil, err
	}
	data, _ := json.Marshal(e) // strings and numbers only
	if err := os.WriteFile(filepath.Join(d.folder, "record.json"), data, 0o600); err != nil {
		return nil, err
	}
	folder := c.path("entries/" + key)
	if os.Rename(d.folder, folder) != nil {
		if first := c.find(key); first != nil {
			return first, nil
		}
		c.remove(folder) // it is damaged
		if err := os.Rename(d.folder, folder); err != nil {
			return nil, err
		}
	}
	c.added.Add(e.size())
	e.dir = filepath.Join(folder, "files")
	return &e, nil
}

func (e *entry) size() int64 {
	const block = 4096
	total := int64(4*block + len(e.Log))
	for _, size := range e.Sizes {
		total += size + block
	}
	return total
}

// remove takes an entry away in one step before deleting its files.
func (c *cache) remove(folder string) {
	bin, err := os.MkdirTemp(c.path("tmp"), "")
	if err == nil && os.Rename(folder, filepath.Join(bin, "old")) == nil {
		folder = bin
	} else if err == nil {
		_ = os.Remove(bin)
	}
	_ = os.RemoveAll(folder) // the next trim tries again
}

func (c *cache) close() error {
	if c.temporary {
		return os.RemoveAll(c.root)
	}
	if added := c.added.Load(); added > 0 {
		info, err := os.Stat(c.path("trimmed"))
		if err != nil || added > c.limit/64 || time.Since(info.ModTime()) > trimInterval {
			c.writeNote("trimmed", nil)
			c.trim()
		}
	}
	return nil
}

// trim deletes what killed runs left, then the entries used longest ago, until the rest fit.
func (c *cache) trim() {
	for name, age := range map[string]time.Duration{"tmp": abandonedAge, "toolchains": 30 * abandonedAge, "wanted": 30 * abandonedAge} {
		items, _ := os.ReadDir(c.path(name))
		for _, item := range items {
			if info, err := item.Info(); err == nil && time.Since(info.ModTime()) > age {
				_ = os.RemoveAll(c.path(name + "/" + item.Name()))
			}
		}
	}
	type use struct {
		folder string
		size   int64
		at     time.Time
	}
	var uses []use
	folders, _ := os.ReadDir(c.path("entries"))
	for _, f := range folders {
		folder := c.path("entries/" + f.Name())
		var e entry
		info, err := os.Stat(folder + "/record.json")
		if errors.Is(err, fs.ErrNotExist) {
			c.remove(folder)
		} else if data, readErr := os.ReadFile(folder + "/record.json"); err == nil && readErr == nil {
			if json.Unmarshal(data, &e) != nil {
				c.remove(folder)
			}
			uses = append(uses, use{folder, e.size(), info.ModTime()})
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return b.at.Compare(a.at) })
	var total int64
	for _, u := range uses {
		total += u.size
		if total > c.limit {
			c.remove(u.folder)
		}
	}
}
