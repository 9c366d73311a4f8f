package sandbox

import (
	"testing"
	"time"
)

func TestConversations(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		talk := func(program, peer string, record bool) Conversation {
			t.Helper()
			d := Dialogue{Program: shell(program), Peer: shell(peer), Record: record, Final: func(u Usage) bool { return u.ExitCode == 43 }}
			d.Program.Limits.Wall = time.Second
			c, err := pool.Converse(t.Context(), d)
			if err != nil {
				t.Fatal(err)
			}
			return c
		}
		c := talk("read n; echo $((n+1)); read verdict", "echo 1; read n; echo got $n; exit 42", true)
		if got := string(c.Transcript.Text()); got != "< 1\n> 2\n< got 2\n" || !c.Program.OK() || c.Peer.ExitCode != 42 {
			t.Errorf("got the transcript %q and %+v", got, c)
		}
		if c := talk("echo bad; exit 1", "read move; exit 43", false); !c.PeerFirst {
			t.Error("a wrong move and then a crash was not judged on the move")
		}
		if c := talk("exit 1", "read move; exit 43", false); c.PeerFirst || c.Peer.ExitCode != 43 {
			t.Errorf("a crash was hidden by the peer's reaction to it: %+v", c)
		}
		if c := talk("exit 0", "head -c 300000 /dev/zero; exit 43", false); c.Peer.ExitCode != 43 {
			t.Errorf("the peer could not write to a program that had ended: %+v", c)
		}
		for _, record := range []bool{false, true} {
			if c := talk("cat", `echo 7; exec >&-; read n; exit $n`, record); !c.Program.OK() || c.Peer.ExitCode != 7 {
				t.Errorf("the program did not see the peer close its output: %+v", c)
			}
		}
		if c := talk("read a || exit 1", "exec >&-; sleep 0.4; exit 43", false); !c.PeerFirst {
			t.Error("a crash at the end of the input hid the peer's rejection")
		}
		if c := talk("read a", "read b; exit 43", false); c.Program.Stop != WallLimit || c.PeerFirst {
			t.Errorf("a deadlock gave %+v", c)
		}
	})
}
