# For the tests and the benchmarks.

matc_library(matc_test_support .)
target_include_directories(matc_test_support PUBLIC ..)
target_link_libraries(matc_test_support PUBLIC matc_shader_internal matc_dep_googletest)
set_source_files_properties(places.cpp PROPERTIES
  COMPILE_DEFINITIONS "MATC_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";MATC_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Gives a target the path of DejaVu Sans, as MATC_FONT_FILE.
function(matc_name_font target)
  target_compile_definitions(${target} PRIVATE MATC_FONT_FILE="$<TARGET_PROPERTY:matc_dep_dejavu,MATC_FONT>")
endfunction()
