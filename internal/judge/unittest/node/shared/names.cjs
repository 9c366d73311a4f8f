// Gives tests their ids. A computed title may show a hidden test's values, or differ between runs, so its template stands for it.
'use strict';
const { suite, read } = require('./project.cjs');

const titleInCall = /(?:\b[xf]?(?:it|test|describe|context|suite|specify)(?:\.\w+)*|[)`])\s*\(\s*(['"`])((?:\\.|(?!\1)[^\\])*)\1/gs;
const placeholder = /\$\{[^}]*\}|\$[\w.#]+|%[a-zA-Z#$%]/;

/** @param {string} text */
const oneLine = (text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** @param {string} text */
const plain = (text) => oneLine(text.replace(/\\[nt]/g, ' ').replace(/\\/g, ''));

const written = suite.teachers
  .filter((name) => /\.[cm]?[jt]sx?$/.test(name))
  .flatMap((name) => Array.from(read(name).matchAll(titleInCall), (match) => plain(match[2])));
const literals = new Set(written);
const templates = [...literals]
  .map((text) => ({ text, parts: text.split(placeholder).map((part) => part.trim()) }))
  .filter(({ parts }) => parts.join('') !== '')
  .sort((a, b) => b.parts.join('').length - a.parts.join('').length);

/** @param {string} title @param {string[]} parts */
function fills(title, parts) {
  let at = 0;
  for (const part of parts) {
    at = title.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return title.startsWith(parts[0]);
}

/** @param {string} title */
function asWritten(title) {
  const text = plain(title);
  return literals.has(text) ? text : (templates.find(({ parts }) => fills(text, parts))?.text ?? 'test');
}

/**
 * Names tests by their suites' titles and their own. Namesakes are numbered with their count,
 * so a test that the student's code adds cannot take the id of the teacher's.
 * @param {string[][]} tests
 * @returns {{id: string, label: string}[]}
 */
function identify(tests) {
  const names = tests.map((titles) => titles.filter(Boolean).map(asWritten).join(' > ') || 'test');
  /** @type {Map<string, number>} */
  const counts = new Map();
  const rows = names.map((name) => {
    const row = (counts.get(name) ?? 0) + 1;
    counts.set(name, row);
    return row;
  });
  return names.map((name, i) => ({
    id: counts.get(name) === 1 ? name : `${name}[${rows[i]}/${counts.get(name)}]`,
    label: oneLine(tests[i].filter((title) => title && !literals.has(plain(title))).join(' > ')),
  }));
}

module.exports = { identify };
