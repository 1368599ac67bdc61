matc_test(scene_file_test GL LINK matc_gl_support matc_scene_file)
add_dependencies(scene_file_test matc)
