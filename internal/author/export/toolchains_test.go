package export

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// jammy stands in for Ubuntu 22.04. Its PATH has no real installer, and the stand-ins only log what would change the machine.
func jammy(t *testing.T, published string) testkit.Dir {
	t.Helper()
	nodeSum := fmt.Sprintf("%x", sha256.Sum256([]byte(published)))
	logged := testkit.Script(`echo "${0##*/} $*" >>log`)
	dir := testkit.Folder(t, testkit.Files{
		"toolchains.sh": string(toolchainScript()), "log": "",
		"bin/apt-get": logged, "bin/ln": logged, "bin/tar": logged, "bin/npm": logged,
		"bin/sudo": testkit.Script(`"$@"`), "bin/python3": testkit.Script(""),
		"bin/apt-cache": testkit.Script(`[ "$1" = show ] && echo 'Version: 12.22.9~dfsg-1ubuntu3' && exit
printf '%s\n' golang-1.18-go golang-1.24-go golang-1.9-go golang-1.24-doc openjdk-11-jdk-headless openjdk-21-jdk-headless openjdk-17-jdk-headless \
    dotnet-sdk-6.0 dotnet-sdk-8.0 dotnet-sdk-8.0-source-built-artifacts |
    grep -E "$3" | sed 's/$/ - words/'`),
		"bin/curl": testkit.Script(`[ "$4" = -o ] && printf node >"$5" && exit
printf '%s  node-v22.1.0-linux-%s\n' 0 arm64.tar.gz ` + nodeSum + ` x64.tar.gz 0 x64.tar.xz`),
	})
	for _, tool := range strings.Fields("bash env cut sort tail grep sed mktemp sha256sum rm") {
		path, err := exec.LookPath(tool)
		testkit.Must(t, err)
		testkit.Must(t, os.Symlink(path, dir.Join("bin/"+tool)))
	}
	return dir.Env("PATH="+dir.Join("bin"), "TMPDIR="+dir.Path)
}

func TestOldUbuntuGetsNewToolchains(t *testing.T) {
	needPlatform(t)
	dir := jammy(t, "node")
	dir.Shell("bash toolchains.sh python").Want(0)
	if log := dir.Read("log"); log != "" {
		t.Errorf("with nothing missing, it ran\n%s", log)
	}
	dir.Shell("bash toolchains.sh " + strings.Join(installable(), " ")).Want(0)
	log := dir.Read("log")
	for _, want := range []string{" gcc libc6-dev\n", " g++\n", " golang-1.24-go\n", "ln -sf /usr/lib/go-1.24/bin/go /usr/local/bin/go",
		" openjdk-21-jdk-headless\n", "node-v22.1.0-linux-x64.tar.gz -C /usr/local", " rustc ", " valgrind\n", " libclang-rt-dev\n",
		" esbuild\n", " dotnet-sdk-8.0\n", " kotlin-compiler\n", " ghc\n", " ocaml-nox\n", " r-base-core\n", " ruby\n", " sqlite3\n"} {
		if !strings.Contains(log, want) {
			t.Errorf("want %q in\n%s", want, log)
		}
	}
}

func TestADamagedDownloadIsNotInstalled(t *testing.T) {
	needPlatform(t)
	dir := jammy(t, "other")
	dir.Shell("bash toolchains.sh javascript").Want(1, "FAILED")
	if log := dir.Read("log"); strings.Contains(log, "tar ") {
		t.Errorf("it ran\n%s", log)
	}
}

func TestBashIsAmongTheLanguagesThatAreInstalled(t *testing.T) {
	needPlatform(t)
	dir := jammy(t, "node")
	shell, err := exec.LookPath("bash")
	testkit.Must(t, err)
	dir.Shell("rm bin/bash && " + shell + " toolchains.sh bash").Want(0)
	if log := dir.Read("log"); !strings.HasSuffix(log, " bash\n") {
		t.Errorf("it ran\n%s", log)
	}
}
