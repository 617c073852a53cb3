# shellcheck shell=bash
# Sourced by samples/run, tests/run and .ci/run, from the top of the checkout.

build_packages=(g++ cmake ninja-build libboost-dev libfmt-dev libsqlite3-dev libxxhash-dev libpq-dev
    libcli11-dev nlohmann-json3-dev libicu-dev libcpp-httplib-dev pkg-config)

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Makes sure of the packages that every build needs, and of those named.
require_packages() {
    local wanted=("${build_packages[@]}" "$@") missing=() as_root=() name

    if ! is_debian_12; then
        echo "This is not Debian 12, so nothing will be installed. You need your system's equivalents of:"
        echo "    ${wanted[*]}"
        for name in cmake "${CXX:-c++}"; do
            if ! command -v "${name%% *}" >/dev/null; then
                echo "Cannot go on: $name was not found." >&2
                return 1
            fi
        done
        return 0
    fi

    for name in "${wanted[@]}"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null) != installed* ]]; then
            missing+=("$name")
        fi
    done
    if ((${#missing[@]} == 0)); then return 0; fi

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages${as_root[*]:+ with sudo}: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# require_conda NAME SPEC...: puts on PATH tools that Debian lacks, from conda-forge, kept in build-ci/conda/NAME.
require_conda() {
    local folder=$PWD/build-ci/conda/$1 specs=("${@:2}")

    # The list is written last, so an installation that was cut short, or made from other specs, is made again.
    if ! grep -qsxF -- "${specs[*]}" "$folder/specs"; then
        if ! command -v micromamba >/dev/null; then
            echo "Cannot go on: micromamba was not found. It is needed to install from conda-forge: ${specs[*]}" >&2
            return 1
        fi
        echo "Installing from conda-forge: ${specs[*]}"
        rm -rf "$folder"
        micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "${specs[@]}" ||
            return
        echo "${specs[*]}" >"$folder/specs"
    fi
    export PATH=$folder/bin:$PATH
}

# configure FOLDER [OPTION...]. A folder that is already configured keeps its generator.
configure() {
    local generator=()
    if [[ ! -f $1/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S . -B "$1" "${generator[@]}" --log-level=WARNING "${@:2}"
}

# build FOLDER [OPTION...]
build() {
    cmake --build "$1" --parallel "$(job_count)" "${@:2}"
}

# run_tests FOLDER [OPTION...]. Many spend half their time waiting for the disk.
run_tests() {
    ctest --test-dir "$1" --parallel $((2 * $(job_count))) --output-on-failure --no-tests=error "${@:2}"
}

job_count() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}"
}
