# docs/unit-tests.md explains the keys.

doctest-cpp:
  language: cpp
  imports: [doctest.h]
  driver: doctest-cpp.txt
  startup: 100ms
  needs: [/usr/include/doctest/doctest.h, /usr/local/include/doctest/doctest.h]
  link: [-pthread]
  package: doctest-dev
