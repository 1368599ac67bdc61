# These drive the window through an X server. On Windows, `tools/release` tries the window.
set_source_files_properties(real_window_test.cpp virtual_screen.cpp PROPERTIES HEADER_FILE_ONLY "${WIN32}")

matc_test(window_test LINK matc_scene_commands matc_headless matc_image_internal)
target_sources(window_test PRIVATE ../../scene_file/level_samples.cpp ../../models/samples.cpp)
add_dependencies(window_test matc)
matc_windowed_test(window_test)
