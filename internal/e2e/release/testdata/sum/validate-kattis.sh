#!/bin/sh
read a b && [ -n "$b" ] && exit 42
exit 43
