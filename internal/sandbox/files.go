package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// file is a bare descriptor: an os.File costs several system calls more a case.
type file struct {
	fd     int
	onDisk bool
}

func (f file) close() { _ = unix.Close(f.fd) }

func (f file) Write(data []byte) (int, error) {
	for written := 0; written < len(data); {
		n, err := unix.Write(f.fd, data[written:])
		if err != nil && !errors.Is(err, unix.EINTR) {
			return written, err
		}
		written += max(n, 0)
	}
	return len(data), nil
}

// read returns the start of the file, up to limit bytes.
func (f file) read(limit int64) ([]byte, error) {
	var stat unix.Stat_t
	if err := unix.Fstat(f.fd, &stat); err != nil {
		return nil, fmt.Errorf("reading a program's output: %w", err)
	}
	data := make([]byte, min(stat.Size, limit))
	for done := 0; done < len(data); {
		n, err := unix.Pread(f.fd, data[done:], int64(done))
		if err != nil {
			return nil, fmt.Errorf("reading a program's output: %w", err)
		}
		if n == 0 {
			return data[:done], nil
		}
		done += n
	}
	return data, nil
}

// largestInMemory is the size above which a job's copy of its input goes to disk.
const largestInMemory = 8 << 20

// copyInput makes a regular file, so that a program may seek or map it, and cannot harm the original.
func copyInput(input Input) (f file, err error) {
	if input.length() > largestInMemory {
		f, err = diskFile(os.O_RDONLY, input.writeTo)
	} else {
		f, err = sealedFile(input.writeTo)
	}
	if err != nil {
		return file{}, fmt.Errorf("copying a program's input: %w", err)
	}
	return f, nil
}

func (input Input) length() int64 { return max(input.Size, int64(len(input.Data))) }

func (input Input) writeTo(w io.Writer) error {
	if input.Open == nil {
		_, err := w.Write(input.Data)
		return err
	}
	r, err := input.Open()
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return errors.Join(err, r.Close())
}

// diskFile returns a temporary file that has no name, so that nothing is left to clean up.
func diskFile(access int, fill func(io.Writer) error) (file, error) {
	w, err := os.CreateTemp("", "grader-")
	if err != nil {
		return file{}, err
	}
	fd, openErr := unix.Open(w.Name(), access|unix.O_CLOEXEC, 0)
	err = errors.Join(openErr, os.Remove(w.Name()), w.Chmod(0o644), fill(w), w.Close())
	if err != nil && openErr == nil {
		_ = unix.Close(fd)
	}
	return file{fd: fd, onDisk: true}, err
}

// removeTree is os.RemoveAll for a folder in which a program may have made folders without permissions.
func removeTree(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	// The second removal reports whatever this could not mend.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// stderrEnd is how much is kept of each end of standard error.
const stderrEnd = 4 << 10

// endsBuffer keeps both ends of a stream in fixed space.
type endsBuffer struct {
	Total int64
	Data  [2 * stderrEnd]byte
}

func (b *endsBuffer) Write(p []byte) (int, error) {
	rest := p[copy(b.Data[b.kept():], p):]
	tail := b.Data[stderrEnd:]
	rest = rest[max(len(rest)-len(tail), 0):]
	if len(rest) > 0 {
		copy(tail[copy(tail, tail[len(rest):]):], rest)
	}
	b.Total += int64(len(p))
	return len(p), nil
}

func (b *endsBuffer) kept() int { return int(min(b.Total, int64(len(b.Data)))) }

func (b *endsBuffer) ends() Ends {
	data := append([]byte(nil), b.Data[:b.kept()]...)
	if omitted := b.Total - int64(len(data)); omitted > 0 {
		return Ends{Head: data[:stderrEnd:stderrEnd], Tail: data[stderrEnd:], Omitted: omitted}
	}
	return Ends{Head: data}
}

// Bytes returns the whole input.
func (input Input) Bytes() ([]byte, error) {
	if input.Open == nil {
		return input.Data, nil
	}
	buffer := bytes.NewBuffer(make([]byte, 0, input.Size+bytes.MinRead))
	err := input.writeTo(buffer)
	return buffer.Bytes(), err
}
