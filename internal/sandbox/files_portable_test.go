//go:build !linux || !(amd64 || arm64) || portable

package sandbox

import "testing"

func TestAFileThatIsAnArgumentHasARealPath(t *testing.T) {
	c := shell(`case $1 in /dev/*) echo device;; esac; cat "$1" "$1" "$2"`)
	c.Args = append(c.Args, "sh", FilePath(1), FilePath(0))
	c.Files = []Input{{Data: []byte("a")}, {Data: []byte("b")}}
	wantOutput(t, open(t, Options{}), c, "bba")
}
