//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"os"
	"testing"
)

// The folders that lead to what a sandbox shows beneath /tmp lie in its own /tmp, and are not removed between cases.
func TestNoModeOrTimeReachesTheNextCase(t *testing.T) {
	above := openFolder(t)
	must(t, os.Mkdir(above+"/shown", 0o755))
	atLevels(t, isolating, func(t *testing.T, pool *Pool) {
		const script = `for dir in "$HOME" /tmp /dev/shm "$1"; do
	stat -c '%n %a %X %Y' "$dir" | grep -e ' 1753 ' -e ' 12345'
	touch -d @12345 "$dir"; chmod 1753 "$dir"
done 2>/dev/null; echo done`
		c := Command{Args: []string{"/bin/sh", "-c", script, "sh", above}, Read: []string{above + "/shown"}, Limits: roomy}
		for range 4 {
			wantOutput(t, pool, c, "done\n")
		}
	})
}
