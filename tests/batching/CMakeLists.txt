matc_test(batching_test GL LINK matc_gl_support)
