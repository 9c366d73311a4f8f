#!/bin/sh
# Writes written/ with the released grader that $1 names. Run it only for a new release.
set -u
grader=$1
cd "$(dirname "$0")"
rm -rf written
mkdir written

"$grader" run calls class/bob/add.py --format json --reveal >written/calls.json
"$grader" run units class/bob/stack.py --format json --reveal >written/units.json

grade() { "$grader" grade assignment.yaml class --roster roster.csv --decisions decisions.yaml --marks style.csv --marks design.csv "$@"; }
grade --out written/graded
rm written/graded/report.html # large, and never read back
for part in 1 2; do
    grade --out written/part --shard $part/2
    mv written/part/results.json written/shard-$part.json
    rm -r written/part
done
