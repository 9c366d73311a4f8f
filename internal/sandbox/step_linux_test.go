//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestInputInSteps(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		for _, test := range []struct {
			script, input, output string
			step                  Step
			waits                 []Wait
		}{
			{`printf a; sleep 0.02; printf b; read x; echo $x; read x; echo $x`, "1 2\n3\n", "ab1 2\n3\n", ByLine, []Wait{{2, 0}, {6, 4}}},
			{`cat /dev/stdin | cat`, "1  2\n3", "1  2\n3", ByWord, []Wait{{0, 0}, {2, 2}, {5, 5}, {6, 6}}},
			{`echo deaf`, "1\n", "deaf\n", ByLine, nil},
			{`wc -c`, strings.Repeat("x", 200000), "200000\n", ByLine, []Wait{{0, 0}, {0, 200000}}},
		} {
			c := shell(test.script)
			c.Stdin.Data, c.Step = []byte(test.input), test.step
			if u := run(t, pool, c); string(u.Stdout) != test.output || !slices.Equal(u.Waits, test.waits) {
				t.Errorf("%s printed %q and waited at %v; %s", test.script, u.Stdout, u.Waits, u.Stderr.Text())
			}
		}
	})
}

func TestStepsAreBounded(t *testing.T) {
	c := shell("wc -l")
	c.Stdin.Data, c.Step, c.Limits.Wall = []byte(strings.Repeat("x\n", 100000)), ByLine, time.Minute
	if u := run(t, open(t, Options{Jobs: 1}), c); string(u.Stdout) != "100000\n" || len(u.Waits) != MostWaits {
		t.Errorf("it printed %q and waited %d times", u.Stdout, len(u.Waits))
	}
}
