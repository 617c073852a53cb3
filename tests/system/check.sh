#!/usr/bin/env bash
# check.sh PROGRAM: runs the forms in an empty folder, and checks what they print and how signals end a program.
set -uo pipefail
export MQPORT_STORE=:memory: MQPORT_COMPUTER_NAME=ported MQPORT_DEBUG_OUTPUT=1 LC_ALL=C
export TZ=CET-1CEST,M3.5.0,M10.5.0/3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1

output=$("$1" 'é "b"' 2>&1)
status=$?
echo "$output"
each=$'printf, é\nRelay: warning 7: one line; é\ntrace\nmqport: there is no service control manager. '
[[ $status == 0 && $output == "$each"*"$each"*$'\nRelay: stopped with its own error 3\n0 of '* ]] || exit 1

"$1" unhandled signal
[[ $? == 143 ]]
