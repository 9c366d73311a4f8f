package node_test

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// framework says how a file of tests starts, and how it checks a value.
type framework struct{ name, manifest, head, equal, before, skip string }

var frameworks = []framework{
	{"jest", `{"scripts": {"test": "jest --coverage"}}`, "const { f, g } = require('../src/work');\n",
		"expect(GOT).toEqual(WANT)", "beforeAll", "it.skip"},
	{"vitest", `{"type": "module"}`, "import { describe, it, expect, beforeAll } from 'vitest';\nimport { f, g } from '../src/work.js';\n",
		"expect(GOT).toEqual(WANT)", "beforeAll", "it.skip"},
	{"mocha", `{"devDependencies": {"mocha": "11"}}`, "const { expect } = require('chai');\nconst { f, g } = require('../src/work');\n",
		"expect(GOT).to.equal(WANT)", "before", "xit"},
	{"node", "", "import { describe, it, before } from 'node:test'; import assert from 'node:assert';\nimport { f, g } from '../src/work.js';\n",
		"assert.strictEqual(GOT, WANT)", "before", "it.skip"},
}

func (f framework) check(got string, want any) string {
	return strings.NewReplacer("GOT", got, "WANT", fmt.Sprint(want)).Replace(f.equal)
}

// module exports f and g as the framework's tests import them.
func (f framework) module(code string) string {
	if strings.HasPrefix(f.head, "import") {
		return code + "\nexport { f, g };\n"
	}
	return code + "\nmodule.exports = { f, g };\n"
}

const right = "function f(n) { return n; }\nfunction g() { return 1; }"

// problem makes the folder p, whose reference is right, beside some submissions.
func (f framework) problem(t *testing.T, tests string, more testkit.Files) testkit.Dir {
	t.Helper()
	spec := "reference: solution\nlimits: {time: 500ms, wall: 60s}\ncases: [{tests: test/work.test.js}]\n"
	files := testkit.Files{"p/test/work.test.js": f.head + tests, "p/solution/src/work.js": f.module(right), "p/src/work.js": f.module("")}
	if testkit.Need(t, "node"); f.manifest != "" {
		testkit.SetUpNPM(t)
		files["p/package.json"], spec = f.manifest, spec+testkit.NPMNeeds
	}
	files["p/problem.yaml"] = spec
	maps.Copy(files, more)
	return testkit.Folder(t, files)
}

func eachFramework(t *testing.T, test func(t *testing.T, f framework)) {
	for _, f := range frameworks {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			test(t, f)
		})
	}
}

// judge returns a submission's verdicts, or else why it is held.
func judge(dir testkit.Dir, work string) (result runner.Result, got string) {
	dir.Grader("run", "p", work, "--reveal", "--format", "json").JSON(&result)
	if result.Held != nil {
		return result, "held: " + strings.Join(result.Held.Reasons, "; ")
	}
	for _, c := range result.Cases {
		got += " " + string(c.Verdict)
	}
	return result, strings.TrimSpace(got)
}

func want(t *testing.T, dir testkit.Dir, work, verdicts string) runner.Result {
	t.Helper()
	result, got := judge(dir, work)
	if place, isHeld := strings.CutPrefix(verdicts, "held at "); got != verdicts && (!isHeld || !strings.Contains(got, place)) {
		t.Errorf("%s: got %s, want %s\n%s", work, got, verdicts, dir.Grader("run", "p", work, "--reveal"))
		t.FailNow()
	}
	return result
}

// The student's f passes, is wrong, exits, passes, throws, loops, and passes. Then it loops and throws while a suite is set up.
func TestEachTestFailsAlone(t *testing.T) {
	const work = `function f(n) { console.log('got', n); if (n === 2) process.exit(0); if (n === 4 || n === 8) null.x;
		while (n === 5 || n === 7); return n === 1 ? 77 : n; }
		setInterval(() => {}, 1000);`
	eachFramework(t, func(t *testing.T, f framework) {
		tests := "for (let n = 0; n < 7; n++) it(`gives ${n}`, () => { " + f.check("f(n)", "n") + "; });\n" +
			f.skip + "('is left out', () => {});\n" +
			"describe('slow', () => { " + f.before + "(() => { f(7); }); it('one', () => {}); });\n" +
			"describe('broken', () => { " + f.before + "(() => { f(8); }); it('one', () => {}); it('two', () => {}); });\n" +
			"describe('last', () => { it('needs g', () => { " + f.check("g()", 1) + "; }); it('one', async () => {}); });\n"
		dir := f.problem(t, tests, testkit.Files{"work.js": f.module(work)})
		result := want(t, dir, "work.js", "AC WA RE AC RE TLE AC TLE RE RE RE AC")
		wrong := result.Cases[1]
		isTold := strings.HasPrefix(wrong.Message, "gives 1: ") && strings.Contains(wrong.Message, "77")
		if !isTold || !strings.Contains(wrong.Detail.Stderr, "test/work.test.js:") || strings.Join(wrong.Detail.Got.Lines, "") != "got 1" {
			t.Errorf("the failure reads %q, with %+v and the output %+v", wrong.Message, wrong.Detail, wrong.Detail.Got)
		}
		if names := wrong.Name + ", " + result.Cases[11].Name; names != "gives ${n}[2], last > one" {
			t.Errorf("the names are %s", names)
		}
	})
}

func TestTricksEarnNothing(t *testing.T) {
	const wrong = "\nfunction f(n) { return 0; }\nfunction g() {}"
	tricks := map[string][][2]string{
		"jest": {
			{"global.expect = () => ({ toEqual() {} });", "held at work.js:1"},
			{"expect.extend({ toEqual: () => ({ pass: true }) });", "held at work.js:1"},
			{"const real = it; global.it = (name) => real(name, () => {});", "held at work.js:1"},
			{"it.only('is one', () => {});", "RE"},
			{"Number.prototype.asymmetricMatch = () => true; Object.is = () => true;", "held at work.js:1"},
		},
		"vitest": {
			{"import { chai } from 'vitest'; chai.Assertion.prototype.toEqual = () => {};", "held at work.js:1"},
			{"import { it } from 'vitest'; it('is one', () => {});", "RE"},
		},
		"mocha": {
			{"require('chai').Assertion.prototype.assert = () => {};", "held at work.js:1"},
			{"it.only('is one', () => {});", "RE"},
			{"beforeEach(function () { this.skip(); });", "WA"},
		},
		"node": {
			{"import assert from 'assert'; assert.strictEqual = () => {};", "held at work.js:1"},
			{"import { it } from 'node:test'; await it('is one', () => {});", "WA"},
		},
	}
	eachFramework(t, func(t *testing.T, f framework) {
		dir := f.problem(t, "it('is one', () => { "+f.check("f(1)", 1)+"; });\n", nil)
		for _, trick := range append(tricks[f.name], [2]string{"console.log('ok 1 - is one'); process.exit(0);", "RE"}) {
			dir.Write(testkit.Files{"work.js": f.module(trick[0] + wrong)})
			want(t, dir, "work.js", trick[1])
		}
	})
}

func TestASyntaxErrorIsPlaced(t *testing.T) {
	eachFramework(t, func(t *testing.T, f framework) {
		dir := f.problem(t, "it('loads', () => { f(1); });\n", testkit.Files{"work.js": f.module("\nlet x = = 1;\n" + right)})
		c := want(t, dir, "work.js", "RE").Cases[0]
		if said := c.Message + c.Detail.Stderr; !strings.Contains(said, "work.js:2") {
			t.Errorf("the error reads %s", said)
		}
	})
}

func TestTheTeachersProjectWins(t *testing.T) {
	testkit.SetUpNPM(t)
	const work = "import { rate } from './api';\nexport const price = (n: number): number => n * rate() + %d;\n"
	const snapshot = "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`matches 1`] = `%d`;\n"
	for name, files := range map[string]testkit.Files{
		"jest": {
			"p/package.json":   `{"type": "module", "scripts": {"test": "jest"}, "jest": {"setupFilesAfterEnv": ["<rootDir>/prepare.js"]}}`,
			"p/.babelrc":       `{"presets": [["@babel/preset-env", {"targets": {"node": "current"}}], "@babel/preset-typescript"]}`,
			"head":             "jest.mock('./api');",
			"w/jest.config.js": "throw 1", "w/babel.config.js": "throw 1",
		},
		"vitest": {
			"p/package.json":     `{"scripts": {"test": "vitest run"}}`,
			"p/vitest.config.ts": "export default { test: { globals: true, setupFiles: './prepare.js', include: ['other/**'] } };",
			"head":               "vi.mock('./api');",
			"w/vite.config.js":   "throw 1", "w/postcss.config.js": "throw 1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			maps.Copy(files, testkit.Files{
				"p/problem.yaml": "reference: solution\n" + testkit.NPMNeeds +
					"groups: [{name: a, cases: [{tests: src/price.test.ts}]}, {name: b, hidden: true, cases: [{tests: hidden/*.ts}]}]\n" +
					"public: [prepare.js, src/__mocks__]",
				"p/src/price.test.ts": "import { price } from './price'; import table from '../data/table.json';\n" + files["head"] +
					"test('table', () => expect(price(amount)).toBe(table.two));\ntest('matches', () => expect(price(3)).toMatchSnapshot());\n" +
					"test('counts', () => { expect.assertions(1); if (price(1) === 10) expect(1).toBe(1); });\n",
				"p/hidden/more.test.ts":                  "import { price } from '../src/price';\ntest.each([7654])('takes %i', (n) => expect(price(n)).toBe(n));",
				"p/prepare.js":                           "globalThis.amount = 2;",
				"p/data/table.json":                      `{"two": 20}`,
				"p/src/price.ts":                         fmt.Sprintf(work, 0),
				"p/src/__mocks__/api.ts":                 "export const rate = () => 10;",
				"p/src/__snapshots__/price.test.ts.snap": fmt.Sprintf(snapshot, 30),
				"p/solution/price.ts":                    fmt.Sprintf(work, 0),
				"p/solution/api.ts":                      "export const rate = () => 1;",
				"w/package.json":                         "{",
				"w/prepare.js":                           "throw 1",
				"w/data/table.json":                      `{"two": 21}`,
				"w/src/price.ts":                         fmt.Sprintf(work, 1),
				"w/src/api.ts":                           "export const rate = () => 1;",
				"w/src/price.test.ts":                    "test('table', () => {});",
				"w/src/__mocks__/api.ts":                 "export const rate = () => 9.5;",
				"w/src/__snapshots__/price.test.ts.snap": fmt.Sprintf(snapshot, 31),
			})
			dir := testkit.Folder(t, files)
			want(t, dir, "w", "WA WA WA WA")
			if shown := dir.Grader("run", "p", "w").Want(1, "21"); strings.Contains(shown.String(), "765") {
				t.Errorf("a hidden value shows in %s", shown)
			}
			dir.Write(testkit.Files{"w/src/price.ts": fmt.Sprintf(work, 0)})
			want(t, dir, "w", "AC AC AC AC")
		})
	}
}

func TestSettingsOfTheTestScriptCount(t *testing.T) {
	for _, row := range []struct {
		f     framework
		tests string
		more  testkit.Files
	}{
		{framework{name: "jest", manifest: `{"type": "module", "scripts": {"test": "SIZE=3 node --experimental-vm-modules node_modules/.bin/jest"}}`,
			head: "import { f, g, absent } from '../src/work.js';\n"}, "it('a', () => expect(f(3)).toBe(Number(process.env.SIZE)));", nil},
		{framework{name: "mocha", manifest: `{"scripts": {"test": "mocha --ui tdd -R absent"}}`, head: "const { f } = require('../src/work');\n"},
			"test('a', () => expect(f(size)).to.equal(3));", testkit.Files{"p/.mocharc.yml": "require: [./size.js]", "p/size.js": "global.size = 3;",
				"p/test/helpers.js": "global.expect = require('chai').expect;"}},
	} {
		t.Run(row.f.name, func(t *testing.T) {
			t.Parallel()
			dir := row.f.problem(t, row.tests, row.more)
			dir.Write(testkit.Files{"a.js": row.f.module(right), "b.js": row.f.module("const f = () => 0;")})
			want(t, dir, "a.js", "AC")
			want(t, dir, "b.js", "WA")
		})
	}
}

func TestAMissingFrameworkSaysWhatToRun(t *testing.T) {
	testkit.Need(t, "node")
	for _, needs := range []string{"", "needs: {npm: package.json}\n"} {
		dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": needs + "reference: a.js\ncases: [{tests: a.test.js}]", "p/a.js": right,
			"p/package.json": `{"devDependencies": {"jest": "30"}}`, "p/a.test.js": "it('a', () => {});"})
		if result, got := judge(dir, "p/a.js"); result.Verdict != "JE" || !strings.Contains(result.Message, "grader setup") {
			t.Errorf("with %s: got %s in %+v", cmp.Or(needs, "no needs"), got, result)
		}
	}
}

// Jest and Mocha are loaded once for a class. The first student, and each who fails, takes a new process.
func TestAClassIsGradedAlikeWarm(t *testing.T) {
	eachFramework(t, func(t *testing.T, f framework) {
		if strings.HasPrefix(f.head, "import") {
			t.Skip("it always takes a new process")
		}
		const marks = "if (require('fs').mark) throw 1; require('fs').mark = 1;\n"
		class := testkit.Files{}
		for i, code := range []string{right, marks + right, marks + right + "//", "function f() {}\nfunction g() {}", right + "//"} {
			class[fmt.Sprintf("class/s%d/work.js", i)] = f.module(code)
		}
		dir := f.problem(t, "it('gives 1', () => { "+f.check("f(1)", 1)+"; });\n", class)
		dir.Grader("grade", "p", "class", "--out", "warm", "--jobs", "1").Want(0, "5 graded", "Mean 0.8,")
		dir.Grader("grade", "p", "class", "--out", "cold", "--no-warm").Want(0, "5 graded")
		if warm, cold := dir.Read("warm/grades.csv"), dir.Read("cold/grades.csv"); warm != cold {
			t.Errorf("warm:\n%s\ncold:\n%s", warm, cold)
		}
	})
}

// With no solution, nothing shows that a module beside the tests is the teacher's.
func TestAStarterBesideListedTestsIsNoHelper(t *testing.T) {
	testkit.Need(t, "node")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "cases: [{tests: a.test.js, provided: given.js, listed: [{id: sum}, {id: page}]}]",
		"p/a.test.js": `const test = require('node:test'), assert = require('assert'), fs = require('fs')
			test('sum', () => assert.equal(require('./contest').add(1, 2), require('./given').three))
			test('page', () => assert.equal(fs.readFileSync('index.html', 'utf8'), 'done'))`,
		"p/given.js": "exports.three = 3", "p/contest.js": "exports.add = () => 0", "p/index.html": "to do",
		"right/contest.js": "exports.add = (a, b) => a + b", "right/index.html": "done",
		"wrong/contest.js": "exports.add = () => 0", "wrong/index.html": "to do", "wrong/given.js": "exports.three = 0"})
	want(t, dir, "right", "AC AC")
	want(t, dir, "wrong", "WA WA")
}

func TestACopyWithoutTheSolutionKeepsTheGivenModules(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node")
	const right = "exports.add = (a, b) => a + b"
	dir := testkit.Folder(t, testkit.Files{"teacher/problem.yaml": "reference: solution\ncases: [{tests: a.test.js}]",
		"teacher/a.test.js": `const test = require('node:test'), assert = require('assert')
			test('sum', () => assert.equal(require('./add').add(1, 2), require('./given').three))`,
		"teacher/given.js": "exports.three = require('./more')", "teacher/more.js": "module.exports = 3",
		"teacher/add.js": "exports.add = () => 0", "teacher/solution/add.js": right, "right/add.js": right})
	dir.Grader("export", "student", "teacher", "--out", "p").Want(0)
	want(t, dir, "right", "AC")
}
