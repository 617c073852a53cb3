#!/usr/bin/env bash
# examples.sh PAGE: runs its blocks here, as tests/manual/run describes. They share this shell, hence the prefixes.
set -uo pipefail
page_path=$1
page_checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
page_output=$HOME/output
page_commands=0
page_unused=()
trap 'jobs -p | xargs -r kill 2>/dev/null; wait' EXIT

page_fail() {
    printf '%s:%s: %s\n' "$page_path" "$page_place" "$1" >&2
    exit 1
}

# page_run COMMAND succeeds|fails
page_run() {
    local outcome=succeeds file still_unused=()
    # A new file each time, since a server that an earlier command started may still write to the old one.
    rm -f "$page_output"
    eval "$1" >"$page_output" 2>&1 || outcome=fails
    [[ $outcome == "$2" ]] || page_fail "This $outcome: $1"$'\n'"$(<"$page_output")"
    ((++page_commands))
    for file in "${page_unused[@]}"; do
        [[ $1 == *"$file"* || ($file == CMakeLists.txt && $1 == cmake*) ]] || still_unused+=("$file")
    done
    page_unused=("${still_unused[@]}")
}

page_expect() {
    local blur='' pattern
    if [[ $page_mark == *'<!-- numbers vary -->' ]]; then blur='s/(^| )[0-9][^ ]*/\10/g; s/ +/ /g'; fi
    pattern=$(sed -E -e "$blur" -e 's/[^[:alnum:]]/\\&/g' -e 's/\\\.\\\.\\\./*/g' <<<"$1")
    # shellcheck disable=SC2053  # It is a pattern.
    [[ $(sed -E "$blur" "$page_output") == $pattern ]] ||
        page_fail $'The page shows:\n'"$1"$'\nbut it printed:\n'"$(<"$page_output")"
}

# page_run_block console|sh succeeds|fails
page_run_block() {
    local page_at=0 page_command page_shown page_outcome
    while ((page_at < ${#page_block[@]})); do
        page_command=${page_block[page_at++]} page_shown='' page_outcome=succeeds
        if [[ $1 == console ]]; then
            [[ $page_command == '$ '* ]] || page_fail "A console block starts with a command."
            page_command=${page_command#'$ '}
            while [[ ${page_block[page_at]-'$ '} != '$ '* ]]; do page_shown+=${page_block[page_at++]}$'\n'; done
        fi
        if ((page_at == ${#page_block[@]})); then page_outcome=$2; fi
        page_run "$page_command" "$page_outcome"
        if [[ $1 == console ]]; then page_expect "$page_shown"; fi
    done
}

page_save_block() {
    [[ ${page_block[0]} =~ ^(//|#|\'|/\*)\ ([A-Za-z0-9_]+\.[a-z]+)(\ \*/)?$ ]] ||
        page_fail "Nothing runs this block. Name its file in its first line, or say why it is not run."
    page_unused+=("${BASH_REMATCH[2]}")
    printf '%s\n' "${page_block[@]}" >>"${BASH_REMATCH[2]}"
}

# page_take_block LANGUAGE
page_take_block() {
    if [[ $page_mark =~ '<!-- run by '(.+)' -->' ]]; then
        grep -qF "${page_path##*/}" "$page_checkout/${BASH_REMATCH[1]}" || page_fail "That test does not read this page."
    elif [[ $page_mark == *'<!-- not run: '?*' -->' || $1 == text ]]; then
        return
    elif [[ $1 != console && $1 != sh ]]; then
        page_save_block
    elif [[ $page_mark == *'<!-- fails -->' ]]; then
        page_run_block "$1" fails
    else
        page_run_block "$1" succeeds
    fi
}

mapfile -t page_lines <"$page_path"
for ((page_next = 0; page_next < ${#page_lines[@]}; page_next++)); do
    page_place=$((page_next + 1))
    if [[ ${page_lines[page_next]} =~ ^'<!-- setup: '(.+)' -->'$ ]]; then
        page_run "${BASH_REMATCH[1]}" succeeds
    elif [[ ${page_lines[page_next]} =~ ^(\ *)'```'(.*) ]]; then
        page_indent=${BASH_REMATCH[1]} page_language=${BASH_REMATCH[2]} page_block=()
        page_mark=${page_lines[page_next - 1]}
        while ((++page_next)) && [[ ${page_lines[page_next]} != "$page_indent"'```' ]]; do
            page_block+=("${page_lines[page_next]#"$page_indent"}")
        done
        page_take_block "$page_language"
    fi
done
((${#page_unused[@]} == 0)) || page_fail "No command uses ${page_unused[*]}."
echo "${page_path##*/}: $page_commands commands in $SECONDS s"
