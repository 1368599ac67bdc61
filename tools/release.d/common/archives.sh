# shellcheck shell=bash disable=SC2154

# write_program_licences FILE BUILD NAME...: for the program of that build, which also holds these.
write_program_licences() {
    local contents
    mapfile -t contents < <(linked_into "$2" matc && viewer_contents)
    write_licences "$1" "${contents[@]}" "${@:3}"
}

# Copies the manual into a folder that is to be an archive.
add_manual() {
    git -C "$root" ls-files -z README.md docs | tar -C "$root" --null -T - -c | tar -C "$1" -x
}
