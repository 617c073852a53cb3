#!/usr/bin/env bash
# describe.sh CHECKOUT BUILD_FOLDER DISPID_PROGRAM: prints what a compiled program relies on, one fact a line.
set -euo pipefail
export LC_ALL=C
here=$(dirname "${BASH_SOURCE[0]}")
checkout=$1 build=$2 dispids=$3
library=$build/libmqport.so
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folders=("$checkout"/{include,shim/include,shim/win32/include} "$build"/{include,win32/include})

includes() { printf '#include <%s>\n' windows.h mq.h mqoai.h mqport/distribution_list.h "$@"; }

# A program that was linked before symbols had versions binds to the default one, which has @@.
symbols() {
    readelf --dynamic "$library" | sed -n 's/.*(SONAME).*\[\(.*\)\]/soname \1/p'
    nm --dynamic --defined-only "$library" | awk '
        $2 == "A" || $3 ~ /^_ZNK?6mqport5admin/ { next }
        { count = split($3, parts, /@+/) }
        count == 1 || $3 ~ /@@/ { print "symbol", parts[1] }
        count == 2 { print "version", parts[1], parts[2] }'
}

guids() {
    local name numbers
    includes | g++ -E -P -x c "${folders[@]/#/-I}" - | tr -d '\n' | tr ';' '\n' |
        sed -n 's/.*static const GUID \(\w*\) .*= *{\(.*\)/\1 \2/p' | tr '{},' '   ' |
        while read -r name numbers; do
            # shellcheck disable=SC2086 # Eleven words.
            printf 'guid %s %08X-%04X-%04X-%02X%02X-%02X%02X%02X%02X%02X%02X\n' "$name" $numbers
        done
}

# The compiler's debugging information has every size, offset, slot and enumerator.
layouts() {
    includes comdef.h mqport/testing.hpp mqport/wrapper.hpp |
        g++ -std=c++20 -S -gdwarf-4 -fno-eliminate-unused-debug-types -femit-class-debug-always \
            -x c++ "${folders[@]/#/-I}" - -o "$scratch/headers.s"
    g++ -c "$scratch/headers.s" -o "$scratch/headers.o"
    grep -E '^\s*\.file [0-9]' "$scratch/headers.s" | grep -F "${folders[@]/#/-e\"}" >"$scratch/our_files"
    readelf --debug-dump=info "$scratch/headers.o" | awk -f "$here/layouts.awk" "$scratch/our_files" - | c++filt
}

{
    symbols
    guids
    layouts
    "$dispids" "$checkout/idl/mqoa.idl"
} | sort -u
