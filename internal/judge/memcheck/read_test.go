package memcheck

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/submission"
)

const (
	started  = "==grader== watching\n"
	badIndex = "a.c:1:8: runtime error: index 5 out of bounds for type 'int [5]'\n    #0 0x55 in main /submission/a.c:1\n\n"
	overflow = "==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7f\nWRITE of size 4 at 0x7f thread T0\n    #0 0x55 in main /submission/a.c:1\n\n" +
		"Address 0x7f is located in stack of thread T0 at offset 52 in frame\n    [32, 52) 'p' (line 1)\n"
	freed = "==7== Memcheck, a memory error detector\n==7== \n==7== Invalid read of size 4\n==7==    at 0x4A: strlen (a.c:9)\n==7==    by 0x1B: main (/submission/a.c:1)\n" +
		"==7==  Address 0x4a is 0 bytes inside a block of size 1,024 free'd\n==7==    at 0x48: free (in /usr/lib/x.so)\n==7==    by 0x10: f (/submission/given.c:3)\n"
)

var sources = Sources{Own: []submission.File{{Path: "a.c", Data: []byte("p->cell[n] = 1;")}}, Provided: []submission.File{{Path: "given.c"}}}

func TestRead(t *testing.T) {
	for log, want := range map[string]string{
		started + badIndex + overflow: "a.c:1: writes p->cell[5], and p->cell has 5 elements",
		started + overflow:            "a.c:1: writes past the end of p, which has 20 bytes",
		freed:                         "a.c:1: reads memory that was freed at given.c:3, in strlen",
	} {
		if found, err := Read([]byte(log), sources); err != nil || len(found) != 1 || found[0].String() != want {
			t.Errorf("got %v, %v; want %s", found, err, want)
		}
	}
}

func TestAToolsFailureIsNoFinding(t *testing.T) {
	if _, err := Read(nil, sources); !errors.Is(err, ErrNotWatched) {
		t.Errorf("an empty log gave %v", err)
	}
	for _, failure := range []string{"==7==ERROR: AddressSanitizer failed to allocate 0x1000 bytes", "vex amd64->IR: unhandled instruction bytes: 0x62"} {
		if found, err := Read([]byte(started+overflow+failure), sources); err == nil || found != nil {
			t.Errorf("%s gave %v, %v", failure, found, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, log := range []string{badIndex + overflow, freed, "==grader== leak: 8 bytes in 2 blocks\n    #0 0x1 in f /submission/a.c:1\n"} {
		f.Add(started + log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		found, _ := Read([]byte(log), sources)
		for i, finding := range found {
			if words := finding.String(); i >= mostFindings || !utf8.ValidString(words) || strings.ContainsAny(words, "\n\x1b") || len(words) > 10*longestWords {
				t.Errorf("finding %d is %q", i, words)
			}
		}
	})
}
