# shellcheck shell=bash
# What the console's page is checked with. Sourced from the top of the checkout, after cmake/packages.sh.

has_node() {
    command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' 2>/dev/null
}

# require_node [PACKAGE...]: Node, the modules of package-lock.json, and the packages named.
require_node() {
    local folder=tests/console
    # Debian's npm conflicts with a Node from elsewhere.
    if has_node; then require_packages "$@"; else require_packages nodejs npm "$@"; fi
    if has_node && ! cmp -s $folder/package-lock.json $folder/node_modules/.installed; then
        (cd $folder && npm ci --loglevel=error)
        cp $folder/package-lock.json $folder/node_modules/.installed
    fi
}

require_browser() {
    require_node chromium fonts-dejavu-core
}
