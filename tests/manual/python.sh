#!/usr/bin/env bash
# python.sh PREFIX PAGE: as tests/manual/run, with a python3 that has pytest.
set -euo pipefail
folder=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=tests/skip.sh
source "$folder/../skip.sh"
# shellcheck source=tests/python/tools.sh
source "$folder/../python/tools.sh"

find_python pytest
PATH=$(dirname "$(command -v "$python")"):$PATH exec "$folder/run" "$@"
