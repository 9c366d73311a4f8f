# Written by grader export. The log and the artifact have grades and hidden cases, so keep this repository private.
name: class @NAME@
on:
  schedule:
    - cron: "7 * * * *"
  workflow_dispatch:
permissions:
  contents: write # for the branch collected/@NAME@
concurrency: class-@NAME@
jobs:
  class:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: grader-run/@NAME@
          key: class-@NAME@-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: class-@NAME@-
      - name: Install
        run: |
          bash .grader/toolchains.sh@LANGUAGES@
          bin=$(mktemp -d)
          gzip -dc .grader/grader.gz > "$bin/grader"
          chmod +x "$bin/grader"
          echo "$bin" >> "$GITHUB_PATH"@SETUP@
      - name: Collect, grade and return
        env:
          GRADER_TOKEN: ${{ secrets.GRADER_TOKEN }}
          STAFF_TOKEN: ${{ github.token }}
          STAFF_URL: ${{ github.server_url }}/${{ github.repository }}.git
          VISIBILITY: ${{ github.event.repository.visibility }}
        run: |
          @COMMAND@
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: grader-run/@NAME@
          key: class-@NAME@-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: always() && github.event.repository.visibility != 'public'
        with:
          name: grades-@NAME@
          path: grader-run/@NAME@/grades
          retention-days: 7
