find_package(glfw3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MATC_IMGUI REQUIRED IMPORTED_TARGET imgui stb)

matc_library(matc_window .)
target_link_libraries(matc_window
  PUBLIC matc_preview matc_project matc_common matc_render_internal
  PRIVATE matc_check matc_image matc_models matc_scene_file matc_glad
          PkgConfig::MATC_IMGUI glfw ${CMAKE_DL_LIBS})
