find_package(Threads REQUIRED)  # glslang's package needs it found first.
find_package(glslang CONFIG REQUIRED)

matc_library(matc_check .)
add_library(matc::check ALIAS matc_check)
target_link_libraries(matc_check
  PUBLIC matc_material
  PRIVATE $<BUILD_INTERFACE:matc_material_internal> matc_image fmt::fmt
          glslang::glslang glslang::glslang-default-resource-limits)

# glslang is built without RTTI, which this check needs of every class that it meets.
if(MATC_SANITIZE)
  target_compile_options(matc_check PRIVATE -fno-sanitize=vptr)
endif()
