# docs/unit-tests.md explains the keys.

googlemock:
  language: cpp
  imports: [gmock/, gmock.h]
  finder: googletest
  driver: googletest.txt
  startup: 100ms
  needs: [/usr/include/gmock/gmock.h, /usr/local/include/gmock/gmock.h]
  link: [-lgmock_main, -lgmock, -lgtest, -pthread]
  package: libgmock-dev

googletest:
  language: cpp
  imports: [gtest/, gtest.h]
  finder: googletest
  driver: googletest.txt
  startup: 100ms
  needs: [/usr/include/gtest/gtest.h, /usr/local/include/gtest/gtest.h]
  link: [-lgtest_main, -lgtest, -pthread]
  package: libgtest-dev
