#!/bin/sh
# INPUT ANSWER FEEDBACK_DIR, in the kattis protocol
read a b <"$1"
read got
if [ "$got" = $((a + b)) ]; then
    echo 1 >"$3/score_multiplier.txt"
    exit 42
fi
echo "wanted $((a + b))" >"$3/judgemessage.txt"
exit 43
