# shellcheck shell=bash disable=SC2154
# The program for Linux, which needs only the C library. It loads EGL, OpenGL and X11 when it draws.

linux_name=matc-$version-linux-x64

# The Debian packages come from this build too. Debian's glslang is static already, and GLM is all headers.
make_linux() {
    install_packages x11
    need viewer
    release_build linux all "${viewer_options[@]}" -DMATC_INSTALL=ON -DMATC_KEEP_INSTALLED='glm;glslang' \
        -DMATC_NOTICES="$work/linux/notices" -DCMAKE_INSTALL_PREFIX=/usr \
        -DCMAKE_EXE_LINKER_FLAGS='-s -static-libgcc -static-libstdc++ -Wl,--gc-sections'
    mkdir "$linux_name"
    cp "$work/linux/matc" "$linux_name"
    add_manual "$linux_name"
    write_program_licences "$linux_name/LICENSES.txt" linux gcc
    tar --owner 0 --group 0 -czf "$out/$linux_name.tar.gz" "$linux_name"
}

try_linux() {
    tar -xzf "$out/$linux_name.tar.gz"
    local matc=$PWD/$linux_name/matc
    ! objdump -p "$matc" | grep NEEDED | grep -vE ' (libc|libm|ld-linux-x86-64)\.so' ||
        fail "matc needs more than the C library"
    use_program "$matc"
    try_gallery "$matc"
    use_virtual_screen
    try_window "$matc"
}
