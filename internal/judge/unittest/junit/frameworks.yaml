# docs/unit-tests.md explains the keys.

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
              /usr/share/java/hamcrest.jar, /usr/share/java/junit4.jar, /usr/share/java/junit-vintage-engine.jar]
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
