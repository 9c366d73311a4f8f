package git_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
	"grader/internal/platform/git"
)

var longAgo = time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)

func TestAClassIsCollectedAndGraded(t *testing.T) {
	roster := "id,login\n1,ash\n2,absent\n3,empty\n4,trunk\n5,unborn\n6,\n7,ash\n8,long\n"
	eachWay(t, roster, func(t *testing.T, h host) {
		h.create("ash", "empty", "trunk", "unborn")
		h.sh("git init -q --bare --object-format=sha256 host/hw-long.git; git init -q --object-format=sha256 work/long")
		h.push("long", right, longAgo)
		h.push("ash", right, longAgo)
		h.push("trunk", right, longAgo)
		h.sh("git -C work/trunk checkout -qb trunk; git -C host/hw-trunk.git symbolic-ref HEAD refs/heads/trunk")
		h.push("trunk", wrong, longAgo)
		h.sh("git -C work/unborn checkout -qb other")
		h.push("unborn", right, longAgo)

		h.collect().Want(1, "Collected 5 of 7 in class, 4 with new commits", "Empty: 3", "\n  2: ", "6: the roster has no {login}")
		h.Grader("grade", "p", "class", "--roster", "roster.csv", "--out", "out").Want(1)
		want(t, "status", h.grades("status"), "1=graded 2=needs_a_look 3=missing 4=graded 5=graded 6=needs_a_look 7=graded 8=graded")
		want(t, "score", h.grades("score"), "1=1 2= 3=0 4=0 5=1 6= 7=1 8=1")

		before, err := git.ReadRecord(h.Join("class"))
		testkit.Must(t, err)
		h.collect().Want(1, "0 with new commits")
		after, err := git.ReadRecord(h.Join("class"))
		testkit.Must(t, err)
		want(t, "digest", after.Digest(), before.Digest())
	})
}

func TestAForgedDateIsKeptBetweenCollections(t *testing.T) {
	eachWay(t, "login\nash\nbirch\n", func(t *testing.T, h host) {
		h.create("ash", "birch")
		h.push("ash", wrong, longAgo)
		start := time.Now().Truncate(time.Second)
		h.collect().Want(0)
		h.push("ash", right, longAgo)
		h.push("birch", right, start.AddDate(5, 0, 0))
		h.collect().Want(0, "2 with new commits")

		class := h.read("class")
		want(t, "the honest time", class["ash"].Attempts[0].Time, longAgo)
		for id, evidence := range map[string]string{"ash": "last collection that lacked it", "birch": "first collection that had it"} {
			last := class[id].Attempts[len(class[id].Attempts)-1]
			if last.Time.Before(start) || last.Time.After(time.Now()) || !strings.Contains(last.Evidence, evidence) {
				t.Errorf("%s: %v, by %s", id, last.Time, last.Evidence)
			}
		}
	})
}

func TestAFailedCollectionIsNoEvidence(t *testing.T) {
	h := newHost(t, "login\nash\n")
	h.collect().Want(1)
	h.create("ash")
	h.push("ash", right, longAgo)
	h.collect().Want(0)
	want(t, "time", h.read("class")["ash"].Time, longAgo)

	h.sh("mv host away")
	h.collect().Want(1)
	if problem := h.read("class")["ash"].Problem; !strings.Contains(problem, "not collected") {
		t.Errorf("work that may be out of date is held for %q", problem)
	}
}

func TestAForcePushLosesNothing(t *testing.T) {
	eachWay(t, "login\nash\n", func(t *testing.T, h host) {
		h.create("ash")
		first := h.push("ash", right, longAgo)
		h.collect().Want(0)
		h.sh("rm -rf work/ash; git init -q work/ash")
		second := h.push("ash", wrong, longAgo)
		h.collect().Want(0, "History rewritten")
		h.sh("git -C class/ash gc -q --prune=now; git -C class/ash fsck")

		s := h.read("class")["ash"]
		want(t, "attempts", s.Attempts[0].Name+s.Attempts[1].Name, first+second)
		want(t, "the first", program(t, s.At(0)), right)
		want(t, "the latest", program(t, s), wrong)
	})
}

func TestTheRecordAloneKeepsTheTimes(t *testing.T) {
	h := newHost(t, "login\nash\n")
	h.create("ash")
	h.collect().Want(0)
	h.push("ash", right, longAgo)
	h.collect().Want(0)
	before := h.read("class")["ash"].Time
	h.sh("rm -rf class/ash")
	h.collect().Want(0, "0 with new commits")
	want(t, "time", h.read("class")["ash"].Time, before)
}

func TestACorrectedAddressForgetsTheWrongRepository(t *testing.T) {
	h := newHost(t, "id,login\n1,birch\n")
	h.create("ash", "birch")
	h.push("birch", right, longAgo)
	own := h.push("ash", wrong, longAgo)
	h.collect().Want(0)
	h.Write(testkit.Files{"roster.csv": "id,login\n1,ash\n"})
	h.collect().Want(0)
	if all := h.read("class")["1"].Attempts; len(all) != 1 || all[0].Name != own || all[0].Time != longAgo {
		t.Errorf("the attempts are %+v", all)
	}
}

func TestCollectCarriesOnAfterAKill(t *testing.T) {
	h := newHost(t, "login\nash\nbirch\n")
	h.create("ash", "birch")
	h.push("ash", right, longAgo)
	h.push("birch", right, longAgo)
	// This git kills the grader that started it, just after a fetch.
	h.Write(testkit.Files{"bin/git": testkit.Script(h.sh("command -v git") + ` "$@"; kill -9 $PPID`)})
	h.Shell("PATH=$PWD/bin:$PATH grader collect roster.csv -j 1 --url '" + h.url + "' --out class").Want(137)
	for id, s := range h.read("class") {
		want(t, id+" is held", strings.Contains(s.Problem, "stopped"), true)
	}
	h.collect().Want(0, "Collected 2 of 2")
	h.Grader("grade", "p", "class", "--out", "out").Want(0)
	want(t, "score", h.grades("score"), "ash=1 birch=1")
}

func TestARosterStaysText(t *testing.T) {
	h := newHost(t, "id,login\n../out,ash\n-x,--upload-pack=touch ran\n3,../staff\n4,ext::touch ran\ncollected.json,birch\n")
	h.create("ash", "birch")
	h.push("ash", right, longAgo)
	h.push("birch", right, longAgo)
	h.collect().Want(1, "Collected 2 of 5", "cannot stand in an address")
	want(t, "program", program(t, h.read("class")["../out"]), right)
	h.Grader("collect", "roster.csv", "--url", "{login}", "--out", "whole").Want(1, "Collected 0 of 5")
	want(t, "something escaped", h.exists("out") || h.exists("ran"), false)

	h.Grader("collect", "roster.csv", "--url", "host/{logn}", "--out", "class").WantError(2, "no column for {logn}")
	h.Grader("collect", "roster.csv", "--url", "host/one", "--out", "class").WantError(2, "the same for every student")
	h.Grader("collect", "roster.csv", "--url", h.url, "--out", "work").WantError(2, "give --out a new folder")
}

func TestATokenIsUsedAndNeverKeptOrAskedFor(t *testing.T) {
	const token = "not-a-real-token"
	h := newHost(t, "login\nash\nabsent\n")
	h.create("ash")
	h.push("ash", right, longAgo)
	h.sh("git -C host/hw-ash.git update-server-info; git config --global credential.helper 'store --file %s'", h.Join("stored"))
	var refused atomic.Bool
	files := http.FileServer(http.Dir(h.Join("host")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != token {
			refused.Store(true)
			w.Header().Set("WWW-Authenticate", `Basic realm="course"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	h.Write(testkit.Files{"ask": testkit.Script("touch " + h.Join("asked"))})
	h.Dir = h.Env("GIT_ASKPASS="+h.Join("ask"), "SSH_ASKPASS="+h.Join("ask"), "no_proxy=127.0.0.1")

	h.url = server.URL + "/hw-{login}.git"
	h.collect().Want(1, "Collected 0 of 2")
	want(t, "refused, with no prompt", refused.Load() && !h.exists("asked"), true)

	h.url = strings.Replace(h.url, "://", "://staff:"+token+"@", 1)
	got := h.collect().Want(1, "Collected 1 of 2")
	malformed := h.Grader("collect", "roster.csv", "--url", strings.Replace(h.url, "@", "/more@", 1), "--out", "other").Want(1, "%2F")
	want(t, "printed", strings.Contains(got.Stdout+got.Stderr+malformed.Stdout+malformed.Stderr, token), false)
	for name, content := range h.Snapshot() {
		want(t, name+" holds the token", strings.Contains(content, token), false)
	}
}

func TestLimitsHoldAStudent(t *testing.T) {
	h := newHost(t, "login\nlong\nwide\nlarge\n")
	h.create("long", "wide", "large")
	h.Write(testkit.Files{"commits": strings.Repeat("commit refs/heads/main\ncommitter s <s@example.edu> 1 +0000\ndata 0\n", 10_001)})
	h.sh("git -C host/hw-long.git fast-import --quiet < commits")
	// Each of 30 trees holds the last twice, which makes a billion files.
	h.sh(`cd host/hw-wide.git; entry="100644 blob $(echo x | git hash-object -w --stdin)"
		for i in $(seq 30); do tree=$(printf '%%s\t%%s\n' "$entry" a "$entry" b | git mktree); entry="40000 tree $tree"; done
		git update-ref HEAD $(git commit-tree -m wide $tree)`)
	h.push("large", right, longAgo)
	h.collect().Want(0)
	h.push("large", wrong, longAgo)
	h.Write(testkit.Files{"class/large/objects/pack/sparse": ""})
	testkit.Must(t, os.Truncate(h.Join("class/large/objects/pack/sparse"), 256<<20))
	h.collect().Want(1, "large: the repository is larger than 256 MiB")

	class := h.read("class")
	for id, reason := range map[string]string{"long": "more than 10000 commits", "wide": "more than 50000 files", "large": "larger than"} {
		if _, err := class[id].Files(); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", id, err)
		}
	}
}
