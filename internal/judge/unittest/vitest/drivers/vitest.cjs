// Runs some tests of one file under Vitest, in a thread, which shares our descriptors. There, vitest_runner.cjs reports them.
'use strict';
const fs = require('fs');
const path = require('path');
const { BroadcastChannel, setEnvironmentData } = require('worker_threads');
const project = require('./project.cjs');
const { main } = require('./reporter.cjs');

/** Vitest loads its runner as a module of the project. */
function writeRunner() {
  const [major, minor] = project.load('vitest/package.json').version.split('.').map(Number);
  const base = major * 100 + minor >= 401 ? 'TestRunner as Base } from "vitest"' : 'VitestTestRunner as Base } from "vitest/runners"';
  const file = path.join(project.root, '_grader_runner.mjs');
  const lines = [
    `import { ${base};`,
    'import { chai } from "vitest";',
    'import { createRequire } from "node:module";',
    `export default createRequire(${JSON.stringify(__filename)})("./vitest_runner.cjs")(Base, chai);`,
  ];
  fs.writeFileSync(file, lines.join('\n'));
  return file;
}

main('vitest/package.json', async (_report, request) => {
  setEnvironmentData('request', request);
  const channel = new BroadcastChannel('grader');
  channel.onmessage = () => process.exit(0); // Vitest would first start a thread for a next file
  channel.unref();
  const { parseCLI, startVitest } = await project.importFromRoot('vitest/node');
  const words = project.argumentsOf(/^vitest(\.mjs)?$/);
  const stated = words.some((word) => word.startsWith('-')) ? parseCLI(['vitest', ...words]).options : {};
  const vitest = await startVitest('test', [], {
    ...stated,
    run: true,
    watch: false,
    ui: false,
    api: false,
    pool: 'threads',
    fileParallelism: false,
    runner: writeRunner(),
    reporters: [{}],
    coverage: { enabled: false },
    sequence: { shuffle: false },
    bail: 0,
    allowOnly: true,
    passWithNoTests: true,
    disableConsoleIntercept: true,
  }, {
    server: { host: '127.0.0.1', ws: false }, // nothing listens, but Vite would look up localhost
    plugins: [{ name: 'grader', enforce: 'post', config: onlyOurFile }],
  });
  const [failure] = vitest?.state.getUnhandledErrors() ?? [];
  if (failure && !vitest.state.getFiles().some((/** @type {any} */ file) => file.result)) throw failure.cause ?? failure;
});

/** Lists in the options would be added to the project's. @param {any} config */
function onlyOurFile(config) {
  config.test = { ...config.test, include: [project.file.replace(/[()[\]{}*?!+@]/g, '\\$&')], exclude: [], includeSource: [] };
}
