# shellcheck shell=bash disable=SC2154
# The runtime of the live gallery. It is no file of the release: every program embeds it.

# shellcheck disable=SC2034
viewer_options=(-DMATC_VIEWER="$work/matc-viewer.js")

viewer_contents() {
    linked_into wasm matc_viewer_wasm
    echo emscripten
}

make_viewer() {
    # The program that shares this build may have left the setting on a file that is gone.
    [[ -f $work/matc-viewer.js ]] || : >"$work/matc-viewer.js"
    wasm_build matc_viewer_wasm
    npm --prefix "$root/tools/viewer" ci --loglevel=error >&2
    npm --prefix "$root/tools/viewer" run --silent pack "$work/wasm/viewer" "$version" "$work/matc-viewer.js"
}

try_viewer() {
    install_packages browser test
    need linux
    wasm_build example_pond
    MATC=$work/linux/matc MATC_EXAMPLES=$work/wasm/examples npm --prefix "$root/tools/viewer" test --silent
}
