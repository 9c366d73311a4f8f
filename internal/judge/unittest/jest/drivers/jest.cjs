// Runs some tests of one file under Jest. It is also Jest's test runner, which hears the events of jest-circus outside the tests' context.
'use strict';
const { Console } = require('console');
const path = require('path');
const vm = require('vm');
const project = require('./project.cjs');
const { main } = require('./reporter.cjs');

/** @typedef {import('./reporter.cjs').Reporter} Reporter */

/** @param {any} node @returns {any[]} */
const testsIn = (node) => (node.children ? node.children.flatMap(testsIn) : [node]);

/** @param {any} node @returns {string[]} */
const titlesOf = (node) => (node.parent ? [...titlesOf(node.parent), node.name] : []);

/** @param {Reporter} report @param {any} node */
function skipUnwanted(report, node) {
  if (!testsIn(node).some(report.due)) node.mode = 'skip';
  for (const child of node.children ?? []) skipUnwanted(report, child);
}

/** @param {Reporter} report @param {any} event @param {any} state */
function hear(report, { name, test, describeBlock }, state) {
  switch (name) {
    case 'run_start':
      report.plan(testsIn(state.rootDescribeBlock), titlesOf);
      skipUnwanted(report, state.rootDescribeBlock);
      return;
    case 'run_describe_start':
      report.beginFirst(testsIn(describeBlock));
      return;
    case 'test_start':
      report.begin(test);
      return;
    case 'test_skip':
    case 'test_todo':
      report.result(test, 'skip');
      break;
    case 'test_done':
      for (const each of test.errors) {
        const error = Array.isArray(each) ? (each[0] ?? each[1]) : each;
        report.raised(test, error, typeof error === 'string' && error.startsWith('Exceeded timeout'));
      }
      if (test.errors.length === 0) report.result(test, 'pass');
      break;
    default:
      return;
  }
  report.end(test);
  report.leaveIfDone();
}

/** @param {Reporter} report @param {any} environment @param {any} _runtime @param {() => void} guard */
function circus(report, environment, _runtime, guard) {
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (/** @type {any} */ event, /** @type {any} */ state) => {
    if (event.name === 'setup') guard();
    hear(report, event, state);
    return own?.(event, state);
  };
  return project.load('jest-circus/runner');
}

/** @param {Reporter} report */
function runnerFor(report) {
  /** @param {any} globalConfig @param {any} config @param {any} environment @param {any} runtime @param {any[]} rest */
  return async (globalConfig, config, environment, runtime, ...rest) => {
    environment.global.console = new Console(process.stdout);
    const follow = project.has('jest-circus/runner') ? circus : require('./jasmine.cjs');
    const run = follow(report, environment, runtime, () => {
      report.watch.guardGlobals(environment.global, environment.global.eval('({ Object, JSON })'));
      const usesChai = project.suite.imports.includes('chai') && project.load('chai/package.json').type !== 'module';
      if (usesChai) report.watch.guardChai(runtime.requireModule(project.file, 'chai'));
    });
    return (run.default ?? run)(globalConfig, config, environment, runtime, ...rest);
  };
}

/** A warm Node has loaded Jest already, so that would miss a change to what it reads while loading. */
function loadAnew() {
  for (const name of Object.keys(require.cache)) if (name.includes('/node_modules/')) delete require.cache[name];
}

/** Returns the options that depend on whether the project compiles its code. */
function compiling() {
  const { suite, read } = project;
  const withoutDependencies = (/** @type {string} */ name) => {
    if (path.basename(name) !== 'package.json') return `${name} ${read(name)}`;
    const { jest, babel } = JSON.parse(read(name));
    return JSON.stringify({ jest, babel });
  };
  const settings = [suite.script, ...suite.settings.map(withoutDependencies)].join('\n');
  const compiles = /babel|react-scripts|transform|preset|projects|require\(|import /.test(settings);
  if (compiles && !settings.includes('experimental-vm-modules')) {
    // Jest takes these for leave to load ES modules natively, which this project does not give.
    Object.assign(vm, { SourceTextModule: undefined, SyntheticModule: undefined });
    loadAnew();
  }
  // Unless it is configured, Babel only moves calls of jest.mock to the top. Loading it takes a third of a run.
  const mocks = suite.teachers.some((name) => /\b(mock|unmock|deepUnmock|(en|dis)ableAutomock)\s*\(/.test(read(name)));
  return compiles || mocks ? {} : { transform: '{}' };
}

/** Returns those of the test script's options that change how tests run. */
function statedOptions() {
  const words = project.argumentsOf(/^jest(\.js)?$/);
  const changesRun = /^(-c|--(config|env|.*[mM]ocks|.*[mM]odule.*|preset|root.*|setup.*|testEnvironment.*|testTimeout|transform.*))(=|$)/;
  if (!words.some((word) => changesRun.test(word))) return {}; // which saves loading the parser
  return (project.load('jest-cli').buildArgv ?? project.load('jest-cli/build/cli').buildArgv)(words);
}

/** Create React App keeps Jest's settings in its own package. */
function reactOptions() {
  if (!project.suite.script.includes('react-scripts test')) return {};
  Object.assign(process.env, { BABEL_ENV: 'test', PUBLIC_URL: '' });
  project.load('react-scripts/config/env');
  const locate = (/** @type {string} */ name) => project.load.resolve(`react-scripts/${name}`);
  return { config: JSON.stringify(project.load('react-scripts/scripts/utils/createJestConfig')(locate, project.root, false)) };
}

main('jest', async (report) => {
  module.exports = runnerFor(report);
  if (/(^|\s)\w+=/.test(project.suite.script)) loadAnew(); // it sets variables
  const stated = await statedOptions();
  process.env.NODE_ENV ??= 'test';
  const options = {
    ...compiling(),
    ...reactOptions(),
    ...stated,
    _: [project.file],
    runTestsByPath: true,
    testMatch: ['**/*'],
    testRegex: [],
    testPathIgnorePatterns: [],
    testRunner: __filename,
    reporters: [],
    runInBand: true,
    ci: true, // no snapshot is written
    updateSnapshot: false,
    collectCoverage: false,
    coverage: false,
    randomize: false,
    testNamePattern: undefined,
    watch: false,
    watchAll: false,
    watchman: false,
    passWithNoTests: true,
    cacheDirectory: path.join(project.top, 'node_modules/.cache'),
  };
  const { results } = await project.load('@jest/core').runCLI(options, [project.root]);
  const failure = results.testResults[0]?.testExecError;
  if (results.testResults.length === 0) throw new Error(`${project.suite.file} lies outside the roots that Jest is given`);
  if (failure && !/must contain at least one test/.test(failure.message)) throw failure;
});
