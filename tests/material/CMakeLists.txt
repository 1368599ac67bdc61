matc_test(test_material)
