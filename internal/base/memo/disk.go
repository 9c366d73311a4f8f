// Package memo remembers what was costly to compute, in memory or in the cache folder.
package memo

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"grader/internal/base/digest"
)

// Disk keeps values in a folder. It only saves time, so a failure to read or write is no error.
type Disk struct {
	Dir   string
	Limit int64 // bytes, restored by Trim
	wrote atomic.Bool
}

// Get returns the value kept under key, which is a digest, or computes and keeps it.
func (d *Disk) Get(key string, compute func() ([]byte, error)) ([]byte, error) {
	path := filepath.Join(d.Dir, key)
	// The value's digest leads the file, so one that a kill or a full disk cut short is never used.
	if data, err := os.ReadFile(path); err == nil {
		if sum, value, ok := bytes.Cut(data, []byte{'\n'}); ok && string(sum) == digest.Bytes(value) {
			return value, nil
		}
	}
	value, err := compute()
	if err == nil && int64(len(value)) <= d.Limit/4 && os.MkdirAll(d.Dir, 0o700) == nil {
		if f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err == nil {
			_, _ = f.WriteString(digest.Bytes(value) + "\n")
			_, _ = f.Write(value)
			_ = f.Close()
			d.wrote.Store(true)
		}
	}
	return value, err
}

// Trim removes the oldest values beyond the limit. It looks once an hour at most, and only after a write.
func (d *Disk) Trim() {
	marker := filepath.Join(d.Dir, "trimmed")
	if info, err := os.Stat(marker); !d.wrote.Load() || err == nil && time.Since(info.ModTime()) < time.Hour {
		return
	}
	entries, _ := os.ReadDir(d.Dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	const block = 4096
	var total int64
	for _, info := range files {
		total += info.Size() + block
		if total > d.Limit {
			_ = os.Remove(filepath.Join(d.Dir, info.Name()))
		}
	}
	_ = os.WriteFile(marker, []byte{'\n'}, 0o600)
}
