package sandbox

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
)

func given(name, content string) Given { return Given{Name: name, Input: Input{Data: []byte(content)}} }

func TestGivenFiles(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		c := shell("cat a d/e/f x/y z; echo more >> d/e/f; echo new > d/g; rm a")
		c.Given = []Given{given("a", "lost"), given("x", "lost"), given("z/z", "lost"), given("d/e/f", "2"), given("./a", "1"), given("x/y", "3"), given("z", "4")}
		c.Collect = []string{"d/e/f", "d/g"}
		u := run(t, pool, c)
		if string(u.Stdout) != "1234" || !u.OK() || string(u.Collected["d/e/f"]) != "2more\n" || string(u.Collected["d/g"]) != "new\n" || u.Left != nil {
			t.Errorf("got %+v", u)
		}
		warm := slices.Clone(pool.idle)
		wantOutput(t, pool, shell("ls -A"), "")
		if len(warm) != 1 || !slices.Equal(warm, pool.idle) {
			t.Error("the sandbox was not kept warm")
		}

		c = shell("echo x > out; sleep 0.02")
		c.Limits.Scratch = 100
		for _, name := range strings.Fields("a b c d/e") {
			c.Given = append(c.Given, given(name, strings.Repeat("x", largestCopied)))
		}
		wantOutput(t, pool, c, "")

		c.Given = []Given{given("../up", "")}
		if _, err := pool.Run(t.Context(), c); err == nil {
			t.Error("a file was given outside the folder")
		}

		d := Dialogue{Program: shell("cat mine"), Peer: shell("cat - mine > both"), Final: Usage.OK}
		d.Program.Given, d.Peer.Given, d.Peer.Collect = []Given{given("mine", "1")}, []Given{given("mine", "2")}, []string{"both"}
		if talk, err := pool.Converse(t.Context(), d); err != nil || string(talk.Peer.Collected["both"]) != "12" {
			t.Errorf("got %+v, %v", talk, err)
		}
	})
}

func TestLargeGivenFileIsShared(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		data, opened := bytes.Repeat([]byte("x"), largestCopied+1), 0
		big := Given{Name: "d/big", Key: "big", Input: Input{Size: int64(len(data)), Open: func() (io.ReadCloser, error) {
			opened++
			return io.NopCloser(bytes.NewReader(data)), nil
		}}}
		with := func(script string) Command {
			c := shell(script)
			c.Given = []Given{big}
			return c
		}
		target := strings.TrimSpace(string(run(t, pool, with("readlink d/big")).Stdout))
		wantOutput(t, pool, with("head -c2 d/big"), "xx")
		if opened != 1 {
			t.Errorf("the file was read %d times", opened)
		}
		if u := run(t, pool, shell("head -c2 "+target)); u.OK() != (pool.Level() == None) {
			t.Errorf("a command that was not given the file read %q", u.Stdout)
		}
		run(t, pool, with("echo spoilt > d/big"))
		wantOutput(t, pool, with("head -c2 d/big"), "xx")

		c := with("echo own > d/big")
		c.Collect = []string{"d/big"}
		if u := run(t, pool, c); string(u.Collected["d/big"]) != "own\n" {
			t.Errorf("a large file that is collected could not be written: %s", u.Stderr.Head)
		}
	})
}

func TestOnlyRegularFilesAreCollected(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		c := shell("mkdir dir; echo x > dir/f; ln -s dir via; ln -s dir/f link; mkfifo pipe")
		c.Given, c.Collect = []Given{given("in/put", "")}, []string{"dir", "via/f", "link", "pipe", "pipe/f", "dir/f/g"}
		want := []Entry{{"dir", Folder}, {"link", Link}, {"pipe", Special}, {"via", Link}, {"dir/f", File}}
		if u := run(t, pool, c); len(u.Collected) != 0 || !slices.Equal(u.Left, want) {
			t.Errorf("collected %q, and listed %v", u.Collected, u.Left)
		}
		c.Args = shell("for i in $(seq 99); do : > $i; done").Args
		if u := run(t, pool, c); len(u.Left) != maxLeft {
			t.Errorf("listed %d entries", len(u.Left))
		}
	})
}

// BenchmarkFiles compares a case that is given one file and writes another with a plain one.
func BenchmarkFiles(b *testing.B) {
	for _, level := range Levels {
		for _, name := range []string{"plain", "files"} {
			b.Run(string(level)+"/"+name, func(b *testing.B) {
				pool, c := open(b, Options{Level: level}), misbehave(b, "exit")
				if name == "files" {
					c = misbehave(b, "write", "data/out")
					c.Given, c.Collect = []Given{given("data/in", "1 2\n")}, []string{"data/out"}
				}
				for b.Loop() {
					run(b, pool, c)
				}
			})
		}
	}
}
