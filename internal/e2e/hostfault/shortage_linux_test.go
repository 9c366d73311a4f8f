package hostfault

import (
	"maps"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

// confined runs a line where it may mount folders, and where even root cannot raise a hard limit.
func confined(t *testing.T, dir testkit.Dir, line string) testkit.Outcome {
	t.Helper()
	if sandbox.Probe(sandbox.Landlock) != nil || dir.Shell("unshare -Urm mount -t tmpfs none tmp").Status != 0 {
		t.Skip("this host has no Landlock, or refuses user namespaces")
	}
	return dir.Run(dir.Command("unshare", "-Urm", "bash", "-c", line))
}

func TestLowHardLimits(t *testing.T) {
	for _, limit := range []string{"v 4000000", "d 1000000", "s 8192", "f 500", "f 8", "n 128", "u 15", "t 1"} {
		t.Run(limit, func(t *testing.T) {
			dir := classroom(t)
			faulty := confined(t, dir, "ulimit -"+limit+" && "+grade)
			if !strings.Contains(faulty.Stderr, "(ulimit -H"+limit[:1]+")") {
				t.Errorf("the limit is not named: %v", faulty)
			}
			wantNoWrongGrade(t, dir, faulty)
		})
	}
}

func TestLowSoftLimitsAreRaised(t *testing.T) {
	dir := classroom(t)
	got := dir.Run(dir.Command("bash", "-c", "ulimit -S -v 4000000 -d 1000000 -s 1024 -f 8 -n 64 -t 1 && "+grade)).Want(0)
	if !maps.Equal(scores(t, dir), cleanGrades) {
		t.Errorf("got %v: %v", scores(t, dir), got)
	}
}

func TestDoctorNamesALowLimit(t *testing.T) {
	confined(t, classroom(t), "ulimit -v 4000000 && grader doctor 2>&1").Want(0, "limits address space to 3.8 GiB")
}

func TestFullFolders(t *testing.T) {
	for _, full := range []string{"size=200k tmp", "nr_inodes=4 tmp", "size=40k cache", "size=72k cache", "nr_inodes=24 cache"} {
		t.Run(full, func(t *testing.T) {
			dir := classroom(t)
			options, folder, _ := strings.Cut(full, " ")
			// What was cached is copied out, for the clean run to find.
			faulty := confined(t, dir, "mount -t tmpfs -o "+options+" none "+folder+" && "+grade+" --isolation landlock; status=$?\n"+
				"cp -a "+folder+" kept && umount -l "+folder+" && cp -a kept/. "+folder+" && exit $status")
			wantNoWrongGrade(t, dir, faulty)
		})
	}
}

func TestWhatALevelCannotOfferIsNamed(t *testing.T) {
	testkit.Need(t, "gcc", "python3")
	programs := testkit.Files{
		"file.c":  "#include <stdio.h>\nint main(void) { fputs(\"x\", tmpfile()); puts(\"3\"); }\n",
		"path.py": "open('/tmp/notes', 'w').close()\nprint(3)\n",
		"user.py": "import os, pwd\npwd.getpwuid(os.getuid())\nprint(3)\n",
		"pool.py": "import multiprocessing\nif __name__ == '__main__':\n    with multiprocessing.Pool(2) as p:\n        print(sum(p.map(abs, [1, -2])))\n",
	}
	dir := testkit.Folder(t, programs)
	dir.Write(testkit.Files{"p.yaml": "limits: {time: 5s}\ncases: [{input: 1 2, answer: 3}]\n",
		"name.py": "import getpass\ngetpass.getuser()\nprint(3)\n", "wrong.py": "# not '/tmp/notes'\nprint(4)\n"})
	if sandbox.Probe(sandbox.Namespaces) != nil {
		t.Skip("this host refuses namespaces")
	}
	for name := range programs {
		dir.Grader("run", "p.yaml", name).Want(0)
		dir.Grader("run", "p.yaml", name, "--isolation", "landlock").Want(3, "the sandbox cannot offer")
	}
	dir.Grader("run", "p.yaml", "name.py", "--isolation", "landlock").Want(0)
	dir.Grader("run", "p.yaml", "wrong.py", "--isolation", "landlock").Want(1, "(WA)")
}
