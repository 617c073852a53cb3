#!/usr/bin/env bash
# check.sh snapshot COMMAND...: COMMAND prints every line of snapshot.txt, and perhaps more.
# check.sh exports LIBRARY OBJECT...: the library exports what its objects mark, and binds to itself.
set -euo pipefail
export LC_ALL=C
status=0

# refuse PROBLEM LINES: fails the test if there are any lines.
refuse() {
    if [[ -n $2 ]]; then
        printf '%s\n%s\n' "$1" "$2" >&2
        status=1
    fi
}

check_snapshot() {
    local today lost
    today=$("$@")
    lost=$(comm -23 "$(dirname "${BASH_SOURCE[0]}")/snapshot.txt" - <<<"$today")
    refuse "These were released, and are now lost or changed:" "$lost"
}

check_exports() {
    local library=$1 table exported marked relocated
    table=$(nm --dynamic --defined-only "$library" | awk '$2 != "A" { print $3, $2 }')
    exported=$(awk '{ sub(/@.*/, "", $1); print $1 }' <<<"$table" | sort -u)
    # The standard library and Boost mark their inline code too, which is weak and not in our namespaces.
    marked=$(readelf --syms --wide "${@:2}" | awk '
        $6 != "DEFAULT" || $7 == "UND" || $5 == "LOCAL" { next }
        $5 == "GLOBAL" && $8 !~ /^__/ || $8 ~ /^_Z(T[ISV])?N?K?(6mqport|[0-9]+_com_)/ { print $8 }' | sort -u)
    relocated=$(readelf --relocs --wide "$library" | awk '{ sub(/@.*/, "", $5); print $5 }' | sort -u)

    refuse "These are marked MQPORT_API, but are not in cmake/exports.map:" \
        "$(comm -23 <(echo "$marked") <(echo "$exported"))"
    refuse "These are exported, but are not ours:" "$(comm -13 <(echo "$marked") <(echo "$exported"))"
    refuse "A program that defines one of these replaces it inside the library:" \
        "$(comm -12 <(echo "$relocated") <(echo "$exported"))"
    refuse "These are variables, and the library would not see a program's copy of one:" \
        "$(awk '$2 !~ /^[TW]$/ && $1 !~ /^_ZT[ISV]/' <<<"$table")"
    refuse "MQPORT_PRIVATE is for mqport::admin, all of it and nothing else:" \
        "$(awk '($1 ~ /@MQPORT_PRIVATE$/) != ($1 ~ /^_ZNK?6mqport5admin/)' <<<"$table")"
}

"check_$1" "${@:2}"
((status == 0))
