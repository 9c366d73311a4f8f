// Vitest's runner, in the thread of the tests, with our reports added.
'use strict';
const { BroadcastChannel, getEnvironmentData, setEnvironmentData } = require('worker_threads');
const { reporter, write } = require('./reporter.cjs');

const report = reporter(/** @type {string[]} */ (getEnvironmentData('request')));
setEnvironmentData('request', '');

/** @param {any} task @returns {any[]} */
const testsIn = (task) => (task.tasks ? task.tasks.flatMap(testsIn) : [task]);

/** @param {any} task @returns {string[]} */
const titlesOf = (task) => (task && !task.filepath ? [...titlesOf(task.suite), task.name] : []);

/** @param {any} task */
function skipUnwanted(task) {
  if (!testsIn(task).some(report.due)) task.mode = 'skip';
  task.tasks?.forEach(skipUnwanted);
}

/** @param {any} test @param {any[]} errors its own, or those of its suite's set-up */
function settle(test, errors) {
  for (const error of errors) report.raised(test, error, /^(Test|Hook) timed out in/.test(error?.message));
  if (errors.length === 0) report.result(test, test.result?.state === 'pass' ? 'pass' : 'skip');
  report.end(test);
}

/** A thread's output would otherwise arrive after the marks around it. @param {any} text @param {any[]} rest */
function writeAtOnce(text, ...rest) {
  write(1, String(text));
  rest.find((each) => typeof each === 'function')?.();
  return true;
}

/** @param {any} Base @param {any} chai */
module.exports = (Base, chai) =>
  class extends Base {
    /** @param {any[]} args */
    onBeforeCollect(...args) {
      this.config.snapshotOptions.updateSnapshot = 'none';
      process.stdout.write = writeAtOnce;
      report.watch.guardGlobals(globalThis);
      report.watch.guardChai(chai);
      report.watch.guard(Reflect.get(globalThis, Symbol.for('expect-global')), 'expect');
      return super.onBeforeCollect?.(...args);
    }

    /** @param {any[]} files */
    onBeforeRunFiles(files) {
      const [file] = files;
      if (file.result?.errors) report.unloaded(file.result.errors[0]);
      else report.plan(testsIn(file), titlesOf);
      skipUnwanted(file);
      return super.onBeforeRunFiles?.(files);
    }

    /** @param {any} suite */
    onBeforeRunSuite(suite) {
      this.settleSkipped();
      if (suite.mode === 'run') report.beginFirst(testsIn(suite).filter((test) => test.mode === 'run'));
      else if (!suite.result?.errors) for (const test of testsIn(suite)) settle(test, []);
      return super.onBeforeRunSuite?.(suite);
    }

    /** @param {any} test */
    onBeforeRunTask(test) {
      this.settleSkipped();
      this.latest = test;
      report.begin(test);
      return super.onBeforeRunTask?.(test);
    }

    /** @param {any} test */
    onAfterRunTask(test) {
      settle(test, test.result.state === 'fail' ? test.result.errors : []);
      return super.onAfterRunTask?.(test);
    }

    /** @param {any} suite */
    onAfterRunSuite(suite) {
      for (const test of testsIn(suite)) settle(test, suite.result?.errors ?? []);
      return super.onAfterRunSuite?.(suite);
    }

    /** @param {any[]} args */
    async onAfterRunFiles(...args) {
      await super.onAfterRunFiles?.(...args);
      const channel = new BroadcastChannel('grader');
      channel.postMessage('done');
      channel.close();
    }

    /** No call tells of a test that is skipped. */
    settleSkipped() {
      if (this.latest && this.latest.mode !== 'run') settle(this.latest, []);
    }
  };
