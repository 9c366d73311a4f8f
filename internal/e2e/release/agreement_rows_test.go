package release

import "grader/internal/e2e/testkit"

// An agreement is a problem on which every command must judge alike. A new key gets a row here.
//
// Its files are laid over testdata/sum, whose programs add two numbers.
type agreement struct {
	name  string
	files testkit.Files
	// spec is problem.yaml, which must list right as AC and wrong as WA. Empty keeps that of testdata/sum.
	spec         string
	right, wrong string // by default submissions/right.sh and submissions/minus.sh
	needs        []string
	// input is legal and new, for solve and case add. Empty leaves those out. The reference answers it, unless answer is set.
	input, answer string
	call          []string // the flags that start the program on that input
	// Replacing from by to in the spec must make right fail, in a regrade as in a fresh run.
	from, to string
}

const (
	programs = "limits: {time: 5s}\nreference: solve.sh\ngenerator: generate.sh\n"
	listed   = "submissions: [{path: submissions/right.sh, expect: AC}, {path: submissions/minus.sh, expect: WA}]\n"
)

func cProgram(result string) string {
	return "#include <stdio.h>\nint main(void) { long a, b; return scanf(\"%ld %ld\", &a, &b) != 2 || printf(\"%ld\\n\", " + result + ") < 0; }\n"
}

const pythonMain = "if __name__ == '__main__':\n    print(add(*map(int, input().split())))\n"

func unitTests(methods string) string {
	return "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight, visibility\nfrom sums import add\n" +
		"class Sums(unittest.TestCase):\n    " + methods + "\n"
}

func ownTests(claim string) string {
	return "import unittest\nclass Sums(unittest.TestCase):\n    def test_add(self):\n        import sums\n        assert sums.add" + claim + "\n"
}

var agreements = []agreement{
	{name: "every key", input: "55 5", from: `answer: "403.0"`, to: `answer: "403.1"`},
	{
		name: "interactor",
		spec: `interactor: {path: talk.sh, protocol: kattis}
derive_time: {resolution: 5s}
generator: generate.sh
allow: [executable]
cases: [{input: "1 2"}, {generate: "900"}]
` + listed,
		files: testkit.Files{"refuse.sh": testkit.Script("echo 1 2; read got; exit 43")},
		// A limit is derived from accepted submissions, and after the change there are none.
		from: "talk.sh, protocol: kattis}\nderive_time: {resolution: 5s}",
		to:   "refuse.sh, protocol: kattis}",
	},
	{
		name:  "needs",
		spec:  programs + "needs: {apt: [dash]}\ncases: [{input: \"1 2\", answer: \"3\"}]\n" + listed,
		input: "55 5", from: `answer: "3"`, to: `answer: "4"`,
	},
	{
		name: "bonus",
		spec: programs + `groups:
  - {name: main, points: 10, cases: [{input: "1 2", answer: "3"}]}
  - {name: extra, points: 2, bonus: true, cases: [{input: "4 4", answer: "8"}]}
` + listed,
		from: `answer: "8"`, to: `answer: "9"`,
	},
	{
		name: "giving up",
		spec: `limits: {time: 300ms}
reference: solve.sh
generator: generate.sh
give_up_after: 1
groups:
  - {name: first, cases: [{input: "1 2", answer: "3"}, {input: "-1 0"}, {input: "4 0"}]}
  - {name: second, hidden: true, cases: [{input: "5 0"}]}
submissions: [{path: submissions/right.sh, expect: AC}, {path: submissions/minus.sh, expect: WA, permit: TLE}]
`,
		files: testkit.Files{"submissions/minus.sh": testkit.Script(`read a b; while [ "$a" = -1 ]; do :; done; echo $((a - b))`)},
		input: "55 5", from: `answer: "3"`, to: `answer: "4"`,
	},
	{
		name: "checker arguments",
		spec: programs + `compare: {checker: near.sh, protocol: testlib}
cases: [{input: "100 9", checker_args: ["1"]}, {input: "100 8", checker_args: ["2"]}]
` + listed,
		files: testkit.Files{
			"near.sh":              testkit.Script(`read got <"$2"; read want <"$3"; d=$((got - want)); [ "${d#-}" -le "${4:-1}" ]`),
			"generate.sh":          testkit.Script(`echo "$(($1 % 900)) 7"`),
			"submissions/right.sh": testkit.Script("read a b; echo $((a + b + 1))"),
		},
		input: "55 5", from: `["1"]`, to: `["0"]`,
	},
	{
		name: "driver and included files",
		spec: programs + `languages: {python: {driver: driver.py, include: include}}
cases: [{input: "1 2"}, {generate: "900"}]
submissions: [{path: right.py, expect: AC}, {path: wrong.py, expect: WA}]
`,
		files: testkit.Files{
			"include/course.py": "ZERO = 0\n",
			"other/course.py":   "ZERO = 1\n",
			"right.py":          "from course import ZERO\ndef solution(a, b):\n    return a + b + ZERO\n",
			"wrong.py":          "def solution(a, b):\n    return a - b\n",
		},
		right: "right.py", wrong: "wrong.py", needs: []string{"python3"},
		input: "55 5", from: "include: include", to: "include: other",
	},
	{
		name: "a group's comparison",
		spec: programs + `groups: [{compare: {float: 1e-6}, cases: [{input: "1 2"}, {generate: "900"}]}]
` + listed,
		files: testkit.Files{
			"solve.sh":             testkit.Script("read a b; echo $((a + b)).0000"),
			"submissions/right.sh": testkit.Script("read a b; echo $((a + b)).0"),
		},
		input: "55 5", from: "{float: 1e-6}", to: "tokens",
	},
	{
		name: "an answer that is data",
		spec: programs + `compare: {checker: data.sh, protocol: testlib, answer_is_data: true}
cases: [{input: "1 2", answer: "offset 0"}, {generate: "900", answer: "offset 0"}]
` + listed,
		files: testkit.Files{"data.sh": testkit.Script(`read a b <"$1"; read got <"$2"; read _ offset <"$3"; [ "$got" = $((a + b + ${offset:-0})) ]`)},
		input: "55 5", answer: "offset 0", from: "offset 0", to: "offset 1",
	},
	{
		name: "arguments and files",
		spec: programs + `given: {offset: "0"}
groups:
  - cases:
      - {input: "1 2", args: [out], writes: [out], answer: {contains: "3"}}
      - {args: [], exit: 2, stderr: {regex: '^usage', shown: usage}}
      - {input: "2 2", command: '$PROGRAM out >/dev/null; cat out || true'}
  - cases: [{generate: "900", args: [out]}]
` + listed,
		files: testkit.Files{
			"solve.sh":             testkit.Script(`[ $# = 1 ] || { echo usage >&2; exit 2; }; read a b; echo $((a + b)) | tee "$1"`),
			"submissions/right.sh": testkit.Script(`[ $# = 1 ] || { echo usage >&2; exit 2; }; read a b; echo $((a + b + $(cat offset))) | tee "$1"`),
		},
		input: "55 5", call: []string{"--args", "out"}, from: `offset: "0"`, to: `offset: "1"`,
	},
	{
		name: "make and flags",
		spec: `limits: {time: 5s}
reference: model.c
generator: generate.sh
languages: {c: {include: include, flags: [-DZERO=0], build: make, program: sum}}
cases: [{input: "1 2"}, {generate: "900"}]
submissions: [{path: sum.c, expect: AC}, {path: minus.c, expect: WA}]
`,
		files: testkit.Files{
			"include/Makefile": "sum:\n\t$(CC) $(CFLAGS) -o sum *.c\n",
			"model.c":          cProgram("a + b + 0 * ZERO"),
			"sum.c":            cProgram("a + b + ZERO"),
			"minus.c":          cProgram("a - b"),
		},
		right: "sum.c", wrong: "minus.c", needs: []string{"gcc", "make"},
		input: "55 5", from: "-DZERO=0", to: "-DZERO=1",
	},
	{
		name: "a language of the problem's",
		spec: programs + `languages: {posix: {extensions: [.posix], tool: [sh], run: ["{tool}", "{main}"], env: [ZERO=0]}}
cases: [{input: "1 2"}, {generate: "900"}]
submissions: [{path: right.posix, expect: AC}, {path: wrong.posix, expect: WA}]
`,
		files: testkit.Files{"right.posix": "read a b; echo $((a + b + ${ZERO:?}))\n", "wrong.posix": "read a b; echo $((a - b))\n"},
		right: "right.posix", wrong: "wrong.posix",
		input: "55 5", from: "ZERO=0", to: "ZERO=1",
	},
	{
		name: "prompts",
		spec: programs + `prompts: ignore
cases: [{input: "1 2", answer: "3"}, {generate: "900"}]
` + listed,
		files: testkit.Files{
			"solve.sh":             testkit.Script("printf 'Numbers: '; read a b; echo $((a + b))"),
			"submissions/right.sh": testkit.Script("echo Give me 2 numbers; read a b; echo $((a + b))"),
		},
		input: "55 5", from: "prompts: ignore", to: "prompts: keep",
	},
	{
		name: "transcript",
		spec: programs + `prompts: transcript
compare: trimmed
cases: [{input: "1 2", answer: "Numbers: 1 2\n3"}, {generate: "900"}]
` + listed,
		files: testkit.Files{
			"solve.sh":             testkit.Script("printf 'Numbers: '; read a b; echo $((a + b))"),
			"submissions/right.sh": testkit.Script("printf '\\nNumbers: '; read a b; echo $((a + b))"),
		},
		input: "55 5", from: "prompts: transcript", to: "prompts: keep",
	},
	{
		name: "function calls",
		spec: `functions: ["add(a: int, b: int) -> int"]
reference: right.py
generator: generate.sh
cases: [{call: "add(1, 2)", returns: 3}, {call: "add(-1, 2)", raises: ValueError}, {generate: "900"}]
submissions: [{path: right.py, expect: AC}, {path: wrong.py, expect: WA}]
`,
		files: testkit.Files{
			"generate.sh": testkit.Script(`echo "add($((${2:-$1} % 900)), 7)"`),
			"right.py":    "def add(a, b):\n    if a < 0:\n        raise ValueError\n    return a + b\n",
			"wrong.py":    "def add(a, b):\n    return a - b\n",
		},
		right: "right.py", wrong: "wrong.py", needs: []string{"python3"},
		input: "add(55, 5)", from: "returns: 3", to: "returns: 4",
	},
	{
		name: "unit tests",
		spec: `reference: right.py
generator: generate.sh
public: [tests/conftest.py]
groups:
  - {name: open, points: 4, cases: [{tests: tests/test_open.py, given: {offset: "0"}}]}
  - {name: marked, points: 6, cases: [{tests: tests/test_marked.py}, {generate: "900"}]}
submissions: [{path: mine.py, expect: AC}, {path: wrong.py, expect: WA}]
`,
		files: testkit.Files{
			"tests/conftest.py":    "# Both files of tests bring this one along.\n",
			"tests/test_open.py":   unitTests("@weight(3)\n    def test_small(self): self.assertEqual(add(1, 2), 3)\n    def test_zero(self): self.assertEqual(add(1, 0), 1)"),
			"tests/test_marked.py": unitTests("@visibility('hidden')\n    def test_large(self): self.assertEqual(add(900, 7), 907)"),
			"right.py":             "def add(a, b):\n    return a + b\n" + pythonMain,
			"mine.py":              "import os\ndef add(a, b):\n    return a + b + (int(open('offset').read()) if os.path.exists('offset') else 0)\n" + pythonMain,
			"wrong.py":             "def add(a, b):\n    return a - b\n" + pythonMain,
		},
		right: "mine.py", wrong: "wrong.py", needs: []string{"python3"},
		input: "55 5", from: `offset: "0"`, to: `offset: "1"`,
	},
	{
		name: "results",
		spec: programs + `cases: [{command: sh check.sh 3, results: tap, folder: suite, submit: add.sh}, {generate: "900"}]
` + listed,
		files: testkit.Files{"suite/check.sh": `echo 1..2; echo 0 0 | sh add.sh | grep -qx 0 && echo ok zero || echo not ok zero
echo 1 2 | sh add.sh | grep -qx $1 && echo ok small || echo not ok small
`},
		from: "check.sh 3", to: "check.sh 4",
	},
	{
		name: "catches",
		spec: `reference: sums.py
generator: generate.sh
groups:
  - {name: program, cases: [{generate: "900"}]}
  - {name: tests, hidden: true, cases: [{catches: [bugs/times.py, bugs/first.py], framework: unittest}]}
submissions: [{path: right.py, expect: AC}, {path: wrong.py, expect: WA}]
`,
		files: testkit.Files{
			"sums.py":       "def add(a, b):\n    return a + b\n" + pythonMain,
			"bugs/times.py": "def add(a, b):\n    return a * b\n",
			"bugs/first.py": "def add(a, b):\n    return a\n",
			"bugs/size.py":  "def add(a, b):\n    return abs(a + b)\n",
			"right.py":      ownTests("(1, 2) == 3") + "def add(a, b):\n    return a + b\n" + pythonMain,
			"wrong.py":      ownTests("(2, 2) == 4") + "def add(a, b):\n    return a - b\n" + pythonMain,
		},
		right: "right.py", wrong: "wrong.py", needs: []string{"python3"},
		from: "bugs/first.py", to: "bugs/size.py",
	},
	{
		name: "rules",
		spec: programs + `cases: [{forbid: [loop, import os], require: ["+"], in: add}, {input: "1 2"}, {generate: "900"}, {forbid: eval}]
submissions: [{path: right.py, expect: AC}, {path: wrong.py, expect: WA}]
`,
		files: testkit.Files{
			"right.py": "def add(a, b):\n    return a + b\nprint(add(*[int(word) for word in input().split()]))\n",
			"wrong.py": "def add(a, b):\n    return a - b\nprint(add(*map(int, input().split())))\n",
		},
		right: "right.py", wrong: "wrong.py", needs: []string{"python3"},
		input: "55 5", from: ", in: add", to: "",
	},
	{
		name: "memory checks",
		spec: programs + `memcheck: true
cases: [{input: "1 2", memcheck: valgrind}, {input: "0 2", memcheck: false}, {generate: "900"}]
submissions: [{path: sum.c, expect: AC}, {path: minus.c, expect: WA}]
`,
		files: testkit.Files{"sum.c": cProgram("a + b + (!a && !__builtin_malloc(1))"), "minus.c": cProgram("a - b"), "generate.sh": testkit.Script(`echo "$(($1 % 900 + 1)) 7"`)},
		right: "sum.c", wrong: "minus.c", needs: []string{"gcc", "valgrind"},
		input: "55 5", from: ", memcheck: false", to: "",
	},
	{
		name: "validator arguments",
		spec: programs + `validator: validate.sh
groups: [{validator_args: ["5000"], cases: [{input: "1 2", answer: "3"}, {generate: "900"}]}]
` + listed,
		input: "55 5", from: `answer: "3"`, to: `answer: "4"`,
	},
}
