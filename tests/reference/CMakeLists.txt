find_package(nlohmann_json REQUIRED)

matc_test(reference_test GL
  LINK matc_gl_support matc_render_internal matc_scene_file nlohmann_json::nlohmann_json)
add_dependencies(reference_test matc)
