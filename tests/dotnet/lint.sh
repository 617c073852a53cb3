#!/usr/bin/env bash
# Checks the style of all the C#. With --fix, corrects it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tests/dotnet/tools.sh
source tests/dotnet/tools.sh

mode=(--verify-no-changes)
if [[ ${1:-} == --fix ]]; then mode=(); fi
dotnet format src/dotnet "${mode[@]}"
# Loading a project takes most of the time, so the rest is checked as plain files.
for folder in tests samples; do dotnet format whitespace $folder --folder "${mode[@]}"; done
