#!/usr/bin/env bash
# refused.sh TABLE COMPILER FLAG...: compiles TABLE as C++. It wants an error on each line that ends in
# `// refused: PATTERN`, whose text matches the pattern, and on no other.
set -euo pipefail
source=$1
shift
errors=$(LC_ALL=C "$@" -std=c++20 -fsyntax-only -x c++ "$source" 2>&1 | grep -E 'error: |note: in expansion' || true)

# An error inside a macro belongs to the line that used the macro.
awk -F: -v table="$source" '
    NR == FNR { if (sub(/.*\/\/ refused: /, "")) wanted[FNR] = $0; next }
    /error: / { text = $0; sub(/.*error: /, "", text) }
    $1 == table {
        if (!($2 in wanted)) { print "Unexpected: " $0; failed = 1 }
        else if (text ~ wanted[$2]) seen[$2] = 1
        else other[$2] = text
    }
    END {
        for (line in wanted) {
            ++count
            if (!(line in seen)) { print "Line " line " has no error like \"" wanted[line] "\". " other[line]; failed = 1 }
        }
        print count " forms were checked."
        exit failed || !count
    }' "$source" - <<<"$errors"
