find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)

matc_library(matc_models .)
target_include_directories(matc_models PUBLIC ..)
target_link_libraries(matc_models
  PUBLIC matc_material_internal
  PRIVATE nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader)
