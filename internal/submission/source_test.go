package submission

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestProgramDigestIgnoresLineEndsAndMarks(t *testing.T) {
	const code, header = "#include \"a.h\"\nint main() {}\n", "// caf\xe9\nint f();\n"
	digestOf := func(name, code, header, binary string) string {
		s, err := ReadProgram(fstest.MapFS{"p/a.c": {Data: []byte(code)}, "p/a.h": {Data: []byte(header)}, "p/b.bin": {Data: []byte(binary)}}, name)
		if err != nil {
			t.Fatal(err)
		}
		return s.Digest()
	}
	files := []File{{Path: "a.c", Data: []byte(code)}, {Path: "a.h", Data: []byte(header)}, {Path: "b.bin", Data: []byte("\x00\r\n")}}
	for name, want := range map[string]string{"p/a.c": Digest(files[:2]), "p": Digest(files)} {
		for _, saved := range [][2]string{{"", "\n"}, {"", "\r\n"}, {"", "\r"}, {"\xef\xbb\xbf", "\n"}, {"\xef\xbb\xbf", "\r\n"}} {
			save := func(s string) string { return saved[0] + strings.ReplaceAll(s, "\n", saved[1]) }
			if digestOf(name, save(code), save(header), "\x00\r\n") != want {
				t.Errorf("%s saved with %q has another digest than its bytes with LF", name, saved)
			}
		}
		if digestOf(name, code+" ", header, "\x00\r\n") == want {
			t.Errorf("%s: a change of the code kept the digest", name)
		}
	}
}
