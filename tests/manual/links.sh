#!/usr/bin/env bash
# links.sh PAGE: checks that each relative link leads to a file, and to a heading in it.
set -euo pipefail
page=$1

prose_of() {
    awk '/^ *```/ { in_block = !in_block; next } !in_block' "$1"
}

# As GitHub makes them.
anchors_of() {
    prose_of "$1" | sed -n 's/^#\+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

failed=0
while IFS='#' read -r file anchor; do
    target=$page
    if [[ $file ]]; then target=$(dirname "$page")/$file; fi
    if [[ ! -e $target ]] || { [[ $anchor ]] && ! grep -qxF -- "$anchor" <(anchors_of "$target"); }; then
        echo "$page: The link to $file${anchor:+#}$anchor leads nowhere." >&2
        failed=1
    fi
done < <(prose_of "$page" | grep -oP '\]\(\K[^):]+(?=\))')
exit $failed
