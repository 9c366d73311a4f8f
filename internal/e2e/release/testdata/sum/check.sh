#!/bin/sh
# INPUT OUTPUT ANSWER, in the testlib protocol
read a b <"$1"
read got <"$2"
[ "$got" = $((a + b)) ] && exit 0
echo "not the sum" >&2
exit 1
