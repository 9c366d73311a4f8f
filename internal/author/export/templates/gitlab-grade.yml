# Written by grader export. Nothing in this repository is secret, so only the visible cases are here.
# The score is feedback, and not the grade.
grade @NAME@:
  image: debian:trixie-slim
  timeout: 30m
  before_script:
    - |
      bash .grader/toolchains.sh@LANGUAGES@
      bin=$(mktemp -d)
      gzip -dc .grader/grader.gz > "$bin/grader"
      chmod +x "$bin/grader"
      export PATH="$bin:$PATH"@SETUP@
  script:
    - |
      @COMMAND@ --report junit=grader-junit.xml
  artifacts:
    when: always
    reports:
      junit: grader-junit.xml
