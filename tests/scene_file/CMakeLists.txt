matc_test(scene_file_test GL INSIDE scenes LINK matc_gl_support matc_scene_commands)
target_sources(scene_file_test PRIVATE ../models/samples.cpp)
matc_name_font(scene_file_test)
add_dependencies(scene_file_test matc)
