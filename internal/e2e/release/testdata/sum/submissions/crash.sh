#!/bin/sh
read a b
echo "cannot add" >&2
[ "$a" = 100 ] && kill -SEGV $$
exit 7
