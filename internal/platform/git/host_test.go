package git_test

import (
	"encoding/csv"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	_ "grader/internal/builtin"
	"grader/internal/e2e/testkit"
	"grader/internal/platform/intake"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	right = "read a b; echo $((a + b))"
	wrong = "echo 4"
)

// host is a folder with a problem, and students' bare repositories in host/.
type host struct {
	testkit.Dir
	t   *testing.T
	url string
}

func newHost(t *testing.T, roster string) host {
	testkit.Need(t, "git")
	dir := testkit.Folder(t, testkit.Files{"roster.csv": roster, "host/.keep": "",
		"p/problem.yaml": "cases:\n  - {input: \"1 2\\n\", answer: \"3\\n\"}\n"})
	dir = dir.Env("GIT_CONFIG_GLOBAL="+dir.Join("gitconfig"), "GIT_CONFIG_NOSYSTEM=1")
	dir.Write(testkit.Files{"gitconfig": "[user]\nname = s\nemail = s@example.edu\n[init]\ndefaultBranch = main\n"})
	return host{dir, t, "host/hw-{login}.git"}
}

// serve gives git daemon each connection to a port on loopback.
func (h *host) serve() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(h.t, err)
	h.t.Cleanup(func() { _ = listener.Close() })
	base := "--base-path=" + h.Join("host")
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			socket, _ := conn.(*net.TCPConn).File()
			daemon := exec.Command("git", "daemon", "--inetd", "--export-all", "--log-destination=none", base)
			daemon.Stdin, daemon.Stdout = socket, socket
			go func() { _, _, _ = daemon.Run(), socket.Close(), conn.Close() }()
		}
	}()
	h.url = fmt.Sprintf("git://%s/hw-{login}.git", listener.Addr())
}

// eachWay runs a test by path and through git daemon.
func eachWay(t *testing.T, roster string, test func(*testing.T, host)) {
	t.Run("path", func(t *testing.T) { test(t, newHost(t, roster)) })
	t.Run("daemon", func(t *testing.T) {
		h := newHost(t, roster)
		h.serve()
		test(t, h)
	})
}

func (h host) sh(format string, args ...any) string {
	h.t.Helper()
	return strings.TrimSpace(h.Shell("set -e; " + fmt.Sprintf(format, args...)).Want(0).Stdout)
}

func (h host) create(logins ...string) {
	for _, login := range logins {
		h.sh("git init -q --bare host/hw-%s.git; git init -q work/%[1]s", login)
	}
}

// push commits a program with a date, and returns the commit.
func (h host) push(login, program string, date time.Time) string {
	h.t.Helper()
	h.Write(testkit.Files{"work/" + login + "/sum.sh": testkit.Script(program)})
	return h.sh("cd work/%s; git add -A; GIT_COMMITTER_DATE='@%d +0000' git commit -q --allow-empty -m work; "+
		"git push -qf ../../host/hw-%[1]s.git HEAD; git rev-parse HEAD", login, date.Unix())
}

func (h host) collect() testkit.Outcome {
	return h.Grader("collect", "roster.csv", "--url", h.url, "--out", "class")
}

// read opens a class as grade does.
func (h host) read(class string) map[string]*intake.Submission {
	h.t.Helper()
	c, err := intake.Open(h.Join(class))
	testkit.Must(h.t, err)
	h.t.Cleanup(func() { _ = c.Close() })
	all := map[string]*intake.Submission{}
	for _, s := range c.Submissions {
		all[s.ID] = s
	}
	return all
}

// grades returns a column of out/grades.csv, as "ash=1 birch=".
func (h host) grades(column string) string {
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(h.Read("out/grades.csv"), "\ufeff"))).ReadAll()
	testkit.Must(h.t, err)
	var cells []string
	for _, row := range rows[1:] {
		for i, heading := range rows[0] {
			if heading == column {
				cells = append(cells, row[0]+"="+row[i])
			}
		}
	}
	return strings.Join(cells, " ")
}

func (h host) exists(name string) bool {
	_, err := os.Lstat(h.Join(name))
	return err == nil
}

func program(t *testing.T, s *intake.Submission) string {
	t.Helper()
	files, err := s.Files()
	testkit.Must(t, err)
	if len(files) != 1 || files[0].Path != "sum.sh" {
		t.Fatalf("the files are %+v", files)
	}
	_, body, _ := strings.Cut(strings.TrimSpace(string(files[0].Data)), "\n")
	return body
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
