#!/usr/bin/env bash
# check.sh BUILD_FOLDER: uses the installed package outside the checkout, as a stranger's project would.
set -euo pipefail
folder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$folder/../../.." && pwd)
# shellcheck source=tests/dotnet/tools.sh
source "$folder/../tools.sh"

build=$(cd "${1:?name the build folder}" && pwd)
scratch=$(mktemp -d)
worker=''
trap 'if [[ $worker ]]; then kill -9 "$worker"; fi; rm -rf "$scratch"' EXIT
cd "$scratch"
unset LD_LIBRARY_PATH
export NUGET_PACKAGES=$scratch/packages DOTNET_CLI_HOME=$scratch MQPORT_STORE=$scratch/store
# This keeps dotnet from asking a server.
cp "$checkout/src/dotnet/nuget.config" .

fail() {
    echo "$*" >&2
    exit 1
}

# expect TEXT COMMAND...
expect() {
    local printed
    printed=$("${@:2}") || fail "${*:2} failed: $printed"
    [[ $printed == "$1" ]] || fail "${*:2} printed '$printed', not '$1'."
}

script() {
    "$build/mqport" run "$folder/order_client.vbs" "$@"
}

# start_worker LINES: returns once it has printed that many.
start_worker() {
    local i
    exec 3< <(exec dotnet published/shop.dll)
    worker=$!
    for ((i = 0; i < $1; i++)); do read -r -t 60 -u 3 || fail "The worker stopped after $i lines."; done
}

kill_worker() {
    kill -9 "$worker"
    wait "$worker" 2>/dev/null || (($? == 128 + 9)) || fail "The worker had already ended."
    worker=''
}

DESTDIR='' "${CMAKE:-cmake}" --install "$build/src/dotnet" --prefix "$scratch/prefix" >/dev/null
installed=$scratch/prefix/lib/mqport/dotnet
[[ -e $installed/Mqport.Messaging.dll ]] || fail "The package was not built. Building mqport_dotnet says why."
dotnet new console --output shop --no-update-check --no-restore
dotnet add shop package Mqport.Messaging --source "$installed"
if grep -rlF -e "$checkout/" -e "$build/" --exclude='*.so*' prefix packages; then fail "Those files name a folder."; fi

echo "== The manual's examples, with dotnet run"
awk '/^```/ { copying = ($0 == "```csharp"); next } copying' "$checkout/docs/dotnet.md" >examples.txt
{ grep '^using [A-Za-z.]*;' examples.txt | sort -u; grep -v '^using [A-Za-z.]*;' examples.txt; } >shop/Program.cs
# Nothing has loaded the library yet, so .NET must find it for this declaration.
cat >shop/OwnImport.cs <<'END'
static class OwnImport
{
    [System.Runtime.InteropServices.DllImport("mqrt.dll")]
    static extern int MQCloseQueue(nint queue);

    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Call() => Console.WriteLine($"{MQCloseQueue(0):X}");
}
END
MQPORT_STORE=$scratch/manual expect $'C00E0007\ntwo teas\nReachQueueTimeout' dotnet run --project shop

echo "== The sample worker, with dotnet publish"
rm shop/OwnImport.cs
cp "$checkout/samples/worker.cs" shop/Program.cs
dotnet publish shop --output published --verbosity quiet -warnaserror
rm -r packages prefix
start_worker 1
if grep -E '/libmq(port|rt)' "/proc/$worker/maps" | grep -vF /published/; then fail "Those are not the package's."; fi
kill_worker

"$build/tests/dotnet/order_client" send 1 200
script send {201..400} coffee
for lines in 2 3 5 8 13 21 34; do
    start_worker "$lines"
    kill_worker
done
(($(script count orders) > 0)) || fail "The work was done before the last kill."
start_worker 1
cat <&3 >/dev/null &
{ "$build/tests/dotnet/order_client" read 200; script read invoices 200; } | sort >invoices.txt
for teas in {1..400}; do echo "order $teas: $((teas * 3)) euros"; done | sort | diff - invoices.txt
expect $'order coffee: coffee\nafter 3 attempts' script read poison 1
kill_worker
for queue in orders invoices poison; do expect 0 script count $queue; done

echo "== A library that is missing"
rm published/runtimes/*/native/libmqport.so.0
# The system may have a copy.
if [[ $(PATH=$PATH:/sbin ldconfig -p) != *libmqport.so.0* ]]; then
    said=$(ulimit -c 0; timeout 60 dotnet published/shop.dll 2>&1) || true
    [[ $said == *"apt-get install"*"libmqport.so.0: cannot open"* ]] || fail "It does not say what to install: $said"
fi
