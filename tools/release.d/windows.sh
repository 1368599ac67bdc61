# shellcheck shell=bash disable=SC2154
# matc.exe, built with MinGW and tried under Wine. With MATC_TEST_WINDOWS=1 the whole test suite runs there too.

windows_name=matc-$version-windows-x64

make_windows() {
    install_packages windows
    need viewer
    release_build windows matc "${viewer_options[@]}" --toolchain "$root/tools/cmake/mingw.cmake" \
        -DCMAKE_EXE_LINKER_FLAGS='-s -static -Wl,--gc-sections' -DMATC_BUILD_TESTS="${MATC_TEST_WINDOWS:-0}"
    mkdir "$windows_name"
    cp "$work/windows/matc.exe" "$windows_name"
    add_manual "$windows_name"
    write_program_licences "$windows_name/LICENSES.txt" windows gcc mingw
    zip -qr9 archive.zip "$windows_name"
    mv archive.zip "$out/$windows_name.zip"
}

notice_mingw() {
    print_debian_notice /usr/share/doc/mingw-w64-common/copyright \
        '^([*]|mingw-w64-crt/(crt|gdtoa|math|stdio)/.*|mingw-w64-libraries/winpthreads/([*]|include|src).*)$'
}

# The overrides keep Wine from asking for Mono and Gecko.
use_wine() {
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    use_virtual_screen
    trap 'wineserver --kill; jobs -p | xargs -r kill' EXIT
    wineserver --persistent
    wineboot --init >/dev/null 2>&1
}

# try_windows_paths COMMAND...: the file is found by each spelling that Windows has for it.
try_windows_paths() {
    local folder path
    folder=$(winepath --windows "$PWD")
    mkdir 'été 水'
    echo 'void main() { gl_FragColor = unknown; }' >'été 水/a.frag'
    for path in 'été 水\a.frag' 'été 水\*.FRAG' "$folder\\été 水" "${folder,}/été 水/a.frag"; do
        [[ $("$@" validate -q --format gcc "$path") == 'été 水/a.frag:1:'*"'unknown'"* ]] ||
            fail "matc.exe does not find $path"
    done
}

try_windows() {
    unzip -q "$out/$windows_name.zip"
    local exe=$PWD/$windows_name/matc.exe
    ! objdump -p "$exe" | grep 'DLL Name' | grep -viE ' (advapi32|gdi32|imm32|kernel32|msvcrt|shell32|user32)\.dll' ||
        fail "matc.exe needs more than Windows' own DLLs"
    use_wine
    use_program wine "$exe"
    try_windows_paths wine "$exe"
    try_gallery wine "$exe"
    try_window wine "$exe"
    if ((${MATC_TEST_WINDOWS:-0})); then
        build "${work#"$root/"}/windows" all
        run_tests "${work#"$root/"}/windows" --exclude-regex '_(gl33|es30|webgl)$'
    fi
}
