package git_test

import (
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// A pipeline keeps the record of collections even when its cache of the repositories is dropped.
func TestLosingTheRepositoriesChangesNoGradeButToHoldIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	h := newHost(t, "login\namended\nforged\nrewound\n")
	h.create("amended", "forged", "rewound")
	h.push("amended", right, longAgo)
	h.push("forged", wrong, longAgo)
	h.push("rewound", right, longAgo)
	h.push("rewound", wrong, longAgo)
	h.collect().Want(0)
	h.sh("rm -rf work/amended work/forged; git init -q work/amended; git init -q work/forged")
	h.push("amended", wrong, time.Now())
	h.push("forged", right, longAgo)
	h.sh("git -C host/hw-rewound.git update-ref HEAD HEAD~")
	h.collect().Want(0)
	grade := func(rule, scores string) {
		t.Helper()
		h.Write(testkit.Files{"policy.yaml": "due: 2021-01-01 12:00 UTC\nlate: {penalty: 50%}\nattempt: " + rule})
		h.Grader("grade", "p", "class", "--decisions", "policy.yaml", "--out", "out")
		want(t, rule, h.grades("score"), scores)
	}
	grade("best", "amended=1 forged=0.5 rewound=1")

	h.sh("rm -rf class/*/")
	h.collect().Want(0, "0 with new commits")
	grade("latest", "amended=0 forged=0.5 rewound=1")
	grade("best", "amended= forged= rewound=1")
	grade("on_time", "amended= forged= rewound=1")
}
