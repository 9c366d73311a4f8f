// Calls a student's function. Each of their files adds what it has to graderNames.
"use strict";
const fs = require("fs");

const request = fs.readFileSync(3);
let at = 0;
const bits = new DataView(new ArrayBuffer(8));

/** @returns {any} */
function get() {
  const end = request.indexOf(" ", at);
  const tag = String.fromCharCode(request[at]);
  const whole = BigInt(request.toString("latin1", at + 1, end));
  const n = Number(whole);
  at = end + 1;
  if (tag === "s") return request.toString("utf8", at, (at += n));
  if (tag === "a") return Array.from({ length: n }, get);
  if (tag === "b") return n !== 0;
  if (tag === "i") return Number.isSafeInteger(n) ? n : whole;
  bits.setBigInt64(0, whole);
  return bits.getFloat64(0);
}

/**
 * @param {any} value
 * @param {number} depth
 * @returns {string}
 */
function put(value, depth) {
  if (value === undefined || value === null) return "n0 ";
  if (typeof value === "boolean") return `b${Number(value)} `;
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return `i${value} `;
  if (typeof value === "number") {
    bits.setFloat64(0, value);
    return `f${bits.getBigInt64(0)} `;
  }
  if (depth < 50 && (Array.isArray(value) || ArrayBuffer.isView(value))) {
    const items = Array.from(/** @type {any[]} */ (value), (item) => put(item, depth + 1));
    return `a${items.length} ${items.join("")}`;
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

/**
 * Lists functions, exports, and the methods of classes and objects, each with the way to call it.
 * @param {Record<string, any>[]} files
 * @returns {[string, (args: any[]) => any][]}
 */
function functionsOf(files) {
  const outer = files.flatMap(valuesOf);
  const functions = outer.filter(([, value]) => typeof value === "function" && !/^class\b/.test(String(value)));
  /** @type {[string, (args: any[]) => any][]} */
  const found = functions.map(([name, value]) => [name, (args) => value(...args)]);
  for (const [, owner] of outer) {
    for (const holder of [owner, owner?.prototype].filter((value) => value && !Array.isArray(value) && Object(value) === value)) {
      for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
        if (typeof member.value === "function" && name !== "constructor") {
          found.push([name, (args) => (holder === owner ? owner : new owner())[name](...args)]);
        }
      }
    }
  }
  return found;
}

/** @param {[string, boolean][]} files each with whether it is a module */
async function answer(files) {
  const [, wanted, ...args] = get();
  /** @type {Record<string, any>[]} */
  const graderNames = [];
  Object.assign(globalThis, { graderNames });
  let failure;
  for (const [file, isModule] of files) {
    try {
      await (isModule ? import(file) : require(file));
    } catch (error) {
      failure ??= described("unloaded", error);
    }
  }
  const functions = functionsOf(graderNames);
  const found = functions.find(([name]) => String(name).replace(/_/g, "").toLowerCase() === wanted);
  if (!found) return failure ?? ["missing", "", functions.map(([name]) => name).join(" ")];
  try {
    return ["returned", await found[1](args), ...args];
  } catch (error) {
    return (error instanceof ReferenceError && failure) || described("raised", error);
  }
}

/** @param {[string, boolean][]} files */
module.exports = async function (files) {
  const exit = process.exit;
  fs.writeFileSync(4, put(await answer(files), 0));
  exit.call(process, 0);
};
