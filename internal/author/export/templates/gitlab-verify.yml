# Written by grader export. The log can quote hidden cases, so keep this repository private.
verify @NAME@:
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
      @COMMAND@
