package unittest

import (
	"slices"
	"strings"
	"testing"
)

func replyOf(lines ...string) Reply {
	return Request{token: "T"}.Read([]byte("T\t" + strings.ReplaceAll(strings.Join(lines, "\nT\t"), " ", "\t") + "\n"))
}

func TestAListingCountsRowsAndRepeats(t *testing.T) {
	reply := replyOf("begin a[1/]", "begin b", "begin a[2/]", "begin b", "begin c[x]", "begin d[1/7]")
	if got, want := CountRows(reply.Order), []string{"a[1/2]", "b", "a[2/2]", "c[x]", "d[1/7]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATestThatWasFoundMustBegin(t *testing.T) {
	found := []string{"found a", "found off skip", "found b", "begin a[1/]"}
	if got := replyOf(found...).Unbegun(); got != "b" {
		t.Errorf("got %q, want b", got)
	}
	if got := replyOf(append(found, "begin b")...).Unbegun(); got != "" {
		t.Errorf("got %q, though all have begun", got)
	}
}

func TestARunIsHeldToTheSource(t *testing.T) {
	var s Suite
	s.Expect(NewTest("", "a").Rows([]string{"x", "y"}))
	for want, reply := range map[string]Reply{
		"":                            replyOf("found a", "found off skip"),
		"the framework also runs new": replyOf("found a", "found new"),
		"the framework has no a[1/2]": replyOf("found off skip"),
	} {
		if got := s.Difference([]string{"a[1/2]"}, reply); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
