#!/usr/bin/env bash
# Two computers on one machine, alpha and beta, and a transactional message from one to the other.
# Usage: samples/two_computers.sh [PATH_OF_MQPORT]
set -euo pipefail
mqport=${1:-mqport}
stores=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$stores"' EXIT

# on COMPUTER WORDS...
on() {
    MQPORT_COMPUTER_NAME=$1 MQPORT_STORE=$stores/$1 "$mqport" "${@:2}"
}

# serve COMPUTER OPTIONS...: returns once it is listening.
serve() {
    local line
    mkfifo "$stores/$1.ready"
    MQPORT_STORE=$stores/$1 "$mqport" serve "${@:2}" >"$stores/$1.ready" &
    read -r line <"$stores/$1.ready"
    echo "$line"
}

orders='DIRECT=OS:beta\private$\orders'
on beta create orders --transactional
on alpha send "$orders" "two teas" --transactional
on alpha status "$orders"

serve beta --listen 127.0.0.3
serve alpha --listen 127.0.0.2 --peer beta=127.0.0.3
received=$(on beta receive orders --timeout 60000)
echo "beta received: $received"
on alpha eod "$orders"
