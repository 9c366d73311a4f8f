package outdir

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
)

// staged is a file that is ready to replace its earlier version.
type staged struct {
	name, digest string
	temporary    string // empty when the file in place is already right
}

// digestOf is empty for a file that cannot be read.
func digestOf(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	sum, err := digest.Stream(func() (io.ReadCloser, error) { return os.Open(path) })
	if err != nil {
		return ""
	}
	return sum
}

func sizeOf(path string) int64 {
	info, err := os.Lstat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

func (d *Dir) temporary() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.next++
	return d.Path(staging + "/" + strconv.Itoa(d.next))
}

func (d *Dir) add(file staged) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files = append(d.files, file)
}

// Unstage forgets what was prepared under a name, so that it can be prepared again.
func (d *Dir) Unstage(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files = slices.DeleteFunc(d.files, func(f staged) bool { return f.name == name })
}

// Stage prepares a small file for Commit. It is safe for concurrent use.
func (d *Dir) Stage(name string, data []byte) error {
	file := staged{name: name, digest: digest.Bytes(data)}
	if d.Keep(name, file.digest) {
		return nil
	}
	file.temporary = d.temporary()
	if err := os.WriteFile(file.temporary, data, 0o666); err != nil {
		return atomicfile.CannotWrite(d.Path(name), err)
	}
	d.add(file)
	return nil
}

// Keep stages the file that is in place, if it has this digest.
func (d *Dir) Keep(name, sum string) bool {
	if digestOf(d.Path(name)) != sum {
		return false
	}
	d.add(staged{name: name, digest: sum})
	return true
}

// StageFrom is Stage for a file of any size, which is also flushed to the disk. It reports whether the file will change.
func (d *Dir) StageFrom(name string, write func(io.Writer) error) (changes bool, err error) {
	file := staged{name: name, temporary: d.temporary()}
	out, err := os.Create(file.temporary)
	if err != nil {
		return false, atomicfile.CannotWrite(d.Path(name), err)
	}
	buffer := bufio.NewWriterSize(out, 64<<10)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		file.digest = digestOf(file.temporary)
		if changes = sizeOf(file.temporary) != sizeOf(d.Path(name)) || file.digest != digestOf(d.Path(name)); changes {
			err = out.Sync()
		} else {
			file.temporary = ""
		}
	}
	if err = errors.Join(err, out.Close()); err != nil {
		return false, atomicfile.CannotWrite(d.Path(name), err)
	}
	d.add(file)
	return changes, nil
}

// Commit puts the staged files in place, each in one step, and removes our
// files that were not staged again. It returns where it moved files that had been edited.
func (d *Dir) Commit() (moved []string, err error) {
	// The results are replaced last, so if a run is killed before then, the next one reports the same changes.
	if i := slices.IndexFunc(d.files, func(f staged) bool { return f.name == Results }); i >= 0 {
		d.files = slices.Concat(d.files[:i], d.files[i+1:], d.files[i:i+1])
	}
	now, both := map[string][]string{}, maps.Clone(d.written)
	for _, file := range d.files {
		now[file.name] = []string{file.digest}
		if !slices.Contains(both[file.name], file.digest) {
			both[file.name] = append(slices.Clone(both[file.name]), file.digest)
		}
	}
	if err := d.saveManifest(both); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if now[name] == nil && filepath.IsLocal(name) {
			if moved, err = d.moveIfEdited(name, moved); err != nil {
				return moved, err
			}
			if err := os.Remove(d.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return moved, atomicfile.CannotWrite(d.Path(name), err)
			}
		}
	}
	for _, file := range d.files {
		if file.temporary == "" {
			continue
		}
		if info, err := os.Lstat(d.Path(file.name)); err == nil && info.Mode().IsRegular() {
			_ = os.Chmod(file.temporary, info.Mode().Perm()) // some file systems have no permissions
		}
		if moved, err = d.moveIfEdited(file.name, moved); err != nil {
			return moved, err
		}
		if err := os.Rename(file.temporary, d.Path(file.name)); err != nil {
			return moved, atomicfile.CannotWrite(d.Path(file.name), err)
		}
	}
	d.dropOldParts()
	return moved, d.saveManifest(now)
}

func (d *Dir) saveManifest(files map[string][]string) error {
	if maps.EqualFunc(files, d.written, slices.Equal) {
		return nil
	}
	data, err := json.Marshal(files)
	if err != nil {
		return err
	}
	d.written = files
	return atomicfile.Write(d.Path(manifest), data, 0o600)
}

// moveIfEdited moves a file out of the way unless it is as we wrote it, and adds its new path to moved.
func (d *Dir) moveIfEdited(name string, moved []string) ([]string, error) {
	path := d.Path(name)
	if _, err := os.Lstat(path); err != nil || slices.Contains(d.written[name], digestOf(path)) {
		return moved, nil
	}
	extension := filepath.Ext(name)
	to := d.Path(edited + "/" + name)
	for n := 2; ; n++ {
		if _, err := os.Lstat(to); err != nil {
			break
		}
		to = d.Path(fmt.Sprintf("%s/%s-%d%s", edited, strings.TrimSuffix(name, extension), n, extension))
	}
	err := os.MkdirAll(filepath.Dir(to), 0o777)
	if err == nil {
		err = os.Rename(path, to)
	}
	if err != nil {
		return moved, atomicfile.CannotWrite(to, err)
	}
	return append(moved, to), nil
}
