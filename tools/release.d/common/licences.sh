# shellcheck shell=bash disable=SC2154
# The notices that go with each file of a release.

# linked_into BUILD TARGET: the names of the dependencies that are in a target of release_build, one to a line.
linked_into() {
    sed -nE 's/.*label = "matc_(dep_([^"\\]+)|(glad))["\\].*/\2\3/p' "$work/$1/links/of.$2"
}

# print_notice NAME: a dependency's notice is in its source; anything else has a function notice_NAME.
print_notice() {
    if declare -F "notice_$1" >/dev/null; then
        "notice_$1"
        return
    fi
    local files
    mapfile -t files < <(find "$sources/$1" -maxdepth 1 -type f \( -name 'LICENSE*' -o -name COPYING -o -name copyright \) | sort)
    ((${#files[@]})) || fail "$1 has no licence in $sources/$1"
    cat "${files[@]}"
}

# write_licences FILE NAME...: matc's own licence, the notice of each name, and the texts that those refer to.
write_licences() {
    local name text texts
    {
        cat "$root/LICENSE"
        for name in $(printf '%s\n' "${@:2}" | sort -fu); do
            printf '\n\n======== %s ========\n\n' "$name"
            print_notice "$name"
        done
    } >"$1"
    mapfile -t texts < <(grep -o '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$1" | sort -u)
    for text in "${texts[@]}"; do
        printf '\n\n======== %s ========\n\n' "$text"
        cat "$text"
    done >>"$1"
}

notice_glad() {
    echo "The OpenGL loader that glad generated from the Khronos Group's registry: (WTFPL OR CC0-1.0) AND Apache-2.0."
    echo "See /usr/share/common-licenses/Apache-2.0, below. Its khrplatform.h says:"
    sed -n '/^\*\* Copyright/,/^\*\//s/^\*\* \?//p' "$root/librender/glad/include/KHR/khrplatform.h"
}

notice_emscripten() {
    local top
    top=$(use_emscripten && em-config EMSCRIPTEN_ROOT)
    cat "$top"/{LICENSE,system/lib/libc/musl/COPYRIGHT,system/lib/{libcxx,libcxxabi,libunwind,compiler-rt}/LICENSE.TXT}
}
