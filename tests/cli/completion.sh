#!/usr/bin/env bash
# completion.sh MQPORT: presses Tab in an interactive bash, and checks the words that the command then gets.
# shellcheck disable=SC2016,SC1003 # The lines are for that other bash to read.
set -euo pipefail
script=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../src/cli" && pwd)/completion.sh
PATH=$(dirname "$1"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_DATA_HOME='' MQPORT_STORE=$scratch/store MQPORT_COMPUTER_NAME=here INPUTRC=/dev/null TERM=dumb

odd='odd $(touch ran) `touch ran` it'\''s!'
for queue in orders jobs "$odd" "ends'" '.\public' 'a=b:c' '.\private$\DL=x'; do mqport create "$queue"; done
mqport send jobs one
mqport move jobs 'jobs;poison' >/dev/null
mqport send 'warehouse\private$\stock' one
mqport create elsewhere --store 'other store'
mkdir backups
touch backup.txt 'my file'

keys=() expected=()
# completes KEYS LAST_WORD, where ⇥ is Tab and ← goes back a letter.
completes() {
    local typed=${1//⇥/$'\t'}
    keys+=("mqport ${typed//←/$'\002'}")
    expected+=("$2")
}

completes 'rece⇥' receive
completes '--store x --json pur⇥' purge
completes '--v⇥' --version
completes 'send orders --reco⇥' --recoverable
completes 'list --reco⇥' --reco
completes 'send orders -- --reco⇥' --reco
completes 'send orders --ack full-rec⇥' full-receive
completes 'send orders --ack=nack-rea⇥' --ack=nack-reach-queue
completes 'peek orders --class NACK_PU⇥' NACK_PURGED
completes 'config al⇥' aliases
completes 'send orders --label ord⇥' ord
completes 'send orders ord⇥' ord

completes 'send orders --file my⇥' 'my file'
completes 'import orders my⇥' 'my file'
completes 'import --all my⇥' 'my file'
completes 'run -e x my⇥' 'my file'
completes 'restore back⇥' backups/
completes 'list --store=back⇥' --store=backups/
completes 'peek <my⇥ ord⇥' orders
completes 'peek 2>/dev/null ord⇥' orders
completes 'move 2 >/dev/null jobs ord⇥' ord

completes 'peek ord⇥' orders
completes 'peek ORD⇥' ORDers
completes 'move orders jobs\;p⇥' 'jobs;poison'
completes 'send orders --admin-queue=ord⇥' --admin-queue=orders
completes 'create-list jobs ord⇥' orders
completes 'peek a=b:⇥' 'a=b:c'
completes 'peek .\\pu⇥' '.\public'
completes 'peek .\\private\$\\D⇥' '.\private$\DL=x'
completes 'peek orders\;⇥' 'orders;journal'
completes 'peek system\⇥j⇥' 'system$;journal'
completes 'peek "DIRECT=OS:w⇥' 'DIRECT=OS:warehouse\private$\stock'
completes 'peek DIRECT=OS:w⇥' 'DIRECT=OS:warehouse\private$\stock'
completes "peek ends''⇥" "ends'"
completes "peek ends'⇥" "ends'"
for quote in '' \' \"; do
    completes "peek ${quote}odd⇥" "$odd"
    completes "peek ${quote}end⇥" "ends'"
    completes "peek ${quote}sys⇥j⇥" 'system$;journal'
    completes "pause ${quote}ware⇥" 'warehouse\private$\stock'
done

completes 'peek --store other\ store els⇥' elsewhere
completes 'peek --store="other store" els⇥' elsewhere
completes '--store ~/other\ store peek els⇥' elsewhere
completes 'peek --store "$HOME/other store" els⇥' elsewhere
completes $'peek els --store o*e←←←←←←←←←←←←⇥\013' elsewhere
completes 'peek --store absent ord⇥' ord
completes $'peek --store "$(touch ran)" ord⇥\025mqport unchanged' unchanged

# Readline edits lines from a pipe as it does those from a terminal.
{
    printf 'source %q\n' "$script"
    echo 'mqport() { cat <<<"${!#}" >>got; }'
    printf '%s\n' "${keys[@]}"
    printf 'unset MQPORT_STORE\nmqport peek ord\t\n'
} | bash --norc --noprofile -i >screen 2>&1
diff <(printf '%s\n' "${expected[@]}" ord) got
for made in ran absent .local; do
    if [[ -e $made ]]; then
        echo "Completing made \"$made\"." >&2
        exit 1
    fi
done
