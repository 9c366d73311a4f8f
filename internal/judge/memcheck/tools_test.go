package memcheck_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/judge/jury"
	"grader/internal/judge/memcheck"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// faulty does what its argument picks. Each line ends with what the sanitizers say of it, and then valgrind if that differs.
const faulty = `#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { struct node *next; } *kept; int table[4], grid[2][3]; __thread char *local;
void *work(void *p) { free(malloc(9)); return p; }
int deep(int n) { return deep(n + 1) + 1; }
void quit(char **p) { exit(!*p); }
int main(int argc, char **argv) {
  int a[10] = {0}, n = 8 + argc, unset, *p = calloc(n, sizeof *p), *q = 0; char s[4], *line = 0; size_t size; pthread_t t;
  switch (atoi(argv[1]) + 12) {
  case 12: puts("x"); kept = calloc(1, 8); kept->next = calloc(1, 8); local = (char *)malloc(8) + 4; fopen("f", "w"); puts(strerror(999)); break; //
  case 13: pthread_create(&t, 0, work, 0); pthread_join(t, 0); line = malloc(3); quit(&line); //
  case 14: for (n = 0; n < 9000; n++) { struct node *k = malloc(8 + n % 99); k->next = kept; kept = k; if (n % 3) kept = k->next, free(k); } break; //
  case 15: a[n] = 1; break; // writes a[10], and a has 10 elements | -
  case 16: n = grid[1][n - 7]; break; // reads grid[1][3], and grid[1] has 3 elements | -
  case 17: p[n] = 1; break; // writes past the end of a block of 40 bytes allocated at line 10
  case 18: free(p); return p[1]; // reads memory that was freed at line 18
  case 19: free(p); free(p); // frees memory that was already freed at line 19
  case 20: strcpy(s, argv[0]); break; // writes past the end of s, which has 4 bytes, in strcpy | -
  case 21: *q = 1; break; // writes through a null pointer | writes through a null pointer, or a small number used as a pointer
  case 22: scanf("%d", n); break; // writes through a null pointer, or a small number used as a pointer, in scanf
  case 23: q = malloc(12); q = 0; break; // allocates 12 bytes that the program never frees
  case 24: getline(&line, &size, stdin); line = 0; break; // allocates 120 bytes that the program never frees
  case 25: n *= 1 << 30; break; // computes 10 * 1073741824, which does not fit in int | -
  case 26: if (unset) puts("y"); break; // - | uses a value that was never set
  case 27: free(p + 1); break; // frees a pointer that malloc or new did not return
  case 28: kept = malloc(8); kept->next = kept; kept = 0; break; // allocates 8 bytes that the program never frees
  case 29: for (;;); // was still running here when its time was up | -
  case 30: deep(0);
  }
  free(p);
  return 0;
}
`

// watch builds a submission, and returns the function that tells what a tool finds in a run of it.
func watch(t *testing.T, level sandbox.Level, tool memcheck.Tool, files testkit.Files) func(arg string) string {
	t.Helper()
	host, err := program.Open(program.Options{Isolation: level})
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { testkit.Must(t, host.Close()) })
	files["problem.yaml"] = "cases: [{input: a, answer: b}]"
	dir := testkit.Folder(t, files)
	problem, err := problems.Open(dir.Path)
	testkit.Must(t, err)
	source, err := submission.ReadFS(problem.FS, "work")
	testkit.Must(t, err)
	j := jury.New(host, problem)
	plans, err := j.Plan(t.Context(), source, "", nil)
	testkit.Must(t, err)
	player, err := j.Build(t.Context(), plans[0])
	testkit.Must(t, err)
	watched, err := j.Watch(t.Context(), player, tool)
	testkit.Must(t, err)
	return func(arg string) string {
		test := &jury.Test{Call: jury.Call{Input: jury.InMemory([]byte("7\n")), Args: []string{arg}}}
		found, _, err := j.Inspect(t.Context(), watched, test, memcheck.Options{Leaks: true, Thorough: true, Stack: 8 << 20, StopAfter: 2 * time.Second})
		testkit.Must(t, err)
		if len(found) == 0 {
			return ""
		}
		return found[0].String()
	}
}

func TestEachFaultIsNamedAtItsLine(t *testing.T) {
	testkit.Need(t, "gcc", "valgrind")
	for side, tool := range []memcheck.Tool{memcheck.Sanitizers, memcheck.Valgrind} {
		t.Run(string(tool), func(t *testing.T) {
			t.Parallel()
			find := watch(t, "", tool, testkit.Files{"work/my sum.c": faulty})
			for i, line := range strings.Split(faulty, "\n")[11:29] {
				_, comment, _ := strings.Cut(line, "//")
				wants := strings.Split(comment, "|")
				want := strings.TrimSpace(wants[side%len(wants)])
				if want == "-" {
					continue
				} else if want != "" {
					want = fmt.Sprintf("my sum.c:%d: %s", i+12, want)
				}
				if got := find(fmt.Sprint(i)); got != want {
					t.Errorf("line %d: got %q, want %q", i+12, got, want)
				}
			}
			if got := find("18"); !strings.HasPrefix(got, "my sum.c:7: runs out of stack") {
				t.Errorf("endless recursion: got %q", got)
			}
		})
	}
}

func TestLeaksAreFoundAtEveryLevel(t *testing.T) {
	testkit.Need(t, "gcc", "valgrind")
	for _, level := range sandbox.Levels {
		for _, tool := range []memcheck.Tool{memcheck.Sanitizers, memcheck.Valgrind} {
			t.Run(string(level)+"/"+string(tool), func(t *testing.T) {
				t.Parallel()
				find := watch(t, level, tool, testkit.Files{"work/my sum.c": faulty})
				if got := []string{find("0"), find("11")}; !slices.Equal(got, []string{"", "my sum.c:23: allocates 12 bytes that the program never frees"}) {
					t.Errorf("got %q", got)
				}
			})
		}
	}
}

func TestCPlusPlus(t *testing.T) {
	testkit.Need(t, "g++")
	find := watch(t, "", memcheck.Sanitizers, testkit.Files{"work/a.cpp": `#include <iostream>
#include <vector>
std::vector<int> global(5);
int main(int, char **argv) {
  std::ios::sync_with_stdio(false); std::cout << "x"; std::vector<int> v(3);
  try { throw 1; } catch (int) {}
  if (*argv[1] == 'v') v[3] = 1;
  if (*argv[1] == 'd') delete new int[2];
  if (*argv[1] == 'l') new std::vector<int>(4);
}`})
	for arg, want := range map[string]string{"-": "", "v": "a.cpp:7: writes past the end of a block of 12 bytes allocated at line 5",
		"d": "a.cpp:8: releases memory in the wrong way", "l": "a.cpp:9: allocates memory that the program never frees; 40 bytes in 2 blocks"} {
		if got := find(arg); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", arg, got, want)
		}
	}
}
