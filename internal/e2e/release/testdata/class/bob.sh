#!/bin/sh
read x y
echo $((x - y))
