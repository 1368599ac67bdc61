matc_test(preview_test LINK matc_viewer matc_gl_support)
target_sources(preview_test PRIVATE ../../models/samples.cpp ../../scene_file/level_samples.cpp)
add_dependencies(preview_test matc)
