#!/usr/bin/env bash
# Checks the style of all the C#. With --fix, corrects it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/dotnet/tools.sh
source tests/dotnet/tools.sh

mode=(--verify-no-changes)
if [[ ${1:-} == --fix ]]; then mode=(); fi
for project in src/dotnet tests/dotnet tests/bench/dotnet; do dotnet format "$project" "${mode[@]}"; done
dotnet format whitespace samples --folder "${mode[@]}"
