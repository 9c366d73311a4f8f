// Runs some tests of one file under node:test. Its reporters hear of a test only later, and never of one that hangs,
// so this follows the runner's own objects. A test's subtests belong to it.
'use strict';
const { createHook } = require('async_hooks');
const path = require('path');
const { pathToFileURL } = require('url');
const project = require('./project.cjs');
const { main, guardChai } = require('./reporter.cjs');

/** @typedef {import('./reporter.cjs').Reporter} Reporter */

/** @param {any} node */
const isSuite = (node) => node.constructor.name === 'Suite';

const students = new Set(project.suite.students.map((name) => path.join(project.top, name)));

/** @param {any} node @returns {any[]} */
function testsIn(node) {
  if (isSuite(node) || !node.parent) return node.subtests.flatMap(testsIn);
  return students.has(node.loc?.file?.replace('file://', '')) ? [] : [node];
}

/** @param {any} node @returns {boolean} */
const isCase = (node) => Boolean(node.parent) && !isSuite(node) && (isSuite(node.parent) || !node.parent.parent);

/** @param {any} node @returns {any} */
const rootOf = (node) => (node.parent ? rootOf(node.parent) : node);

/** @param {any} node @returns {string[]} */
const titlesOf = (node) => (node.parent ? [...titlesOf(node.parent), node.name] : []);

/** @param {Reporter} report @param {any} test @param {any} failed the test, its suite or a subtest */
function raised(report, test, failed) {
  const { failureType, cause } = failed.error;
  const inner = failureType === 'subtestsFailed' && failed.subtests.find((/** @type {any} */ each) => each.error && !each.isTodo);
  if (inner) raised(report, test, inner);
  else report.raised(test, cause ?? failed.error, failureType === 'testTimeoutFailure');
}

/** @param {Reporter} report @param {any} prototype of the runner's tests and suites */
function follow(report, prototype) {
  const { run, runHook, postRun } = prototype;
  /** @param {any} node */
  function plan(node) {
    if (!report.knows(node)) report.plan(testsIn(rootOf(node)), titlesOf);
  }
  prototype.run = function (/** @type {any[]} */ ...args) {
    if (isCase(this)) {
      plan(this);
      report.begin(this);
      if (!report.due(this)) Object.assign(this, { fn() {}, skipped: true });
    }
    return run.apply(this, args);
  };
  prototype.runHook = async function (/** @type {string} */ hook, /** @type {any} */ args) {
    if (isSuite(this) && hook === 'before') {
      testsIn(this).forEach(plan);
      if (!testsIn(this).some(report.due)) this.hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
      report.beginFirst(testsIn(this));
    }
    return runHook.call(this, hook, args);
  };
  prototype.postRun = function (/** @type {any[]} */ ...args) {
    const failureType = isSuite(this) && this.error?.failureType;
    if (failureType === 'testCodeFailure' && report.listing) report.unloaded(this.error.cause);
    for (const test of failureType && failureType !== 'cancelledByParent' ? testsIn(this) : []) {
      plan(test);
      raised(report, test, this);
      report.end(test);
    }
    if (isCase(this) && report.hasBegun(this)) {
      const unfinished = this.subtests.find((/** @type {any} */ each) => !each.passed && !each.isTodo);
      if (this.skipped || this.isTodo) report.result(this, 'skip');
      else if (this.error || unfinished?.error) raised(report, this, this.error ? this : unfinished);
      else if (unfinished || !this.passed) report.result(this, 'fail', 'the test ended before its subtests did');
      else report.result(this, 'pass');
      report.end(this);
    }
    report.leaveIfDone();
    return postRun.apply(this, args);
  };
}

/** Loads what the test script has Node load first, such as tsx. */
async function preload() {
  const script = /\btsx\s+--test/.test(project.suite.script) ? ['--import', 'tsx'] : project.argumentsOf(/^node$/);
  const words = script.flatMap((word) => word.split('='));
  for (const [i, word] of words.entries()) {
    if (word === '-r' || word === '--require') require('module').createRequire(path.join(project.root, 'package.json'))(words[i + 1]);
    if (word === '--import') await project.importFromRoot(words[i + 1]);
  }
}

main('node:test', async (report) => {
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== 'Test') return;
      hook.disable();
      follow(report, Object.getPrototypeOf(resource)); // the first is the root, which is a plain test
    },
  }).enable();
  const runner = require('node:test');
  report.watch.guard(runner, 'node:test', ['test', 'it', 'describe', 'suite']);
  report.watch.guardGlobals(globalThis);
  await guardChai(report);
  await preload();
  process.on('exit', report.finish);
  await import(pathToFileURL(project.file).href);
  await new Promise(() => {}); // the runner ends when nothing is left to wait for
});
