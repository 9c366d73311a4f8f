package testkit

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// NPMNeeds is the line by which a problem gets the packages of .ci/frameworks.json, once SetUpNPM has run.
const NPMNeeds = "needs: {npm: [frameworks]}\n"

var settingUp sync.Mutex

// SetUpNPM puts the packages that .ci/run has installed in the tests' cache, through an npm that only copies them. It returns their folder.
func SetUpNPM(t testing.TB) string {
	t.Helper()
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	modules := filepath.Join(cache, "grader-ci", "frameworks", "node_modules")
	Need(t, "node", modules)
	settingUp.Lock()
	defer settingUp.Unlock()
	dir := Folder(t, Files{"problem.yaml": NPMNeeds + "cases: [{input: a, answer: a}]",
		"npm": Script(`cp -al "$MODULES" . 2>/dev/null || cp -a "$MODULES" .`)})
	dir.Env("MODULES=" + modules).Shell(`PATH="$PWD:$PATH" grader setup .`).Want(0)
	return modules
}
