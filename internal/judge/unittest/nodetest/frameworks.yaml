# docs/unit-tests.md explains the keys.

node:
  language: javascript
  driver: nodetest.cjs
  startup: 1s
