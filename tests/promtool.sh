# shellcheck shell=bash
# Sourced by tests/run and .ci/run, from the top of the checkout, after cmake/packages.sh.

# Puts promtool on the PATH, for the tests of `mqport metrics`. Debian has it only in the package prometheus,
# whose installation starts a server, so the one program is unpacked into the build folder.
require_promtool() {
    local folder=$PWD/build/promtool
    PATH=$PATH:$folder/usr/bin
    if ! command -v promtool >/dev/null; then
        if ! is_debian_12; then
            echo "promtool was not found, so the tests will not run it on mqport's metrics."
            return 0
        fi
        echo "Unpacking promtool into $folder"
        mkdir -p "$folder/lists/partial"
        (
            cd "$folder" || exit
            # Lists of its own, since the system's may be absent or stale, and only root can update those.
            own=(-qq -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder/lists"
                -o APT::Sandbox::User="$(id -un)")
            apt-get "${own[@]}" update
            apt-get "${own[@]}" download prometheus
            dpkg-deb --fsys-tarfile prometheus_*.deb | tar -x ./usr/bin/promtool
            rm -r lists prometheus_*.deb
        )
    fi
    export MQPORT_TEST_PROMTOOL=promtool
}
