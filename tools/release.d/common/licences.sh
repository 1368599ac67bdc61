# shellcheck shell=bash disable=SC2154
# The notices that go with each file of a release.

# linked_into BUILD TARGET: the names of the dependencies that are in a target of release_build, one to a line.
linked_into() {
    sed -nE 's/.*label = "matc_(dep_([^"\\]+)|(glad))["\\].*/\2\3/p' "$work/$1/links/of.$2"
}

# print_debian_notice FILE PATTERN: of a Debian copyright file, the paragraphs on the files that match, and their terms.
print_debian_notice() {
    awk -v RS= -v ORS='\n\n' -v wanted="$2" '
        $1 == "Files:" && $2 ~ wanted {
            print
            match($0, /\nLicense:[^\n]*/)
            terms = terms substr($0, RSTART, RLENGTH) " "
        }
        $1 == "License:" && index(terms, " " $2 " ")' "$1"
}

# print_notice NAME: a dependency's notice is in its source; anything else has a function notice_NAME.
print_notice() {
    if declare -F "notice_$1" >/dev/null; then
        "notice_$1"
        return
    fi
    if [[ -f $sources/$1/copyright ]]; then
        print_debian_notice "$sources/$1/copyright" '^([*]$|include/)' | grep '' || fail "$1 has no licence"
    elif [[ -f $sources/$1/COPYING ]]; then
        cat "$sources/$1/COPYING"
    else
        cat "$sources/$1"/LICENSE*
    fi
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

notice_gcc() {
    echo "libgcc and libstdc++: Copyright (C) Free Software Foundation, Inc., under the GNU General Public License,"
    echo "version 3 or later (/usr/share/common-licenses/GPL-3, below), with this exception:"
    sed -n '/^GCC RUNTIME LIBRARY EXCEPTION/,/^requirements of the license of GCC/p' /usr/share/doc/gcc-12-base/copyright
}

notice_freetype() {
    echo "Portions of this software are copyright (C) The FreeType Project (www.freetype.org). All rights reserved."
    cat "$sources/freetype/docs/FTL.TXT"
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
