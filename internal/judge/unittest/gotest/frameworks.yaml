# docs/unit-tests.md explains the keys.

go:
  language: go
  imports: [testing]
  finder: go
  driver: go.txt
  startup: 100ms
