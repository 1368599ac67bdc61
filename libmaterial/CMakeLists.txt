matc_layer(base OWNS assets checked diagnostic dialect file_system DEPENDS_IN_HEADERS fmt utfcpp)
target_link_libraries(matc_base PUBLIC matc_dep_glm PRIVATE matc_dep_fmt Threads::Threads)
if(EMSCRIPTEN)  # Whoever catches a UsageError must handle exceptions in the same way.
  target_compile_options(matc_base INTERFACE -fwasm-exceptions)
  target_link_options(matc_base INTERFACE -fwasm-exceptions)
endif()

matc_layer(material USES base OWNS material properties render_state DEPENDS_ON_HEADERS fast_float)
add_library(matc::material ALIAS matc_material)
matc_optimize(-O2 matc_base matc_material)

if(MATC_BUILD_RENDER OR MATC_BUILD_CHECK)
  matc_layer(image USES base DEPENDS_ON_HEADERS stb)
  # A game can do without WebP, which then gets a stand-in.
  matc_provide(lack webp)
  if(NOT lack)
    target_link_libraries(matc_image PRIVATE matc_dep_webp)
    target_compile_definitions(matc_image PRIVATE MATC_HAS_WEBP)
  endif()
  # Unoptimised codecs and pixel loops would dominate every debugging session.
  target_compile_options(matc_image PRIVATE $<$<AND:$<NOT:$<BOOL:${MSVC}>>,$<NOT:$<CONFIG:Release,MinSizeRel>>>:-O1>)

  matc_layer(shader USES material)
  matc_optimize(-O2 matc_image)
  matc_optimize(-O1 matc_shader)
endif()

if(MATC_BUILD_CHECK)
  matc_layer(check USES shader image OWNS check DEPENDS glslang)
  add_library(matc::check ALIAS matc_check)
  matc_optimize(-O1 matc_check)
  # glslang is built without RTTI, which this check needs of every class that it meets.
  if(MATC_SANITIZE)
    target_compile_options(matc_check PRIVATE -fno-sanitize=vptr)
  endif()
endif()

if(MATC_BUILD_TOOLS)
  matc_layer(yaml USES base DEPENDS_IN_HEADERS yaml-cpp)
  matc_layer(project USES check yaml)
  matc_layer(port USES shader)
  matc_optimize(-Og matc_yaml matc_port)
  matc_optimize(-O1 matc_project)
endif()

file(GLOB_RECURSE stock_files CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/materials/* ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(
  OUTPUT stock_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/stock_files.cpp
          -P ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake
  DEPENDS ${stock_files} ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake
  COMMENT "Embedding materials/ and shaders/"
  VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/stock_files.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(matc_base PRIVATE stock_files.cpp)
