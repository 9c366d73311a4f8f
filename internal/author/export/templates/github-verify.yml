# Written by grader export. The log can quote hidden cases, so keep this repository private.
name: verify @NAME@
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install
        run: |
          bash .grader/toolchains.sh@LANGUAGES@
          bin=$(mktemp -d)
          gzip -dc .grader/grader.gz > "$bin/grader"
          chmod +x "$bin/grader"
          echo "$bin" >> "$GITHUB_PATH"@SETUP@
      - name: Verify
        run: |
          @COMMAND@
