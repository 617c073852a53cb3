#!/usr/bin/env bash
# self_check.sh PREFIX: a page that is wrong in each way must fail, and say why.
set -euo pipefail
run=$(dirname "${BASH_SOURCE[0]}")/run
prefix=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fence='```'

# refused REASON LINE...
refused() {
    local said
    printf '%s\n' '# Page' "${@:2}" >"$scratch/page.md"
    if said=$("$run" "$prefix" "$scratch/page.md" 2>&1) || [[ $said != *"$1"* ]]; then
        echo "This page was not refused with \"$1\": ${*:2}: $said" >&2
        exit 1
    fi
}

refused 'but it printed' "${fence}console" '$ echo two teas' 'two ... coffees' "$fence"
refused 'but it printed' "${fence}console" '$ echo two teas' '*' "$fence"
refused 'but it printed' "${fence}console" '$ echo two teas' "$fence"
refused 'but it printed' '<!-- numbers vary -->' "${fence}console" '$ echo 2 teas' '3 coffees' "$fence"
refused 'This fails' "${fence}sh" 'mqport receive missing' 'true' "$fence"
refused 'This succeeds' '<!-- fails -->' "${fence}sh" 'true' "$fence"
refused 'Nothing runs this block' "${fence}cpp" 'int main() {}' "$fence"
refused 'No command uses a.cpp' "${fence}cpp" '// a.cpp' "$fence"
refused 'does not read this page' '<!-- run by tests/run -->' "${fence}cpp" 'int n;' "$fence"
refused 'other.md leads nowhere' '[Other](other.md)'
refused '#other leads nowhere' '[Page](#page), [other](#other)'
