# shellcheck shell=bash
# Sourced by the scripts that run dotnet.

# shellcheck source=tests/skip.sh
source "$(dirname "${BASH_SOURCE[0]}")/../skip.sh"
if ! dotnet --list-sdks 2>/dev/null | grep -E '^([89]|[1-9][0-9]+)\.' >/dev/null; then
    skip "no .NET SDK of version 8 or later was found" "Put its dotnet on the PATH."
fi

# The SDK asks no server for anything, and leaves no process behind.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false MSBUILDDISABLENODEREUSE=1
export UseSharedCompilation=${UseSharedCompilation:-false}
