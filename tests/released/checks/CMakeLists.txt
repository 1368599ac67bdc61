matc_test(released_test INSIDE scenes LINK matc_scene_commands)
add_dependencies(released_test matc)
