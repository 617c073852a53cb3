# shellcheck shell=bash

# skip REASON [ADVICE]: ends a test whose tools are missing. CI sets MQPORT_TEST_NO_SKIPS, which makes that a failure.
skip() {
    if [[ -n ${MQPORT_TEST_NO_SKIPS:-} ]]; then
        echo "No test may be skipped, but $1." >&2
        exit 1
    fi
    echo "Skipped: $1. ${2:-On Debian 12, tests/run installs what is needed.}"
    exit 77
}
