# docs/unit-tests.md explains the keys.

jest:
  language: javascript
  driver: jest.cjs
  startup: 4s
  needs: ["{home}/node_modules/jest/package.json"]
