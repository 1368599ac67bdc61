foreach(name IN ITEMS pond bunnymark game)
  add_executable(example_${name} ${name}.cpp)
  matc_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE matc::render)
  if(EMSCRIPTEN)
    # One page that opens from disk. Emscripten has a GLFW of its own.
    target_compile_definitions(example_${name} PRIVATE RES_FOLDER="/res")
    target_link_options(example_${name} PRIVATE -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
      -sGL_ENABLE_GET_PROC_ADDRESS -sENVIRONMENT=web -sSINGLE_FILE -sMINIFY_HTML=0
      --embed-file=${CMAKE_CURRENT_SOURCE_DIR}/res@/res --shell-file=${CMAKE_CURRENT_SOURCE_DIR}/page.html)
    set_target_properties(example_${name} PROPERTIES SUFFIX .html)
  else()
    target_compile_definitions(example_${name} PRIVATE RES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/res")
    target_link_libraries(example_${name} PRIVATE matc_dep_glfw)
  endif()
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/examples>)
endforeach()
target_link_libraries(example_game PRIVATE matc::content matc::text)
