#!/bin/sh
# Starts the submission for a case's command.
how=
start() { $how @PROGRAM@ "$@"; }

# Whoever knows this process's id may signal it, so then it becomes the program. That is any parent but a shell,
# and a shell that starts it in the background, where SIGINT cannot be trapped.
foreground=
trap 'foreground=yes' INT
kill -INT $$
trap - INT
if [ -z "$foreground" ] || { [ -e /proc/self/exe ] && [ ! "/proc/$PPID/exe" -ef /bin/sh ]; }; then
    how=exec
    start "$@"
fi

# A pipe may hide how the program ended, so a failure's status and last words are added to the file "ends".
trap : HUP INT QUIT TERM USR1 USR2 ALRM # what is sent to the whole group is for the program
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
