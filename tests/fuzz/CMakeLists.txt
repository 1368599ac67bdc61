# Each NAME.cpp is a libFuzzer target, and corpus/NAME holds its seeds and every input that once
# broke it. The tests run each target on that folder; tools/fuzz looks for more.

function(matc_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  matc_configure_target(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE matc_shader_internal ${ARGN})
  if(MATC_BUILD_FUZZERS)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE matc_fuzz_replay)
  endif()
  file(GLOB inputs CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${inputs})
endfunction()

add_library(matc_fuzz_replay OBJECT replay.cpp)
matc_configure_target(matc_fuzz_replay)
target_link_libraries(matc_fuzz_replay PRIVATE matc_material_internal)

matc_fuzzer(material matc_check_internal)
matc_fuzzer(glsl)
matc_fuzzer(shader_check matc_check_internal)
matc_fuzzer(image matc_image_internal)
matc_fuzzer(font matc_text_internal)
matc_fuzzer(model matc_content_internal)
matc_fuzzer(lsp matc_text_commands)
matc_fuzzer(game_code matc_project_internal)
