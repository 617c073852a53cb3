#!/usr/bin/env bash
# check.sh prefix|deb|python|fetch BUILD_FOLDER LIBDIR: uses mqport in that form, as a stranger's project would.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$checkout/tests/install/client" client
cp "$checkout"/samples/{import_client.cpp,completion_port.c} client

fail() {
    echo "$*" >&2
    exit 1
}

# build_and_run CMAKE_OPTION...
build_and_run() {
    # Whatever the environment asks for, since optimising a fetched library would take minutes.
    CFLAGS='' CXXFLAGS='' "$CMAKE" -S client -B build --log-level=WARNING -DCMAKE_BUILD_TYPE= "$@"
    "$CMAKE" --build build --parallel 2
    build/client
    build/import_client
}

# Comes last, since a skip ends the test.
use_from_python() {
    "$checkout/tests/install/python.sh" "$@"
}

# Sets `flags` to what pkg-config prints.
ask_pkg_config() {
    local text
    text=$(PKG_CONFIG_LIBDIR=$libdir/pkgconfig PKG_CONFIG_PATH='' pkg-config "$@")
    read -ra flags <<<"$text"
}

# check_help PREFIX: the manual, the man pages and bash completion.
check_help() {
    local file offered
    for file in README.md docs/command.md samples/import_client.cpp; do
        cmp "$checkout/$file" "$1/share/doc/mqport/$file"
    done
    if [[ ! -e $build/mqport ]]; then return; fi
    for file in mqport mqport-send mqport-c++ mqport-cc; do
        [[ $(gzip -dc "$1/share/man/man1/$file.1.gz") == .TH* ]] || fail "$file has no man page."
    done
    offered=$(COMP_LINE='mqport rece' COMP_POINT=11 bash -c \
        'source "$0/share/bash-completion/completions/mqport" && _mqport "$0/bin/mqport" rece && echo "$COMPREPLY"' "$1")
    [[ $offered == receive ]] || fail "Bash completion offers \"$offered\"."
}

check_prefix() {
    local prefix=$scratch/moved order strict=(-Wall -Wextra -Werror)
    libdir=$prefix/$1
    DESTDIR='' "$CMAKE" --install "$build" --prefix "$scratch/first" >/dev/null
    mv first "$prefix"

    [[ -e $libdir/libmqport.so.0 ]] || fail "The library has no versioned name."
    [[ ! -e $prefix/include/windows.h ]] || fail "windows.h is on every program's include path."
    if grep -rl MQPORT_HIDDEN --include='*.hpp' "$prefix"; then fail "Those internal headers were installed."; fi
    if grep -rIlF -e "$checkout/" -e "$scratch/first" "$prefix"; then fail "Those files name a folder."; fi
    check_help "$prefix"

    build_and_run -DCMAKE_PREFIX_PATH="$prefix"

    ask_pkg_config --cflags --libs mqport
    "$CC" -std=c11 "${strict[@]}" client/client.c "${flags[@]}" -o c_client
    ask_pkg_config --cflags --libs-only-L mqport-win32
    "$CXX" -std=c++20 "${strict[@]}" client/namespaced.cpp "${flags[@]}" -lmqoa -o namespaced
    "$CC" "${strict[@]}" client/completion_port.c "${flags[@]}" -lmqrt -o completion_port
    "$CXX" -std=c++20 "${strict[@]}" client/raw_calls.cpp "${flags[@]}" -lmqoa -o raw_calls
    for program in c_client namespaced completion_port raw_calls; do
        LD_LIBRARY_PATH=$libdir "./$program"
    done

    "$prefix/bin/mqport-cc" client/adapted.c -o adapted_c
    "$prefix/bin/mqport-c++" -x c++ client/adapted.c -o adapted_cpp
    for program in build/adapted adapted_c adapted_cpp; do "./$program"; done

    ask_pkg_config --cflags mqport
    [[ $("$CXX" -std=c++17 -fsyntax-only -Wfatal-errors client/client.cpp "${flags[@]}" 2>&1) == *-std=c++20* ]] ||
        fail "An older C++ is not told what it lacks."
    for order in -DOURS_FIRST -UOURS_FIRST; do
        "$CXX" -std=c++20 "${strict[@]}" "$order" -fsyntax-only client/neighbours.cpp "${flags[@]}"
    done

    use_from_python prefix "$prefix"
}

check_deb() {
    "$CPACK" --config "$build/CPackConfig.cmake" -B "$scratch/package"
    dpkg-deb --field package/mqport_*.deb Depends | grep libsqlite3 || fail "The package does not ask for SQLite."
    dpkg-deb --extract package/mqport_*.deb root
    if [[ -e $build/mqport ]]; then root/usr/bin/mqport --version; fi
    check_help "$scratch/root/usr"
    build_and_run -DCMAKE_PREFIX_PATH="$scratch/root/usr"
    use_from_python system "$scratch/root"
}

# The forms that only Python has: pip on a checkout, and the .pth file for /usr/local.
check_python() {
    DESTDIR=$scratch/root "$CMAKE" --install "$build/src/python" --prefix /usr/local >/dev/null
    mkdir -p "root/usr/local/$1"
    cp -L "$build/libmqport.so.0" "root/usr/local/$1"
    use_from_python checkout "$scratch/root/usr/local/$1"
    use_from_python system "$scratch/root"
}

check_fetch() {
    # A repository of its own, so that what is not yet committed is checked too.
    mkdir origin
    cp -R "$checkout"/{CMakeLists.txt,cmake,idl,include,shim,src} origin
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C origin init --quiet --initial-branch=main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit --quiet --message=test

    local absent=(--no-warn-unused-cli -DCMAKE_DISABLE_FIND_PACKAGE_{Catch2,CLI11,nlohmann_json,ICU,PostgreSQL}"=ON")
    "$CMAKE" -S client -B subdirectory --log-level=WARNING -DMQPORT_FOLDER="$scratch/origin" "${absent[@]}"
    build_and_run -DMQPORT_URL="file://$scratch/origin" "${absent[@]}"
    [[ $(MQPORT_STORE="postgresql:///?host=$scratch" build/import_client 2>&1) == *"built without libpq"* ]] ||
        fail "A build without libpq does not say what it lacks."
    grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt || fail "mqport chose the client's build type."
}

"check_$1" "$3"
