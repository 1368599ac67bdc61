matc_library(matc_bench_common common)
target_include_directories(matc_bench_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(matc_bench_common PUBLIC matc_material_internal)

add_custom_target(benchmarks)

# matc_benchmark(NAME LINK target...): the program benchmarks/bench_NAME, from this folder.
function(matc_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  matc_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  add_executable(bench_${name} ${sources})
  matc_configure_target(bench_${name})
  set_target_properties(bench_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/benchmarks>)
  target_link_libraries(bench_${name} PRIVATE matc_bench_common ${arg_LINK})
  add_dependencies(benchmarks bench_${name})
endfunction()

matc_add_all_subdirectories()
