package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestCallsAreJudged(t *testing.T) {
	const python = "#!/usr/bin/env python3\n"
	for _, c := range []struct {
		entry, program string
		verdict        runner.Verdict
		message        string
	}{
		{`args: [a b, $HOME], answer: "a b|$HOME"`, `echo "$1|$2"`, runner.AC, ""},
		{`exit: 1, stderr: {contains: Usage}`, `echo noise; echo Usage: x >&2; exit 1`, runner.AC, ""},
		{`exit: 1, stderr: {contains: Usage}`, `echo Usage; exit 1`, runner.WA, `standard error does not contain "Usage"`},
		{`exit: 1`, `exit 2`, runner.WA, "exited with status 2, expected 1"},
		{`exit: nonzero`, `true`, runner.WA, "expected any other status"},
		{`exit: 0`, `exit 1`, runner.RE, "exited with status 1"},
		{`exit: any`, `kill -SEGV $$`, runner.RE, "SIGSEGV"},
		{`exit: 1`, python + "raise ValueError", runner.RE, "exited with status 1"},
		{`given: {in: abc}, writes: {d/out: ABC}`, `mkdir d; tr a-z A-Z <in >d/out`, runner.AC, ""},
		{`writes: {out: ABC}`, `echo abc >out`, runner.WA, `out, line 1: expected "ABC", got "abc"`},
		{`writes: {out: ABC}`, `echo ABC >Out`, runner.WA, "out was not written; the program wrote Out"},
		{`writes: {out: ABC}`, `echo ABC >x; ln -s x out`, runner.WA, "out is a link"},
		{`writes: {out: ABC}`, `mkdir out`, runner.WA, "out is a folder"},
		{`writes: {out: {file: bytes}}`, `printf 'a\000\n' >out`, runner.WA, "out first differs at offset 2"},
		{`args: [], answer: {file: bytes}`, `printf 'a\000\r\n\377'`, runner.AC, ""},
		{`args: a, answer_file: counts, compare: exact`, `printf '\r\000\000\000 '`, runner.AC, ""},
		{`args: a, answer_file: counts`, `printf '\n\000\000\000 '`, runner.WA, "first differs at offset 0"},
		{`args: a, answer_file: counts, raw: true`, `printf '\r\000\000\000'`, runner.WA, "offset 4"},
		{`input: a, answer: "a\0\0\r\n"`, `printf 'a\000\000'`, runner.AC, ""},
		{`args: a, answer: "a\0b"`, `printf 'a\000b \r\n'`, runner.AC, ""},
		{`given: [windows.txt], answer: "2"`, `wc -c <windows.txt`, runner.AC, ""},
		{`given: [powershell.txt], answer: "3"`, `wc -c <powershell.txt`, runner.AC, ""},
		{`given: [pixels], writes: {out: {file: pixels}}`, `cp pixels out`, runner.AC, ""},
		{`given: [pixels], answer: "6"`, `wc -c <pixels`, runner.AC, ""},
		{`given: [windows.txt], answer: "6", raw: true`, `wc -c <windows.txt`, runner.AC, ""},
		{`input: 41, answer: {regex: '^4 coins?$', shown: 4 coins}`, `echo Owed; echo 4 coin`, runner.AC, ""},
		{`input: 41, answer: {regex: '^4 coins?$', shown: 4 coins}`, `echo 14 coins`, runner.WA, `does not have "4 coins"`},
		{`input: 41, answer: 4, compare: contains`, `echo Change: 4.`, runner.AC, ""},
		{`command: 'cd /; $PROGRAM b a | sort; ls "$SOURCE"', answer: "a\nb\nmain"`, `printf '%s\n' "$@"`, runner.AC, ""},
		{`command: '$PROGRAM 2>&1', answer: "a\nb\nc"`, `echo a; echo b >&2; echo c`, runner.AC, ""},
		{`command: '$PROGRAM; echo $?', answer: 3`, `exit 3`, runner.AC, ""},
		{`command: '$PROGRAM | head -n 1', answer: y`, `yes`, runner.AC, ""},
		{`command: '$PROGRAM | cat', answer: a`, `echo a; kill -SEGV $$`, runner.RE, "SIGSEGV"},
		{`command: '$PROGRAM 2>/dev/null; true', answer: a`, python + "print('a'); 1/0", runner.RE, "exited with status 1"},
		{`command: '$PROGRAM 2>&1 | head -n 0', answer: ""`, `kill -ABRT $$`, runner.RE, "SIGABRT"},
		{`command: '$PROGRAM | no-such-tool', answer: a`, `echo a`, runner.JE, "command cannot be run"},
		{`command: '$PROGRAM |', answer: a`, `echo a`, runner.JE, "command cannot be run"},
		{`command: '$PROGRAM | sort', answer: a`, `echo 'case-command: 1: sort: not found' | tee /dev/stderr`, runner.WA, "line 1"},
		{`command: '{ $PROGRAM <absent; } 2>&1', exit: any, answer: a`, `echo a`, runner.WA, `got "case-command:"`},
	} {
		t.Run(c.entry, func(t *testing.T) {
			t.Parallel()
			program := testkit.Script(c.program)
			if strings.HasPrefix(c.program, python) {
				testkit.Need(t, "python3")
				program = c.program
			}
			dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "limits: {time: 5s}\ncases: [{" + c.entry + "}]", "main": program,
				"p/counts": "\r\x00\x00\x00 ", "p/bytes": "a\x00\r\n\xff", "p/windows.txt": "\ufeffa\r\n",
				"p/powershell.txt": "\xff\xfe\xe9\x00\r\x00\n\x00", "p/pixels": "\xff\xfe\xfd\x7c\x31\x52"})
			var result runner.Result
			dir.Grader("run", "p", "main", "--format", "json").JSON(&result)
			if got := result.Cases[0]; got.Verdict != c.verdict || !strings.Contains(got.Message, c.message) {
				t.Errorf("%s: got %s %q, want %s %q", c.program, got.Verdict, got.Message, c.verdict, c.message)
			}
		})
	}
}

var copying = testkit.Files{
	"p/problem.yaml": `reference: copy
given: [words.txt]
groups:
  - cases:
      - {name: upper, args: [in file, out.txt], given: {in file: "abc\n"}, writes: [out.txt]}
      - {name: usage, args: [], exit: 1, stderr: {contains: Usage}}
  - hidden: true
    cases: [{name: secret, args: [classified.txt, out.txt], given: [classified.txt], writes: [out.txt]}]
`,
	"p/words.txt": "shared\n", "p/classified.txt": "sesame\n",
	"p/copy": testkit.Script(`[ $# = 2 ] || { echo Usage >&2; exit 1; }; tr a-z A-Z <"$1" >"$2"`),
	"wrong":  testkit.Script(`cp "$1" "$2"`),
}

func TestAFailedCallShowsHowItWasMade(t *testing.T) {
	dir := testkit.Folder(t, copying)
	dir.Grader("run", "p", "p/copy").Want(0, "3/3")
	report := dir.Grader("run", "p", "wrong").Want(1, "$PROGRAM 'in file' out.txt", "Given in file", "Written out.txt", "ABC")
	dir.Write(testkit.Files{"silent": testkit.Script("true")})
	if got := dir.Grader("run", "p", "silent").Want(1, "│ $PROGRAM\n").Stdout; strings.Contains(got, "Output: empty") {
		t.Errorf("output that no case asks for is reported:\n%s", got)
	}
	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	dir.Grader("run", "handout", "p/copy").Want(0, "2/2")
	shown := report.Stdout + dir.Grader("run", "p", "wrong", "--format", "json").Stdout + dir.Grader("show", "p").Stdout
	for name, content := range dir.Snapshot() {
		if strings.HasPrefix(name, "handout/") {
			shown += name + content
		}
	}
	for _, secret := range []string{"classified", "sesame", "SESAME"} {
		if strings.Contains(shown, secret) {
			t.Errorf("students can read %q", secret)
		}
	}
}

func TestVerifyHoldsTheReferenceToEachCall(t *testing.T) {
	dir := testkit.Folder(t, copying)
	dir.Grader("verify", "p").Want(0, "is sound")
	for entry, want := range map[string]struct {
		status int
		text   string
	}{
		`{args: [], exit: 2}`:                          {1, "exited with status 1, expected 2"},
		`{args: [a, b], given: {a: x}, writes: [c]}`:   {3, "c was not written; the program wrote b"},
		`{args: [], exit: 1, stderr: {regex: "(U)*"}}`: {0, "its stderr is met by empty output"},
	} {
		dir.Write(testkit.Files{"p/problem.yaml": "reference: copy\ncases: [" + entry + "]"})
		dir.Grader("verify", "p").Want(want.status, want.text)
	}
}

func TestVerifyWarnsOfAGivenAnswer(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"p/tests/1.in": "a\n", "p/tests/1.out": "b\n",
		"p/problem.yaml": "given: [tests]\ncases: [{args: tests/1.in, answer_file: tests/1.out}, {args: tests/1.in x, answer_file: tests/1.in}]"})
	got := dir.Grader("verify", "p").Want(0, "the program is given its answer, tests/1.out")
	if strings.Contains(got.Stdout, "its answer, tests/1.in") {
		t.Errorf("a file that the call names may be its answer, but %v", got)
	}
}
