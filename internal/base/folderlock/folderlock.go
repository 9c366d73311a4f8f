// Package folderlock gives a folder to one run at a time.
package folderlock

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// Lock is the system's lock on a file, as package flock makes one.
type Lock interface {
	TryLock() (bool, error)
	TryLockContext(ctx context.Context, retry time.Duration) (bool, error)
	Close() error
}

// Take takes a lock. If another run has it, Take calls waiting and waits.
// On a file system without locks, as some clusters have, the file marker stands in for it.
func Take(ctx context.Context, lock Lock, marker string, waiting func()) (release func() error, err error) {
	locked, err := lock.TryLock()
	if errors.Is(err, syscall.ENOLCK) || errors.Is(err, errors.ErrUnsupported) {
		return mark(marker)
	}
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	return lock.Close, err
}

// mark does not wait, since a killed run leaves its marker behind.
func mark(marker string) (release func() error, err error) {
	file, err := os.OpenFile(marker, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("another run is using it, or was killed, and its file system has no locks; if none is running, delete %s", marker)
	} else if err != nil {
		return nil, err
	}
	return func() error { return os.Remove(marker) }, file.Close()
}
