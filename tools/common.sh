# shellcheck shell=bash
# What the scripts in this folder share. They write their own progress to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Downloaded toolchains and sources. Checkouts may share one, named by its absolute path.
cache=${MATC_CACHE:-$root/build-cache}

# Installs what is missing of the named lists in packages/. Other systems than Debian's are left alone.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local list package missing=() as_root=()
    for list in "$@"; do
        while read -r package; do
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
                missing+=("$package")
        done <"$root/tools/packages/$list.txt"
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# conda_environment NAME MICROMAMBA_OPTION...: makes $cache/NAME from conda-forge, unless it is there.
conda_environment() {
    [[ ! -d $cache/$1/conda-meta ]] || return 0
    command -v micromamba >/dev/null || {
        echo "Install micromamba first: it gets $1 from conda-forge." >&2
        return 1
    }
    micromamba create --quiet --yes --prefix "$cache/$1" --channel conda-forge "${@:2}" >&2
}

# configure FOLDER CMAKE_OPTION...
configure() {
    local folder=$root/$1 fresh=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        fresh=(-G Ninja)
        ! command -v ccache >/dev/null || fresh+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    cmake -S "$root" -B "$folder" "${fresh[@]}" "$@" >/dev/null
}

# build FOLDER TARGET...
build() {
    cmake --build "$root/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:2}" >&2
}

# run_tests FOLDER CTEST_OPTION...
run_tests() {
    ctest --test-dir "$root/$1" --output-on-failure --no-tests=error --timeout 900 \
        --parallel "$(getconf _NPROCESSORS_ONLN)" "${@:2}"
}

# use_program COMMAND...: writes, checks and draws a material in a new folder.
use_program() (
    cd "$(mktemp -d project.XXXXXX)" || exit
    "$@" new rock --from toon
    "$@" validate --strict .
    "$@" preview rock.material -o rock.png
    [[ -s rock.png ]]
)

# use_libraries FOLDER PARTS CMAKE_OPTION...: links and runs each part from a project outside the checkout.
use_libraries() {
    cmake -S "$root/tests/package/outside" -B "$1" -G Ninja -DPARTS="$2" --no-warn-unused-cli "${@:3}" >/dev/null
    cmake --build "$1" >/dev/null
    local part
    for part in ${2//;/ }; do "$1/uses_$part"; done
}
