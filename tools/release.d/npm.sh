# shellcheck shell=bash disable=SC2154
# The npm package: the program as WebAssembly, for Node.

make_npm() {
    need viewer
    wasm_build matc "${viewer_options[@]}"
    cp -r "$root"/tools/npm/{README.md,package.json,src} "$work"/wasm/matc.{cjs,wasm} .
    # shellcheck disable=SC2046
    write_licences LICENSES.txt $(linked_into wasm matc) $(viewer_contents) emscripten
    npm pkg set version="$version"
    npm pack --silent --pack-destination "$out" >/dev/null
}

# try_node_program FOLDER: uses the unpacked package that is there.
try_node_program() {
    [[ $(node "$1/src/main.js" --version) == "matc $version"$'\n'* ]] || fail "$1 has the wrong version"
    grep -q '^======== glslang' "$1/LICENSES.txt" || fail "$1 lacks its licences"
    MATC_MAIN=$1/src/main.js node --test --test-reporter=spec "$root/tools/npm/test/program.test.js"
}

try_npm() {
    npm install --silent --offline --global --prefix "$PWD" "$out/matc-$version.tgz"
    bin/matc validate --strict stock:toon
    try_node_program "$PWD/lib/node_modules/matc"
}
