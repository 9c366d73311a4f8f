# docs/unit-tests.md explains the keys.

pytest:
  language: python
  imports: [pytest]
  finder: pytest
  driver: python.py
  startup: 1s
  needs: ["{home}/lib/python3*/*-packages/pytest", /usr/lib/python3/dist-packages/pytest]
  package: python3-pytest

unittest:
  language: python
  imports: [unittest]
  finder: unittest
  driver: python.py
  startup: 300ms
