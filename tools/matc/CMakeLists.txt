# The commands that need no renderer, and what all commands share.
matc_library(matc_text_commands common deps explain fmt init inspect lsp new rename)
target_include_directories(matc_text_commands PUBLIC .)
target_compile_definitions(matc_text_commands PUBLIC MATC_VERSION="${PROJECT_VERSION}")
target_link_libraries(matc_text_commands PUBLIC matc_project_internal matc_port_internal matc_dep_json PRIVATE matc_dep_spdlog)
# The macros of windows.h must not reach the other files.
set_source_files_properties(common/console.cpp common/log.cpp common/process.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")

get_target_property(font matc_dep_dejavu MATC_FONT)
matc_embed_file(matc_font_bytes matcFont ${font})
target_link_libraries(matc_font_bytes PRIVATE matc_dep_dejavu)
set(MATC_VIEWER "" CACHE FILEPATH "The live gallery's matc-viewer.js, which tools/release makes")
matc_embed_file(matc_viewer_bytes matcViewer "${MATC_VIEWER}")

# The commands that read scenes or draw.
matc_library(matc_scene_commands port preview validate window/editing)
target_link_libraries(matc_scene_commands
  PUBLIC matc_text_commands matc_scenes_internal matc_render_internal
  PRIVATE matc_font_bytes matc_viewer_bytes matc_glad matc_dep_cgif)
# WebAssembly has no window and no headless context, so a program that can reach either fails to link.
if(NOT EMSCRIPTEN)
  add_subdirectory(headless)
  matc_sources(window_sources review window)
  list(FILTER window_sources EXCLUDE REGEX /window/editing/)
  target_sources(matc_scene_commands PRIVATE ${window_sources})
  target_link_libraries(matc_scene_commands PRIVATE matc_headless matc_dep_glfw matc_dep_imgui)
endif()
add_subdirectory(viewer EXCLUDE_FROM_ALL)

matc_sources(cli_sources cli)
add_executable(matc ${cli_sources})
matc_configure_target(matc)
set_target_properties(matc PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
target_link_libraries(matc PRIVATE matc_scene_commands matc_dep_CLI11)
if(EMSCRIPTEN)
  include(../npm/link.cmake)
endif()

matc_optimize(-Og matc_text_commands matc_scene_commands matc)
