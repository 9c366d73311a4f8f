// Before version 27, Jest runs tests with Jasmine, whose environment is ready when the file of tests is required.
'use strict';
const project = require('./project.cjs');

/** @param {any} node @returns {any[]} */
const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];

/** @param {any} node */
const testsIn = (node) => nodesIn(node).filter((each) => !each.children);

/** @param {import('./reporter.cjs').Reporter} report @param {any} jasmine once it has the tests */
function listen(report, jasmine) {
  const nodes = new Map(nodesIn(jasmine.topSuite()).map((node) => [node.id, node]));
  const parents = new Map([...nodes.values()].flatMap((node) => (node.children ?? []).map((/** @type {any} */ child) => [child, node])));
  /** @param {any} node @returns {string[]} */
  const titlesOf = (node) => (parents.has(node) ? [...titlesOf(parents.get(node)), node.description] : []);
  const tests = testsIn(jasmine.topSuite());
  report.plan(tests, titlesOf);
  for (const test of tests) if (!report.due(test)) test.disable();
  jasmine.addReporter({
    suiteStarted: (/** @type {any} */ { id }) => report.beginFirst(testsIn(nodes.get(id))),
    specStarted: (/** @type {any} */ { id }) => report.begin(nodes.get(id)),
    specDone(/** @type {any} */ { id, status, failedExpectations }) {
      const test = nodes.get(id);
      for (const failure of failedExpectations) report.raised(test, failure.error || failure, /Timeout - Async/.test(failure.message));
      if (status !== 'failed') report.result(test, status === 'passed' ? 'pass' : 'skip');
      report.end(test);
      report.leaveIfDone();
    },
  });
}

/** @param {import('./reporter.cjs').Reporter} report @param {any} environment @param {any} runtime @param {() => void} guard */
module.exports = (report, environment, runtime, guard) => {
  const requireModule = runtime.requireModule.bind(runtime);
  runtime.requireModule = (/** @type {string} */ from, /** @type {any[]} */ ...rest) => {
    if (from !== project.file || rest.length > 0) return requireModule(from, ...rest);
    guard();
    requireModule(from);
    return listen(report, environment.global.jasmine.getEnv());
  };
  return project.load('jest-jasmine2');
};
