matc_test(test_glsl)
