#!/usr/bin/env bash
# A dotnet that is too old, or broken, fails a build only if the package was asked for.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Empty libraries stand for the real ones, which take minutes to compile.
echo 'int nothing;' >empty.c
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(mqport VERSION 0.1.0 LANGUAGES C)
add_library(mqport SHARED empty.c)
add_library(mqport_utf16 SHARED empty.c)
install(TARGETS mqport)
add_subdirectory("$checkout/src/dotnet" src/dotnet)
END

# installs SDK_VERSION CHOICE: with a dotnet that can do nothing but give that version.
installs() {
    # shellcheck disable=SC2016  # The $1 is the stand-in's.
    printf '#!/bin/sh\n[ "$1" = --list-sdks ] && echo "%s [/sdk]"\n' "$1" >dotnet
    chmod +x dotnet
    {
        "${CMAKE:-cmake}" -S . -B build -DMQPORT_DOTNET="$scratch/dotnet" -DMQPORT_BUILD_DOTNET="$2" &&
            "${CMAKE:-cmake}" --build build && DESTDIR='' "${CMAKE:-cmake}" --install build --prefix prefix
    } >log 2>&1
}

while read -r version choice expected words; do
    if installs "$version" "$choice" </dev/null; then result=passes; else result=fails; fi
    if [[ $result != "$expected" || -e prefix/lib/mqport/dotnet/Mqport.Messaging.dll ]] || ! grep -qF "$words" log; then
        cat log
        echo "With SDK $version and $choice, the build $result. Expected: it $expected, and says '$words'." >&2
        exit 1
    fi
done <<END
6.0.428 AUTO passes no .NET SDK
6.0.428 ON fails no .NET SDK
10.0.100 AUTO passes was not built
8.0.100 ON fails was not built
8.0.100 OFF passes Install
END
