package git

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"grader/internal/base/text"
	"grader/internal/platform/intake"
	"grader/internal/submission"
	"grader/internal/submission/archive"
)

const maxReading = 2 * time.Minute

var (
	errMissing = errors.New("is not in the repository")
	errNoRoom  = fmt.Errorf("takes the files past the %s that a submission may hold", text.Size(submission.MaxSize))
)

// objects reads a repository's objects through one git process.
type objects struct {
	ask     io.Writer
	answers *bufio.Reader
	room    int64 // how many more bytes may be read
	broken  error // once set, git's next answer cannot be found
}

// withObjects lends the objects of a .git, and nothing else of it, to an empty repository of our own, and reads them there.
// So its configuration, hooks, alternates and links mean nothing, whether it is on disk or in an archive.
func withObjects(gitDir *intake.Entry, hashDigits int, use func(*objects) error) error {
	dir, err := os.MkdirTemp("", "grader-git-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // it only takes room
	if err := errors.Join(makeBare(dir, hashDigits), lend(gitDir, filepath.Join(dir, "objects"))); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxReading)
	defer cancel()
	cmd := local(ctx, dir, "cat-file", "--batch")
	ask, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return ErrNoGit
	} else if err != nil {
		return err
	}
	defer func() {
		cancel()
		_ = cmd.Wait() // we killed it
	}()
	return use(&objects{ask: ask, answers: bufio.NewReader(answers), room: submission.MaxSize})
}

func lend(gitDir *intake.Entry, to string) error {
	var size int64
	for _, folder := range gitDir.Find("objects").Children() {
		isLoose := len(folder.Name) == 2 && isHex(folder.Name)
		for _, file := range folder.Children() {
			extension := filepath.Ext(file.Name)
			isPack := folder.Name == "pack" && (extension == ".pack" || extension == ".idx")
			isObject := isPack || isLoose && isHex(file.Name)
			if !isObject || !file.IsFile() {
				continue
			}
			if size += file.Size(); size > maxSize {
				return errTooLarge
			}
			if err := file.Lend(filepath.Join(to, folder.Name, file.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *objects) read(kind, hash string) ([]byte, error) {
	if o.broken != nil {
		return nil, o.broken
	}
	if !isHash(hash) {
		return nil, errMissing
	}
	o.broken = errors.New("is damaged, and git cannot read it")
	if _, err := io.WriteString(o.ask, hash+"\n"); err != nil {
		return nil, o.broken
	}
	header, _ := o.answers.ReadString('\n')
	fields := strings.Fields(header)
	if len(fields) == 2 {
		o.broken = nil
		return nil, errMissing
	}
	if len(fields) != 3 || fields[1] != kind {
		return nil, o.broken
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil || size < 0 || size > o.room {
		o.broken = errNoRoom
		return nil, o.broken
	}
	o.room -= size
	data := make([]byte, size+1) // a line end follows
	if _, err := io.ReadFull(o.answers, data); err != nil {
		return nil, o.broken
	}
	o.broken = nil
	return data[:size], nil
}

type commit struct {
	tree    string
	parents []string
	date    time.Time // the committer's
}

// lastDate stands for a date that is later, or cannot be read. Later years cannot be written in JSON.
const lastDate = 1 << 37

func parseCommit(data []byte) *commit {
	c := &commit{date: time.Unix(lastDate, 0).UTC()}
	header, _, _ := bytes.Cut(data, []byte("\n\n"))
	for line := range strings.SplitSeq(string(header), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.tree = strings.Clone(value)
		case "parent":
			c.parents = append(c.parents, strings.Clone(value))
		case "committer":
			when, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndex(value, ">")+1:]), " ")
			if seconds, err := strconv.ParseInt(when, 10, 64); err == nil {
				c.date = time.Unix(min(max(seconds, 0), lastDate), 0).UTC()
			}
		}
	}
	return c
}

// files reads a commit's tree as a folder of the same files would be read.
func (o *objects) files(tree string) ([]submission.File, error) {
	return o.folder("the commit", tree, 0, false).Files()
}

// folder lists a tree. declared says that the commit has a .gitmodules, whose name sorts before the folders'.
func (o *objects) folder(name, hash string, depth int, declared bool) *intake.Entry {
	const maxDepth = 64
	return intake.NewFolder(name, func() (entries []*intake.Entry, err error) {
		if depth > maxDepth {
			return nil, fmt.Errorf("is more than %d folders deep", maxDepth)
		}
		data, err := o.read("tree", hash)
		if err != nil {
			return nil, err
		}
		for len(data) > 0 && len(entries) <= intake.MaxStudentEntries {
			line, rest, _ := bytes.Cut(data, []byte{0})
			mode, rawName, _ := strings.Cut(string(line), " ")
			if len(rest) < len(hash)/2 {
				return nil, errors.New("is damaged")
			}
			name, child := archive.DecodeName(rawName), hex.EncodeToString(rest[:len(hash)/2])
			data = rest[len(hash)/2:]
			declared = declared || name == ".gitmodules"
			switch mode = strings.TrimLeft(mode, "0"); mode {
			case "40000":
				entries = append(entries, o.folder(name, child, depth+1, declared))
			case "120000":
				entries = append(entries, intake.NewLink(name))
			case "160000":
				entries = append(entries, innerRepository(name, declared))
			default:
				entries = append(entries, intake.NewFile(name, mode == "100755", func() ([]byte, error) { return o.read("blob", child) }))
			}
		}
		return entries, nil
	})
}

// innerRepository is empty for a submodule, as in a clone. Any other was added by mistake, and may hold the student's work.
func innerRepository(name string, isSubmodule bool) *intake.Entry {
	return intake.NewFolder(name, func() ([]*intake.Entry, error) {
		if isSubmodule {
			return nil, nil
		}
		return nil, errors.New("is a repository of its own, so its files were never pushed")
	})
}
