matc_test(preview_test LINK matc_preview matc_gl_support)
add_dependencies(preview_test matc)
