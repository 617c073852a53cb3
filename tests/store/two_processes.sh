#!/usr/bin/env bash
# two_processes.sh SENDER RECEIVER: runs the two samples on a default store, as a new user would.
set -euo pipefail
home=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$home"' EXIT
unset MQPORT_STORE XDG_DATA_HOME
export HOME=$home

expect() {
    local line
    IFS= read -r -t 60 line <&3
    [[ $line == "received: $1" ]] || { echo "Expected '$1', but got '$line'" >&2 && exit 1; }
}

"$1" "sent before the receiver started"
mkfifo "$home/output"
"$2" >"$home/output" &
exec 3<"$home/output"
expect "sent before the receiver started"
"$1" "café" bye
expect "café"
expect bye
wait $!
test -f "$home/.local/share/mqport/store.db"
