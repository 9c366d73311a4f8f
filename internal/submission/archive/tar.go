package archive

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
)

// The standard archive/tar imports os/user, which would make a plain go build link the C library.

const tarBlock = 512

// tarHeader describes one entry. Its data comes next in the stream.
type tarHeader struct {
	name string
	mode fs.FileMode
	size int64
}

// tarReader reads the ustar, pax and GNU formats. Read gives the data of the entry that next returned.
type tarReader struct {
	io.LimitedReader
	padding int64
}

var errTarHeader = errors.New("a tar header is not valid")

// next returns io.EOF at the end of the archive.
func (t *tarReader) next() (tarHeader, error) {
	overrides := map[string]string{} // from the records that lead an entry
	for {
		block, err := t.nextBlock()
		if err != nil {
			return tarHeader{}, err
		}
		kind := block[156]
		size, sizeErr := octal(block[124:136])
		mode, modeErr := octal(block[100:108])
		if stated, ok := overrides["size"]; ok && !strings.ContainsRune("xgLK", rune(kind)) {
			size, sizeErr = strconv.ParseInt(stated, 10, 64)
		}
		if sizeErr != nil || modeErr != nil || size < 0 {
			return tarHeader{}, errTarHeader
		}
		h := tarHeader{name: cString(block[:100]), mode: fs.FileMode(mode) & fs.ModePerm, size: size}
		if prefix := cString(block[345:500]); prefix != "" && string(block[257:263]) == "ustar\x00" {
			h.name = prefix + "/" + h.name
		}
		h.name = cmp.Or(overrides["path"], h.name)
		switch kind {
		case '1', '2':
			h.mode, h.size = h.mode|fs.ModeSymlink, 0
		case '5':
			h.mode, h.size = h.mode|fs.ModeDir, 0
		case '3', '4', '6':
			h.mode, h.size = h.mode|fs.ModeIrregular, 0
		}
		t.N, t.padding = h.size, -h.size&(tarBlock-1)
		switch kind {
		case 'g', 'K':
		case 'x', 'L':
			if err := t.readOverrides(kind, overrides); err != nil {
				return tarHeader{}, err
			}
		default:
			if _, sparse := overrides["sparse"]; sparse || !strings.ContainsRune("\x0001234567", rune(kind)) {
				h.mode |= fs.ModeIrregular
			}
			return h, nil
		}
	}
}

// nextBlock skips what is left of an entry, and returns a header whose checksum holds.
func (t *tarReader) nextBlock() ([]byte, error) {
	if _, err := io.CopyN(io.Discard, t.R, t.N+t.padding); err != nil {
		return nil, cutShort(err)
	}
	block := make([]byte, tarBlock)
	if _, err := io.ReadFull(t.R, block); err != nil {
		return nil, err
	}
	stated, err := octal(block[148:156])
	if len(bytes.TrimLeft(block, "\x00")) == 0 {
		return nil, io.EOF
	}
	copy(block[148:156], "        ")
	var sum int64
	for _, b := range block {
		sum += int64(b)
	}
	if err != nil || sum != stated {
		return nil, errTarHeader
	}
	return block, nil
}

// readOverrides reads a GNU long name, or pax records of the form "LENGTH KEY=VALUE\n".
func (t *tarReader) readOverrides(kind byte, overrides map[string]string) error {
	const largest = 1 << 20
	if t.N > largest {
		return errTarHeader
	}
	data, err := t.data()
	if err != nil || kind == 'L' {
		overrides["path"] = cString(data)
		return err
	}
	for rest := string(data); rest != ""; {
		digits, _, _ := strings.Cut(rest, " ")
		length, err := strconv.Atoi(digits)
		if err != nil || length < len(digits)+2 || length > len(rest) {
			return errTarHeader
		}
		switch key, value, _ := strings.Cut(rest[len(digits)+1:length-1], "="); {
		case key == "path", key == "size":
			overrides[key] = value
		case strings.HasPrefix(key, "GNU.sparse."):
			overrides["sparse"] = value
		}
		rest = rest[length:]
	}
	return nil
}

// data returns all of the current entry.
func (t *tarReader) data() ([]byte, error) {
	data, err := io.ReadAll(t)
	if err == nil && t.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func cString(field []byte) string {
	text, _, _ := bytes.Cut(field, []byte{0})
	return string(text)
}

func octal(field []byte) (int64, error) {
	return strconv.ParseInt(cmp.Or(strings.Trim(string(field), " \x00"), "0"), 8, 64)
}
