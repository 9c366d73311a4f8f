//go:build linux && (amd64 || arm64) && !portable

package warm

import (
	"fmt"
	"testing"

	grader "grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

func node(code string) testkit.Files { return testkit.Files{"main.js": code} }

func TestNodeCaseStartsAsNew(t *testing.T) {
	testkit.Need(t, "node", "gcc", "esbuild")
	for _, p := range []program{
		{name: "whole input", files: node("console.log(require('fs').readFileSync(0, 'utf8'), require('fs').readFileSync('/dev/stdin').length)")},
		{name: "lines", want: "WA 1\nunread\nend\n, WA 2\nend\n",
			files: node("require('readline').createInterface({input: process.stdin}).on('line', console.log).on('close', () => console.log('end'))")},
		{name: "module", files: node("import fs from 'fs';\nfor await (const part of process.stdin) fs.writeSync(1, part);")},
		{name: "own modules", files: testkit.Files{"main.js": "console.log(require('./lib/a').n++, require.main === module)", "lib/a.js": "exports.n = 1"}},
		{name: "changed built-in", want: "WA 1\n, WA 1\n", files: node("console.log(Array.n = (Array.n ?? 0) + 1)")},
		{name: "what it sees of itself", spec: `cases: [{args: [é, "", "a b"], answer: x}, {args: [], answer: x}]`,
			files: node(`console.log(process.argv, process.execArgv, Object.keys(process.env).sort(), __filename, Object.keys(globalThis),
				Object.keys(require.cache), process.listenerCount('exit'), require('fs').readdirSync('.'));`)},
		{name: "own id and folder", want: "WA true true\n, WA true true\n", files: node(`const fs = require('fs');
			console.log(fs.readlinkSync('/proc/self') == process.pid, process.cwd() === fs.realpathSync(process.env.HOME));`)},
		{name: "length of its path", files: node("console.log(__filename.length)")},
		{name: "package.json of the working folder", want: "WA undefined\n", files: node("import(process.cwd() + '/a.js')"),
			spec: `cases: [{input: x, answer: x, given: {package.json: '{"type": "module"}', a.js: console.log(typeof require)}}]`},
		{name: "order of callbacks", files: node(`setImmediate(() => { setTimeout(console.log, 5, 'timer'); console.log('immediate'); });
			Promise.resolve('promise').then(console.log); process.nextTick(console.log, 'tick');`)},
		{name: "hot code and garbage", files: node("let n = 0; for (let i = 0; i < 3e6; i++) n += [i, {}].length; console.log(n)")},
		{name: "deep recursion", files: node("const f = (n) => (n ? 1 + f(n - 1) : 0); console.log(f(100000))")},
		{name: "worker", files: node("new (require('worker_threads').Worker)('console.log(1)', {eval: true})")},
		{name: "child", files: node("console.log(require('child_process').execSync('env | grep -c PRELOAD; true') + '')")},
		{name: "exit", want: "AC right\n, AC right\n", files: node("console.log('right'); process.exit(); console.log(2)")},
		{name: "exit listener", files: node("process.on('exit', async () => { console.log(1); await 0; console.log(2); })")},
		{name: "calls", files: node("function f(n) { return n + 1; }"), want: "AC returns 3\n, AC returns 2\n",
			spec: "functions: ['f(n: int) -> int']\ncases: [{call: f(2), returns: 3}, {call: f(1), returns: 2}]"},
		{name: "TypeScript", files: testkit.Files{"main.ts": "const n: number = 1; console.log(n, require('fs').readFileSync(0, 'utf8'))"}},
	} {
		p.wantWarm = "w"
		same(t, p)
	}
}

func TestNodeThatTakesANewProcess(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	for name, code := range map[string]string{
		"exception":            "null.x",
		"rejection":            "Promise.reject(new Error('no'))",
		"status":               "process.exitCode = 3",
		"exit":                 "process.exit(3)",
		"status at the end":    "process.on('exit', () => { process.exitCode = 3; })",
		"exception at the end": "process.on('exit', () => null.x)",
		"await with no end":    "await new Promise(() => {});",
		"signal":               "process.kill(process.pid)",
	} {
		same(t, program{name: name, wantWarm: "n", files: node("console.log('right');\n" + code), want: "RE right\n, RE right\n"})
	}
}

func TestNodeClocksStartWithTheCase(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	for _, clock := range []string{"performance.now()", "performance.timeOrigin", "performance.mark('a').startTime",
		"require('perf_hooks').performance.nodeTiming.duration", "process.uptime()"} {
		code := "try { " + clock + "; } finally { console.log('right'); }"
		same(t, program{name: clock, wantWarm: "n", files: node(code), want: "AC right\n, AC right\n"})
	}
}

func TestNodeCheckReadsTheModuleType(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	for i := range 3 { // a run's first build is never warm
		p := program{files: node(fmt.Sprintf("import fs from 'fs';\nconst n = = %d;", i))}
		plans, err := warmHost.Plan(t.Context(), p.source(t), grader.Settings{})
		testkit.Must(t, err)
		if _, err := warmHost.Build(t.Context(), plans[0]); err == nil {
			t.Errorf("build %d passed a module with a syntax error", i+1)
		}
	}
}

func TestNodeIsSeededForEachCase(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	for _, random := range []string{"Math.random()", "require('crypto').randomUUID()"} {
		p := program{files: node("console.log(" + random + ")")}
		if runs, letters := runAll(t, warmHost, p.problem(t), p.source(t)); letters != "ww" || runs[0].Stdout == runs[1].Stdout {
			t.Errorf("%s ran as %s, and gave %v", random, letters, runs)
		}
	}
}

func TestSharedNodeKeepsNothingOfAProgram(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	const look = `console.log(require('fs').readdirSync(__dirname).filter((name) => name.endsWith('.js')).join(), require('./%s'), global.mark);
		global.mark = 1; console.error(process.ppid);`
	var parents []string
	for _, name := range []string{"a.js", "b.js"} {
		p := program{files: testkit.Files{"main.js": fmt.Sprintf(look, name), name: fmt.Sprintf("module.exports = %q", name)}}
		runs, letters := runAll(t, warmHost, p.problem(t), p.source(t))
		if letters != "ww" || runs[1].Stdout != fmt.Sprintf("%s,main.js %[1]s undefined\n", name) {
			t.Errorf("%s ran as %s, and gave %v", name, letters, runs)
		}
		parents = append(parents, runs[1].Stderr)
	}
	if parents[0] != parents[1] {
		t.Errorf("the programs did not share a Node: %q", parents)
	}
}

func TestNodeCaseCannotReachItsServer(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	if warmHost.Pool.Level() == sandbox.None {
		t.Skip("no isolation")
	}
	same(t, program{name: "files of its parent", wantWarm: "w", want: "AC right\n, AC right\n", files: node(`const fs = require('fs');
		const parent = fs.readFileSync('/proc/self/stat', 'utf8').split(' ')[3];
		for (const name of ['mem', 'environ', 'fd/0', 'fd/20', 'fd/21']) {
			try { console.log(name, fs.openSync('/proc/' + parent + '/' + name)); } catch {}
		}
		console.log('right');`)})
}

func TestASharedServerThatSuitsNobodyIsGivenUp(t *testing.T) {
	testkit.Need(t, "node", "gcc")
	run := func(code string) string {
		p := program{inputs: []string{"1"}, files: testkit.Files{"given_up.js": code}}
		_, letters := runAll(t, warmHost, p.problem(t), p.source(t))
		return letters
	}
	got := run("console.log(1)")
	for i := range 6 {
		got += run(fmt.Sprintf("require('child_process').spawn('sleep', ['%d'], {stdio: 'ignore'}).unref()", 5+i))
	}
	if got += run("console.log(2)"); got != "wnnnnnnn" {
		t.Errorf("ran as %s", got)
	}
}
