#!/usr/bin/env bash
# check.sh PROGRAM: runs the forms, and checks what they print and how a bad argument ends the program.
set -uo pipefail
export MQPORT_STORE=:memory: MQPORT_COMPUTER_NAME=ported LC_ALL=C

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
program=$(realpath "$1")
cd "$folder" || exit 1

output=$("$program" é 2>&1)
status=$?
echo "$output"
[[ $status == 0 && $output == $'Title: é\nTitle: é\nwcout é😀, cout, wprintf, printf\n0 of '* ]] || exit 1

output=$(printf 'é1 ü\n' | "$program" keys 2>&1)
status=$?
echo "$output"
[[ $status == 1 && $output == $'Press any key to continue . . . \n1 ü\r_getch: input has ended'* ]] || exit 1

ulimit -c 0
output=$("$program" overflow 2>&1)
status=$?
echo "$output"
[[ $status != 0 && $output == 'wcscpy_s: the buffer is too small'* ]]
