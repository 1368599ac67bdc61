matc_test(test_check_shader LINK matc_check matc_image)
