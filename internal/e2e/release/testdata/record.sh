#!/bin/sh
# Writes sum/hints.json and written/ with the released grader that $1 names. Run it only for a new release.
set -u
grader=$1
cd "$(dirname "$0")"
rm -rf written sum/hints.json
mkdir written

"$grader" case refresh sum
"$grader" run sum class/bob.sh --format json --reveal >written/wrong.json
"$grader" run sum class/bob.sh --format json >written/student.json
"$grader" run sum class/cy.sh --format json --reveal >written/crash.json
"$grader" run sum class/ada.sh --format json --group checked >written/partial.json
"$grader" run sum/talk.yaml class/bob.sh --format json >written/talk.json
"$grader" run sum python/add.py --format json --case small >written/file.json
"$grader" run sum python/project --format json --case small >written/folder.json
"$grader" verify sum --format json >written/verify.json
"$grader" stress sum class/bob.sh --format json --seed 1 --args 900 --shrink-time 0 >written/stress.json

grade() { "$grader" grade sum class --roster roster.csv --decisions decisions.yaml "$@"; }
grade --out written/graded
rm written/graded/report.html # large, and never read back
for part in 1 2; do
    grade --out written/part --shard $part/2
    mv written/part/results.json written/shard-$part.json
    rm -r written/part
done

for problem in maze-path two-cart; do
    "$grader" run $problem class/ada.sh --case sample-1 --format json | sed -n "s/.*\"problem_digest\": *\"\([^\"]*\)\".*/$problem \1/p"
done >written/bundled.txt

# A line for each command, and for each of its flags with the name of its value.
commands() {
    echo "grader${*:+ $*}:"
    "$grader" help "$@" | sed -n '/^Flags:/,/^$/s/^  \(-[^ ]*\( [^ ][^ ]*\)*\).*/\1/p' | sed "s/^/grader${*:+ $*}: /"
    for name in $("$grader" help "$@" | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p'); do
        commands "$@" "$name"
    done
}
{ commands; commands man; } >written/commands.txt
