#!/usr/bin/env bash
# Written by grader export. Collects, grades and returns @NAME@, and exits with the highest of the three statuses.
#   GRADER_TOKEN  reads and writes the students' repositories
#   STAFF_URL     is this repository, and STAFF_TOKEN (by default GRADER_TOKEN) writes it
set -euo pipefail

run=grader-run/@NAME@
branch=refs/heads/collected/@NAME@

if [[ ${VISIBILITY:-private} != private ]]; then
    echo "this repository is $VISIBILITY, and its logs and artifacts would show grades and hidden cases; make it private" >&2
    exit 2
fi
: "${GRADER_TOKEN:?add it to the secrets or variables of this repository}"
students_token=$GRADER_TOKEN
staff_token=${STAFF_TOKEN:-$GRADER_TOKEN}
unset GRADER_TOKEN STAFF_TOKEN

# with_token ADDRESS TOKEN COMMAND... lets the command's git give the token to that address alone, and store it nowhere.
with_token() {
    # shellcheck disable=SC2016
    TOKEN=$2 GIT_TERMINAL_PROMPT=0 GIT_CONFIG_COUNT=2 \
        GIT_CONFIG_KEY_0=credential.helper GIT_CONFIG_VALUE_0='' \
        GIT_CONFIG_KEY_1="credential.$1.helper" GIT_CONFIG_VALUE_1='!f() { echo username=oauth2; echo "password=$TOKEN"; }; f' \
        "${@:3}"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git init --quiet --bare "$scratch"

staff_git() {
    with_token "$STAFF_URL" "$staff_token" git --git-dir="$scratch" -c user.name=grader -c user.email=grader@grader.invalid "$@"
}

# The record of collections dates the students' commits. A cache can be dropped, so the record has a branch.
mkdir -p "$run/class"
parent=()
saved=$(staff_git ls-remote "$STAFF_URL" "$branch")
if [[ $saved ]]; then
    staff_git fetch --quiet --depth=1 "$STAFF_URL" "$branch"
    staff_git cat-file blob FETCH_HEAD:collected.json >"$run/class/collected.json"
    parent=(-p FETCH_HEAD)
fi

worst=0
# step STATUSES COMMAND... goes on after one of those statuses, which mean that only some students failed.
step() {
    local status=0
    "${@:2}" || status=$?
    [[ " $1 " == *" $status "* ]] || exit "$status"
    worst=$((status > worst ? status : worst))
}

step '0 1' with_token @HOST@ "$students_token" grader collect @ROSTER@ --url @URL@ --out "$run/class"

blob=$(staff_git hash-object -w --stdin <"$run/class/collected.json")
tree=$(printf '100644 blob %s\tcollected.json\n' "$blob" | staff_git mktree)
commit=$(staff_git commit-tree "${parent[@]}" -m 'Record a collection [skip ci]' "$tree")
staff_git push --quiet "$STAFF_URL" "$commit:$branch"

step '0 1 3' @GRADE@
step '0 1' with_token @HOST@ "$students_token" grader return "$run/grades" "$run/class"
exit "$worst"
