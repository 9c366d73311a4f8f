# docs/unit-tests.md explains the keys.

catch2:
  language: cpp
  imports: [catch2/, catch.hpp, catch_amalgamated.hpp]
  driver: catch2.txt
  startup: 100ms
  needs: [/usr/include/catch2/catch*.hpp, /usr/local/include/catch2/catch*.hpp]
  link: [-pthread]
  package: catch2
