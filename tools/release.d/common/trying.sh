# shellcheck shell=bash disable=SC2154
# What the native programs are put through.

# Starts an X server for the rest of this step. When that ends, so does each program in its background.
use_virtual_screen() {
    install_packages screen
    mkfifo .display
    Xvfb -displayfd 3 -screen 0 1400x900x24 -nolisten tcp 3>.display 2>/dev/null &
    trap 'jobs -p | xargs -r kill' EXIT
    DISPLAY=:$(head -n 1 .display)
    export DISPLAY XDG_SESSION_TYPE=x11
    unset WAYLAND_DISPLAY
}

# Waits until 100 pixels of a row across the screen have the colour RRGGBB.
screen_shows() {
    local deadline=$((SECONDS + 300))
    until import -window root -crop 1400x1+0+400 -depth 8 -format %c histogram:info: | grep -E "^ *[0-9]{3,}:.*#$1" >/dev/null; do
        ((SECONDS < deadline)) || fail "the window never showed the colour $1"
        sleep 1
    done
}

# try_window COMMAND...: the window draws, and follows saves of one size that are all within one second.
try_window() {
    local second tenth=0 color window
    second=$(date +%s)
    for color in 00FF00 FF0000 0000FF; do
        echo "void main() { gl_FragColor = vec4(vec3(0x${color:0:2}, 0x${color:2:2}, 0x${color:4:2}) / 255.0, 1); }" >.next
        touch -d "@$second.$((++tenth))" .next
        mv .next 色.frag
        if ((tenth == 1)); then
            "$@" preview 色.frag &
            window=$!
        fi
        screen_shows "$color"
    done
    kill "$window"
    wait "$window" || true
}

# try_gallery COMMAND...: the program has the viewer's runtime.
try_gallery() {
    env -u MATC_VIEWER "$@" preview stock:toon --size 32x32 -o gallery.html --live
    grep -q WebAssembly gallery.html
}
