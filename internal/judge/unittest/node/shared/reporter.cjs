// Reports each test on descriptor 4, as soon as it begins and ends.
'use strict';
const { closeSync, readFileSync, writeSync } = require('fs');
const { inspect, stripVTControlCharacters } = require('util');
const { identify } = require('./names.cjs');
const project = require('./project.cjs');
const { watcher } = require('./tricks.cjs');

const longest = 4000;
const assertionText = /^(expect[.(]|Snapshot |expected (any )?number of assertion)/;
// The tests may replace these.
const cpuUsage = process.cpuUsage.bind(process);
const clock = process.hrtime.bigint;
const exit = process.exit.bind(process);

/** @typedef {{id: string, label: string, began?: {cpu: NodeJS.CpuUsage, wall: bigint, waited: number}, ended?: boolean}} Entry */

/** Returns the token, and then the ids to run. */
function readRequest() {
  const lines = readFileSync(3, 'utf8').split('\n').filter(Boolean);
  closeSync(3);
  return lines;
}

/** The nanoseconds that this thread has been runnable without a core. Only Linux tells. */
function waited() {
  try {
    return Number(readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[1]);
  } catch {
    return 0;
  }
}

/** @param {number} descriptor @param {string} text */
function write(descriptor, text) {
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') return; // a test may have closed it
    }
  }
}

/** @param {any} error */
function isAssertion(error) {
  return Boolean(error?.matcherResult) || /Assertion/.test(error?.name) || assertionText.test(messageOf(error));
}

/** @param {any} error */
function messageOf(error) {
  return stripVTControlCharacters(typeof error?.message === 'string' ? error.message : typeof error === 'string' ? error : inspect(error));
}

/** Keeps the frames of the tests and the student alone. @param {any} error */
function traceOf(error) {
  const isOwn = (/** @type {string} */ line) => line.includes(project.top) && !/node_modules|_grader/.test(line);
  const stack = stripVTControlCharacters(String(error?.stack || messageOf(error)));
  const lines = stack.split('\n').filter((line) => !/^\s+at |^- \/.*(node_modules|_grader)/.test(line) || isOwn(line));
  return [...lines, stripVTControlCharacters(String(error?.diff ?? ''))].join('\n');
}

/** @param {string} text */
function field(text) {
  const short = text.replaceAll(`file://${project.top}/`, '').replaceAll(`${project.top}/`, '');
  const clipped = short.length > longest ? `${short.slice(0, longest / 2)}\n...\n${short.slice(-longest / 2)}` : short;
  return clipped.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\t', '\\t');
}

/** Node does not say where a module's syntax is wrong, unless it is asked to check the file. */
function syntaxFault() {
  const { spawnSync } = require('child_process');
  for (const name of project.suite.students.filter((each) => /\.[cm]?js$/.test(each))) {
    const { status, stderr } = spawnSync(process.execPath, ['--check', `${project.top}/${name}`], { encoding: 'utf8' });
    if (status === 1) return stderr.replace(/\nNode\.js v.*/, '');
  }
  return '';
}

/**
 * A test is whatever object the framework has for it. With no ids in the request, all are wanted.
 * @param {string[]} request
 */
function reporter([token, ...ids]) {
  const wanted = new Set(ids);
  const listing = ids.length === 0;
  const watch = watcher();
  /** @type {Map<object, Entry>} */
  const entries = new Map();
  let ended = 0;

  /** @param {string} word */
  function say(word, id = '', text = '', trace = '') {
    write(4, `${token}\t${word}\t${id}\t${field(text)}\t${field(trace)}\n`);
  }

  /** Reports whether a test is wanted, and has not ended. @param {object} test */
  function due(test) {
    const entry = entries.get(test);
    return entry !== undefined && !entry.ended && (listing || wanted.has(entry.id));
  }

  /** @param {object | undefined} test */
  function begin(test) {
    const entry = test && due(test) && entries.get(test);
    if (!entry || entry.began) return;
    entry.began = { cpu: cpuUsage(), wall: clock(), waited: waited() };
    say('begin', entry.id);
    write(1, `\x1e${entry.id}\n`);
  }

  /** @param {object} test @param {string} word */
  function result(test, word, text = '', trace = '') {
    begin(test);
    const entry = entries.get(test);
    if (entry && due(test)) say(word, entry.id, entry.label && text ? `${entry.label}: ${text}` : text, trace);
  }

  /** @param {object} test @param {any} error @param {boolean} [timedOut] by the framework's own limit */
  function raised(test, error, timedOut = false) {
    const began = entries.get(test)?.began;
    const starved = timedOut && began && waited() - began.waited > Number(clock() - began.wall) / 4;
    if (timedOut) result(test, starved ? 'starved' : 'timeout', messageOf(error).split('\n')[0]);
    else if (isAssertion(error)) result(test, 'fail', messageOf(error), traceOf(error));
    else result(test, 'error', `${error?.name ?? 'thrown'}: ${messageOf(error)}`, traceOf(error));
  }

  /** @param {object | undefined} test */
  function end(test) {
    const entry = test && due(test) && entries.get(test);
    if (!entry || !entry.began) return;
    const { user, system } = cpuUsage(entry.began.cpu);
    write(1, '\x1e\n');
    for (const { Reason, Kind } of watch.doubts()) say('doubt', entry.id, Reason, Kind);
    say('end', entry.id, String((user + system) / 1000));
    entry.ended = true;
    ended++;
  }

  return {
    watch,
    listing,
    due,
    begin,
    result,
    raised,
    end,
    /** Names the tests that have no name yet. @template {object} T @param {T[]} tests @param {(test: T) => string[]} titlesOf */
    plan(tests, titlesOf) {
      if (tests.every((test) => entries.has(test))) return;
      identify(tests.map(titlesOf)).forEach((entry, i) => entries.has(tests[i]) || entries.set(tests[i], entry));
    },
    /** A suite's set-up belongs to its first test, so a hang there costs no other suite. @param {object[]} tests */
    beginFirst: (tests) => begin(tests.find(due)),
    /** @param {object} test */
    hasBegun: (test) => Boolean(entries.get(test)?.began),
    /** @param {object} test */
    knows: (test) => entries.has(test),
    /** @param {any} error */
    unloaded(error) {
      const unplaced = error?.name === 'SyntaxError' && !String(error.stack).includes(project.top);
      const trace = traceOf({ stack: (unplaced && syntaxFault()) || error?.stack, message: messageOf(error) });
      say('unloaded', '', `${error?.name ?? 'an error'}: ${messageOf(error).split('\n')[0]}`, trace);
    },
    /** Ends the process if nothing is left to report. What the student's code left running belongs to no test. */
    leaveIfDone() {
      if (!listing && ended === wanted.size) exit(0);
    },
    /** A list must not lack the tests that a failure kept from running. Otherwise they get another process. */
    finish() {
      for (const [test, entry] of listing ? entries : []) {
        if (entry.began) continue;
        result(test, 'error', 'the framework stopped before this test');
        end(test);
      }
    },
    missing: () => say('missing'),
  };
}

/** @typedef {ReturnType<typeof reporter>} Reporter */

/** V8 would spend a tenth of a run optimising the framework. A student's hot loop now waits a few milliseconds longer for that. */
function optimiseLater() {
  if (parseInt(process.versions.node) <= 20) require('v8').setFlagsFromString('--interrupt-budget=1500000'); // later ones lack the flag
}

/**
 * Runs a driver in the project, and then ends the process.
 * @param {string} framework its module
 * @param {(report: Reporter, request: string[]) => Promise<void>} drive
 */
async function main(framework, drive) {
  optimiseLater();
  const request = readRequest();
  const report = reporter(request);
  project.enter();
  try {
    if (project.has(framework)) await drive(report, request);
    else report.missing();
  } catch (error) {
    report.unloaded(error);
  }
  report.finish();
  exit(0);
}

/** @param {Reporter} report */
async function guardChai(report) {
  if (!project.suite.imports.includes('chai')) return;
  const chai = await project.importFromRoot('chai');
  report.watch.guardChai(chai.default ?? chai);
}

module.exports = { main, reporter, guardChai, write };
