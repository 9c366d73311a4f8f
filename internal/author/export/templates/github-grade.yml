# Written by grader export. Nothing in this repository is secret, so only the visible cases are here.
# The score is feedback, and not the grade.
name: grade @NAME@
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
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
      - name: Judge
        run: |
          @COMMAND@
