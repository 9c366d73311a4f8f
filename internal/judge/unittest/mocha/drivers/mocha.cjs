// Runs some tests of one file under Mocha.
'use strict';
const path = require('path');
const project = require('./project.cjs');
const { main, guardChai } = require('./reporter.cjs');

/** @typedef {import('./reporter.cjs').Reporter} Reporter */

/** @param {any} suite @returns {any[]} */
const testsIn = (suite) => [...suite.tests, ...suite.suites.flatMap(testsIn)];

/** @param {any} node @returns {string[]} */
const titlesOf = (node) => (node.parent ? [...titlesOf(node.parent), node.title] : []);

/** @param {Reporter} report @param {any} suite */
function dropUnwanted(report, suite) {
  suite.tests = suite.tests.filter(report.due);
  for (const inner of suite.suites) dropUnwanted(report, inner);
}

/** A test ends when the next begins, since a hook or a late callback may still fail it. @param {Reporter} report @param {any} runner */
function listen(report, runner) {
  /** @type {any} */
  let current;
  /** @param {any} test */
  function moveTo(test) {
    if (test !== current) report.end(current);
    current = test;
    report.begin(test);
  }
  const all = testsIn(runner.suite); // before Mocha drops those that an only leaves out
  report.plan(all, titlesOf);
  runner.on('start', () => {
    const left = new Set(testsIn(runner.suite));
    for (const test of all.filter((each) => !left.has(each))) {
      report.result(test, 'skip');
      report.end(test);
    }
    dropUnwanted(report, runner.suite);
  });
  runner.on('suite', (/** @type {any} */ suite) => moveTo(testsIn(suite)[0]));
  runner.on('test', moveTo);
  runner.on('pass', (/** @type {any} */ test) => report.result(original(test), 'pass'));
  runner.on('pending', (/** @type {any} */ test) => {
    moveTo(original(test));
    report.result(current, 'skip');
  });
  runner.on('fail', (/** @type {any} */ failed, /** @type {any} */ error) => {
    const timedOut = error?.code === 'ERR_MOCHA_TIMEOUT' || /^timeout of \d+ms exceeded/i.test(error?.message);
    const isSetUp = failed.type === 'hook' && failed.title.startsWith('"before'); // Mocha leaves out the rest of its suite
    for (const test of isSetUp ? testsIn(failed.parent).filter(report.due) : [failed.type === 'test' ? original(failed) : current]) {
      if (isSetUp) moveTo(test);
      report.raised(test, error, timedOut);
    }
  });
  runner.on('end', () => moveTo(undefined));

  /** A test that is tried again is a copy. @param {any} test */
  function original(test) {
    return test.retriedTest?.() ?? test;
  }
}

/** Reads the script's options and the settings, and loads what they require. */
async function optionsOf() {
  const words = project.argumentsOf(/^_?mocha(\.js)?$/);
  if (!project.has('mocha/lib/cli/options')) return oldOptionsOf(words);
  const options = project.load('mocha/lib/cli/options').loadOptions(words);
  for (const name of [options.import ?? []].flat()) await project.importFromRoot(name);
  const required = [options.require ?? []].flat();
  const plugins = required.length > 0 ? await project.load('mocha/lib/cli/run-helpers').handleRequires(required) : {};
  const camelCase = Object.entries(options).map(([key, value]) => [key.replace(/-(\w)/g, (_, first) => first.toUpperCase()), value]);
  return { ...Object.fromEntries(camelCase), ...plugins };
}

/** Before version 6, only Mocha's command can read its options. @param {string[]} stated */
function oldOptionsOf(stated) {
  const file = project.suite.settings.find((name) => path.basename(name) === 'mocha.opts');
  const words = [...(file ? project.read(file).split(/\s+/) : []), ...stated].flatMap((word) => word.split('='));
  const valuesOf = (/** @type {string} */ name) => words.filter((_, i) => [`--${name}`, `-${name[0]}`].includes(words[i - 1]));
  for (const name of valuesOf('require')) project.load(project.has(path.resolve(name)) ? path.resolve(name) : name);
  return { timeout: valuesOf('timeout').at(-1), ui: valuesOf('ui').at(-1) };
}

main('mocha', async (report) => {
  const Mocha = project.load('mocha');
  for (const part of [Mocha.Runnable, Mocha.Runner, Mocha.Suite, Mocha.Test]) report.watch.guard(part.prototype, 'mocha|it|describe');
  await guardChai(report);
  const options = await optionsOf();
  const mocha = new Mocha({
    ...options,
    reporter: function (/** @type {any} */ runner) {
      listen(report, runner);
    },
    bail: false,
    fullTrace: true,
    parallel: false,
    grep: undefined,
    fgrep: undefined,
    invert: false,
  });
  // Mocha makes its globals anew for each file.
  mocha.suite.on('pre-require', (/** @type {any} */ scope, /** @type {string} */ file) => {
    if (file === project.file) report.watch.guardGlobals(scope);
  });
  const setUp = project.suite.setUp.map((name) => path.join(project.top, name));
  mocha.files = [...new Set([...[options.file ?? []].flat().map((name) => path.resolve(name)), ...setUp, project.file])];
  if (mocha.loadFilesAsync) await mocha.loadFilesAsync();
  else mocha.loadFiles();
  mocha.files = [];
  await new Promise((resolve) => mocha.run(resolve));
});
