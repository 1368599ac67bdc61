find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(MATC_DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

matc_library(matc_common .)
target_include_directories(matc_common SYSTEM PRIVATE ${MATC_DTL_INCLUDE_DIR})
target_link_libraries(matc_common
  PUBLIC matc_material_internal nlohmann_json::nlohmann_json ${YAML_CPP_LIBRARIES}
  PRIVATE spdlog::spdlog)
