#!/bin/sh
# Starts the submission for a case's command. A failure's status and last words are added to the file "ends".
start() { @PROGRAM@ "$@"; }
words=${0%/*}/$$
if [ /dev/fd/1 -ef /dev/fd/2 ]; then # the two streams must keep their order
    { start "$@" 2>&1; echo $? >"$words.status"; } | tee "$words"
    read -r status <"$words.status"
else
    start "$@" 2>"$words"
    status=$?
    [ ! -s "$words" ] || cat "$words" >&2
fi
if [ "$status" != 0 ]; then
    { echo "$status"; head -c 1024 "$words"; tail -c +1025 "$words" | tail -c 3072; } | tr -d '\000' >>"${0%/*}/ends"
    printf '\000' >>"${0%/*}/ends"
fi
exit "$status"
