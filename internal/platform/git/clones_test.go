package git_test

import (
	"archive/zip"
	"os"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

func (h host) zip(folder, name string) {
	file, err := os.Create(h.Join(name))
	testkit.Must(h.t, err)
	archive := zip.NewWriter(file)
	testkit.Must(h.t, archive.AddFS(os.DirFS(h.Join(folder))))
	testkit.Must(h.t, archive.Close())
	testkit.Must(h.t, file.Close())
}

func TestALateCommitInACloneIsLate(t *testing.T) {
	h := newHost(t, "")
	h.create("ash", "birch")
	h.push("birch", right, longAgo)
	h.push("ash", wrong, longAgo)
	h.push("ash", right, longAgo.AddDate(0, 0, 5))
	h.sh("git -C work/birch gc -q") // packs its objects and its refs
	h.Write(testkit.Files{"d.yaml": "due: 2020-01-02 23:59 UTC\nlate: {penalty: 10%, per: day}\n"})
	h.zip("work", "work.zip")
	for _, class := range []string{"work", "work.zip"} {
		h.Grader("grade", "p", class, "--decisions", "d.yaml", "--out", "out").Want(0)
		want(t, class, h.grades("score"), "ash=0.5 birch=1")
	}

	h.sh("rm -rf work/birch/.git/objects")
	h.Grader("grade", "p", "work", "--decisions", "d.yaml", "--out", "out").Want(1, "no commit can be read")
	want(t, "with no commits", h.grades("score"), "ash=0.5 birch=")
}

func TestUncommittedWorkInACloneCounts(t *testing.T) {
	h := newHost(t, "")
	h.create("ash", "birch")
	h.push("ash", wrong, longAgo)
	h.push("birch", right, longAgo)
	h.Write(testkit.Files{"work/ash/sum.sh": testkit.Script(right)})
	class := h.read("work")
	want(t, "program", program(t, class["ash"]), right)
	want(t, "notes of ash", len(class["ash"].At(0).Notes), 1)
	want(t, "notes of birch", len(class["birch"].At(0).Notes), 0)
}

func TestARepositoryRunsAndReachesNothing(t *testing.T) {
	h := newHost(t, "login\nash\nlink\n")
	h.create("ash", "link", "borrows", "points")
	run := "touch " + h.Join("ran")
	h.Write(testkit.Files{"work/ash/.gitattributes": "* filter=own diff=own\n", "secret": "the staff's",
		"work/ash/.gitmodules": "[submodule \"lib\"]\npath = lib\nurl = " + h.Join("host/hw-link.git") + "\n"})
	h.sh("ln -s ../../secret work/link/data")
	h.push("link", right, longAgo)
	h.sh("git clone -q host/hw-link.git work/ash/lib")
	h.push("ash", wrong, longAgo)
	h.sh("rm -rf work/ash/lib; mkdir work/ash/lib")
	head := h.push("ash", right, longAgo)
	h.Write(testkit.Files{"hooks/reference-transaction": testkit.Script(run), "hooks/post-checkout": testkit.Script(run),
		"work/borrows/.git/objects/info/alternates": h.Join("work/ash/.git/objects"), "work/borrows/.git/HEAD": head,
		"work/borrows/sum.sh": testkit.Script(wrong), "work/points/sum.sh": testkit.Script(wrong)})
	h.sh("rm -rf work/points/.git; echo 'gitdir: ../ash/.git' > work/points/.git")
	for _, config := range []string{"gitconfig", "work/ash/.git/config"} {
		for key, value := range map[string]string{"core.fsmonitor": run, "core.pager": run, "filter.own.smudge": run,
			"diff.own.textconv": run, "core.hooksPath": h.Join("hooks"), "submodule.recurse": "true"} {
			h.sh("git config -f %s %s '%s'", config, key, value)
		}
	}
	h.collect().Want(0)
	h.zip("class", "class.zip")
	for _, name := range []string{"class", "class.zip", "work"} {
		if _, err := h.read(name)["link"].Files(); err == nil || !strings.Contains(err.Error(), "links are not followed") {
			t.Errorf("%s: the link gave %v", name, err)
		}
	}
	h.sh("rm work/link/data")
	h.zip("work", "work.zip")
	for _, name := range []string{"class", "class.zip", "work", "work.zip"} {
		class := h.read(name)
		want(t, name, program(t, class["ash"].At(0)), wrong)
		want(t, name, program(t, class["ash"]), right)
		for _, id := range []string{"borrows", "points"} {
			if s := class[id]; s != nil {
				want(t, id, program(t, s), wrong)
				want(t, id, s.Time, time.Time{})
			}
		}
	}
	want(t, "something ran", h.exists("ran"), false)
}
