matc_test(stage_test GL LINK matc_preview matc_gl_support)
