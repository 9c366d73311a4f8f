#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
cd "$root/source"

bash toolchains.sh@LANGUAGES@

chmod 700 . grader
export GRADER_CACHE=$root/cache GRADER_RESPECT_MODES=1
umask 022
install -d -m 711 "$GRADER_CACHE" # programs pass through it, and cannot list it
@SETUP@./grader __autograder problem --jobs 1@FLAGS@
