#!/usr/bin/env bash
# man_pages.sh MQPORT FOLDER: each command has a page, and the page shows what its --help does.
set -euo pipefail
mqport=$1
pages=$2
# shellcheck source=tests/skip.sh
source "$(dirname "${BASH_SOURCE[0]}")/../skip.sh"
command -v groff >/dev/null || skip "groff is not installed"

fail() {
    echo "$*" >&2
    exit 1
}

# check_page NAME, with the help on standard input.
check_page() {
    local shown wanted found=0
    shown=$(gzip -dcf "$pages/$1".1* | groff -man -ww -Tutf8 -P-cbou -rLL=300n 2>&1)
    [[ $shown != *warning:* ]] || fail "groff warns of $1: $shown"
    # The options, and the lines of the example.
    while IFS= read -r wanted; do
        [[ $shown == *" $wanted"[$' \n']* ]] || fail "The page $1 lacks: $wanted"
        found=$((found + 1))
    done < <(sed -nE -e '/^Example:/,$s/^  //p' -e 's/^  (-h,)?(--?[A-Za-z=-]+).*/\2/p')
    ((found >= 2)) || fail "The help of $1 was not understood."
}

mapfile -t commands < <("$mqport" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+) .*/\1/p')
((${#commands[@]} > 20)) || fail "The list of commands was not understood."
"$mqport" --help | check_page mqport
for command in "${commands[@]}"; do "$mqport" "$command" --help | check_page "mqport-$command"; done
for wrapper in c++ cc; do
    MQPORT_CXX=true MQPORT_CC=true "$mqport-$wrapper" --help | check_page "mqport-$wrapper"
done
