#!/usr/bin/env bash
# python.sh prefix|system|checkout FOLDER: uses the Python package in that form. FOLDER is a full path.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tests/skip.sh
source "$checkout/tests/skip.sh"
# shellcheck source=tests/python/tools.sh
source "$checkout/tests/python/tools.sh"

find_python pytest pip
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$checkout/tests/install/client/test_installed.py" .
unset PYTHONPATH LD_LIBRARY_PATH
export PYTHONDONTWRITEBYTECODE=1

fail() {
    echo "$*" >&2
    exit 1
}

# passes_with LIBRARY_ROOT COMMAND...: the command starts pytest, and the library it loads is under that folder.
passes_with() {
    EXPECTED_ROOT=$1 "${@:2}" --quiet test_installed.py
}

# pip_install FOLDER: into ./venv, which borrows the system's pip and pytest.
pip_install() {
    "$python" -m venv --without-pip --system-site-packages venv
    venv/bin/python -m pip install --quiet --no-index --ignore-installed --disable-pip-version-check "$1"
}

says_what_to_install() {
    [[ $(venv/bin/python -c 'import mqport' 2>&1) == *"ImportError: mqport needs its library"*"cmake --install"* ]]
}

check_prefix() {
    PYTHONPATH=$1/lib/python3/dist-packages passes_with "$1" "$python" -m pytest
    pip_install "$1/share/mqport/python"
    passes_with "$1" venv/bin/python -m pytest
}

# FOLDER stands for /. Only the folders that Debian's Python searches are searched in it.
check_system() {
    local start='
import site, sys, pytest
for folder in site.getsitepackages():
    site.addsitedir(sys.argv[1] + folder)
sys.exit(pytest.main(sys.argv[2:]))'
    [[ $python == /usr/bin/python3 ]] || skip "the system's Python has no pytest or pip"
    passes_with "$1" "$python" -c "$start" "$1"
}

# FOLDER has the library.
check_checkout() {
    pip_install "$checkout/src/python"
    LD_LIBRARY_PATH=$1 passes_with "$1" venv/bin/python -m pytest

    # The loader tries this first, so it hides a library that the system may have.
    export LD_LIBRARY_PATH=$scratch
    touch libmqport.so.0
    says_what_to_install || fail "Without the library, the import does not say what to install."
    passes_with "$1" venv/bin/python -m pytest -k without_the_fixture
    echo 'int too_old;' | "$CC" -shared -x c - -o libmqport.so.0
    says_what_to_install || fail "With an old library, the import does not say what to install."
}

"check_$1" "$(cd "$2" && pwd -P)"
