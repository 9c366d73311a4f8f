# docs/unit-tests.md explains the keys.

mocha:
  language: javascript
  driver: mocha.cjs
  startup: 2s
  needs: ["{home}/node_modules/mocha/package.json"]
