# docs/unit-tests.md explains the keys.

doctest:
  language: python
  driver: run_doctest.py
  startup: 500ms
