name: Build and test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: tools/test
      - run: tests/package/check

  # These two build every dependency from its pinned source.
  windows:
    runs-on: windows-2022
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: cmake --preset test -DMATC_USE_INSTALLED=OFF
      - run: cmake --build --preset test --parallel
      - name: Put Mesa's software OpenGL beside the programs
        run: |
          C:/msys64/usr/bin/bash -lc 'pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-mesa'
          Get-ChildItem build -Recurse -Filter *.exe | ForEach-Object DirectoryName | Sort-Object -Unique |
            ForEach-Object { Copy-Item C:/msys64/ucrt64/bin/opengl32.dll $_ }
          Add-Content $env:GITHUB_PATH C:/msys64/ucrt64/bin
      - run: ctest --preset test --parallel 4 -E '_(es30|webgl)$'
        env:
          GALLIUM_DRIVER: llvmpipe

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: cmake --preset test -DMATC_USE_INSTALLED=OFF
      - run: cmake --build --preset test --parallel 3
      - name: Run the tests that need no OpenGL, which these machines lack
        run: ctest --preset test --parallel 3 -R '^(check|common|fmt|fuzz|layers|lsp|mutation|project|sheets|test)_'
