#!/usr/bin/env bash
# check.sh BUILD_FOLDER LIBDIR: installs, moves the result, and uses it as a stranger's project would.
set -euo pipefail
client=$(cd "$(dirname "${BASH_SOURCE[0]}")/client" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/moved
libdir=$prefix/$2

fail() {
    echo "$*" >&2
    exit 1
}

DESTDIR='' "$CMAKE" --install "$1" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$prefix"

[[ -e $libdir/libmqport.so.0 ]] || fail "The library has no versioned name."
[[ ! -e $prefix/include/windows.h ]] || fail "windows.h is on every program's include path."
if grep -rl MQPORT_HIDDEN --include='*.hpp' "$prefix"; then fail "Those internal headers were installed."; fi

exported=$(nm --dynamic --defined-only --demangle "$libdir/libmqport.so" | cut -d ' ' -f 3-)
if grep -Ev '^(\w+$|((typeinfo|typeinfo name|vtable) for )?(mqport::|_com_))' <<<"$exported"; then
    fail "Those exported symbols are not ours."
fi

echo "With find_package:"
"$CMAKE" -S "$client" -B "$scratch/build" -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING
"$CMAKE" --build "$scratch/build"
"$scratch/build/client"

echo "With pkg-config:"
flags_text=$(PKG_CONFIG_LIBDIR=$libdir/pkgconfig PKG_CONFIG_PATH='' pkg-config --cflags --libs mqport)
read -ra flags <<<"$flags_text"
"$CXX" -std=c++20 -Wall -Wextra -Werror "$client/client.cpp" "${flags[@]}" -o "$scratch/cpp_client"
"$CC" -std=c11 -Wall -Wextra -Werror "$client/client.c" "${flags[@]}" -o "$scratch/c_client"
LD_LIBRARY_PATH=$libdir "$scratch/cpp_client"
LD_LIBRARY_PATH=$libdir "$scratch/c_client"
