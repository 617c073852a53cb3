# shellcheck shell=bash
# Bash completion for mqport. The program reads the line and quotes its answers, so no name is evaluated here.

_mqport() {
    local answer
    mapfile -t answer < <(command "${1/#\~\//"$HOME"/}" --internal-completion \
        "${COMP_LINE:0:COMP_POINT}" "${COMP_LINE:COMP_POINT}" "$2" 2>/dev/null </dev/null)
    COMPREPLY=("${answer[@]:1}")
    case ${answer[0]-} in
        files) compopt -o default ;;
        folders) compopt -o dirnames ;;
    esac
}

complete -F _mqport mqport
