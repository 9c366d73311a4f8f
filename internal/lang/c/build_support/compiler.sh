#!/bin/sh
# Stands in for a compiler, so that a Makefile's commands get the flags of a memory check too.
here=${0%/*}
links=yes
for word; do
    shift
    case $word in
    -c | -S | -E | -M | -MM | -r | -shared | -fsyntax-only | --version | -dump*) links= ;;
    -s | -static | -fsanitize=* | -Werror*) continue ;;
    esac
    set -- "$@" "$word"
done
[ -z "$links" ] || set -- "$@" @LINK@
exec @COMPILER@ "$@" "-fdebug-prefix-map=${here%/*/*}=@ROOT@" @FLAGS@
