// Node loads this before the program. It returns in each child, which then runs the program as any Node would.
'use strict';
const { createRequire } = require('module');
const path = require('path');
const { setFlagsFromString } = require('v8');

/** Loads and compiles what most programs use, so that each child need not. */
function rehearse() {
  for (const name of ['assert', 'fs/promises', 'os', 'readline', 'readline/promises', 'tty', 'url', 'util']) require(name);
  const { Console } = require('console');
  const { Writable } = require('stream');
  const fs = require('fs');
  void [fs.ReadStream, process.stdout]; // they are made at their first use
  const log = new Console(new Writable({ write: (_text, _encoding, done) => done() }));
  log.log(fs.readFileSync(__filename, 'utf8').length, 'a', [1]);
}

/** @param {string[]} words a node_modules folder, and modules in it */
function preload([folder, ...modules]) {
  for (const name of Object.getOwnPropertyNames(globalThis)) Reflect.get(globalThis, name); // Node loads many at their first use
  for (const name of modules) {
    try {
      createRequire(folder)(name);
    } catch {
      // Another version of the framework has other parts.
    }
  }
  collect();
}

/** Moves what has been loaded to the old space, so that each child need not copy it there. */
function collect() {
  setFlagsFromString('--expose-gc');
  const gc = require('vm').runInNewContext('gc');
  setFlagsFromString('--no-expose-gc');
  gc();
  gc();
}

/** Taking Node apart costs as much as most cases. It is left out if nothing more could be run or go wrong. @param {any} native */
function endSooner(native) {
  const emit = process.emit;
  /** @this {any} @param {any} name @param {any[]} args */
  function emitThenEnd(name, ...args) {
    if (name === 'exit') native.beginEnd();
    const heard = Reflect.apply(emit, this, [name, ...args]);
    const isScript = Boolean(process.mainModule); // an ES module may yet fail, for an await that never ended
    if (name === 'exit' && isScript && !heard && args[0] === 0 && Reflect.get(process, '_exiting')) native.leave();
    return heard;
  }
  Object.defineProperty(process, 'emit', { value: emitThenEnd, writable: true, configurable: true });
}

/** These clocks count from the server's start, so a program that reads one takes a new process. @param {any} native */
function refuseClocks(native) {
  const clocks = Object.getPrototypeOf(require('perf_hooks').performance);
  for (const name of Object.getOwnPropertyNames(clocks)) {
    if (name !== 'constructor') Object.defineProperty(clocks, name, { get: native.askForNewProcess, set: native.askForNewProcess });
  }
  process.uptime = native.askForNewProcess;
}

function serve() {
  /** @type {any} */
  const native = { exports: {} };
  process.dlopen(native, path.join(__dirname, 'fork.so'));
  process.chdir(native.exports.workingFolder());
  delete process.env.LD_PRELOAD;
  delete require.cache[__filename];
  process.execArgv = process.execArgv.slice(3); // those of a new process
  rehearse();
  if (process.argv.length > 2) preload(process.argv.slice(2));
  else refuseClocks(native.exports); // a framework needs them, and its failures come from a new process anyway
  endSooner(native.exports);
  const [main, ...args] = native.exports.serve().split('\0').slice(0, -1);
  process.argv.splice(1, Infinity, path.resolve(main), ...args);
  Object.defineProperty(process, 'pid', { value: native.exports.pid() });
  setFlagsFromString(`--random-seed=${process.hrtime()[1] + 1}`); // or Math.random would be alike in all children
}

if (process.env.LD_PRELOAD) serve(); // a worker thread loads this file too
