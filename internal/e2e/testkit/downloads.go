package testkit

import (
	"io/fs"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// FuzzNames tries the parts of a name in a platform's download: whose it is, their number and a file's name.
func FuzzNames(f *testing.F, check func(t *testing.T, who, number, file string)) {
	f.Add("Park - Lee, Mina", uint16(3), "my_file - 2.py")
	f.Add("=../\x1b_1", uint16(48213), "..")
	pieces := []string{"_", "_", "-1", "12", "_34_", "_LATE", "anon", "a", "홍", ".py", ".txt", "..", "/", " ", "\n", "\xc8\xab",
		"_text.html", "_assignsubmission_file", "_attempt_2026-01-01-00-00-00", "3-9 - ", " - Sep 1, 2026 905 AM", "@example.edu_2_"}
	random := rand.New(rand.NewPCG(6, 11))
	word := func() (s string) {
		for range 1 + random.IntN(7) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	separators := regexp.MustCompile(`[\d_]`)
	for range 1000 {
		f.Add(separators.ReplaceAllString(word(), ""), uint16(random.Uint32()), word())
	}
	f.Fuzz(func(t *testing.T, who string, number uint16, file string) {
		check(t, who, strconv.Itoa(int(number)), file)
	})
}

// WantSafePath checks that a path has so many folders, and can be unpacked anywhere.
func WantSafePath(t *testing.T, path string, folders int) {
	t.Helper()
	unsafe := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`\:*?"<>|`, r) }
	plain := fs.ValidPath(path) && !strings.ContainsAny(path[:1], "=+-@.~ ") && !strings.ContainsFunc(path, unsafe)
	if !plain || strings.Count(path, "/") != folders {
		t.Errorf("got the name %q", path)
	}
}
