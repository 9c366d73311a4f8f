// For the script of report.html. Its files are joined into one, so a name at the top level of one
// is used in another: tsc checks those, and ESLint only the local ones.
const { configs } = require('@eslint/js');

// These are older than the checks. Each starts with @ts-nocheck.
const older = ['base', 'detail', 'diff', 'grid', 'main', 'overview'];

module.exports = [
  { ignores: older.map((name) => `internal/report/page/assets/${name}.js`) },
  {
    languageOptions: { sourceType: 'script' },
    rules: {
      ...configs.recommended.rules,
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local' }],
      eqeqeq: 'error',
      'prefer-const': 'error',
    },
  },
];
