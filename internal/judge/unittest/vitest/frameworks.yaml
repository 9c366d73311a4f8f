# docs/unit-tests.md explains the keys.

vitest:
  language: javascript
  driver: vitest.cjs
  startup: 4s
  needs: ["{home}/node_modules/vitest/package.json"]
