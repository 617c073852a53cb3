# shellcheck shell=bash
# Sourced by tests/bench/run. Each server keeps everything under $work and has a socket or ports of its own.

groups=()

# in_background COMMAND...: in a process group of its own, so that stop_all reaches its children too.
in_background() {
    setsid "$@" &
    groups+=("$!")
}

# Nothing of theirs is kept, so nothing needs a clean shutdown.
stop_all() {
    local group
    for group in "${groups[@]}"; do
        kill -KILL -- "-$group" || true
        wait "$group" || true
    done 2>/dev/null
    if [[ -n ${postgres_directory:-} ]]; then tests/postgres/server.sh stop "$postgres_directory"; fi
}

# await LOG COMMAND...: until the command succeeds, provided that the newest server lives.
await() {
    local limit=$((SECONDS + 120))
    until "${@:2}"; do
        if ((SECONDS > limit)) || ! kill -0 "${groups[-1]}" 2>/dev/null; then
            echo "A server did not start. Its log:" >&2
            cat "$1" >&2
            return 1
        fi
        sleep 0.1
    done
}

is_port_used() {
    grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$1") " /proc/net/tcp /proc/net/tcp6
}

# The first of three free ports in a row, below those that Linux gives to clients.
free_ports() {
    local port=$((10000 + RANDOM % 10000))
    while is_port_used $port || is_port_used $((port + 1)) || is_port_used $((port + 2)); do ((++port)); done
    echo $port
}

# A Unix socket is its quickest way in. Snapshots and log rewrites would only slow it.
start_redis() {
    local home=${work:?}/redis
    mkdir "$home"
    export BENCH_REDIS=$home/socket
    in_background redis-server --port 0 --unixsocket "$BENCH_REDIS" --dir "$home" \
        --appendonly yes --appendfsync always --save '' --auto-aof-rewrite-percentage 0 >"$home/log" 2>&1
    await "$home/log" grep -qsi 'ready to accept' "$home/log"
}

# Its defaults already turn off Nagle's algorithm. No plugin is loaded, since management costs throughput.
start_rabbitmq() {
    local home=${work:?}/rabbitmq port
    mkdir "$home"
    port=$(free_ports)
    BENCH_RABBITMQ_PASSWORD=p$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
    export BENCH_RABBITMQ=$port BENCH_RABBITMQ_PASSWORD
    printf '%s\n' "listeners.tcp.1 = 127.0.0.1:$port" "distribution.listener.interface = 127.0.0.1" \
        "default_user = bench" "default_pass = $BENCH_RABBITMQ_PASSWORD" >"$home/rabbitmq.conf"
    echo '[].' >"$home/plugins"

    # Erlang would start an epmd that listens everywhere and outlives it.
    in_background epmd -address 127.0.0.1 -port $((port + 1)) >"$home/log" 2>&1
    await "$home/log" is_port_used $((port + 1))
    # The rabbitmq-server on Debian's PATH is a wrapper for the system's own node.
    in_background env -i PATH="/usr/lib/rabbitmq/bin:$PATH" HOME="$home" LANG=C.UTF-8 \
        ERL_EPMD_ADDRESS=127.0.0.1 ERL_EPMD_PORT=$((port + 1)) ERL_CRASH_DUMP="$home/crash" \
        RABBITMQ_NODENAME=bench@localhost RABBITMQ_DIST_PORT=$((port + 2)) \
        RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS='-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}' \
        RABBITMQ_CONF_ENV_FILE="$home/none" RABBITMQ_ADVANCED_CONFIG_FILE="$home/none.config" \
        RABBITMQ_CONFIG_FILE="$home/rabbitmq.conf" RABBITMQ_CONFIG_FILES="$home/none" \
        RABBITMQ_ENABLED_PLUGINS_FILE="$home/plugins" RABBITMQ_MNESIA_BASE="$home/data" \
        RABBITMQ_LOG_BASE="$home" RABBITMQ_LOGS=- rabbitmq-server >>"$home/log" 2>&1
    await "$home/log" grep -qs 'Server startup complete' "$home/log"
}

# Beside $work, since the server may run as another user. Its defaults flush every commit.
start_postgres() {
    postgres_directory=$(mktemp -d)
    BENCH_POSTGRES=$(tests/postgres/server.sh start "$postgres_directory")
    export BENCH_POSTGRES
}
