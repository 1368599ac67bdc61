# shellcheck shell=bash disable=SC2154
# Optimised builds that take every dependency from $sources.

# Paths within the checkout count as relative, so that checkouts share what is compiled.
export CCACHE_BASEDIR=$root

# release_build NAME TARGET CMAKE_OPTION...: builds the target in $work/NAME.
release_build() {
    get_sources
    configure "${work#"$root/"}/$1" --graphviz="$work/$1/links/of" --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG -ffunction-sections -fdata-sections' \
        -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
        -DMATC_SOURCES="$sources" -DMATC_{USE_INSTALLED,DOWNLOAD,INSTALL,QUICK_BUILD}=OFF "${@:3}"
    build "${work#"$root/"}/$1" "$2"
}

# Puts emcc and its tools first on the PATH, and names CMake's file for them in $emscripten_toolchain.
# Call it in a subshell: the environment has a Node of its own.
use_emscripten() {
    conda_environment emscripten emscripten=4.0.9
    # The Binaryen that comes with it is too old to optimise what its compiler writes.
    conda_environment binaryen binaryen=121
    export EM_BINARYEN_ROOT=$cache/binaryen
    PATH=$cache/emscripten/bin:$PATH
    emscripten_toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
}

# wasm_build_in NAME TARGET CMAKE_OPTION...: as release_build, with Emscripten.
wasm_build_in() (
    use_emscripten
    release_build "$1" "$2" --toolchain "$emscripten_toolchain" "${@:3}"
)

# wasm_build TARGET CMAKE_OPTION...: builds for size in $work/wasm, where the viewer and the program share the libraries.
wasm_build() {
    wasm_build_in wasm "$1" -DCMAKE_BUILD_TYPE=MinSizeRel "${@:2}"
}
