// Package git is the platform of a course on Git. It collects students' repositories, and reads their commits as attempts.
//
// A student's repository is untrusted. git only ever runs in bare repositories that we made, and checks nothing out.
package git

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
	"grader/internal/base/folderlock"
)

// ID is the layout of a collected class.
const ID = "git"

// RecordFile lies in a collected class, beside a bare repository for each student or team.
const RecordFile = "collected.json"

const (
	recordFormat = 1
	lockFile     = ".collect.lock"
)

// Record is what the collections of a class have seen. It holds no token.
type Record struct {
	Format       int           `json:"format"`
	Repositories []*Repository `json:"repositories"`
	// Former are those that the roster no longer leads to. They count again if it does.
	Former []*Repository `json:"former,omitempty"`
}

// Repository is that of a student or a team.
type Repository struct {
	Folder  string   `json:"folder"`
	Address string   `json:"address"`
	Members []Member `json:"members"`
	Heads   []Head   `json:"heads,omitempty"`   // oldest first
	Problem string   `json:"problem,omitempty"` // why the last collection failed
	// Elsewhere is a branch that may hold the work, as the default branch is still at its first commit.
	Elsewhere string `json:"elsewhere,omitempty"`
}

// Member is a student as the roster has them.
type Member struct {
	ID      string   `json:"id"`
	Name    string   `json:"name,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
}

// Head is the end of the default branch, as some collections in a row saw it.
type Head struct {
	Commit string    `json:"commit"` // empty for an empty repository
	First  time.Time `json:"first"`  // when the first of them ended
	Last   time.Time `json:"last"`   // when the last of them began
	// Rewound says that the head before led to this one.
	Rewound bool `json:"rewound,omitempty"`
}

// Head returns the latest commit that was collected, if there is one.
func (r *Repository) Head() string {
	if len(r.Heads) == 0 {
		return ""
	}
	return r.Heads[len(r.Heads)-1].Commit
}

// Digest changes with every collection that finds something new.
func (r *Record) Digest() string {
	var parts []any
	for _, repo := range r.Repositories {
		parts = append(parts, repo.Folder, repo.Address, repo.Members, repo.Problem, repo.Elsewhere, len(repo.Heads), repo.Head())
	}
	return digest.Of(parts...)
}

// ReadRecord reads the record of a class. The error is fs.ErrNotExist for a folder that was not collected.
func ReadRecord(class string) (*Record, error) {
	path := filepath.Join(class, RecordFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s was not made by grader collect: %w", class, err)
	} else if err != nil {
		return nil, err
	}
	record, err := parseRecord(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return record, nil
}

func parseRecord(data []byte) (*Record, error) {
	var record Record
	if err := json.Unmarshal(data, &record); err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	if record.Format != recordFormat {
		return nil, fmt.Errorf("has format %d, and this grader reads format %d", record.Format, recordFormat)
	}
	for _, repo := range append(record.Former, record.Repositories...) {
		if repo == nil || len(repo.Members) == 0 || !filepath.IsLocal(repo.Folder) || strings.Contains(repo.Folder, "/") {
			return nil, errors.New("is damaged: a repository lacks its folder or its members")
		}
		for _, head := range repo.Heads {
			if head.Commit != "" && !isHash(head.Commit) {
				return nil, fmt.Errorf("is damaged: %q is no commit", head.Commit)
			}
		}
	}
	return &record, nil
}

func (r *Record) write(class string) error {
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(class, RecordFile), append(data, '\n'), 0o666)
}

const sha1Digits, sha256Digits = 40, 64

func isHash(s string) bool {
	return (len(s) == sha1Digits || len(s) == sha256Digits) && isHex(s)
}

func isHex(s string) bool {
	return strings.Trim(s, "0123456789abcdef") == ""
}

// Lock gives a class to one run at a time. If another has it, Lock calls waiting and waits.
func Lock(ctx context.Context, class string, waiting func()) (release func() error, err error) {
	path := filepath.Join(class, lockFile)
	return folderlock.Take(ctx, flock.New(path), path+".held", waiting)
}
