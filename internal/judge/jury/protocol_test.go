package jury

import (
	"fmt"
	"testing"

	"grader/internal/sandbox"
)

func summary(r Ruling, err error) string {
	switch {
	case err != nil:
		return "error"
	case r.Credit != nil:
		return fmt.Sprint(r.Verdict, " ", *r.Credit)
	}
	return string(r.Verdict)
}

func TestTestlibProtocol(t *testing.T) {
	for _, c := range []struct {
		status       int
		stderr, want string
	}{
		{0, "ok", "AC"},
		{1, "wrong answer", "WA"},
		{1, "Traceback (most recent call last):", "error"},
		{1, "wrong answer got Traceback (most recent call last)", "WA"},
		{3, "FAIL", "error"},
		{7, "points 0.25", "WA 0.25"},
		{7, "points 1", "AC 1"},
		{7, "points 2", "error"},
		{7, "points NaN", "error"},
		{40, "partially correct (40)", "WA 0.4"},
		{90, "partially correct (40)", "WA 0.4"},
		{40, "", "error"},
	} {
		if got := summary(testlibRuling(c.status, c.stderr)); got != c.want {
			t.Errorf("status %d with %q: got %s, want %s", c.status, c.stderr, got, c.want)
		}
	}
}

func TestKattisProtocol(t *testing.T) {
	type files = map[string][]byte
	for _, c := range []struct {
		status int
		files  files
		want   string
	}{
		{42, nil, "AC"},
		{43, files{"score.txt": []byte("5")}, "WA"},
		{0, nil, "error"},
		{42, files{"score.txt": []byte("5\n")}, "AC 0.5"},
		{42, files{"score.txt": []byte("11")}, "error"},
		{42, files{"score_multiplier.txt": []byte("0.2")}, "AC 0.2"},
		{42, files{"score.txt": []byte("1"), "score_multiplier.txt": []byte("1")}, "error"},
		{42, files{"nextpass.in": nil}, "error"},
	} {
		if got := summary(kattisRuling(sandbox.Usage{ExitCode: c.status, Collected: c.files}, 10)); got != c.want {
			t.Errorf("status %d with %q: got %s, want %s", c.status, c.files, got, c.want)
		}
	}
}
