#!/usr/bin/env bash
# A private PostgreSQL server, which keeps everything in DIRECTORY and listens only on a Unix socket there.
#   server.sh start DIRECTORY       starts it, new or as it was left, and prints its URL
#   server.sh crash DIRECTORY       ends it with no checkpoint, so that the next start has to recover
#   server.sh stop DIRECTORY        ends it and removes the directory
#   server.sh around COMMAND...     runs a command with the URL of a new one in MQPORT_TEST_POSTGRES
set -euo pipefail

programs=$(pg_config --bindir)

# PostgreSQL refuses to run as root. PG* variables would point it at the user's own server.
as_owner() {
    local switch=()
    if ((EUID == 0)); then switch=(setpriv --reuid=postgres --regid=postgres --clear-groups); fi
    (cd / && env -i "${switch[@]}" "$programs/$1" "${@:2}" >/dev/null)
}

start() {
    if [[ ! -d $1/data ]]; then
        if ((EUID == 0)); then chown postgres "$1"; fi
        as_owner initdb --pgdata="$1/data" --username=mqport --auth=trust --encoding=UTF8 --no-sync
        printf '%s\n' "listen_addresses = ''" "unix_socket_directories = '$1'" "max_connections = 200" \
            >>"$1/data/postgresql.conf"
    fi
    as_owner pg_ctl start --pgdata="$1/data" --log="$1/log" || { cat "$1/log" >&2 && return 1; }
    echo "postgresql:///postgres?host=$1&port=5432&user=mqport"
}

crash() {
    if [[ -f $1/data/postmaster.pid ]]; then as_owner pg_ctl stop --pgdata="$1/data" --mode=immediate; fi
}

stop() {
    crash "$1"
    rm -rf "$1/data" "$1/log" "$1"/.s.PGSQL.*
    rmdir "$1"
}

around() {
    directory=$(mktemp -d)
    trap 'stop "$directory"' EXIT
    MQPORT_TEST_POSTGRES=$(start "$directory")
    export MQPORT_TEST_POSTGRES
    "$@"
}

if (($# < 2)) || [[ ! $1 =~ ^(start|crash|stop|around)$ ]]; then
    echo "Usage: server.sh start|crash|stop DIRECTORY, or server.sh around COMMAND..." >&2
    exit 2
fi
"$@"
