package text

import (
	"errors"
	"strings"
	"testing"
)

func TestNormalize(t *testing.T) {
	for saved, want := range map[string]string{
		"":                          "",
		"abc":                       "abc\n",
		"abc\r\n":                   "abc\n",
		"abc\r\r\n":                 "abc\n",
		"a\r\rb\r":                  "a\n\nb\n",
		BOM + "한\n":                 "한\n",
		"\xff\xfe3\x00\r\x00\n\x00": "3\n",
		"\xfe\xff\x003\x00\r\x00\n": "3\n",
	} {
		if got, err := Normalize([]byte(saved)); err != nil || string(got) != want {
			t.Errorf("Normalize(%q) = %q, %v; want %q", saved, got, err, want)
		}
	}
	_, err := Normalize([]byte("ok\n\xc8\xab\xb1\xe6\n"))
	if !errors.Is(err, ErrNotText) || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("CP949 gave %v, want ErrNotText at line 2", err)
	}
}

func TestVisible(t *testing.T) {
	for raw, want := range map[string]string{
		"plain 한글\t\n":          "plain 한글\t\n",
		"\xff\x00\x1b[31m":      "⟨0xFF⟩⟨NUL⟩⟨ESC⟩[31m",
		"a\r\n":                 "a⟨CR⟩\n",
		"a\u00a0b\u200b\u3164.": "a⟨U+00A0⟩b⟨U+200B⟩⟨U+3164⟩.",
	} {
		if got := Visible(raw); got != want || Visible(got) != want {
			t.Errorf("Visible(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestSize(t *testing.T) {
	for n, want := range map[int64]string{512: "512 B", 1536: "1.5 KiB", 256 << 20: "256 MiB"} {
		if got := Size(n); got != want {
			t.Errorf("Size(%d) = %q, want %q", n, got, want)
		}
	}
}
