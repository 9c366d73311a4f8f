package needs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"grader/internal/base/digest"
	"grader/internal/base/folderlock"
	"grader/internal/base/text"
)

// An installed need is a folder with these two. It is made under another name and then renamed, so it is whole or absent.
const (
	filesFolder = "files"
	recordFile  = "record.json"
)

const (
	enterOnly      = 0o711 // lets a program that runs as another user through
	longestInstall = time.Hour
)

// record describes the installed files.
type record struct {
	Content string
	Sizes   map[string]int64 // to notice one that was deleted or cut short
}

func (r *record) names() []string { return slices.Sorted(maps.Keys(r.Sizes)) }

// readRecord is nil unless the need is installed and whole.
func readRecord(place string) *record {
	var r record
	data, err := os.ReadFile(filepath.Join(place, recordFile))
	if err != nil || json.Unmarshal(data, &r) != nil {
		return nil
	}
	for name, size := range r.Sizes {
		if info, err := os.Lstat(filepath.Join(place, filesFolder, name)); err != nil || info.Size() != size {
			return nil
		}
	}
	return &r
}

// Install puts a need in the cache, unless it is there, and returns its folder. It tells what it is about to wait for.
func (n Need) Install(ctx context.Context, cache string, tell func(string)) (place string, err error) {
	if place, err = n.place(cache); err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(place), enterOnly); err != nil {
		return "", err
	}
	lock := flock.New(place+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR))
	release, err := folderlock.Take(ctx, lock, place+".held", func() { tell("waiting for another setup") })
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, release()) }()
	// The installer of a setup that was killed may still be writing, so each draft has a name of its own.
	drafts, prefix := filepath.Dir(place), filepath.Base(place)+".draft"
	old, _ := fs.Glob(os.DirFS(drafts), prefix+"*")
	for _, name := range old {
		_ = os.RemoveAll(filepath.Join(drafts, name)) // it only takes room
	}
	if readRecord(place) != nil {
		return place, nil
	}
	tell("installing")
	draft, err := os.MkdirTemp(drafts, prefix)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft) //nolint:errcheck // it only takes room
	made := filepath.Join(draft, "made")
	if err := n.installIn(ctx, filepath.Join(draft, "source"), made); err != nil {
		return "", err
	}
	if err := os.RemoveAll(place); err != nil {
		return "", err
	}
	return place, os.Rename(made, place)
}

// job is one need's installation.
type job struct {
	Need
	source string // holds a copy of the need's files
	dir    string // that of the first
	target string
}

func (n Need) installIn(ctx context.Context, source, made string) error {
	j := job{Need: n, source: source, dir: source, target: filepath.Join(made, filesFolder)}
	if err := errors.Join(os.MkdirAll(j.dir, 0o700), os.MkdirAll(j.target, 0o700)); err != nil {
		return err
	}
	for _, file := range n.Files {
		data, err := fs.ReadFile(n.FS, file)
		if err == nil {
			err = write(filepath.Join(source, file), data)
		}
		if err != nil {
			return err
		}
		j.dir = filepath.Join(source, path.Dir(n.Files[0]))
	}
	if err := n.Tool.install(ctx, j); err != nil {
		return err
	}
	r, err := publish(j.target)
	if err != nil {
		return err
	}
	data, _ := json.Marshal(r) // strings and numbers only
	return errors.Join(write(filepath.Join(made, recordFile), data), os.Chmod(made, enterOnly))
}

func write(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o755)
}

// publish lets any user read what was installed, whatever the umask, and describes it.
func publish(dir string) (record, error) {
	r, sums := record{Sizes: map[string]int64{}}, map[string]string{}
	err := filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		// Python's compiled files hold the time of installing, and it does without them.
		if entry.Type().IsRegular() && filepath.Base(filepath.Dir(file)) != "__pycache__" {
			info, err := entry.Info()
			if err != nil {
				return err
			}
			name := file[len(dir)+1:]
			r.Sizes[name] = info.Size()
			if sums[name], err = digest.Stream(func() (io.ReadCloser, error) { return os.Open(file) }); err != nil {
				return err
			}
		}
		return os.Chmod(file, 0o755)
	})
	r.Content = digest.Of(sums)
	return r, err
}

// run runs an installer. No word of its command is the teacher's, but for a path that starts with ./ or /.
func (j job) run(ctx context.Context, args ...string) error {
	limited, cancel := context.WithTimeout(ctx, longestInstall)
	defer cancel()
	cmd := exec.CommandContext(limited, args[0], args[1:]...)
	cmd.Dir, cmd.WaitDelay = j.dir, time.Second
	out, err := cmd.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fmt.Errorf("%s did not finish in %s, so nothing was installed", j.Tool.Name, longestInstall)
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is not on the PATH (Debian and Ubuntu: apt install %s)", args[0], j.Tool.Name)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		const shown = 25
		lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(out), j.dir, ".")), "\n")
		last := text.Visible(strings.Join(lines[max(0, len(lines)-shown):], "\n"))
		return errors.New(strings.TrimSpace(fmt.Sprintf("%s failed (%v), so nothing was installed\n%s", j.Tool.Name, err, last)))
	}
	return nil
}
