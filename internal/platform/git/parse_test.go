package git

import (
	"testing"
)

func TestWithoutToken(t *testing.T) {
	for address, want := range map[string]string{
		"https://staff:s3@cret@example.edu/a@b.git": "https://example.edu/a@b.git",
		"https://s3cret@example.edu/a.git":          "https://example.edu/a.git",
		"ssh://git:s3cret@example.edu/a.git":        "ssh://git@example.edu/a.git",
		"git@example.edu:cs1/a.git":                 "git@example.edu:cs1/a.git",
	} {
		if got := WithoutToken(address); got != want {
			t.Errorf("%s became %s", address, got)
		}
	}
}

func FuzzACommitsDateCanBeWritten(f *testing.F) {
	for _, date := range []string{"1 +0000", "-5 +0000", "999999999999999999 +0000", "soon", ""} {
		f.Add([]byte("tree a\nparent b\ncommitter s <s@example.edu> " + date + "\n\nmessage"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := parseCommit(data).date.MarshalJSON(); err != nil {
			t.Error(err)
		}
	})
}
