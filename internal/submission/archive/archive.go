// Package archive reads zip and tar files that come from strangers. It writes
// nothing to disk. List hands out only regular files with clean relative names, and OpenZip reads a zip in place.
package archive

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"grader/internal/base/text"
)

// Limits bound what an archive may unpack to.
type Limits struct {
	Entries   int   // files and folders
	FileSize  int64 // bytes of one file
	TotalSize int64 // bytes of all files; List applies it only to a tar, which it has to unpack
}

// The reasons for refusing an archive or an entry.
var (
	ErrFormat    = errors.New("is not a zip or tar archive")
	ErrDamaged   = errors.New("is damaged")
	ErrEscapes   = errors.New("leads outside the archive's folder")
	ErrLink      = errors.New("is a link")
	ErrSpecial   = errors.New("is not a regular file")
	ErrEncrypted = errors.New("is protected by a password")
	ErrDuplicate = errors.New("is in the archive twice")
	ErrTooLarge  = errors.New("is too large")
)

// Entry is one file of an archive.
type Entry struct {
	Path       string // UTF-8, NFC, with forward slashes; valid for io/fs unless Err is set
	Size       int64  // as the archive claims; Read checks it
	Executable bool
	Err        error // why this entry is refused; it names the entry

	open func() (io.ReadCloser, error)
}

// Read unpacks the entry. It is safe for concurrent use.
func (e Entry) Read() ([]byte, error) {
	if e.Err != nil {
		return nil, e.Err
	}
	r, err := e.open()
	if err != nil {
		return nil, e.damaged(err)
	}
	defer r.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(r, e.Size+1))
	if err == nil && int64(len(data)) != e.Size {
		err = errors.New("its size is not the stated one")
	}
	if err != nil {
		return nil, e.damaged(err)
	}
	return data, nil
}

func (e Entry) damaged(cause error) error {
	return fmt.Errorf("%q %w: %w", e.Path, ErrDamaged, cause)
}

// Named reports whether a file's name is that of an archive that List reads.
func Named(name string) bool {
	name = strings.ToLower(name)
	for _, suffix := range []string{".zip", ".tar.gz", ".tgz", ".tar"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// Is reports whether data starts as a zip, a tar or a gzip stream does.
func Is(data []byte) bool { return isZip(data) || isGzip(data) || isTar(data) }

func isZip(b []byte) bool {
	return bytes.HasPrefix(b, []byte("PK\x03\x04")) || bytes.HasPrefix(b, []byte("PK\x05\x06"))
}
func isGzip(b []byte) bool { return bytes.HasPrefix(b, []byte("\x1f\x8b")) }
func isTar(b []byte) bool {
	return len(b) > 263 && string(b[257:262]) == "ustar" && (b[262] == 0 || b[262] == ' ') && bytes.IndexByte(b[100:157], 0) >= 0
}

// List returns the files of an archive in their stored order. A zip's files are
// unpacked only by Entry.Read, so r must stay open. A bad entry gets its own Err;
// an error is about the whole archive, and is worded to follow the archive's name.
func List(r io.ReaderAt, size int64, limits Limits) ([]Entry, error) {
	entries, _, err := ListWithFolders(r, size, limits)
	return entries, err
}

// ListWithFolders is List that also names the folders that a zip has entries for, which may be empty.
func ListWithFolders(r io.ReaderAt, size int64, limits Limits) (entries []Entry, folders []string, err error) {
	head := make([]byte, 512)
	n, err := r.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, fmt.Errorf("cannot be read: %w", err)
	}
	head = head[:n]
	l := listing{limits: limits, seen: map[string]bool{}}
	switch stream := io.NewSectionReader(r, 0, size); {
	case isGzip(head):
		var unzipped io.Reader
		if unzipped, err = gzip.NewReader(stream); err != nil {
			return nil, nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		err = l.addTar(unzipped)
	case isTar(head) && !isZip(head):
		err = l.addTar(stream)
	default:
		err = l.addZip(r, size, isZip(head))
	}
	if err != nil {
		return nil, nil, err
	}
	return l.entries, l.folders, nil
}

type listing struct {
	limits  Limits
	entries []Entry
	folders []string
	seen    map[string]bool
}

func (l *listing) addZip(r io.ReaderAt, size int64, looksLikeZip bool) error {
	z, err := zip.NewReader(r, size)
	switch {
	case err == nil, errors.Is(err, zip.ErrInsecurePath):
	case looksLikeZip:
		return fmt.Errorf("%w, or was cut short: %w", ErrDamaged, err)
	default:
		return ErrFormat
	}
	if len(z.File) > l.limits.Entries {
		return l.tooMany()
	}
	for _, f := range z.File {
		if name, folder, inside := cleanName(f.Name); inside && folder && name != "." {
			l.folders = append(l.folders, name)
		}
		var refusal error
		if isEncrypted(f) {
			refusal = ErrEncrypted
		}
		l.add(f.Name, f.Mode(), int64(min(f.UncompressedSize64, 1<<62)), refusal, f.Open)
	}
	return nil
}

func isEncrypted(f *zip.File) bool { return f.Flags&1 != 0 }

func (l *listing) addTar(r io.Reader) error {
	// Headers count too: long names and extended attributes can be a bomb of their own.
	const perEntry = 4096
	stream := &io.LimitedReader{R: r, N: l.limits.TotalSize + int64(l.limits.Entries+1)*perEntry}
	tooLarge := fmt.Errorf("%w: it unpacks to more than %s", ErrTooLarge, text.Size(l.limits.TotalSize))
	failed := func(err error) error {
		if stream.N <= 0 {
			return tooLarge
		}
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	t := &tarReader{LimitedReader: io.LimitedReader{R: stream}}
	for count, left := 0, l.limits.TotalSize; ; count++ {
		h, err := t.next()
		switch {
		case errors.Is(err, io.EOF) && stream.N > 0:
			// gzip checks its sum only at the very end.
			if _, err := io.Copy(io.Discard, stream); err != nil {
				return failed(err)
			}
			return nil
		case err != nil:
			return failed(err)
		case count >= l.limits.Entries:
			return l.tooMany()
		case h.size > left:
			return tooLarge
		}
		var data []byte
		if h.mode.IsRegular() && h.size <= l.limits.FileSize {
			if data, err = t.data(); err != nil {
				return failed(err)
			}
		}
		left -= h.size
		l.add(h.name, h.mode, h.size, nil, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil })
	}
}

func (l *listing) tooMany() error {
	return fmt.Errorf("%w: it holds more than %d entries", ErrTooLarge, l.limits.Entries)
}

func (l *listing) add(stored string, mode fs.FileMode, size int64, refusal error, open func() (io.ReadCloser, error)) {
	name, folder, inside := cleanName(stored)
	switch {
	case !inside:
		refusal = ErrEscapes
	case mode&fs.ModeSymlink != 0:
		refusal = ErrLink
	case folder || mode.IsDir():
		return
	case !mode.IsRegular():
		refusal = ErrSpecial
	case size > l.limits.FileSize:
		refusal = fmt.Errorf("%w: %s, and the limit is %s", ErrTooLarge, text.Size(size), text.Size(l.limits.FileSize))
	case l.seen[name]:
		refusal = ErrDuplicate
	}
	l.seen[name] = true
	e := Entry{Path: name, Size: size, Executable: mode&0o100 != 0, open: open}
	if refusal != nil {
		e.Err = fmt.Errorf("%q %w", name, refusal)
	}
	l.entries = append(l.entries, e)
}
