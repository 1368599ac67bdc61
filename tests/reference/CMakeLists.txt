matc_test(reference_test GL
  LINK matc_gl_support matc_render_internal matc_scenes_internal matc_dep_json)
add_dependencies(reference_test matc)
