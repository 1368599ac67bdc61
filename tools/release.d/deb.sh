# shellcheck shell=bash disable=SC2154
# The Debian packages matc and libmatc-dev, from the build of linux.sh.

make_deb() {
    need linux
    local notices=$work/linux/notices contents
    mkdir -p "$notices"
    write_program_licences "$notices/program" linux gcc
    mapfile -t contents < <(linked_into linux matc_content && linked_into linux matc_check)
    write_licences "$notices/libraries" "${contents[@]}"
    cpack --config "$work/linux/CPackConfig.cmake" >/dev/null
    cp ./*.deb "$out"
}

try_deb() {
    local package packages=("$out"/{matc,libmatc-dev}_"$version"_*.deb)
    apt-get install --simulate "${packages[@]}" >/dev/null
    for package in "${packages[@]}"; do dpkg-deb --extract "$package" .; done
    use_program "$PWD/usr/bin/matc"
    use_libraries outside 'material;check;render;content' -DCMAKE_PREFIX_PATH="$PWD/usr" \
        -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,Freetype,harfbuzz,hwy,pugixml,TinyGLTF,tinyobjloader}=ON
}
