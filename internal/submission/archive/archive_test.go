package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"hash/crc32"
	"io/fs"
	"strings"
	"testing"
)

var limits = Limits{Entries: 20, FileSize: 1000, TotalSize: 2000}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipOf stores "data" under each header, with the true size and sum unless the header gives its own.
func zipOf(t testing.TB, headers ...zip.FileHeader) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, h := range headers {
		data := []byte("data")
		if strings.HasSuffix(h.Name, "/") {
			data = nil
		}
		if h.CompressedSize64 = uint64(len(data)); h.UncompressedSize64 == 0 {
			h.UncompressedSize64 = h.CompressedSize64
		}
		if h.CRC32 == 0 {
			h.CRC32 = crc32.ChecksumIEEE(data)
		}
		w, err := z.CreateRaw(&h)
		must(t, err)
		_, err = w.Write(data)
		must(t, err)
	}
	must(t, z.Close())
	return out.Bytes()
}

func tarOf(t testing.TB, headers ...tar.Header) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	w := tar.NewWriter(zipped)
	for _, h := range headers {
		must(t, w.WriteHeader(&h))
		_, err := w.Write(bytes.Repeat([]byte("x"), int(h.Size)))
		must(t, err)
	}
	must(t, errors.Join(w.Close(), zipped.Close()))
	return out.Bytes()
}

func list(data []byte) ([]Entry, error) { return List(bytes.NewReader(data), int64(len(data)), limits) }

func TestNamesAreDecoded(t *testing.T) {
	for stored, want := range map[string]string{
		"\xc8\xab\xb1\xe6\xb5\xbf/a.c": "홍길동/a.c",
		"\u1112\u1169\u11bc.c":         "홍.c",
		"caf\x82.c":                    "café.c",
		`hw\src\a.c`:                   "hw/src/a.c",
		"./hw//a..c":                   "hw/a..c",
	} {
		entries, err := list(zipOf(t, zip.FileHeader{Name: "/"}, zip.FileHeader{Name: "hw/"}, zip.FileHeader{Name: stored}))
		if err != nil || len(entries) != 1 || entries[0].Path != want || entries[0].Err != nil {
			t.Errorf("%q: got %+v, %v; want %s", stored, entries, err, want)
		}
	}
}

func TestOneBadEntryLeavesTheOthersReadable(t *testing.T) {
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	goodZip, goodTar := zip.FileHeader{Name: "good"}, tar.Header{Name: "good", Size: 4}
	for i, c := range []struct {
		data []byte
		want error
	}{
		{zipOf(t, goodZip, zip.FileHeader{Name: "a/../../b"}), ErrEscapes},
		{zipOf(t, goodZip, zip.FileHeader{Name: `..\b`}), ErrEscapes},
		{zipOf(t, goodZip, zip.FileHeader{Name: "/etc/b"}), ErrEscapes},
		{zipOf(t, goodZip, zip.FileHeader{Name: `C:\b`}), ErrEscapes},
		{zipOf(t, goodZip, link), ErrLink},
		{zipOf(t, goodZip, zip.FileHeader{Name: "./good"}), ErrDuplicate},
		{zipOf(t, goodZip, zip.FileHeader{Name: "b", Flags: 1}), ErrEncrypted},
		{zipOf(t, goodZip, zip.FileHeader{Name: "b", UncompressedSize64: 1 << 63}), ErrTooLarge},
		{zipOf(t, goodZip, zip.FileHeader{Name: "b", UncompressedSize64: 2}), ErrDamaged},
		{zipOf(t, goodZip, zip.FileHeader{Name: "b", CRC32: 1}), ErrDamaged},
		{zipOf(t, goodZip, zip.FileHeader{Name: "b", Method: 99}), ErrDamaged},
		{tarOf(t, goodTar, tar.Header{Name: "../b"}), ErrEscapes},
		{tarOf(t, goodTar, tar.Header{Name: "b", Typeflag: tar.TypeLink, Linkname: "good"}), ErrLink},
		{tarOf(t, goodTar, tar.Header{Name: "b", Typeflag: tar.TypeSymlink, Linkname: "/"}), ErrLink},
		{tarOf(t, goodTar, tar.Header{Name: "b", Typeflag: tar.TypeFifo}), ErrSpecial},
		{tarOf(t, goodTar, tar.Header{Name: "b", Size: 1001}), ErrTooLarge},
	} {
		entries, err := list(c.data)
		if err != nil || len(entries) != 2 {
			t.Fatalf("%d: got %+v, %v", i, entries, err)
		}
		if data, err := entries[0].Read(); err != nil || len(data) != 4 {
			t.Errorf("%d: the good entry gave %q, %v", i, data, err)
		}
		if _, err := entries[1].Read(); !errors.Is(err, c.want) || !strings.Contains(err.Error(), entries[1].Path) {
			t.Errorf("%d: got %v, want %v", i, err, c.want)
		}
	}
}

func TestWholeArchivesAreRefused(t *testing.T) {
	zipped, tarred := zipOf(t, zip.FileHeader{Name: "a"}), tarOf(t, tar.Header{Name: "a", Size: 100})
	for i, c := range []struct {
		data []byte
		want error
	}{
		{nil, ErrFormat},
		{[]byte("int main() {}"), ErrFormat},
		{zipped[:len(zipped)-30], ErrDamaged},
		{tarred[:len(tarred)-4], ErrDamaged},
		{zipOf(t, make([]zip.FileHeader, limits.Entries+1)...), ErrTooLarge},
		{tarOf(t, tar.Header{Name: "a", Size: 1000}, tar.Header{Name: "b", Size: 1000}, tar.Header{Name: "c", Size: 1}), ErrTooLarge},
		{tarOf(t, tar.Header{Name: strings.Repeat("a", 500000)}), ErrTooLarge},
	} {
		if _, err := list(c.data); !errors.Is(err, c.want) {
			t.Errorf("%d: got %v, want %v", i, err, c.want)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add(zipOf(f, zip.FileHeader{Name: "a/b"}, zip.FileHeader{Name: "..\\\xc8\xab"}))
	f.Add(tarOf(f, tar.Header{Name: "a/b", Size: 3}))
	var plain bytes.Buffer
	w := tar.NewWriter(&plain)
	must(f, errors.Join(w.WriteHeader(&tar.Header{Name: "a"}), w.Close()))
	f.Add(plain.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, _ := list(data)
		if len(entries) > limits.Entries {
			t.Errorf("%d entries", len(entries))
		}
		for _, e := range entries {
			content, err := e.Read()
			if err == nil && (!fs.ValidPath(e.Path) || e.Path == "." || int64(len(content)) != e.Size || e.Size > limits.FileSize) {
				t.Errorf("%q was read, with %d bytes", e.Path, len(content))
			}
		}
	})
}
