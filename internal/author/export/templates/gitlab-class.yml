# Written by grader export. The log and the artifact have grades and hidden cases, so keep this project private.
class @NAME@:
  image: debian:trixie-slim
  timeout: 3h
  resource_group: class
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  cache:
    key: class-@NAME@
    paths: [grader-run/@NAME@]
    when: always
  before_script:
    - |
      bash .grader/toolchains.sh@LANGUAGES@ apt:git apt:ca-certificates
      bin=$(mktemp -d)
      gzip -dc .grader/grader.gz > "$bin/grader"
      chmod +x "$bin/grader"
      export PATH="$bin:$PATH"@SETUP@
  script:
    - |
      STAFF_URL="$CI_PROJECT_URL.git" VISIBILITY="$CI_PROJECT_VISIBILITY" @COMMAND@
  artifacts:
    when: always
    access: developer
    expire_in: 7 days
    paths: [grader-run/@NAME@/grades]
    exclude: [grader-run/@NAME@/grades/.grader/**/*]
