#!/bin/sh
read a b <"$1"
echo "$a $b"
read got
[ "$got" = $((a + b)) ] && exit 42
exit 43
