# shellcheck shell=bash disable=SC2154
# The VS Code extension, with the npm package inside it.

# The packages that are bundled into the extension's own code.
notice_vscode-languageclient() {
    local package
    npm ls --omit=dev --all --parseable | tail -n +2 | while read -r package; do
        printf '\n-------- %s --------\n\n' "${package##*/node_modules/}"
        cat "$package"/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*
    done
}

make_vscode() {
    need npm
    cp -r "$root"/tools/vscode/{.npmrc,README.md,*.json,src,syntaxes} .
    npm ci --loglevel=error >&2
    mkdir -p dist/matc
    tar -xzf "$out/matc-$version.tgz" -C dist/matc --strip-components=1
    write_licences dist/LICENSES.txt vscode-languageclient
    npm pkg set version="$version"
    npm run --silent package >&2
    mv matc.vsix "$out/matc-$version.vsix"
}

try_vscode() {
    cmake -E tar xf "$out/matc-$version.vsix"
    grep -q -e '^-------- vscode-jsonrpc' extension/dist/LICENSES.txt || fail "the extension lacks its licences"
    try_node_program "$PWD/extension/dist/matc"

    conda_environment code-server code-server=4.114.0
    local editor=(env PATH="$cache/code-server/bin:$PATH" EXTENSIONS_GALLERY='{}' XDG_{CONFIG,DATA}_HOME="$PWD/editor" code-server)
    "${editor[@]}" --install-extension "$out/matc-$version.vsix" >&2
    [[ $("${editor[@]}" --list-extensions --show-versions) == *"matc.matc@$version"* ]] ||
        fail "code-server did not take the extension"
}
