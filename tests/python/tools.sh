# shellcheck shell=bash
# Which Python the tests use. Sourced after tests/skip.sh.

# find_python MODULE...: sets `python` to one that has those modules, or skips. PYTHON names the only one to try.
find_python() {
    local candidates=(/usr/bin/python3 python3)
    local check='import sys, importlib.util as u; sys.exit(sys.version_info < (3, 9) or not all(map(u.find_spec, sys.argv[1:])))'
    if [[ -n ${PYTHON:-} ]]; then candidates=("$PYTHON"); fi
    for python in "${candidates[@]}"; do
        if "$python" -c "$check" "$@" 2>/dev/null; then return; fi
    done
    skip "Python 3.9 or later was not found with these modules: $*"
}
