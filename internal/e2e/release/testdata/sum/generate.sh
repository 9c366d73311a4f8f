#!/bin/sh
for seed; do :; done
echo "$((seed % $1 + 100)) $((seed % 7 + 1))"
