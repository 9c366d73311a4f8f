package hostfault

import (
	"os"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

func needNamespaces(t *testing.T) {
	t.Helper()
	if sandbox.Probe(sandbox.Namespaces) != nil {
		t.Skip("this host refuses namespaces")
	}
}

func TestSocketsWorkOrAreHeld(t *testing.T) {
	testkit.Need(t, "gcc", "python3", "javac", "node")
	needNamespaces(t)
	programs := testkit.Files{
		"tcp.py": `import socket
server = socket.create_server(("localhost", 5000))
socket.create_connection((socket.gethostname(), 5000)).send(b"3")
print(server.accept()[0].recv(1).decode())
`,
		"forkserver.py": `import multiprocessing
if __name__ == "__main__":
    with multiprocessing.get_context("forkserver").Pool(2) as pool:
        print(sum(pool.map(abs, [1, -2])))
`,
		"Echo.java": `import java.net.*;
public class Echo {
    public static void main(String[] args) throws Exception {
        ServerSocket server = new ServerSocket(5000);
        new Socket(InetAddress.getLocalHost(), 5000).getOutputStream().write(3);
        System.out.println(server.accept().getInputStream().read());
    }
}
`,
		"web.js": `const http = require("http");
const server = http.createServer((_, reply) => reply.end("3")).listen(5000, () =>
  http.get("http://localhost:5000", (reply) => reply.on("data", (data) => { console.log(String(data)); process.exit(); })));
`,
		"shared.c": `#include <stdio.h>
#include <sys/shm.h>
int main(void) { printf("%d\n", shmget(7, 64, IPC_CREAT | IPC_EXCL | 0600) < 0 ? 0 : 3); }
`,
	}
	dir := testkit.Folder(t, programs)
	dir.Write(testkit.Files{"p.yaml": "limits: {time: 10s}\ncases: [{input: 1 2, answer: 3}, {input: 2 1, answer: 3}]\n",
		"Wrong.java": `public class Wrong { public static void main(String[] args) throws Exception {
    System.out.println(java.nio.file.Files.write(java.nio.file.Paths.get("notes"), new byte[1])); } }`})
	for name := range programs {
		dir.Grader("run", "p.yaml", name, "--jobs", "1").Want(0)
		dir.Grader("run", "p.yaml", name, "--isolation", "landlock").Want(3, "the sandbox cannot offer")
	}
	dir.Grader("run", "p.yaml", "Wrong.java", "--isolation", "landlock").Want(1, "(WA)")
}

func TestAHoldRestsOnWhatTheProgramDid(t *testing.T) {
	testkit.Need(t, "python3")
	needNamespaces(t)
	dir := testkit.Folder(t, testkit.Files{"p.yaml": "limits: {time: 5s}\ncases: [{input: 1 2, answer: 3}]\n",
		"quiet.py":  "try:\n    open('/t' + 'mp/notes', 'w').close()\n    print(3)\nexcept OSError:\n    print(0)\n",
		"unused.py": "def never():\n    open('/tmp/notes', 'w')\nprint(4)\n"})
	dir.Grader("run", "p.yaml", "quiet.py", "--isolation", "landlock").Want(3, "uses /tmp")
	dir.Grader("run", "p.yaml", "unused.py", "--isolation", "landlock").Want(1, "(WA)")
}

func TestAUnitTestThatWasRefusedSomethingIsHeld(t *testing.T) {
	testkit.Need(t, "python3", "node")
	needNamespaces(t)
	dir := testkit.Folder(t, testkit.Files{
		"py/problem.yaml": "cases: [{tests: test_work.py, framework: unittest}]\n",
		"py/test_work.py": "import unittest\nimport work\n\nclass Work(unittest.TestCase):\n" +
			"    def test_three(self):\n        self.assertEqual(work.three(), 3)\n",
		"notes/work.py":    "def three():\n    open('/tmp/notes', 'w').close()\n    return 3\n",
		"terminal/work.py": "import os\ndef three():\n    os.openpty()\n    return 3\n",
		"wrong/work.py":    "def three():\n    return 4\n",

		"js/problem.yaml": "reference: solution\ncases: [{tests: work.test.js, framework: node}]\n",
		"js/work.test.js": "const three = require('./work');\n" +
			"require('node:test')('three', () => require('node:assert').equal(three(), 3));\n",
		"js/solution/work.js": "module.exports = () => 3;\n",
		"jsnotes/work.js":     "module.exports = () => { require('fs').writeFileSync('/tmp/notes', ''); return 3; };\n",
		"jswrong/work.js":     "module.exports = () => 4;\n",
	})
	dir.Grader("run", "py", "terminal").Want(3, "uses a pseudo-terminal")
	for _, c := range []struct{ problem, notes, wrong string }{{"py", "notes", "wrong"}, {"js", "jsnotes", "jswrong"}} {
		dir.Grader("run", c.problem, c.notes).Want(0)
		dir.Grader("run", c.problem, c.notes, "--isolation", "landlock").Want(3, "uses /tmp")
		dir.Grader("run", c.problem, c.wrong, "--isolation", "landlock").Want(1, "(WA)")
	}
}

func TestOpeningStandardOutputErasesNothing(t *testing.T) {
	testkit.Need(t, "python3")
	needNamespaces(t)
	const say = "def say(word):\n    with open('/dev/stdout', 'w') as out:\n        print(word, file=out)\n"
	dir := testkit.Folder(t, testkit.Files{"p.yaml": "limits: {time: 5s}\ncases: [{input: '', answer: \"1\\n2\"}]\n",
		"right.py": say + "say(1)\nsay(2)\n", "wrong.py": say + "say(1)\nsay(3)\n"})
	for _, level := range []string{"namespaces", "landlock"} {
		dir.Grader("run", "p.yaml", "right.py", "--isolation", level).Want(0)
		dir.Grader("run", "p.yaml", "wrong.py", "--isolation", level).Want(1, "(WA)")
	}
}

func TestACaseMayCompileAndRun(t *testing.T) {
	testkit.Need(t, "gcc")
	needNamespaces(t)
	dir := testkit.Folder(t, testkit.Files{"a.c": "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n",
		"p.yaml": "limits: {time: 10s}\ncases: [{command: 'gcc $SOURCE/a.c; ./a.out', answer: 3}]\n"})
	for _, level := range sandbox.Levels {
		dir.Grader("run", "p.yaml", "a.c", "--isolation", string(level)).Want(0)
	}
}

func TestSignalsReachTheProgram(t *testing.T) {
	testkit.Need(t, "gcc", "bash")
	dir := testkit.Folder(t, testkit.Files{"wait.c": `#include <signal.h>
#include <stdio.h>
#include <unistd.h>
static void on(int signal) { _exit(signal); }
int main(void) {
    signal(SIGUSR1, on);
    FILE *ready = fopen("ready", "w");
    fprintf(ready, "%d\n", getpid());
    fclose(ready);
    sleep(20);
}
`, "p.yaml": `limits: {wall: 30s}
cases:
  - {command: 'mkfifo ready; $PROGRAM & read pid <ready; kill -USR1 $!; wait $!; kill -l $?', answer: USR1}
  - {command: 'mkfifo ready; $PROGRAM & read pid <ready; echo $((pid - $!)); kill -KILL $!; wait $!; echo $?', answer: "0\n137"}
  - command: mkfifo ready; bash -c 'set -m; $PROGRAM & read pid <ready; echo $((pid - $!)); kill -INT $!; wait $!; echo $?; exit 0'
    answer: "0\n130"
`})
	dir.Grader("run", "p.yaml", "wait.c").Want(0)
}

func TestA32BitProgramRuns(t *testing.T) {
	testkit.Need(t, "gcc")
	if _, err := os.Stat("/usr/lib32/libc.so"); err != nil {
		t.Skip("it needs gcc-multilib")
	}
	dir := testkit.Folder(t, testkit.Files{"a.c": "#include <stdio.h>\nint main(void) { printf(\"%zu\\n\", sizeof(void *)); }\n",
		"p.yaml": "languages: {c: {flags: [-m32]}}\ncases: [{input: '', answer: 4}]\n"})
	dir.Grader("run", "p.yaml", "a.c").Want(0)
}
