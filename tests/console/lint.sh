#!/usr/bin/env bash
# Checks the layout, the lint and the JSDoc types of the console's page and its tests. --fix mends the layout first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=cmake/packages.sh
source cmake/packages.sh
# shellcheck source=tests/console/tools.sh
source tests/console/tools.sh

require_node
PATH=$PWD/tests/console/node_modules/.bin:$PATH
shopt -s nullglob
scripts=(src/console/page/*.js tests/console/*.js)
layout=--check
if [[ ${1:-} == --fix ]]; then layout=--write; fi

status=0
prettier --config tests/console/package.json --log-level warn "$layout" "${scripts[@]}" src/console/page/*.{css,html} ||
    status=1
eslint --config tests/console/eslint.config.js --max-warnings 0 "${scripts[@]}" || status=1
tsc --project tests/console || status=1
exit "$status"
