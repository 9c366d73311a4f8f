// Sets up the npm project in the working folder, where the framework and the tests may write.
'use strict';
const fs = require('fs');
const path = require('path');
const { createRequire } = require('module');

/**
 * @typedef {object} Suite
 * @property {string} file of tests
 * @property {string} root the folder of the project's package.json
 * @property {string} script its test script
 * @property {string[]} teachers
 * @property {string[]} settings those of the teacher's files that configure a tool
 * @property {string[]} setUp files beside the tests that hold none, but set up globals or hooks
 * @property {string[]} students source files
 * @property {string[]} imports of the teacher's files
 * @property {{Reason: string, Kind: string}[]} tricks that the student's source shows
 */

const build = path.dirname(__dirname);
/** @type {Suite} */
const suite = JSON.parse(fs.readFileSync(path.join(__dirname, 'suite.json'), 'utf8'));
// A worker thread starts after the process has moved to the project's root.
const top = (process.env.GRADER_PROJECT ??= process.cwd());
const root = path.join(top, suite.root);
const file = path.join(top, suite.file);
const load = createRequire(file);

/** @param {string} name */
function read(name) {
  return fs.readFileSync(path.join(build, name), 'utf8');
}

/** A file that is there already, as the case gives it, yields only to the teacher's. @param {string} folder */
function copy(folder) {
  fs.mkdirSync(path.join(top, folder), { recursive: true });
  for (const entry of fs.readdirSync(path.join(build, folder), { withFileTypes: true })) {
    const name = path.join(folder, entry.name);
    if (['_grader', '.grader', 'node_modules'].includes(name)) continue;
    if (suite.teachers.includes(name)) fs.rmSync(path.join(top, name), { force: true });
    if (entry.isDirectory()) copy(name);
    else if (!fs.existsSync(path.join(top, name))) fs.writeFileSync(path.join(top, name), fs.readFileSync(path.join(build, name)));
  }
}

/** Each package is linked by itself, since tools keep their caches in node_modules. */
function linkPackages() {
  const installed = path.join(build, 'node_modules');
  if (!fs.existsSync(installed)) return;
  const real = fs.realpathSync(installed);
  fs.mkdirSync(path.join(top, 'node_modules'));
  for (const name of fs.readdirSync(real)) fs.symlinkSync(path.join(real, name), path.join(top, 'node_modules', name));
}

function enter() {
  const given = fs.readdirSync(top);
  copy('.');
  linkPackages();
  for (const name of given) {
    if (!fs.existsSync(path.join(root, name))) fs.symlinkSync(path.join(top, name), path.join(root, name));
  }
  process.chdir(root);
}

/**
 * Returns the words that the test script gives a program, and sets the variables that it sets.
 * @param {RegExp} program
 */
function argumentsOf(program) {
  for (const command of suite.script.split(/&&|\|\||[;|]/)) {
    const words = (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ''));
    const at = words.findIndex((word) => !word.includes('=') && program.test(path.basename(word)));
    if (at < 0) continue;
    for (const word of words.slice(0, at)) {
      const [, name, value] = word.match(/^(\w+)=(.*)$/) ?? [];
      if (name) process.env[name] = value;
    }
    return words.slice(at + 1);
  }
  return [];
}

/** @param {string} name */
function has(name) {
  try {
    return Boolean(load.resolve(name));
  } catch {
    return false;
  }
}

/** Imports as a module of the project would. @param {string} name @returns {Promise<any>} */
function importFromRoot(name) {
  const importer = path.join(root, '_grader_import.cjs');
  fs.writeFileSync(importer, 'module.exports = (name) => import(name);');
  const importing = load(importer);
  fs.unlinkSync(importer);
  return importing(name);
}

module.exports = { suite, top, root, file, load, read, has, enter, argumentsOf, importFromRoot };
