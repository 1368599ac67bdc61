# Today's compiler and libraries, for `tools/toolchains conda`. cgif, stb and tinygltf are not packaged there.
channels: [conda-forge]
dependencies:
  - gcc=16
  - gxx=16
  - cmake>=4
  - ninja
  - cli11
  - fast_float
  - fmt>=12
  - glfw
  - glm
  - glslang>=16
  - gmock
  - gtest
  - imgui>=1.92
  - libegl-devel
  - libgl-devel
  - libhwy
  - libopengl-devel
  - libpng
  - libwebp-base
  - nlohmann_json
  - pugixml
  - sdl2
  - spdlog>=1.17  # An older one brings a fmt of its own.
  - tinyobjloader
  - utfcpp
  - yaml-cpp
  - zlib
