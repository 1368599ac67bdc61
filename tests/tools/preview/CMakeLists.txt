matc_test(preview_test LINK matc_viewer matc_gl_support)
add_dependencies(preview_test matc)
