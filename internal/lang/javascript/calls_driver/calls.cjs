// Calls a student's function. Their files, as lang_javascript.go prepares them, use the globals whose names start with grader.
"use strict";
const { readFileSync, writeFileSync } = require("fs");
const { exit, cpuUsage, hrtime } = process;

const request = readFileSync(3);
let at = 0;
const bits = new DataView(new ArrayBuffer(8));
const [SPACE, MINUS, ZERO] = Buffer.from(" -0");

/** @returns {any} */
function get() {
  const start = at;
  const tag = String.fromCharCode(request[at++]);
  const isNegative = request[at] === MINUS;
  let n = 0;
  for (at += Number(isNegative); request[at] !== SPACE; at++) n = n * 10 + (request[at] - ZERO);
  at++;
  if (tag === "i" && Number.isSafeInteger(n)) return isNegative ? -n : n;
  if (tag === "s") return request.toString("utf8", at, (at += n));
  if (tag === "b") return n !== 0;
  if (tag === "a") {
    const items = [];
    while (items.length < n) items.push(get());
    return items;
  }
  const whole = BigInt(request.toString("latin1", start + 1, at - 1));
  if (tag === "i") return whole;
  bits.setBigInt64(0, whole);
  return bits.getFloat64(0);
}

/**
 * Writes a value that holds itself, or lies too deep, as its text.
 * @param {any} value
 * @param {any[]} within
 * @returns {string}
 */
function put(value, within = []) {
  if (value === undefined || value === null) return "n0 ";
  if (typeof value === "boolean") return `b${Number(value)} `;
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return `i${value} `;
  if (typeof value === "number") {
    bits.setFloat64(0, value);
    return `f${bits.getBigInt64(0)} `;
  }
  if ((Array.isArray(value) || ArrayBuffer.isView(value)) && within.length < 50 && !within.includes(value)) {
    const items = Array.from(/** @type {any[]} */ (value));
    if (items.length > 0 && items.every(Number.isSafeInteger)) return `a${items.length} i${items.join(" i")} `;
    const inner = [...within, value];
    return `a${items.length} ${items.map((item) => put(item, inner)).join("")}`;
  }
  const text = typeof value === "string" ? value : require("util").inspect(value);
  return `${typeof value === "string" ? "s" : "o"}${Buffer.byteLength(text)} ${text}`;
}

/**
 * @param {string} how
 * @param {any} error
 */
function described(how, error) {
  const types = [];
  for (let kind = Object.getPrototypeOf(Object(error)); kind && kind !== Object.prototype; kind = Object.getPrototypeOf(kind)) {
    types.push(kind.constructor.name);
  }
  const frames = String(error?.stack).matchAll(/^ +at (?:.* \()?(?:file:\/\/)?(\/.*):(\d+):\d+\)?$/gm);
  const own = [...frames].find((frame) => !frame[1].endsWith("grader_calls.cjs"));
  return [how, types.join(" "), String(error?.message ?? error), own ? own[1] : "", own ? Number(own[2]) : 0];
}

const started = hrtime.bigint();

/** @param {string} name */
function step(name) {
  const { user, system } = cpuUsage();
  writeFileSync(4, `t3 ${put(name)}i${(user + system) * 1000} i${hrtime.bigint() - started} `);
}

/** What process.exit throws, so that it ends only its statement. */
class Exit extends Error {}
/** Stands for a statement that ended an earlier run. */
class Skipped extends Error {}
/** @type {unknown[]} */
const failures = [];
const unmadeValues = new WeakSet();

/**
 * Gives a variable whose value could not be made something that throws the cause at any use.
 * @param {unknown} cause
 * @param {boolean} isPattern
 * @returns {any}
 */
function unmade(cause, isPattern) {
  failures.push(cause);
  const fail = () => {
    throw cause;
  };
  /** @type {ProxyHandler<() => void>} */
  const traps = { get: (_, key) => (key === "then" ? undefined : fail()), set: fail, has: fail, apply: fail, construct: fail };
  const value = new Proxy(function () {}, traps);
  unmadeValues.add(value);
  if (!isPattern) return value;
  const items = () => Array(64).fill(value).values();
  return new Proxy({}, { get: (_, key) => (key === Symbol.iterator ? items : key === "then" ? undefined : value) });
}

/**
 * Sets up what lets the student's files go on after a statement that fails.
 * @param {string[]} skipped
 */
function guardStatements(skipped) {
  /** @param {string} name */
  const begin = (name) => {
    if (skipped.includes(name)) throw new Skipped(name);
    step(name);
    return true;
  };
  /** @type {(value: any, isPattern: boolean) => any} */
  const checked = (value, isPattern) => {
    if (isPattern && (value === null || value === undefined)) throw new TypeError(`cannot destructure ${value}`);
    if (isPattern && unmadeValues.has(value)) value();
    return value;
  };
  /** @type {(name: string, isPattern: boolean, make: () => any) => any} */
  const graderValue = (name, isPattern, make) => {
    try {
      return begin(name) && checked(make(), isPattern);
    } catch (error) {
      return unmade(error, isPattern);
    }
  };
  /** @type {typeof graderValue} */
  const graderAwaited = async (name, isPattern, make) => {
    try {
      return begin(name) && checked(await make(), isPattern);
    } catch (error) {
      return unmade(error, isPattern);
    }
  };
  Object.assign(globalThis, { graderStep: begin, graderFailed: failures.push.bind(failures), graderValue, graderAwaited });
  process.exit = (status) => {
    throw Object.assign(new Exit("the program exits"), { status });
  };
  process.on("uncaughtException", (error) => error instanceof Exit || console.error(error)); // of a callback that waited for input
}

/** @param {any} error */
function unloaded(error) {
  if (error instanceof Skipped) return ["skipped", error.message];
  if (/MODULE_NOT_FOUND/.test(error?.code)) console.error(error.message); // a library that the machine lacks is known by this
  return described("unloaded", error);
}

/**
 * Leaves out what a failed statement did not make.
 * @param {Record<string, () => any>} names
 * @returns {[string, any][]}
 */
function valuesOf(names) {
  return Object.entries(names).flatMap(([name, read]) => {
    try {
      return [[name === "exports" ? read()?.name : name, read()]];
    } catch {
      return [];
    }
  });
}

/** @param {string} name */
const plain = (name) => String(name).replace(/_/g, "").toLowerCase();

/** @param {any} value */
const isClass = (value) => typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));

/**
 * @param {object} holder
 * @param {boolean} inherits whether to list those of its base classes too
 * @returns {string[]}
 */
function methodsOf(holder, inherits) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(holder));
  const own = members.filter(([name, member]) => typeof member.value === "function" && name !== "constructor").map(([name]) => name);
  const base = Object.getPrototypeOf(holder);
  return inherits && isClass(base?.constructor) ? [...own, ...methodsOf(base, true)] : own;
}

/**
 * Lists functions, exports, and the methods of classes and objects, each with the way to call it.
 * @param {Record<string, any>[]} files
 * @param {string} wanted
 * @returns {[string, (args: any[]) => any][]}
 */
function functionsOf(files, wanted) {
  const outer = files.flatMap(valuesOf).filter(([name, value]) => !unmadeValues.has(value) || plain(name) === wanted);
  const functions = outer.filter(([, value]) => typeof value === "function" && !isClass(value));
  /** @type {[string, (args: any[]) => any][]} */
  const found = functions.map(([name, value]) => [name, (args) => value(...args)]);
  /** @param {any} value */
  const mayHoldMethods = (value) => Object(value) === value && !Array.isArray(value) && !ArrayBuffer.isView(value);
  // A class comes after the one that it completes.
  for (const [, owner] of outer.filter(([, value]) => !unmadeValues.has(value)).reverse()) {
    for (const holder of [owner, owner?.prototype].filter(mayHoldMethods)) {
      for (const name of methodsOf(holder, isClass(owner))) {
        found.push([name, (args) => (holder === owner ? owner : new owner())[name](...args)]);
      }
    }
  }
  // A method that is a field exists only in an object.
  for (const [, kind] of outer.filter(([, value]) => isClass(value))) {
    for (const [, name] of String(kind).matchAll(/(?:[{};\n]\s*|this\.)(\w+)\s*=[^=>]/g)) {
      if (plain(name) === wanted) found.push([name, (args) => new kind()[name](...args)]);
    }
  }
  return found;
}

/** @param {[string, boolean][]} files each with whether it is a module */
async function answer(files) {
  at = request.indexOf(SPACE) + 1;
  get();
  const [wanted, ...skipped] = get().split("\n");
  guardStatements(skipped);
  /** @type {Record<string, any>[]} */
  const graderNames = [];
  Object.assign(globalThis, { graderNames });
  const builtIn = new Set(Object.keys(globalThis));
  let cutShort;
  for (const [file, isModule] of files) {
    try {
      await (isModule ? import(file) : require(file));
    } catch (error) {
      cutShort ??= error;
    }
  }
  step("request");
  const globals = Object.keys(globalThis).filter((name) => !builtIn.has(name));
  graderNames.push(Object.fromEntries(globals.map((name) => [name, () => Reflect.get(globalThis, name)])));
  const args = [];
  while (at < request.length) args.push(get());
  const functions = functionsOf(graderNames, wanted);
  const found = functions.find(([name]) => plain(name) === wanted);
  if (!found) return cutShort ? unloaded(cutShort) : ["missing", "", functions.map(([name]) => name).join(" ")];
  try {
    step("call");
    const result = await found[1](args);
    if (unmadeValues.has(result)) result();
    step("reply");
    return ["returned", result, ...args];
  } catch (error) {
    if (error instanceof Error && failures.includes(error)) return unloaded(error);
    if (error instanceof Exit) exit.call(process, /** @type {any} */ (error).status);
    return error instanceof ReferenceError && cutShort ? unloaded(cutShort) : described("raised", error);
  }
}

/** @param {[string, boolean][]} files */
module.exports = async function (files) {
  writeFileSync(4, put(await answer(files)));
  process.removeAllListeners("exit");
  exit.call(process, 0);
};
