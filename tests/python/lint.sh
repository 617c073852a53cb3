#!/usr/bin/env bash
# Checks the layout, the lint and the types of all the Python, without the library. --fix mends what ruff can first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=cmake/packages.sh
source cmake/packages.sh

require_packages mypy python3-pytest
require_conda ruff ruff=0.16.9
folder=build-ci/python
configure $folder -DMQPORT_BUILD_COMMAND=OFF -DMQPORT_BUILD_SAMPLES=OFF
build $folder --target mqport_python_files

settings=src/python/pyproject.toml
mapfile -t clients < <(find samples tests -name node_modules -prune -o -name '*.py' -print)
export RUFF_NO_CACHE=true
if [[ ${1:-} == --fix ]]; then
    ruff check --config $settings --fix-only src/python "${clients[@]}"
    ruff format --config $settings src/python "${clients[@]}"
fi

status=0
ruff check --config $settings src/python "${clients[@]}" || status=1
ruff format --config $settings --check src/python "${clients[@]}" || status=1
# The build's copy of the package, since it has the generated modules. Debian's mypy sees Debian's pytest.
/usr/bin/mypy --config-file $settings --cache-dir $folder/mypy $folder/python "${clients[@]}" || status=1
exit "$status"
