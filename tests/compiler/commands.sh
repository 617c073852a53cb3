#!/usr/bin/env bash
# commands.sh FOLDER: uses the mqport-c++ and mqport-cc in FOLDER as a build would.
set -euo pipefail
export PATH=$1:$PATH LC_ALL=C
unset LD_LIBRARY_PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Line $LINENO failed. The last log was:"; cat log' ERR
cd "$scratch"
mkdir -p "temporary files" "my src/Sub" Inc
export TMPDIR="$scratch/temporary files"
touch log

# fails PATTERN COMMAND...
fails() { if "${@:2}" >log 2>&1; then return 1; else grep -q -e "$1" log; fi; }
names_no_copy() { ! grep -a 'mqport-[0-9]*-[0-9]' "$@"; }

printf '#pragma once\r\nstruct Sizes { unsigned long length; long next; };\r\n\032' | iconv -t UTF-16 >Inc/Sizes.H
echo '#include <sizes.h>' >"my src/Sub/Names.h"
cat >"my src/Tool.C" <<'END'
#include <Windows.h>
#include "sub\names.h"
#include "..\INC\\sizes.h"
int other(void);
void main() {
    WCHAR name[64];
    struct Sizes sizes = {64, -1};
    if (!GetComputerNameW(name, &sizes.length) || sizes.length != wcslen(name) || sizes.next != -1) exit(1);
    printf("%s:%d %d\n", __FILE__, __LINE__, other());
}
END
echo 'int other(void) { return 7; }' >other.c
printf '%s\r\n' '"my src/Tool.C"' other.c '-I inc' >arguments

# Several sources, a response file, and what the outputs name.
mqport-cc @arguments -g -MMD -c --explain 2>log
grep -q '^my src/Tool.C:5: void main' log
grep -q 'my\\ src/Tool.C' Tool.d
grep -q 'Inc/Sizes.H' Tool.d
mqport-cc Tool.o other.o -o tool
[[ $(./tool) == 'my src/Tool.C:9 7' ]]
mqport-cc @arguments -MM >rules
mqport-cc @arguments -E >preprocessed
grep -q ' my\\ src/Tool.C' rules
grep -q '"my src/Sub/Names.h"' preprocessed
names_no_copy Tool.d other.d Tool.o tool rules preprocessed

# An #include that cannot be followed gets a warning, and the lines after it keep their numbers.
printf '%s\n' '#define NAME(x) #x' '#include NAME(stddef.h)' '_Static_assert(__LINE__ == 3, "");' >hidden.c
mqport-cc -c hidden.c 2>log
grep -q '^hidden.c:2:.*keeps a 64-bit long' log

# The user's -std wins unless it is too old for the headers.
[[ $(echo __STDC_VERSION__ | mqport-cc -std=c11 -E -P - | tail -n 1) == 201112L ]]
[[ $(echo __cplusplus | mqport-c++ -std=c++98 -E -P -x c++ - | tail -n 1) == 202002L ]]

# The attributes that dialect.txt cannot have beside its own, and an #import that is not compiled.
cat >raw.cpp <<'END'
#ifdef NEVER
#import "msado15.dll"
#import "mqoa.tlb"
#endif
#import "libid:D7D6E071-DCCD-11D0-AA4B-0060970DEBAE" raw_interfaces_only
static_assert(__LINE__ == 6);
HRESULT open(MSMQ::IMSMQQueueInfoPtr info, MSMQ::IMSMQQueue** queue) {
    return info.CreateInstance(MSMQ::CLSID_MSMQQueueInfo) | info->Open(MSMQ::MQ_SEND_ACCESS, 0, queue);
}
END
mqport-c++ -w -fsyntax-only raw.cpp

# Errors and warnings.
printf 'void main() {\n__try { } __finally { }\n}\n' >guarded.c
fails '^guarded.c:2:.*__try needs Windows' mqport-cc -c guarded.c
printf '\n// \351\n' >latin.c
fails '^latin.c:2:.*-finput-charset' mqport-cc -c latin.c
mqport-cc -finput-charset=windows-1252 -c latin.c
echo 'int* widen(char* bytes) { return (int*)bytes; }' >cast.c
fails 'cast-align' mqport-cc -Werror -c cast.c
fails '^mqport-cc: error: -o needs a value$' mqport-cc other.c -o
fails '^mqport-cc: error: cannot run absent' env MQPORT_CC=absent mqport-cc -c guarded.c

# $CC names the wrapper: by a link, behind another program, or inside a script.
ln -s "$1/mqport-cc" link
printf '#!/bin/sh\nexec mqport-cc "$@"\n' >script
chmod +x script
for compiler in mqport-cc "./link -O2" "env $1/mqport-cc" ./script; do
    [[ $(MQPORT_CC='' CC=$compiler mqport-cc --version) == "$(cc --version)" ]]
done

# The compiler's status, and a signal while it runs.
printf '#!/bin/sh\nexit 42\n' >failing-gcc
# shellcheck disable=SC2016
printf '#!/bin/sh\nkill $PPID\nexec sleep 60\n' >killing-gcc
chmod +x ./*-gcc
[[ $(MQPORT_CC=./failing-gcc mqport-cc -c guarded.c || echo $?) == 42 ]]
[[ $(MQPORT_CC=./killing-gcc mqport-cc -c guarded.c || echo $?) == 143 ]]
[[ -z $(ls -A "$TMPDIR") ]]
