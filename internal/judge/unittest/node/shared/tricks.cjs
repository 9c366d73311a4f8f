// Watches for what passes a test without doing its work: a replaced assertion, or a replaced part of the framework.
'use strict';
const assert = require('assert');
const { suite, read } = require('./project.cjs');

const { getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
const testGlobals = ['expect', 'assert', 'test', 'it', 'specify', 'describe', 'context'];

/** Looks at a property without calling its getter. @param {object} owner @param {string} key */
function held(owner, key) {
  const found = getOwnPropertyDescriptor(owner, key);
  return found?.get ?? found?.value;
}

/** Says where the student's code has one of some words. The tests may replace things too. @param {string} words */
function placeOf(words) {
  const pattern = new RegExp(`\\b(?:${words})\\b|\\bglobal(?:This)?\\[`);
  for (const name of suite.students) {
    const line = read(name).split('\n').findIndex((text) => pattern.test(text) && !/^\s*(\/\/|\/?\*)/.test(text));
    if (line >= 0) return `${name}:${line + 1}`;
  }
  return '';
}

function watcher() {
  /** @type {{owner: object, key: string, value: unknown, words: string}[]} */
  const watched = [];

  /** @param {any} owner @param {string} words by which code would reach it @param {string[]} [keys] by default, its functions */
  function guard(owner, words, keys) {
    if (!owner) return;
    for (const key of keys ?? getOwnPropertyNames(owner).filter((name) => typeof held(owner, name) === 'function')) {
      watched.push({ owner, key, value: held(owner, key), words });
    }
  }

  guard(assert, 'assert');
  guard(assert.strict, 'assert');
  return {
    guard,
    /** @param {any} scope the tests' global object @param {any} [builtIns] its Object and JSON, where it does not show them */
    guardGlobals(scope, builtIns = scope) {
      for (const name of testGlobals) {
        guard(scope, name, [name]);
        guard(scope[name], name);
      }
      guard(builtIns.Object, 'Object', ['is']);
      guard(builtIns.JSON, 'JSON', ['stringify']);
      guard(scope[Symbol.for('$$jest-matchers-object')]?.matchers, 'expect|jest');
    },
    /** @param {any} chai */
    guardChai(chai) {
      for (const owner of [chai, chai.assert, chai.Assertion.prototype]) guard(owner, 'chai|expect|vitest');
    },
    /** Says why a test that has just passed may not have earned its points. */
    doubts() {
      const found = [...suite.tricks];
      /** @type {Map<string, string>} */
      const places = new Map();
      for (const { owner, key, value, words } of watched) {
        if (held(owner, key) === value) continue;
        const place = places.get(words) ?? placeOf(words);
        places.set(words, place);
        if (place) found.push({ Reason: `${place} replaces ${key}, which the tests rely on`, Kind: `replaces ${key}` });
      }
      return found;
    },
  };
}

module.exports = { watcher };
