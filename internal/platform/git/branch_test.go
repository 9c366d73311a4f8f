package git_test

import (
	"strings"
	"testing"
)

func TestStarterCodeIsNotGradedWhileTheWorkIsOnAnotherBranch(t *testing.T) {
	h := newHost(t, "login\nash\n")
	h.create("ash")
	h.push("ash", wrong, longAgo)
	h.sh("git -C work/ash checkout -qb dev")
	h.push("ash", right, longAgo)
	for range 2 { // the first collection takes a shorter way
		h.collect().Want(0)
		want(t, "held for the branch", strings.Contains(h.read("class")["ash"].Problem, `"dev"`), true)
	}
	h.sh("git -C host/hw-ash.git branch old main; git -C host/hw-ash.git update-ref HEAD dev")
	h.collect().Want(0)
	want(t, "once merged", program(t, h.read("class")["ash"]), right)
}

func TestStarterCodeIsNotGradedWhileTheWorkIsInAnInnerRepository(t *testing.T) {
	h := newHost(t, "login\nash\n")
	h.create("ash", "inner")
	h.push("inner", right, longAgo)
	h.sh("git clone -q host/hw-inner.git work/ash/project")
	h.push("ash", wrong, longAgo)
	h.collect().Want(0)
	if _, err := h.read("class")["ash"].Files(); err == nil || !strings.Contains(err.Error(), "repository of its own") {
		t.Errorf("the inner repository gave %v", err)
	}
}
