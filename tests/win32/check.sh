#!/usr/bin/env bash
# check.sh PROGRAM: runs the forms, and checks what they print and how a bad argument ends the program.
set -uo pipefail
export MQPORT_STORE=:memory: MQPORT_COMPUTER_NAME=ported LC_ALL=C

output=$("$1" é 2>&1)
status=$?
echo "$output"
[[ $status == 0 && $output == $'Title: é\nTitle: é\nwcout é😀, cout, wprintf, printf\n0 of '* ]] || exit 1

ulimit -c 0
output=$("$1" overflow 2>&1)
status=$?
echo "$output"
[[ $status != 0 && $output == 'wcscpy_s: the buffer is too small'* ]]
