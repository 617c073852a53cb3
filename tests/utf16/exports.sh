#!/usr/bin/env bash
# exports.sh LIBMQPORT LIBMQRT_DLL: the second has every MQ function of the first, and one more.
# dlsym would find a missing one in the first, which would misread its text.
set -euo pipefail
export LC_ALL=C

exported() {
    nm --dynamic --defined-only "$1" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }'
}

diff <({ exported "$1" | grep '^MQ' && echo MQPortGetErrorText; } | sort) <(exported "$2" | sort)
