# shellcheck shell=bash disable=SC2154
# The sources of the dependencies, from Debian's archive, laid out for MATC_SOURCES.

sources=$cache/sources

# apt-get with a list and a state of its own in the current folder, so the system's stay as they are.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@" >&2 </dev/null
}

# unpack_source_package PACKAGE/SUITE FOLDER
unpack_source_package() (
    local suite=${1#*/} mirror
    mkdir -p "$scratch/apt-$suite/lists/partial"
    cd "$scratch/apt-$suite" || exit
    if [[ ! -f sources.list ]]; then
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
        [[ $mirror ]] || fail "tools/release needs Debian 12"
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >sources.list
        private_apt update
    fi
    private_apt source --download-only --only-source "${1%/*}"
    dpkg-source -q --no-check --no-copy --extract "${1%/*}"_*.dsc "$2" >/dev/null
)

# Fetches those that $sources lacks, each whole or not at all. If $wanted_sources is set, only the names in it.
get_sources() {
    local name package files folder part
    mkdir -p "$sources"
    while read -r name package files folder; do
        [[ $name != '#' && ! -d $sources/$name ]] || continue
        [[ " ${wanted_sources:-$name} " == *" $name "* ]] || continue
        echo "Getting the source of $name" >&2
        part=$sources/$name.part
        rm -rf "$part"
        if [[ $files ]]; then
            mkdir -p "$part/$folder"
            cp -rL "$files" "$part/$folder"
            cp "/usr/share/doc/$package/copyright" "$part"
        else
            unpack_source_package "$package" "$part"
        fi
        mv "$part" "$sources/$name"
    done <"$root/tools/packages/sources.table"
}
