# docs/unit-tests.md explains the keys.

jest:
  language: javascript
  driver: jest.cjs
  startup: 10s
  needs: ["{home}/node_modules/jest/package.json"]
