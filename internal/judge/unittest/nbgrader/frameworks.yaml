# docs/unit-tests.md explains the keys.

nbgrader:
  language: python
  finder: nbgrader
  driver: run_notebook.py
  startup: 30s # for the cells that are no tests, each of which the driver interrupts in time
