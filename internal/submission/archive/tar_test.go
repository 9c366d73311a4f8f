package archive

import (
	"archive/tar"
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestTarReadsWhatTheStandardLibraryWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, format := range []tar.Format{tar.FormatUSTAR, tar.FormatPAX, tar.FormatGNU} {
		var stream bytes.Buffer
		w, want := tar.NewWriter(&stream), map[string]string{}
		for i := range 40 {
			part := "folder/"
			if format != tar.FormatUSTAR {
				part = "폴더 = folder/"
			}
			name, data := strings.Repeat(part, random.IntN(20))+strconv.Itoa(i), strings.Repeat("x", random.IntN(3)*256+random.IntN(2))
			if err := w.WriteHeader(&tar.Header{Name: name, Size: int64(len(data)), Mode: 0o644, Format: format}); err != nil {
				t.Fatal(err)
			}
			_, _ = w.Write([]byte(data))
			want[name] = data
		}
		_ = w.Close()
		limits := Limits{Entries: 100, FileSize: 1 << 20, TotalSize: 1 << 20}
		entries, err := List(bytes.NewReader(stream.Bytes()), int64(stream.Len()), limits)
		if err != nil || len(entries) != len(want) {
			t.Fatalf("%v: %d entries, %v", format, len(entries), err)
		}
		for _, e := range entries {
			if data, err := e.Read(); err != nil || string(data) != want[e.Path] {
				t.Errorf("%v: %s holds %d bytes, %v", format, e.Path, len(data), err)
			}
		}
		if _, err := List(bytes.NewReader(stream.Bytes()), int64(stream.Len()/2+1), limits); err == nil {
			t.Errorf("%v: half an archive was accepted", format)
		}
	}
}
