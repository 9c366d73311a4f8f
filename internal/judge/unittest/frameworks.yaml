# The built-in frameworks. docs/unit-tests.md explains the keys.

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

junit5:
  language: java
  imports: [org.junit.jupiter]
  finder: junit
  driver: JUnit5.java
  startup: 3s
  class: org.junit.platform.launcher.Launcher
  needs: [/usr/share/java/junit-platform-launcher.jar]
  classpath: [/usr/share/java/junit-jupiter-api.jar, /usr/share/java/junit-jupiter-engine.jar, /usr/share/java/junit-jupiter-params.jar,
              /usr/share/java/junit-platform-commons.jar, /usr/share/java/junit-platform-engine.jar, /usr/share/java/junit-platform-launcher.jar,
              /usr/share/java/opentest4j.jar, /usr/share/java/apiguardian-api.jar, /usr/share/java/univocity-parsers.jar,
              /usr/share/java/hamcrest.jar]
  package: junit5

junit4:
  language: java
  imports: [org.junit, junit.framework]
  finder: junit
  driver: JUnit4.java
  startup: 1s
  class: org.junit.runner.JUnitCore
  needs: [/usr/share/java/junit4.jar]
  classpath: [/usr/share/java/junit4.jar, /usr/share/java/hamcrest.jar]
  package: junit4

go:
  language: go
  imports: [testing]
  finder: go
  driver: go.txt
  startup: 100ms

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
